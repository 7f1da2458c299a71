//! Counts the depth layers that hold anything, where a query cannot be waited for. Reading pixels always can.

use std::rc::Rc;

use super::framebuffer::Framebuffer;
use super::snapshot::covering_triangle;
use super::{DepthLayer, Device, DriverResult, Mesh, Program, Raster, Rectangle};

const SOURCE: &str = include_str!("../../shaders/gpu/count_layers.glsl");

/// The side of the square of texels that one pixel stands for.
const TILE: u32 = 16;

enum Uniform {
    Depths,
    Area,
    Mark,
}

pub(crate) struct LayerCounter {
    program: Program<Uniform>,
    triangle: Mesh,
}

impl LayerCounter {
    pub fn new(device: &Rc<Device>) -> DriverResult<Self> {
        let header = device.caps.shader_header;
        let [vertex, fragment] = [1, 0].map(|it| format!("{header}#define VERTEX {it}\n#define TILE {TILE}\n{SOURCE}"));
        let uniform = |name: &str| match name {
            "u_depths" => Some(Uniform::Depths),
            "u_area" => Some(Uniform::Area),
            "u_mark" => Some(Uniform::Mark),
            _ => None,
        };
        Ok(Self { program: Program::new(device, [&vertex, &fragment], uniform)?, triangle: covering_triangle(device)? })
    }

    /// The number of layers up to the last that has anything in an area of its texels. It waits for the driver once.
    pub fn count(&mut self, device: &Rc<Device>, layers: &[DepthLayer], area: Rectangle) -> DriverResult<usize> {
        let [x, y, width, height] = area;
        let size = [x + width, y + height].map(|length| (length.max(1) as u32).div_ceil(TILE) as i32);
        let tiles = [0, 0, size[0], size[1]];
        device.keeping_bindings(|_| {
            let marks = Framebuffer::new(device)?;
            marks.add((glow::COLOR_ATTACHMENT0, glow::RGBA8), size, 0)?;
            device.set_raster(&Raster::plain(tiles));
            device.clear(Some([0.0; 4]), None, None);
            for (number, layer) in (1_u32..).zip(layers) {
                self.program.bind(|uniform, value| match uniform {
                    Uniform::Depths => value.sample(Some(&layer.texture)),
                    Uniform::Area => value.set([x, y, x + width, y + height].map(|texel| texel as f32)),
                    Uniform::Mark => value.set(number.to_le_bytes().map(f32::from)),
                });
                self.triangle.draw(0..3);
            }
            let numbers = device.read_words(tiles, glow::RGBA, glow::UNSIGNED_BYTE).into_iter().map(u32::from_le);
            Ok(numbers.max().unwrap_or(0) as usize)
        })
    }
}
