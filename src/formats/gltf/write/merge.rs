//! One image from two maps, for glTF's textures that hold two things: colour and opacity, or roughness and metalness.

use std::io;

use glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use image::RgbaImage;

use crate::image::Image;
use crate::material::DecodedMap;

/// The longest side that an image gets for the sake of maps that are placed differently.
const MAX_SIDE: u32 = 4096;

/// How many times a map may be repeated, until it and the other start again together.
const MAX_REPEATS: u8 = 16;

/// How texture coordinates lead to an image, with `v` counted from the bottom.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub scale: Vec2,
    pub offset: Vec2,
    /// Along each axis.
    pub is_clamped: [bool; 2],
}

impl Placement {
    pub fn of((map, _): &DecodedMap) -> Self {
        let (transform, is_clamped) = (map.transform(), map.is_clamped());
        Self { scale: transform.xy(), offset: transform.zw(), is_clamped: [is_clamped; 2] }
    }

    /// One that serves two maps. If they repeat together, the image holds one period, and otherwise all of `used`, the
    /// box round the faces' texture coordinates.
    pub fn common([first, second]: [Self; 2], [min, max]: [Vec2; 2]) -> Self {
        if first == second {
            return first;
        }
        let mut common = first;
        for axis in 0..2 {
            let extent = (max[axis] - min[axis]).max(1e-6);
            let is_whole = |count: f32| (count - count.round()).abs() < 1e-4;
            let mut periods = (1..=MAX_REPEATS).map(|count| f32::from(count) / first.scale[axis].abs());
            let period = periods.find(|period| period.is_normal() && is_whole(period * second.scale[axis]));
            let repeats = !first.is_clamped[axis] && !second.is_clamped[axis];
            (common.scale[axis], common.offset[axis], common.is_clamped[axis]) =
                match period.filter(|&period| repeats && period <= extent.max(1.0)) {
                    Some(period) => (period.recip(), 0.0, false),
                    None => (extent.recip(), -min[axis] / extent, true),
                };
        }
        common
    }

    pub fn bits(self) -> ([u32; 4], [bool; 2]) {
        (Vec4::from((self.scale, self.offset)).to_array().map(f32::to_bits), self.is_clamped)
    }
}

/// A map that is absent counts as white.
pub struct Merge<'a> {
    pub layers: [Option<&'a DecodedMap<'a>>; 2],
    pub placement: Placement,
    pub combine: fn([[u8; 4]; 2]) -> [u8; 4],
}

impl Merge<'_> {
    /// How many of a layer's texels lie along each side of the image.
    fn texels_across(&self, layer: &DecodedMap) -> Vec2 {
        size_of(&layer.1.levels[0]).as_vec2() * (Placement::of(layer).scale / self.placement.scale).abs()
    }

    /// The size that keeps every texel of both maps.
    pub fn full_size(&self) -> UVec2 {
        let sizes = self.layers.iter().flatten().map(|layer| self.texels_across(layer).round().as_uvec2());
        sizes.fold(UVec2::ONE, UVec2::max)
    }

    /// The full size, or as much of it as fits into so many texels. It is never less than a map's own.
    pub fn size_within(&self, max_texels: u64) -> UVec2 {
        let own = self.layers.iter().flatten().map(|(_, image)| size_of(&image.levels[0])).fold(UVec2::ONE, UVec2::max);
        self.full_size().min(own.max(UVec2::splat(MAX_SIDE.min(max_texels.isqrt() as u32))))
    }

    pub fn png(&self, size: UVec2) -> io::Result<Vec<u8>> {
        let sources = self.layers.map(|layer| {
            layer.map(|layer @ (_, image)| {
                let shrinking = (self.texels_across(layer) / size.as_vec2()).min_element();
                (&image.levels[(shrinking.log2() as usize).min(image.levels.len() - 1)], Placement::of(layer))
            })
        });
        let texel = |x: u32, y: u32| {
            let in_image = (UVec2::new(x, size.y - 1 - y).as_vec2() + 0.5) / size.as_vec2();
            let texcoord = (in_image - self.placement.offset) / self.placement.scale;
            (self.combine)(sources.map(|source| match source {
                None => [u8::MAX; 4],
                Some((level, own)) if own == self.placement && size_of(level) == size => level[(x, size.y - 1 - y)].0,
                Some((level, own)) if own == self.placement => sample(level, in_image, own.is_clamped),
                Some((level, own)) => sample(level, texcoord * own.scale + own.offset, own.is_clamped),
            }))
        };
        let mut png = Vec::new();
        Image::from_fn(size.x, size.y, texel).write_png(&mut png).map_err(io::Error::other)?;
        Ok(png)
    }
}

fn size_of(image: &RgbaImage) -> UVec2 {
    image.dimensions().into()
}

/// As OpenGL's linear filter does.
fn sample(image: &RgbaImage, point: Vec2, is_clamped: [bool; 2]) -> [u8; 4] {
    let size = size_of(image);
    let place = point * size.as_vec2() - 0.5;
    let (low, share) = (place.floor(), place - place.floor());
    let index = |axis: usize, step: i64| {
        let (index, length) = ((low[axis] as i64).saturating_add(step), i64::from(size[axis]));
        (if is_clamped[axis] { index.clamp(0, length - 1) } else { index.rem_euclid(length) }) as u32
    };
    let ([left, right], rows) = ([0, 1].map(|step| index(0, step)), [0, 1].map(|step| index(1, step)));
    let texel = |x: u32, y: u32| Vec4::from(image[(x, y)].0.map(f32::from));
    let [bottom, top] = rows.map(|y| texel(left, y).lerp(texel(right, y), share.x));
    bottom.lerp(top, share.y).round().to_array().map(|channel| channel as u8)
}
