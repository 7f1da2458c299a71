//! Converts between OpenGL's constants and the enumerations of `legacy`.

use wavelist::legacy::*;

use super::constants::*;
use super::dispatch::Outcome;

/// An enumeration whose values have constants. Of several for one value, the first is what a query gives.
pub trait Constant: Copy + PartialEq + 'static {
    const ALL: &[(u32, Self)];

    fn constant(self) -> u32 {
        Self::ALL.iter().find(|(_, value)| *value == self).map_or(0, |&(constant, _)| constant)
    }
}

/// The value that a constant stands for.
#[inline]
pub fn named<T: Constant>(constant: u32) -> Outcome<T> {
    match T::ALL.iter().find(|(known, _)| *known == constant) {
        Some(&(_, value)) => Ok(value),
        None => Err(Error::InvalidEnum(constant)),
    }
}

macro_rules! constants {
    ($($type:ident { $($($constant:ident)|+ => $value:ident),+ $(,)? })+) => {$(
        impl Constant for $type {
            const ALL: &[(u32, Self)] = &[$($(($constant, Self::$value),)+)+];
        }
    )+};
}

constants! {
    AccumOp { ACCUM => Accum, LOAD => Load, RETURN => Return, MULT => Mult, ADD => Add }
    BlendEquation {
        FUNC_ADD => Add, FUNC_SUBTRACT => Subtract, FUNC_REVERSE_SUBTRACT => ReverseSubtract, MIN => Min, MAX => Max,
    }
    BlendFactor {
        ZERO => Zero, ONE => One, SRC_COLOR => SrcColor, ONE_MINUS_SRC_COLOR => OneMinusSrcColor, SRC_ALPHA => SrcAlpha,
        ONE_MINUS_SRC_ALPHA => OneMinusSrcAlpha, DST_COLOR => DstColor, ONE_MINUS_DST_COLOR => OneMinusDstColor,
        DST_ALPHA => DstAlpha, ONE_MINUS_DST_ALPHA => OneMinusDstAlpha, SRC_ALPHA_SATURATE => SrcAlphaSaturate,
        CONSTANT_COLOR => ConstantColor, ONE_MINUS_CONSTANT_COLOR => OneMinusConstantColor,
        CONSTANT_ALPHA => ConstantAlpha, ONE_MINUS_CONSTANT_ALPHA => OneMinusConstantAlpha,
    }
    BufferTarget { ARRAY_BUFFER => Array, ELEMENT_ARRAY_BUFFER => ElementArray }
    ClientArray {
        VERTEX_ARRAY => Vertex, NORMAL_ARRAY => Normal, COLOR_ARRAY => Color, INDEX_ARRAY => Index,
        EDGE_FLAG_ARRAY => EdgeFlag, TEXTURE_COORD_ARRAY => TextureCoord,
    }
    ClipPlane {
        CLIP_PLANE0 => P0, CLIP_PLANE1 => P1, CLIP_PLANE2 => P2, CLIP_PLANE3 => P3, CLIP_PLANE4 => P4, CLIP_PLANE5 => P5,
    }
    ColorMaterial {
        AMBIENT => Ambient, DIFFUSE => Diffuse, AMBIENT_AND_DIFFUSE => AmbientAndDiffuse, SPECULAR => Specular,
        EMISSION => Emission,
    }
    Comparison {
        NEVER => Never, LESS => Less, EQUAL => Equal, LEQUAL => LessOrEqual, GREATER => Greater, NOTEQUAL => NotEqual,
        GEQUAL => GreaterOrEqual, ALWAYS => Always,
    }
    DrawBuffer {
        NONE => None, BACK | BACK_LEFT => Back, FRONT | FRONT_LEFT => Front, FRONT_AND_BACK | LEFT => FrontAndBack,
    }
    Face { FRONT => Front, BACK => Back, FRONT_AND_BACK => FrontAndBack }
    FeedbackType {
        GL_2D => Xy, GL_3D => Xyz, GL_3D_COLOR => XyzColor, GL_3D_COLOR_TEXTURE => XyzColorTexture,
        GL_4D_COLOR_TEXTURE => XyzwColorTexture,
    }
    Filter { NEAREST => Nearest, LINEAR => Linear }
    FogMode { LINEAR => Linear, EXP => Exp, EXP2 => Exp2 }
    FrontFace { CCW => CounterClockwise, CW => Clockwise }
    Hint {
        PERSPECTIVE_CORRECTION_HINT => PerspectiveCorrection, POINT_SMOOTH_HINT => PointSmooth,
        LINE_SMOOTH_HINT => LineSmooth, POLYGON_SMOOTH_HINT => PolygonSmooth, FOG_HINT => Fog,
    }
    HintMode { DONT_CARE => DontCare, FASTEST => Fastest, NICEST => Nicest }
    InternalFormat {
        ALPHA | ALPHA4 | ALPHA8 | ALPHA12 | ALPHA16 | COMPRESSED_ALPHA => Alpha,
        LUMINANCE | LUMINANCE4 | LUMINANCE8 | LUMINANCE12 | LUMINANCE16 | COMPRESSED_LUMINANCE => Luminance,
        LUMINANCE_ALPHA | LUMINANCE4_ALPHA4 | LUMINANCE6_ALPHA2 | LUMINANCE8_ALPHA8 | LUMINANCE12_ALPHA4
            | LUMINANCE12_ALPHA12 | LUMINANCE16_ALPHA16 | COMPRESSED_LUMINANCE_ALPHA => LuminanceAlpha,
        INTENSITY | INTENSITY4 | INTENSITY8 | INTENSITY12 | INTENSITY16 | COMPRESSED_INTENSITY => Intensity,
        RGB | R3_G3_B2 | RGB4 | RGB5 | RGB8 | RGB10 | RGB12 | RGB16 | COMPRESSED_RGB => Rgb,
        RGBA | RGBA2 | RGBA4 | RGB5_A1 | RGBA8 | RGB10_A2 | RGBA12 | RGBA16 | COMPRESSED_RGBA => Rgba,
    }
    Light { LIGHT0 => L0, LIGHT1 => L1, LIGHT2 => L2, LIGHT3 => L3, LIGHT4 => L4, LIGHT5 => L5, LIGHT6 => L6, LIGHT7 => L7 }
    ListMode { COMPILE => Compile, COMPILE_AND_EXECUTE => CompileAndExecute }
    LogicOp {
        CLEAR => Clear, AND => And, AND_REVERSE => AndReverse, COPY => Copy, AND_INVERTED => AndInverted, NOOP => Noop,
        XOR => Xor, OR => Or, NOR => Nor, EQUIV => Equiv, INVERT => Invert, OR_REVERSE => OrReverse,
        COPY_INVERTED => CopyInverted, OR_INVERTED => OrInverted, NAND => Nand, SET => Set,
    }
    MatrixMode { MODELVIEW => Modelview, PROJECTION => Projection, TEXTURE => Texture }
    PixelFormat {
        RGBA => Rgba, RGB => Rgb, ALPHA => Alpha, LUMINANCE => Luminance, LUMINANCE_ALPHA => LuminanceAlpha, RED => Red,
        GREEN => Green, BLUE => Blue, BGR => Bgr, BGRA => Bgra, ABGR_EXT => Abgr, DEPTH_COMPONENT => Depth,
        STENCIL_INDEX => Stencil, COLOR_INDEX => Index,
    }
    PixelKind { COLOR => Color, DEPTH => Depth, STENCIL => Stencil }
    PixelMap {
        PIXEL_MAP_S_TO_S => StencilToStencil, PIXEL_MAP_I_TO_R => IndexToRed, PIXEL_MAP_I_TO_G => IndexToGreen,
        PIXEL_MAP_I_TO_B => IndexToBlue, PIXEL_MAP_I_TO_A => IndexToAlpha, PIXEL_MAP_R_TO_R => RedToRed,
        PIXEL_MAP_G_TO_G => GreenToGreen, PIXEL_MAP_B_TO_B => BlueToBlue, PIXEL_MAP_A_TO_A => AlphaToAlpha,
    }
    PolygonMode { POINT => Point, LINE => Line, FILL => Fill }
    Primitive {
        POINTS => Points, LINES => Lines, LINE_LOOP => LineLoop, LINE_STRIP => LineStrip, TRIANGLES => Triangles,
        TRIANGLE_STRIP => TriangleStrip, TRIANGLE_FAN => TriangleFan, QUADS => Quads, QUAD_STRIP => QuadStrip,
        POLYGON => Polygon,
    }
    ReadBuffer { BACK | BACK_LEFT => Back, FRONT | FRONT_LEFT | LEFT | FRONT_AND_BACK => Front }
    RenderMode { RENDER => Render, SELECT => Select, FEEDBACK => Feedback }
    ScalarKind {
        BYTE => I8, UNSIGNED_BYTE => U8, SHORT => I16, UNSIGNED_SHORT => U16, INT => I32, UNSIGNED_INT => U32,
        FLOAT => F32, DOUBLE => F64,
    }
    ShadeModel { FLAT => Flat, SMOOTH => Smooth }
    StencilAction {
        KEEP => Keep, ZERO => Zero, REPLACE => Replace, INCR => Increment, DECR => Decrement, INVERT => Invert,
        INCR_WRAP => IncrementWrap, DECR_WRAP => DecrementWrap,
    }
    TexCoord { S => S, T => T, R => R, Q => Q }
    TexEnv { MODULATE => Modulate, REPLACE | REPLACE_EXT => Replace, DECAL => Decal, BLEND => Blend, ADD => Add }
    TexGenMode { OBJECT_LINEAR => ObjectLinear, EYE_LINEAR => EyeLinear, SPHERE_MAP => SphereMap }
    TextureTarget { TEXTURE_1D => Texture1d, TEXTURE_2D => Texture2d }
    TextureUnit { TEXTURE0 => T0, TEXTURE1 => T1, TEXTURE2 => T2, TEXTURE3 => T3 }
    Wrap { REPEAT => Repeat, CLAMP => Clamp, CLAMP_TO_EDGE => ClampToEdge, MIRRORED_REPEAT => MirroredRepeat }
    // Those of surfaces are `MAP2_OFFSET` further on.
    MapTarget {
        MAP1_VERTEX_3 => Vertex3, MAP1_VERTEX_4 => Vertex4, MAP1_COLOR_4 => Color4, MAP1_NORMAL => Normal,
        MAP1_TEXTURE_COORD_1 => TextureCoord1, MAP1_TEXTURE_COORD_2 => TextureCoord2,
        MAP1_TEXTURE_COORD_3 => TextureCoord3, MAP1_TEXTURE_COORD_4 => TextureCoord4,
    }
}

pub const MAP2_OFFSET: u32 = MAP2_COLOR_4 - MAP1_COLOR_4;

/// The filter within a level, and that between levels.
impl Constant for (Filter, Option<Filter>) {
    const ALL: &[(u32, Self)] = {
        use Filter::{Linear, Nearest};
        &[
            (NEAREST, (Nearest, None)),
            (LINEAR, (Linear, None)),
            (NEAREST_MIPMAP_NEAREST, (Nearest, Some(Nearest))),
            (LINEAR_MIPMAP_NEAREST, (Linear, Some(Nearest))),
            (NEAREST_MIPMAP_LINEAR, (Nearest, Some(Linear))),
            (LINEAR_MIPMAP_LINEAR, (Linear, Some(Linear))),
        ]
    };
}

/// `None` for a switch of colour-index mode, which is allowed and has no effect.
pub fn capability(constant: u32) -> Outcome<Option<Capability>> {
    use Capability::*;
    Ok(Some(match constant {
        ALPHA_TEST => AlphaTest,
        AUTO_NORMAL => AutoNormal,
        BLEND => Blend,
        COLOR_LOGIC_OP => ColorLogicOp,
        COLOR_MATERIAL => ColorMaterial,
        CULL_FACE => CullFace,
        DEPTH_CLAMP => DepthClamp,
        DEPTH_TEST => DepthTest,
        DITHER => Dither,
        FOG => Fog,
        LIGHTING => Lighting,
        LINE_SMOOTH => LineSmooth,
        LINE_STIPPLE => LineStipple,
        MULTISAMPLE => Multisample,
        NORMALIZE => Normalize,
        POINT_SMOOTH => PointSmooth,
        POLYGON_OFFSET_FILL => PolygonOffsetFill,
        POLYGON_OFFSET_LINE => PolygonOffsetLine,
        POLYGON_OFFSET_POINT => PolygonOffsetPoint,
        POLYGON_SMOOTH => PolygonSmooth,
        POLYGON_STIPPLE => PolygonStipple,
        RESCALE_NORMAL => RescaleNormal,
        SAMPLE_ALPHA_TO_COVERAGE => SampleAlphaToCoverage,
        SAMPLE_ALPHA_TO_ONE => SampleAlphaToOne,
        SAMPLE_COVERAGE => SampleCoverage,
        SCISSOR_TEST => ScissorTest,
        STENCIL_TEST => StencilTest,
        TEXTURE_1D => Texture1d,
        TEXTURE_2D => Texture2d,
        TEXTURE_GEN_S..=TEXTURE_GEN_Q => TextureGen(named(constant - TEXTURE_GEN_S + S)?),
        INDEX_LOGIC_OP | MAP1_INDEX | MAP2_INDEX => return Ok(None),
        MAP1_COLOR_4..=MAP1_VERTEX_4 => Map1(named(constant)?),
        MAP2_COLOR_4..=MAP2_VERTEX_4 => Map2(named(constant - MAP2_OFFSET)?),
        LIGHT0..=LIGHT7 => Light(named(constant)?),
        _ => ClipPlane(named(constant)?),
    }))
}

/// The groups that a mask names. Other bits mean nothing.
pub fn attribs(mask: u32) -> Attribs {
    macro_rules! groups {
        ($($bit:ident $group:ident),+) => { [$(($bit, Attribs::$group)),+] };
    }
    let groups = groups![
        ACCUM_BUFFER_BIT ACCUM_BUFFER, COLOR_BUFFER_BIT COLOR_BUFFER, CURRENT_BIT CURRENT, DEPTH_BUFFER_BIT DEPTH_BUFFER,
        ENABLE_BIT ENABLE, EVAL_BIT EVAL, FOG_BIT FOG, HINT_BIT HINT, LIGHTING_BIT LIGHTING, LINE_BIT LINE, LIST_BIT LIST,
        MULTISAMPLE_BIT MULTISAMPLE, PIXEL_MODE_BIT PIXEL_MODE, POINT_BIT POINT, POLYGON_BIT POLYGON,
        POLYGON_STIPPLE_BIT POLYGON_STIPPLE, SCISSOR_BIT SCISSOR, STENCIL_BUFFER_BIT STENCIL_BUFFER, TEXTURE_BIT TEXTURE,
        TRANSFORM_BIT TRANSFORM, VIEWPORT_BIT VIEWPORT
    ];
    groups.into_iter().filter(|(bit, _)| mask & bit != 0).map(|(_, group)| group).collect()
}

/// Calls a generic function for the type that a [`ScalarKind`] names.
macro_rules! for_kind {
    ($kind:expr, $function:ident($($argument:expr),*)) => {
        match $kind {
            ScalarKind::U8 => $function::<u8>($($argument),*),
            ScalarKind::U16 => $function::<u16>($($argument),*),
            ScalarKind::U32 => $function::<u32>($($argument),*),
            ScalarKind::I8 => $function::<i8>($($argument),*),
            ScalarKind::I16 => $function::<i16>($($argument),*),
            ScalarKind::I32 => $function::<i32>($($argument),*),
            ScalarKind::F32 => $function::<f32>($($argument),*),
            ScalarKind::F64 => Err(Error::InvalidEnum($crate::gl::DOUBLE)),
        }
    };
}

pub(crate) use for_kind;
