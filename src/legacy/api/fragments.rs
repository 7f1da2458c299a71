//! Rasterisation, and the tests and blending that follow it.

use glam::Vec4;

use crate::gpu::Rectangle;
use crate::legacy::error::ensure;
use crate::legacy::{
    BlendEquation, BlendFactor, Comparison, Context, Error, Face, FrontFace, Hint, HintMode, LogicOp, PixelLayout,
    PolygonMode, StencilAction,
};

/// # Points, lines and polygons
impl Context {
    /// Sets the side of a point, in pixels.
    #[doc(alias = "glPointSize")]
    pub fn point_size(&mut self, size: f32) {
        if self.require(size > 0.0, "a point size must be above zero") {
            self.set(|state| &mut state.point_size, size);
        }
    }

    /// Sets the width of a line, in pixels.
    #[doc(alias = "glLineWidth")]
    pub fn line_width(&mut self, width: f32) {
        if self.require(width > 0.0, "a line width must be above zero") {
            self.set(|state| &mut state.line_width, width);
        }
    }

    /// Sets the pattern of a stippled line, from its lowest bit on. Each bit lasts `factor` pixels, from 1 to 256.
    #[doc(alias = "glLineStipple")]
    pub fn line_stipple(&mut self, factor: u32, pattern: u16) {
        self.set(|state| &mut state.line_stipple, (factor.clamp(1, 256), pattern));
    }

    /// Sets the pattern of a stippled polygon: 32 rows from the bottom, with the leftmost pixel in the highest bit.
    #[doc(alias = "glPolygonStipple")]
    pub fn polygon_stipple(&mut self, pattern: &[u8; 128]) {
        self.set(|state| &mut state.polygon_stipple, *pattern);
    }

    /// Likewise from [bits](PixelLayout::bits) of 32 by 32 in any layout.
    pub fn polygon_stipple_from(&mut self, layout: PixelLayout, bits: &[u8]) {
        if self.accept(check_stipple(layout, bits)).is_some() {
            let mut pattern = [0; 128];
            PixelLayout::bits([32; 2]).pack(layout.unpack(bits), &mut pattern);
            self.polygon_stipple(&pattern);
        }
    }

    /// Writes the pattern of a stippled polygon in such a layout.
    #[doc(alias = "glGetPolygonStipple")]
    pub fn get_polygon_stipple(&self, layout: PixelLayout, bits: &mut [u8]) -> Result<(), Error> {
        check_stipple(layout, bits)?;
        layout.pack(PixelLayout::bits([32; 2]).unpack(&self.machine.state.polygon_stipple), bits);
        Ok(())
    }

    /// Keeps a wish, which changes nothing.
    #[doc(alias = "glHint")]
    pub fn hint(&mut self, hint: Hint, mode: HintMode) {
        self.run(move |machine| machine.state.hints[hint as usize] = mode);
    }

    /// Chooses the side that culling discards.
    #[doc(alias = "glCullFace")]
    pub fn cull_face(&mut self, face: Face) {
        self.set(|state| &mut state.polygon.cull, face);
    }

    /// Chooses the winding of a front face.
    #[doc(alias = "glFrontFace")]
    pub fn front_face(&mut self, winding: FrontFace) {
        self.set(|state| &mut state.polygon.front_face, winding);
    }

    /// Chooses how polygons are drawn. Outlines of quads, polygons and a model's faces have no diagonals.
    #[doc(alias = "glPolygonMode")]
    pub fn polygon_mode(&mut self, face: Face, mode: PolygonMode) {
        for side in face.sides() {
            self.set(move |state| &mut state.polygon.modes[side], mode);
        }
    }

    /// Sets the depth offset of polygons: `factor` times their slope, plus `units` steps of the depth buffer.
    #[doc(alias = "glPolygonOffset")]
    pub fn polygon_offset(&mut self, factor: f32, units: f32) {
        self.set(|state| &mut state.polygon.offset, [factor, units]);
    }
}

/// # Tests, blending and masks
impl Context {
    /// Sets the rectangle that the scissor test keeps. `x`, `y` is its lower left corner.
    #[doc(alias = "glScissor")]
    pub fn scissor(&mut self, x: i32, y: i32, width: u32, height: u32) {
        self.set(|state| &mut state.scissor, rectangle(x, y, width, height));
    }

    /// Sets the share of each pixel's samples that [`SampleCoverage`](crate::legacy::Capability::SampleCoverage) keeps, or drops.
    #[doc(alias = "glSampleCoverage")]
    pub fn sample_coverage(&mut self, share: f32, is_inverted: bool) {
        self.set(|state| &mut state.sample_coverage, (share.clamp(0.0, 1.0), is_inverted));
    }

    /// Sets the alpha test.
    #[doc(alias = "glAlphaFunc")]
    pub fn alpha_func(&mut self, comparison: Comparison, reference: f32) {
        self.set(|state| &mut state.color.alpha_test, (comparison, reference.clamp(0.0, 1.0)));
    }

    /// Sets the stencil test, which compares `reference & mask` with the stored value `& mask`.
    #[doc(alias = "glStencilFunc")]
    pub fn stencil_func(&mut self, comparison: Comparison, reference: u8, mask: u8) {
        for side in 0..2 {
            self.set(move |state| &mut state.stencil.sides[side].test, (comparison, reference, mask));
        }
    }

    /// Sets what happens to the stencil value when its test fails, when the depth test fails, and when both pass.
    #[doc(alias = "glStencilOp")]
    pub fn stencil_op(&mut self, fail: StencilAction, depth_fail: StencilAction, pass: StencilAction) {
        self.stencil_op_separate(Face::FrontAndBack, fail, depth_fail, pass);
    }

    /// [`stencil_op`](Self::stencil_op) for one side, which lets a shadow volume be drawn in one pass.
    #[doc(alias = "glStencilOpSeparate")]
    pub fn stencil_op_separate(
        &mut self,
        face: Face,
        fail: StencilAction,
        depth_fail: StencilAction,
        pass: StencilAction,
    ) {
        for side in face.sides() {
            self.set(move |state| &mut state.stencil.sides[side].actions, [fail, depth_fail, pass]);
        }
    }

    /// Sets the depth test.
    #[doc(alias = "glDepthFunc")]
    pub fn depth_func(&mut self, comparison: Comparison) {
        self.set(|state| &mut state.depth.test, comparison);
    }

    /// Sets the factors of the incoming and the stored colour.
    #[doc(alias = "glBlendFunc")]
    pub fn blend_func(&mut self, source: BlendFactor, destination: BlendFactor) {
        self.blend_func_separate(source, destination, source, destination);
    }

    /// [`blend_func`](Self::blend_func) with other factors for alpha.
    #[doc(alias = "glBlendFuncSeparate")]
    pub fn blend_func_separate(
        &mut self,
        source: BlendFactor,
        destination: BlendFactor,
        alpha_source: BlendFactor,
        alpha_destination: BlendFactor,
    ) {
        self.set(|state| &mut state.color.blend, [source, destination, alpha_source, alpha_destination]);
    }

    /// Chooses how the two colours combine, after their factors.
    #[doc(alias = "glBlendEquation")]
    pub fn blend_equation(&mut self, equation: BlendEquation) {
        self.blend_equation_separate(equation, equation);
    }

    /// [`blend_equation`](Self::blend_equation) with another for alpha.
    #[doc(alias = "glBlendEquationSeparate")]
    pub fn blend_equation_separate(&mut self, color: BlendEquation, alpha: BlendEquation) {
        self.set(|state| &mut state.color.blend_equations, [color, alpha]);
    }

    /// Sets the colour that the constant factors use.
    #[doc(alias = "glBlendColor")]
    pub fn blend_color(&mut self, color: impl Into<Vec4>) {
        self.set(|state| &mut state.color.blend_color, color.into().clamp(Vec4::ZERO, Vec4::ONE));
    }

    /// Chooses what takes the place of blending while [`ColorLogicOp`](crate::legacy::Capability::ColorLogicOp) is on.
    ///
    /// On ES, in a browser and through [`from_glow`](Self::from_glow), each primitive costs a copy of the viewport.
    /// If the picture is multisampled there, `Xor` and `Equiv` round each channel of the new colour to 0 or 1 instead.
    #[doc(alias = "glLogicOp")]
    pub fn logic_op(&mut self, operation: LogicOp) {
        self.set(|state| &mut state.color.logic_op, operation);
    }

    /// Chooses the channels that are written.
    #[doc(alias = "glColorMask")]
    pub fn color_mask(&mut self, red: bool, green: bool, blue: bool, alpha: bool) {
        self.set(|state| &mut state.color.mask, [red, green, blue, alpha]);
    }

    /// Keeps a mask for colour indices, which changes nothing.
    #[doc(alias = "glIndexMask")]
    pub fn index_mask(&mut self, mask: u32) {
        self.set(|state| &mut state.color.index_mask, mask);
    }

    /// Keeps a colour index to clear with, which changes nothing.
    #[doc(alias = "glClearIndex")]
    pub fn clear_index(&mut self, index: f32) {
        self.set(|state| &mut state.color.clear_index, index);
    }

    /// Chooses whether depth is written.
    #[doc(alias = "glDepthMask")]
    pub fn depth_mask(&mut self, write: bool) {
        self.set(|state| &mut state.depth.mask, write);
    }

    /// Chooses the stencil bits that are written.
    #[doc(alias = "glStencilMask")]
    pub fn stencil_mask(&mut self, mask: u8) {
        self.set(|state| &mut state.stencil.mask, mask);
    }
}

fn check_stipple(layout: PixelLayout, bits: &[u8]) -> Result<(), Error> {
    ensure(layout.is_bits && layout.size == [32; 2], "a stipple is 32 by 32 bits")?;
    layout.reach::<u8>(bits.len()).map(drop)
}

pub(super) fn rectangle(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    let signed = |length: u32| length.try_into().unwrap_or(i32::MAX);
    [x, y, signed(width), signed(height)]
}
