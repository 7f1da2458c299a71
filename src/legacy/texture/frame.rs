//! Borders, which no driver of today has. Each level gets a frame of what lies round it, and all go into one atlas.
//!
//! The first level is on the left, and the others are stacked beside it. `texturing.glsl` chooses among them.

use glam::{IVec2, UVec2, Vec4};
use image::RgbaImage;

use super::{Level, TextureParameters};
use crate::legacy::pixels::to_bytes;
use crate::legacy::{Filter, Wrap};

/// The atlas, and what the shader needs to know of it.
pub(super) fn atlas(levels: &[&Level], wrap: [Wrap; 2], parameters: &TextureParameters) -> (RgbaImage, [Vec4; 2]) {
    let framed = |level: &&Level| level.size() + 2;
    let (first, beside) = (framed(&levels[0]), levels[1..].iter().map(framed));
    let width = first.x + beside.clone().next().map_or(0, |size| size.x);
    let mut atlas = RgbaImage::new(width, first.y.max(beside.map(|size| size.y).sum()));
    let border_color = levels[0].format.reduce(to_bytes(parameters.border_color));
    let mut origin = UVec2::ZERO;
    for (number, level) in levels.iter().enumerate() {
        let size = framed(level);
        for place in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let texel = texel(level, wrap, place.as_ivec2() - 1).unwrap_or(border_color);
            atlas.put_pixel(origin.x + place.x, origin.y + place.y, texel.into());
        }
        origin += size * if number == 0 { UVec2::X } else { UVec2::Y };
    }
    let is_linear = |filter| f32::from(filter == Some(Filter::Linear));
    let [s, t] = wrap.map(|wrap| f32::from(wrap == Wrap::Repeat) + 2.0 * f32::from(wrap == Wrap::MirroredRepeat));
    let shape = Vec4::from((levels[0].size().as_vec2(), (levels.len() - 1) as f32, is_linear(parameters.mipmaps)));
    (atlas, [shape, Vec4::new(s, t, is_linear(Some(parameters.min_filter)), is_linear(Some(parameters.mag_filter)))])
}

/// `None` for a border that the level lacks.
fn texel(level: &Level, wrap: [Wrap; 2], place: IVec2) -> Option<[u8; 4]> {
    let size = level.size().as_ivec2();
    let [x, y] = [0, 1].map(|axis| {
        let inside = match wrap[axis] {
            Wrap::Clamp => place[axis],
            Wrap::Repeat => place[axis].rem_euclid(size[axis]),
            _ => place[axis].clamp(0, size[axis] - 1),
        };
        u32::try_from(inside + level.border[axis] as i32).ok()
    });
    level.image.get_pixel_checked(x?, y?).map(|texel| texel.0)
}
