//! The bit masks that `clear` and `push_attrib` take.

use std::ops::BitOr;

/// Buffers to clear. Combine them with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Buffers(u8);

#[allow(missing_docs)]
impl Buffers {
    #[doc(alias = "GL_COLOR_BUFFER_BIT")]
    pub const COLOR: Self = Self(1);
    #[doc(alias = "GL_DEPTH_BUFFER_BIT")]
    pub const DEPTH: Self = Self(2);
    #[doc(alias = "GL_STENCIL_BUFFER_BIT")]
    pub const STENCIL: Self = Self(4);
    #[doc(alias = "GL_ACCUM_BUFFER_BIT")]
    pub const ACCUM: Self = Self(8);

    pub(super) fn contains(self, buffer: Self) -> bool {
        self.0 & buffer.0 != 0
    }
}

impl BitOr for Buffers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Groups of state to save, each with the capabilities that switch it, as in OpenGL. Combine them with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribs(u32);

impl Attribs {
    /// The current colour, normal, texture coordinates, edge flag and raster position.
    #[doc(alias = "GL_CURRENT_BIT")]
    pub const CURRENT: Self = Self(1);
    /// Every capability.
    #[doc(alias = "GL_ENABLE_BIT")]
    pub const ENABLE: Self = Self(1 << 1);
    /// Lights, the light model, materials, colour material and the shade model.
    #[doc(alias = "GL_LIGHTING_BIT")]
    pub const LIGHTING: Self = Self(1 << 2);
    /// The bound textures with their parameters, environments and coordinate generation, and the active unit.
    #[doc(alias = "GL_TEXTURE_BIT")]
    pub const TEXTURE: Self = Self(1 << 3);
    /// Fog.
    #[doc(alias = "GL_FOG_BIT")]
    pub const FOG: Self = Self(1 << 4);
    /// The matrix mode, clip planes, normalizing and depth clamping.
    #[doc(alias = "GL_TRANSFORM_BIT")]
    pub const TRANSFORM: Self = Self(1 << 5);
    /// The alpha test, blending, the logic operation, the draw buffer, the colour mask and the clear colour.
    pub const COLOR_BUFFER: Self = Self(1 << 6);
    /// The depth test, its mask and its clear value.
    pub const DEPTH_BUFFER: Self = Self(1 << 7);
    /// The stencil test, its mask and its clear value.
    pub const STENCIL_BUFFER: Self = Self(1 << 8);
    /// Culling, the front face, polygon mode and polygon offset.
    #[doc(alias = "GL_POLYGON_BIT")]
    pub const POLYGON: Self = Self(1 << 9);
    /// The point size.
    #[doc(alias = "GL_POINT_BIT")]
    pub const POINT: Self = Self(1 << 10);
    /// The line width and stipple.
    #[doc(alias = "GL_LINE_BIT")]
    pub const LINE: Self = Self(1 << 11);
    /// The viewport and the depth range.
    #[doc(alias = "GL_VIEWPORT_BIT")]
    pub const VIEWPORT: Self = Self(1 << 12);
    /// The scissor test.
    #[doc(alias = "GL_SCISSOR_BIT")]
    pub const SCISSOR: Self = Self(1 << 13);
    /// The polygon stipple's pattern.
    #[doc(alias = "GL_POLYGON_STIPPLE_BIT")]
    pub const POLYGON_STIPPLE: Self = Self(1 << 14);
    /// Pixel transfer and zoom, and the read buffer.
    #[doc(alias = "GL_PIXEL_MODE_BIT")]
    pub const PIXEL_MODE: Self = Self(1 << 15);
    /// The accumulation buffer's clear value.
    pub const ACCUM_BUFFER: Self = Self(1 << 16);
    /// The evaluators' grids.
    #[doc(alias = "GL_EVAL_BIT")]
    pub const EVAL: Self = Self(1 << 17);
    /// The list base.
    #[doc(alias = "GL_LIST_BIT")]
    pub const LIST: Self = Self(1 << 18);
    /// Hints.
    #[doc(alias = "GL_HINT_BIT")]
    pub const HINT: Self = Self(1 << 19);
    /// Everything but the matrices, the evaluators' maps and the pixel maps.
    #[doc(alias = "GL_ALL_ATTRIB_BITS")]
    pub const ALL: Self = Self(u32::MAX);

    pub(super) fn intersects(self, groups: Self) -> bool {
        self.0 & groups.0 != 0
    }
}

impl BitOr for Attribs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
