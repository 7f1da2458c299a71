//! Applies the pixel transfer to values on their way into or out of the framebuffer or a texture.

use glam::Vec4;

use super::{Picture, PixelFormat, PixelKind, PixelLayout, PixelMap, Transfer};
use crate::legacy::Scalar;
use crate::legacy::machine::Machine;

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
        if self.state.transfer == Transfer::NONE
            && let Some(picture) = layout.unpack_color_bytes(numbers)
        {
            return picture;
        }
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
