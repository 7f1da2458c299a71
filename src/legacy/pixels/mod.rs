//! Rectangles of pixels: `layout` takes them from memory and back, `transfer` changes them, and `draw` draws them.

mod accum;
mod convert;
mod draw;
mod layout;
mod transfer;

use glam::Vec4;
use image::RgbaImage;

pub use accum::AccumOp;
pub(super) use draw::runs;
pub use layout::{Packing, PixelFormat, PixelLayout};
pub use transfer::{Channel, PixelMap, PixelTransfer};
pub(super) use transfer::{PixelMaps, Transfer};

/// The greatest depth in a buffer of 24 bits.
const MAX_DEPTH: f32 = 16_777_215.0;

/// What a rectangle of the framebuffer is taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum PixelKind {
    Color,
    Depth,
    Stencil,
}

/// Pixels as the framebuffer has them, bottom row first. A depth or stencil value has its least byte first.
pub(super) struct Picture {
    pub kind: PixelKind,
    pub image: RgbaImage,
}

impl Picture {
    pub fn blank(kind: PixelKind, [width, height]: [u32; 2]) -> Self {
        Self { kind, image: RgbaImage::new(width, height) }
    }

    /// A depth or a stencil value is the first part of its vector.
    pub fn of(kind: PixelKind, size: [u32; 2], values: impl Iterator<Item = Vec4>) -> Self {
        let mut picture = Self::blank(kind, size);
        for (texel, value) in picture.texels_mut().iter_mut().zip(values) {
            *texel = match kind {
                PixelKind::Color => to_bytes(value),
                PixelKind::Depth => {
                    (((f64::from(value.x.clamp(0.0, 1.0)) * f64::from(MAX_DEPTH)).round() as u32) << 8).to_le_bytes()
                }
                PixelKind::Stencil => [value.x as i64 as u8, 0, 0, 0],
            };
        }
        picture
    }

    pub fn size(&self) -> [u32; 2] {
        self.image.dimensions().into()
    }

    pub fn texels(&self) -> &[[u8; 4]] {
        self.image.as_chunks().0
    }

    pub fn texels_mut(&mut self) -> &mut [[u8; 4]] {
        self.image.as_chunks_mut().0
    }

    pub fn values(&self) -> impl Iterator<Item = Vec4> {
        self.texels().iter().map(|&texel| match self.kind {
            PixelKind::Color => Vec4::from(texel.map(f32::from)) / 255.0,
            PixelKind::Depth => Vec4::X * ((u32::from_le_bytes(texel) >> 8) as f32 / MAX_DEPTH),
            PixelKind::Stencil => Vec4::X * f32::from(texel[0]),
        })
    }
}

#[inline]
pub(super) fn to_bytes(color: Vec4) -> [u8; 4] {
    (color * 255.0 + 0.5).to_array().map(|level| level as u8)
}
