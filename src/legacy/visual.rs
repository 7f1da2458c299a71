//! Which buffers a framebuffer has.

use super::BlendFactor;
use crate::gpu::Raster;

/// The buffers that a program has asked for, which GLUT calls a display mode. Bits of 0 mean that there is no such buffer.
///
/// A window's own picture always has them all, and the context acts as if the others were missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "glutInitDisplayMode")]
pub struct Visual {
    /// Whether there is a back buffer. Without one, drawing goes to the front.
    pub is_double_buffered: bool,
    /// Of red, green, blue and alpha.
    pub color_bits: [u32; 4],
    /// Without a depth buffer, the depth test always passes.
    pub depth_bits: u32,
    /// Without a stencil buffer, the stencil test always passes.
    pub stencil_bits: u32,
    /// Of each channel of the accumulation buffer.
    pub accum_bits: u32,
}

impl Visual {
    /// Every buffer, which is what a context starts with.
    pub const FULL: Self =
        Self { is_double_buffered: true, color_bits: [8; 4], depth_bits: 24, stencil_bits: 8, accum_bits: 32 };

    /// One colour buffer without alpha, and nothing else: `GLUT_SINGLE | GLUT_RGB`.
    pub const PLAIN: Self =
        Self { is_double_buffered: false, color_bits: [8, 8, 8, 0], depth_bits: 0, stencil_bits: 0, accum_bits: 0 };

    pub(super) fn has_alpha(&self) -> bool {
        self.color_bits[3] > 0
    }

    /// Turns off the tests that have no buffer, and takes a missing alpha to be 1.
    #[inline]
    pub(super) fn restrict(&self, mut raster: Raster) -> Raster {
        raster.depth_test = raster.depth_test.filter(|_| self.depth_bits > 0);
        raster.stencil = raster.stencil.filter(|_| self.stencil_bits > 0);
        for factor in raster.blend.iter_mut().flatten().filter(|_| !self.has_alpha()) {
            *factor = match *factor {
                BlendFactor::DstAlpha => BlendFactor::One,
                BlendFactor::OneMinusDstAlpha | BlendFactor::SrcAlphaSaturate => BlendFactor::Zero,
                other => other,
            };
        }
        raster
    }
}
