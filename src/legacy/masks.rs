//! The bit masks that `clear` and `push_attrib` take.

bitflags::bitflags! {
    /// Buffers to clear. Combine them with `|`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Buffers: u8 {
        /// The colour buffer.
        #[doc(alias = "GL_COLOR_BUFFER_BIT")]
        const COLOR = 1;
        /// The depth buffer.
        #[doc(alias = "GL_DEPTH_BUFFER_BIT")]
        const DEPTH = 2;
        /// The stencil buffer.
        #[doc(alias = "GL_STENCIL_BUFFER_BIT")]
        const STENCIL = 4;
        /// The accumulation buffer.
        #[doc(alias = "GL_ACCUM_BUFFER_BIT")]
        const ACCUM = 8;
    }

    /// Groups of state to save, each with the capabilities that switch it, as in OpenGL. Combine them with `|`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Attribs: u32 {
        /// The current colour, normal, texture coordinates, edge flag and raster position.
        #[doc(alias = "GL_CURRENT_BIT")]
        const CURRENT = 1;
        /// Every capability.
        #[doc(alias = "GL_ENABLE_BIT")]
        const ENABLE = 1 << 1;
        /// Lights, the light model, materials, colour material and the shade model.
        #[doc(alias = "GL_LIGHTING_BIT")]
        const LIGHTING = 1 << 2;
        /// The bound textures with their parameters, environments and coordinate generation, and the active unit.
        #[doc(alias = "GL_TEXTURE_BIT")]
        const TEXTURE = 1 << 3;
        /// Fog.
        #[doc(alias = "GL_FOG_BIT")]
        const FOG = 1 << 4;
        /// The matrix mode, clip planes, normalizing and depth clamping.
        #[doc(alias = "GL_TRANSFORM_BIT")]
        const TRANSFORM = 1 << 5;
        /// The alpha test, blending, the logic operation, the draw buffer, the colour mask and the clear colour.
        const COLOR_BUFFER = 1 << 6;
        /// The depth test, its mask and its clear value.
        const DEPTH_BUFFER = 1 << 7;
        /// The stencil test, its mask and its clear value.
        const STENCIL_BUFFER = 1 << 8;
        /// Culling, the front face, polygon mode and polygon offset.
        #[doc(alias = "GL_POLYGON_BIT")]
        const POLYGON = 1 << 9;
        /// The point size.
        #[doc(alias = "GL_POINT_BIT")]
        const POINT = 1 << 10;
        /// The line width and stipple.
        #[doc(alias = "GL_LINE_BIT")]
        const LINE = 1 << 11;
        /// The viewport and the depth range.
        #[doc(alias = "GL_VIEWPORT_BIT")]
        const VIEWPORT = 1 << 12;
        /// The scissor test.
        #[doc(alias = "GL_SCISSOR_BIT")]
        const SCISSOR = 1 << 13;
        /// The polygon stipple's pattern.
        #[doc(alias = "GL_POLYGON_STIPPLE_BIT")]
        const POLYGON_STIPPLE = 1 << 14;
        /// Pixel transfer and zoom, and the read buffer.
        #[doc(alias = "GL_PIXEL_MODE_BIT")]
        const PIXEL_MODE = 1 << 15;
        /// The accumulation buffer's clear value.
        const ACCUM_BUFFER = 1 << 16;
        /// The evaluators' grids.
        #[doc(alias = "GL_EVAL_BIT")]
        const EVAL = 1 << 17;
        /// The list base.
        #[doc(alias = "GL_LIST_BIT")]
        const LIST = 1 << 18;
        /// Hints.
        #[doc(alias = "GL_HINT_BIT")]
        const HINT = 1 << 19;
        /// Multisampling and its coverage.
        const MULTISAMPLE = 1 << 20;
        /// Everything but the matrices, the evaluators' maps and the pixel maps.
        #[doc(alias = "GL_ALL_ATTRIB_BITS")]
        const ALL = u32::MAX;
    }
}
