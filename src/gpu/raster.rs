//! The state that today's OpenGL still keeps outside shaders, as one value.

use glow::HasContext;

use super::Device;

/// Left, bottom, width and height, in pixels.
pub(crate) type Rectangle = [i32; 4];

/// When an incoming value passes the depth, stencil or alpha test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum Comparison {
    Never = glow::NEVER,
    Less = glow::LESS,
    Equal = glow::EQUAL,
    #[doc(alias = "GL_LEQUAL")]
    LessOrEqual = glow::LEQUAL,
    Greater = glow::GREATER,
    NotEqual = glow::NOTEQUAL,
    #[doc(alias = "GL_GEQUAL")]
    GreaterOrEqual = glow::GEQUAL,
    Always = glow::ALWAYS,
}

/// What a colour is multiplied by in blending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum BlendFactor {
    Zero = glow::ZERO,
    One = glow::ONE,
    SrcColor = glow::SRC_COLOR,
    OneMinusSrcColor = glow::ONE_MINUS_SRC_COLOR,
    SrcAlpha = glow::SRC_ALPHA,
    OneMinusSrcAlpha = glow::ONE_MINUS_SRC_ALPHA,
    DstColor = glow::DST_COLOR,
    OneMinusDstColor = glow::ONE_MINUS_DST_COLOR,
    DstAlpha = glow::DST_ALPHA,
    OneMinusDstAlpha = glow::ONE_MINUS_DST_ALPHA,
    SrcAlphaSaturate = glow::SRC_ALPHA_SATURATE,
}

/// What happens to a stencil value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum StencilAction {
    Keep = glow::KEEP,
    Zero = glow::ZERO,
    Replace = glow::REPLACE,
    #[doc(alias = "GL_INCR")]
    Increment = glow::INCR,
    #[doc(alias = "GL_DECR")]
    Decrement = glow::DECR,
    #[doc(alias = "GL_INCR_WRAP")]
    IncrementWrap = glow::INCR_WRAP,
    #[doc(alias = "GL_DECR_WRAP")]
    DecrementWrap = glow::DECR_WRAP,
    Invert = glow::INVERT,
}

/// One side of a polygon, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum Face {
    Front = glow::FRONT,
    Back = glow::BACK,
    FrontAndBack = glow::FRONT_AND_BACK,
}

impl Face {
    /// Its places in a pair that has the front first.
    pub(crate) fn sides(self) -> std::ops::Range<usize> {
        match self {
            Self::Front => 0..1,
            Self::Back => 1..2,
            Self::FrontAndBack => 0..2,
        }
    }
}

/// The winding, on screen, of a polygon that faces the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum FrontFace {
    /// `GL_CCW`, the default.
    #[doc(alias = "GL_CCW")]
    CounterClockwise = glow::CCW,
    /// `GL_CW`
    #[doc(alias = "GL_CW")]
    Clockwise = glow::CW,
}

/// How a polygon is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum PolygonMode {
    /// Its corners.
    Point = glow::POINT,
    /// Its outline.
    Line = glow::LINE,
    /// Filled, the default.
    Fill = glow::FILL,
}

/// How the bits of an incoming colour, s, combine with those of the stored one, d.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum LogicOp {
    // The lowest four bits are the results for s and d, s alone, d alone, and neither.
    Clear = glow::CLEAR,
    And,
    AndReverse,
    Copy,
    AndInverted,
    Noop,
    #[doc(alias = "GL_XOR")]
    Xor,
    Or,
    Nor,
    Equiv,
    Invert,
    OrReverse,
    CopyInverted,
    OrInverted,
    Nand,
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StencilSide {
    /// The comparison, the reference, and the mask for both.
    pub test: (Comparison, u8, u8),
    /// When the stencil test fails, when the depth test fails, and when both pass.
    pub actions: [StencilAction; 3],
}

/// `None` turns a stage off. Pairs have the front first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Raster {
    pub viewport: Rectangle,
    /// Near and far, each from 0 to 1.
    pub depth_range: [f32; 2],
    pub scissor: Option<Rectangle>,
    /// Source and destination for colour, then for alpha.
    pub blend: Option<[BlendFactor; 4]>,
    pub logic_op: Option<LogicOp>,
    pub depth_test: Option<Comparison>,
    pub stencil: Option<[StencilSide; 2]>,
    pub color_mask: [bool; 4],
    pub depth_mask: bool,
    pub stencil_mask: u8,
    pub cull: Option<Face>,
    pub front_face: FrontFace,
    pub polygon_modes: [PolygonMode; 2],
    /// Factor and units.
    pub polygon_offset: [f32; 2],
    /// Whether the offset applies to points, lines and filled polygons.
    pub offset_applies: [bool; 3],
    pub line_width: f32,
    /// Shaders set this, but it decides what the driver can draw.
    pub point_size: f32,
    /// Likewise.
    pub flat_shaded: bool,
    pub clip_plane_count: u32,
    pub multisample: bool,
    pub depth_clamp: bool,
}

impl Raster {
    /// With every test off.
    pub(super) fn plain(viewport: Rectangle) -> Self {
        Self {
            viewport,
            depth_range: [0.0, 1.0],
            scissor: None,
            blend: None,
            logic_op: None,
            depth_test: None,
            stencil: None,
            color_mask: [true; 4],
            depth_mask: true,
            stencil_mask: u8::MAX,
            cull: None,
            front_face: FrontFace::CounterClockwise,
            polygon_modes: [PolygonMode::Fill; 2],
            polygon_offset: [0.0; 2],
            offset_applies: [false; 3],
            line_width: 1.0,
            point_size: 1.0,
            flat_shaded: false,
            clip_plane_count: 0,
            multisample: true,
            depth_clamp: false,
        }
    }

    /// Polygon offset in each mode: the factor, and the units as a change of z / w in a depth buffer of 24 bits.
    pub fn offsets(&self) -> [[f32; 2]; 3] {
        // The least step of depth is the driver's to choose. These are Mesa's, for 24 bits.
        let (steps, [factor, units]) = ([4.0, 4.0, 2.0].map(|steps| steps / (1 << 24) as f32), self.polygon_offset);
        // The offset is in window depth, and the depth range has yet to scale z.
        let span = self.depth_range[1] - self.depth_range[0];
        std::array::from_fn(|mode| {
            let applies = self.offset_applies[mode] && span != 0.0;
            if applies { [factor * span.signum(), units * steps[mode] / span] } else { [0.0; 2] }
        })
    }

    /// With its lengths in samples, of which `scale` lie along a pixel.
    pub fn scaled(&self, scale: i32) -> Self {
        let larger = |area: Rectangle| area.map(|length| length.saturating_mul(scale));
        Self {
            viewport: larger(self.viewport),
            scissor: self.scissor.map(larger),
            polygon_offset: [self.polygon_offset[0] * scale as f32, self.polygon_offset[1]],
            line_width: self.line_width * scale as f32,
            point_size: self.point_size * scale as f32,
            ..*self
        }
    }
}

impl Device {
    /// Makes the calls that take OpenGL from its known state to `new`, as far as the driver has them.
    pub fn set_raster(&self, new: &Raster) {
        let new = &new.scaled(self.scale.get());
        let old = self.raster.replace(Some(*new));
        if old.as_ref() == Some(new) {
            return;
        }
        macro_rules! changed {
            ($($field:ident),+) => { old.is_none_or(|old| $(old.$field != new.$field)||+) };
        }
        let (gl, caps) = (self.gl(), &self.caps);
        // SAFETY: see the module. These calls take no pointers.
        unsafe {
            let switch = |capability, on: bool| if on { gl.enable(capability) } else { gl.disable(capability) };
            if old.is_none() {
                caps.has_switches.then(|| gl.enable(glow::PROGRAM_POINT_SIZE));
                gl.blend_equation(glow::FUNC_ADD);
            }
            if changed!(viewport, depth_range) {
                let [x, y, width, height] = new.viewport;
                gl.viewport(x, y, width, height);
                let [near, far] = new.depth_range.map(f64::from);
                if caps.has_reversed_depth_range {
                    gl.depth_range(near, far);
                } else {
                    // The vertex shader makes up for the order; see `Emulation::reverses_depth`.
                    gl.depth_range(near.min(far), near.max(far));
                }
            }
            if changed!(scissor) {
                switch(glow::SCISSOR_TEST, new.scissor.is_some());
                if let Some([x, y, width, height]) = new.scissor {
                    gl.scissor(x, y, width, height);
                }
            }
            if changed!(blend) {
                switch(glow::BLEND, new.blend.is_some());
                if let Some([source, destination, alpha_source, alpha_destination]) = new.blend {
                    gl.blend_func_separate(source as _, destination as _, alpha_source as _, alpha_destination as _);
                }
            }
            if let Some(set_logic_op) = self.logic_op.get().filter(|_| changed!(logic_op)) {
                switch(glow::COLOR_LOGIC_OP, new.logic_op.is_some());
                if let Some(operation) = new.logic_op {
                    set_logic_op(operation as u32);
                }
            }
            if changed!(depth_test) {
                switch(glow::DEPTH_TEST, new.depth_test.is_some());
                if let Some(comparison) = new.depth_test {
                    gl.depth_func(comparison as u32);
                }
            }
            if changed!(stencil) {
                switch(glow::STENCIL_TEST, new.stencil.is_some());
                for (side, face) in new.stencil.iter().flatten().zip([glow::FRONT, glow::BACK]) {
                    let ((comparison, reference, mask), [fail, depth_fail, pass]) = (side.test, side.actions);
                    gl.stencil_func_separate(face, comparison as u32, reference.into(), mask.into());
                    gl.stencil_op_separate(face, fail as u32, depth_fail as u32, pass as u32);
                }
            }
            if changed!(color_mask, depth_mask, stencil_mask) {
                let [red, green, blue, alpha] = new.color_mask;
                gl.color_mask(red, green, blue, alpha);
                gl.depth_mask(new.depth_mask);
                gl.stencil_mask(new.stencil_mask.into());
            }
            if changed!(cull, front_face) {
                switch(glow::CULL_FACE, new.cull.is_some());
                if let Some(face) = new.cull {
                    gl.cull_face(face as u32);
                }
                gl.front_face(new.front_face as u32);
            }
            if changed!(polygon_offset, offset_applies) {
                gl.polygon_offset(new.polygon_offset[0], new.polygon_offset[1]);
                switch(glow::POLYGON_OFFSET_FILL, new.offset_applies[2]);
            }
            if caps.has_polygon_mode && changed!(polygon_modes, offset_applies, cull) {
                let [front, back] = new.polygon_modes;
                let shown = if new.cull == Some(Face::Front) { back } else { front };
                gl.polygon_mode(glow::FRONT_AND_BACK, shown as u32);
                if back != shown && caps.has_sided_polygon_mode {
                    gl.polygon_mode(glow::BACK, back as u32);
                }
                switch(glow::POLYGON_OFFSET_POINT, new.offset_applies[0]);
                switch(glow::POLYGON_OFFSET_LINE, new.offset_applies[1]);
            }
            if changed!(line_width) {
                gl.line_width(new.line_width.min(caps.widest_line));
            }
            if caps.has_clip_distances && changed!(clip_plane_count) {
                for plane in 0..6 {
                    switch(glow::CLIP_DISTANCE0 + plane, plane < new.clip_plane_count);
                }
            }
            if changed!(multisample, depth_clamp) {
                caps.has_switches.then(|| switch(glow::MULTISAMPLE, new.multisample));
                caps.has_depth_clamp.then(|| switch(glow::DEPTH_CLAMP, new.depth_clamp));
            }
        }
    }
}
