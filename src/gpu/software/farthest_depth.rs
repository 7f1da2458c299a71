//! The farthest depth in each pixel of a multisampled picture, which no call reads.

use std::rc::Rc;

use glow::HasContext;

use crate::gpu::framebuffer::Framebuffer;
use crate::gpu::snapshot::painter;
use crate::gpu::{Device, DriverResult, Mesh, Program, Raster, Rectangle};

/// The only count whose places small-triangle culling knows.
const SAMPLES: u32 = 4;

/// Whether what is being drawn into can be read: by a `FarthestDepthReader` if it is multisampled, and else by `read_depths`.
pub(super) fn has_readable_depth(device: &Device) -> bool {
    let gl = device.gl();
    if !device.caps.reads_depths {
        return false;
    }
    // SAFETY: see the module.
    unsafe {
        let bound = gl.get_parameter_i32(glow::DRAW_FRAMEBUFFER_BINDING);
        let of = |attachment, name| gl.get_framebuffer_attachment_parameter_i32(glow::FRAMEBUFFER, attachment, name);
        let has = |attachment| of(attachment, glow::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != 0;
        let can_be_copied = || {
            (device.caps.has_standard_samples && device.samples() == SAMPLES)
                && (has(glow::STENCIL_ATTACHMENT)
                    && of(glow::DEPTH_ATTACHMENT, glow::FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) == 24)
        };
        bound != 0
            && bound == gl.get_parameter_i32(glow::READ_FRAMEBUFFER_BINDING)
            && has(glow::DEPTH_ATTACHMENT)
            && (!device.is_multisampled() || can_be_copied())
    }
}

/// Reads multisampled depths through a copy, from which a shader takes the farthest sample of each pixel.
pub(super) struct FarthestDepthReader {
    pub size: [i32; 2],
    copy: Framebuffer,
    texture: glow::Texture,
    colors: Framebuffer,
    painter: (Program<bool>, Mesh),
}

impl FarthestDepthReader {
    /// For areas up to this far from the bottom left.
    pub fn new(device: &Rc<Device>, size @ [width, height]: [i32; 2]) -> DriverResult<Self> {
        let (gl, kind, painter) = (device.gl(), glow::TEXTURE_2D_MULTISAMPLE, painter(device, SAMPLES)?);
        // SAFETY: see the module.
        device.keeping_bindings(|_| unsafe {
            let colors = Framebuffer::new(device)?;
            colors.add((glow::COLOR_ATTACHMENT0, glow::RGBA8), size, 0)?;
            let copy = Framebuffer::depth_only(device)?;
            let reader = Self { size, colors, painter, copy, texture: gl.create_texture()? };
            gl.bind_texture(kind, Some(reader.texture));
            gl.tex_image_2d_multisample(kind, SAMPLES as i32, glow::DEPTH24_STENCIL8 as i32, width, height, true);
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::DEPTH_STENCIL_ATTACHMENT, kind, Some(reader.texture), 0);
            device.check_memory().map(|()| reader)
        })
    }

    /// As [`Device::read_depths`].
    pub fn read(&mut self, area: Rectangle) -> Vec<u32> {
        let (device, (program, triangle)) = (&self.copy.device, &mut self.painter);
        device.keeping_bindings(|drawn| {
            device.blit([drawn, Some(self.copy.handle)], area, glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
            self.colors.bind(glow::FRAMEBUFFER);
            device.set_raster(&Raster::plain(area));
            program.bind(|_, _| ());
            // SAFETY: see the module.
            unsafe {
                device.gl().active_texture(glow::TEXTURE0);
                device.gl().bind_texture(glow::TEXTURE_2D_MULTISAMPLE, Some(self.texture));
            }
            triangle.draw(0..3);
            device.read_words(area, glow::RGBA, glow::UNSIGNED_BYTE).into_iter().map(u32::from_le).collect()
        })
    }
}

impl Drop for FarthestDepthReader {
    fn drop(&mut self) {
        // SAFETY: see the module.
        unsafe { self.copy.device.gl().delete_texture(self.texture) }
    }
}
