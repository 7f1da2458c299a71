//! Copies of what is being drawn into, for a shader or for the processor to read.

use std::rc::Rc;

use super::framebuffer::Framebuffer;
use super::{Attribute, StencilSide, Texture, VertexArray};
use super::{BlendFactor, Comparison, Device, DriverResult, Mesh, Program, Raster, Rectangle, StencilAction};
use crate::indexing::Topology;

const READBACK: &str = include_str!("../../shaders/gpu/readback.glsl");

/// Colours, each where it is in the framebuffer, since ES resolves samples only so.
pub(crate) struct Snapshot {
    framebuffer: Framebuffer,
    pub texture: Rc<Texture>,
    /// In samples.
    area: Rectangle,
}

impl Snapshot {
    /// Makes room for an area in pixels, which starts at or after zero.
    pub fn new(device: &Rc<Device>, area: Rectangle) -> DriverResult<Self> {
        let area @ [x, y, width, height] = area.map(|length| length * device.scale.get());
        let texture = Rc::new(Texture::for_copies(device, [x + width, y + height].map(|it| it.max(1) as u32), true)?);
        let attach = |framebuffer: &Framebuffer| framebuffer.attach(glow::COLOR_ATTACHMENT0, Some(&texture));
        let framebuffer = device.keeping_bindings(|_| Framebuffer::new(device).inspect(attach))?;
        Ok(Self { framebuffer, texture, area })
    }

    pub fn take(&self) {
        let (device, own) = (&self.framebuffer.device, Some(self.framebuffer.handle));
        device.keeping_bindings(|drawn| device.blit([drawn, own], self.area, glow::COLOR_BUFFER_BIT));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Plane {
    Depth,
    Stencil,
}

/// Reads depths and stencil values. Where the driver cannot, it draws them as colours, and reads those.
#[derive(Default)]
pub(crate) struct PlaneReader {
    painter: Option<(Program<bool>, Mesh)>,
}

impl PlaneReader {
    /// One sample of each pixel of an area that starts at or after zero, bottom row first. Depths reach `u32::MAX`.
    pub fn read(&mut self, device: &Rc<Device>, plane: Plane, area: Rectangle) -> DriverResult<Vec<u32>> {
        let scale = device.scale.get() as usize;
        let [x, y, width, height] = area.map(|length| length * scale as i32);
        let format = if plane == Plane::Depth { glow::DEPTH_COMPONENT } else { glow::STENCIL_INDEX };
        let mut values = Vec::with_capacity(area[2] as usize * area[3] as usize);
        let mut keep = |row: &[u32]| values.extend(row.iter().step_by(scale));
        device.keeping_bindings(|drawn| {
            if !device.caps.reads_depths || (drawn.is_some() && device.is_multisampled()) {
                let samples = self.read_as_colors(device, drawn, plane, area)?;
                samples.chunks(width.max(1) as usize).step_by(scale).for_each(keep);
            } else if scale == 1 {
                keep(&device.read_words(area, format, glow::UNSIGNED_INT));
            } else {
                let rows = (y..y + height).step_by(scale);
                for row in rows {
                    keep(&device.read_words([x, row, width, 1], format, glow::UNSIGNED_INT));
                }
            }
            DriverResult::Ok(())
        })?;
        Ok(values)
    }

    fn read_as_colors(
        &mut self,
        device: &Rc<Device>,
        drawn: Option<glow::Framebuffer>,
        plane: Plane,
        pixels: Rectangle,
    ) -> DriverResult<Vec<u32>> {
        let colors = Snapshot::new(device, pixels)?;
        let (framebuffer, area @ [x, y, width, height]) = (&colors.framebuffer, colors.area);
        let copy = Texture::for_copies(device, [x + width, y + height].map(|it| it.max(1) as u32), false)?;
        framebuffer.bind(glow::DRAW_FRAMEBUFFER);
        framebuffer.attach(glow::DEPTH_STENCIL_ATTACHMENT, Some(&copy));
        // ANGLE on Direct3D copies stencil values through the processor, so they come along only when they are wanted.
        let buffer = if plane == Plane::Depth { glow::DEPTH_BUFFER_BIT } else { glow::STENCIL_BUFFER_BIT };
        device.blit([drawn, Some(framebuffer.handle)], area, buffer);
        framebuffer.bind(glow::FRAMEBUFFER);
        let (program, triangle) = match &mut self.painter {
            Some(painter) => painter,
            none => none.insert(painter(device, 0)?),
        };
        // No texture may be sampled while it is attached.
        let blank = Texture::for_copies(device, [1, 1], true)?;
        let mut paint = |raster: Raster, texture: &Texture, bit: u8| {
            device.set_raster(&raster);
            program
                .bind(|&is_bit, value| if is_bit { value.set([f32::from(bit)]) } else { value.sample(Some(texture)) });
            triangle.draw(0..3);
        };
        let plain = Raster::plain(pixels);
        if plane == Plane::Depth {
            framebuffer.attach(glow::DEPTH_STENCIL_ATTACHMENT, None);
            paint(plain, &copy, 0);
        } else {
            device.set_raster(&plain);
            device.clear(Some([0.0; 4]), None, None);
            for bit in (0..8).map(|place| 1 << place) {
                let side = StencilSide { test: (Comparison::Equal, bit, bit), actions: [StencilAction::Keep; 3] };
                paint(Raster { stencil: Some([side; 2]), blend: Some([BlendFactor::One; 4]), ..plain }, &blank, bit);
            }
        }
        Ok(device.read_words(area, glow::RGBA, glow::UNSIGNED_BYTE).into_iter().map(u32::from_le).collect())
    }
}

/// For a texture with this many samples, or 0 for a plain one.
pub(super) fn painter(device: &Rc<Device>, samples: u32) -> DriverResult<(Program<bool>, Mesh)> {
    let [vertex, fragment] = [1, 0]
        .map(|it| format!("{}#define VERTEX {it}\n#define SAMPLES {samples}\n{READBACK}", device.caps.shader_header));
    Ok((Program::new(device, [&vertex, &fragment], |name| Some(name == "u_bit"))?, covering_triangle(device)?))
}

/// One triangle over the whole viewport.
pub(super) fn covering_triangle(device: &Rc<Device>) -> DriverResult<Mesh> {
    let corners = VertexArray { layout: &[(Attribute::Position, 2)], floats: &[-1.0, -1.0, 3.0, -1.0, -1.0, 3.0] };
    Mesh::new(device, Topology::Triangles, &[corners], &[0, 1, 2], &[])
}
