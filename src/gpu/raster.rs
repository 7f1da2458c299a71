//! The state that today's OpenGL still keeps outside shaders, as one value.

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
    ConstantColor = glow::CONSTANT_COLOR,
    OneMinusConstantColor = glow::ONE_MINUS_CONSTANT_COLOR,
    ConstantAlpha = glow::CONSTANT_ALPHA,
    OneMinusConstantAlpha = glow::ONE_MINUS_CONSTANT_ALPHA,
}

/// How blending combines the incoming colour with the stored one. The last two ignore the factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum BlendEquation {
    Add = glow::FUNC_ADD,
    Subtract = glow::FUNC_SUBTRACT,
    ReverseSubtract = glow::FUNC_REVERSE_SUBTRACT,
    Min = glow::MIN,
    Max = glow::MAX,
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
    /// For colour, then for alpha.
    pub blend_equations: [BlendEquation; 2],
    pub blend_color: [f32; 4],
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
    pub alpha_to_coverage: bool,
    pub alpha_to_one: bool,
    /// The share of the samples, and whether the others are meant.
    pub sample_coverage: Option<(f32, bool)>,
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
            blend_equations: [BlendEquation::Add; 2],
            blend_color: [0.0; 4],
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
            alpha_to_coverage: false,
            alpha_to_one: false,
            sample_coverage: None,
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

/// The part that two rectangles have in common, which may be empty.
pub(crate) fn overlap(one: Rectangle, other: Rectangle) -> Rectangle {
    let [(x, width), (y, height)] = [0, 1].map(|axis| {
        let end = |area: Rectangle| area[axis].saturating_add(area[axis + 2]);
        let start = one[axis].max(other[axis]).min(end(other));
        (start, end(one).min(end(other)).saturating_sub(start).max(0))
    });
    [x, y, width, height]
}
