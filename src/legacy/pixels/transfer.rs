//! What happens to pixels on their way: section 3.6.5 of the OpenGL 1.5 specification.

use glam::Vec4;

use super::{Picture, PixelFormat, PixelKind, PixelLayout};
use crate::legacy::Scalar;
use crate::legacy::machine::Machine;

/// A part of a pixel that has a scale and a bias.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    Depth,
}

/// A change to pixels that are drawn, read, copied or made a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PixelTransfer {
    /// What a channel is multiplied by.
    #[doc(alias = "GL_RED_SCALE", alias = "GL_DEPTH_SCALE")]
    Scale(Channel, f32),
    /// What is then added to it.
    #[doc(alias = "GL_RED_BIAS", alias = "GL_DEPTH_BIAS")]
    Bias(Channel, f32),
    /// The bits by which an index or a stencil value is moved to the left.
    #[doc(alias = "GL_INDEX_SHIFT")]
    IndexShift(i32),
    /// What is then added to it.
    #[doc(alias = "GL_INDEX_OFFSET")]
    IndexOffset(i32),
    /// Whether colours then go through their maps.
    #[doc(alias = "GL_MAP_COLOR")]
    MapColor(bool),
    /// Whether stencil values do.
    #[doc(alias = "GL_MAP_STENCIL")]
    MapStencil(bool),
}

/// A table that pixels may be looked up in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "GL_PIXEL_MAP_R_TO_R")]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum PixelMap {
    StencilToStencil,
    IndexToRed,
    IndexToGreen,
    IndexToBlue,
    IndexToAlpha,
    RedToRed,
    GreenToGreen,
    BlueToBlue,
    AlphaToAlpha,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Transfer {
    /// By channel.
    pub scale: [f32; 5],
    pub bias: [f32; 5],
    pub index_shift: i32,
    pub index_offset: i32,
    pub maps_color: bool,
    pub maps_stencil: bool,
}

impl Transfer {
    pub const NONE: Self = Self {
        scale: [1.0; 5],
        bias: [0.0; 5],
        index_shift: 0,
        index_offset: 0,
        maps_color: false,
        maps_stencil: false,
    };

    pub fn set(&mut self, change: PixelTransfer) {
        match change {
            PixelTransfer::Scale(channel, scale) => self.scale[channel as usize] = scale,
            PixelTransfer::Bias(channel, bias) => self.bias[channel as usize] = bias,
            PixelTransfer::IndexShift(shift) => self.index_shift = shift,
            PixelTransfer::IndexOffset(offset) => self.index_offset = offset,
            PixelTransfer::MapColor(is_on) => self.maps_color = is_on,
            PixelTransfer::MapStencil(is_on) => self.maps_stencil = is_on,
        }
    }
}

/// By [`PixelMap`]. None is empty.
pub(in crate::legacy) struct PixelMaps(pub [Vec<f32>; 9]);

impl Default for PixelMaps {
    fn default() -> Self {
        Self(std::array::from_fn(|_| vec![0.0]))
    }
}

impl Machine {
    #[inline]
    pub(in crate::legacy) fn transferred(&self, kind: PixelKind, is_index: bool, value: Vec4) -> Vec4 {
        let (transfer, maps) = (&self.state.transfer, &self.pixel_maps.0);
        let index = || (value.x * (transfer.index_shift as f32).exp2()).floor() + transfer.index_offset as f32;
        let by_index = |map: usize| maps[map][index() as i64 as usize % maps[map].len()];
        match kind {
            PixelKind::Stencil if transfer.maps_stencil => Vec4::X * by_index(PixelMap::StencilToStencil as usize),
            PixelKind::Stencil => Vec4::X * index(),
            PixelKind::Depth => Vec4::X * (value.x * transfer.scale[4] + transfer.bias[4]),
            PixelKind::Color if is_index => {
                [0, 1, 2, 3].map(|part| by_index(PixelMap::IndexToRed as usize + part)).into()
            }
            PixelKind::Color => {
                let color = value * Vec4::from_slice(&transfer.scale) + Vec4::from_slice(&transfer.bias);
                let color = color.clamp(Vec4::ZERO, Vec4::ONE);
                let mapped = |part: usize| {
                    let map = &maps[PixelMap::RedToRed as usize + part];
                    map[(color[part] * (map.len() - 1) as f32).round() as usize]
                };
                if transfer.maps_color { [0, 1, 2, 3].map(mapped).into() } else { color }
            }
        }
    }

    /// The slice must have been checked.
    pub(in crate::legacy) fn unpacked<T: Scalar>(&self, layout: PixelLayout, numbers: &[T]) -> Picture {
        let (kind, is_index) = (layout.format.kind(), layout.format == PixelFormat::Index);
        Picture::of(kind, layout.size, layout.unpack(numbers).map(|value| self.transferred(kind, is_index, value)))
    }

    pub(in crate::legacy) fn copied(&self, picture: Picture) -> Picture {
        if self.state.transfer == Transfer::NONE {
            return picture;
        }
        Picture::of(picture.kind, picture.size(), picture.values().map(|it| self.transferred(picture.kind, false, it)))
    }
}
