//! The calls that a scene is made of, which both players understand.

use wavelist::legacy::*;

use crate::data::{Pixels, Vertices};
use crate::textures::TextureKind;

/// One GL or GLU call, except where it says otherwise.
#[derive(Clone, Debug)]
pub enum Command {
    /// `glBegin`, the vertices and their attributes, and `glEnd`.
    Begin(Primitive, Vec<Command>),
    Vertex([f32; 3]),
    Vertex4([f32; 4]),
    Normal([f32; 3]),
    Color([f32; 4]),
    Uv([f32; 2]),
    Uv4(TextureUnit, [f32; 4]),
    EdgeFlag(bool),
    Rect([f32; 4]),
    /// All of the arrays, or those vertices that have these indices.
    DrawArrays(Primitive, Vertices, Option<Vec<u16>>),
    ArrayElements(Vertices, Vec<u16>),

    /// Each axis has its start, end, stride and order.
    SetMap(MapTarget, Vec<(f32, f32, usize, usize)>, Vec<f32>),
    /// These four have a part for each axis.
    Grid(Vec<(u32, f32, f32)>),
    EvalMesh(PolygonMode, Vec<[i32; 2]>),
    EvalCoord(Vec<f32>),
    EvalPoint(Vec<i32>),

    InitNames,
    PushName(u32),
    PopName,
    LoadName(u32),
    PassThrough(f32),

    /// Makes the list of this number, or replaces it.
    NewList(u32, Vec<Command>),
    /// Likewise, for a list that is called inside a block.
    NewBlockList(u32, Vec<Command>),
    CallList(u32),
    /// The first list, and how many there are.
    ListBase(u32, u32),
    CallLists(Vec<u8>),

    UseMatrix(MatrixMode),
    PushMatrix,
    PopMatrix,
    LoadIdentity,
    LoadMatrix([f32; 16]),
    MultMatrix([f32; 16]),
    Translate([f32; 3]),
    Rotate(f32, [f32; 3]),
    Scale([f32; 3]),
    Frustum([f32; 6]),
    Ortho([f32; 6]),
    Perspective([f32; 4]),
    LookAt([[f32; 3]; 3]),
    Viewport([u8; 4]),
    DepthRange(f32, f32),
    Clip(ClipPlane, [f32; 4]),

    Enable(Capability),
    Disable(Capability),
    PushAttrib(Vec<Group>),
    PopAttrib,

    SetLight(Light, LightParam),
    SetLightModel(LightModel),
    Material(Face, MaterialParam),
    TrackColor(Face, ColorMaterial),
    Shade(ShadeModel),
    SetFog(Fog),

    Bind(Option<TextureKind>),
    Env(TexEnv),
    EnvColor([f32; 4]),
    Generate(TexCoord, TexGen),
    ActiveUnit(TextureUnit),
    /// Binds the texture of this number, which starts empty. 0 is the default one.
    BindNamed(TextureTarget, u32),
    /// These have a level, and then a format and a border or else an offset.
    TexImage(TextureTarget, usize, InternalFormat, bool, Pixels),
    TexSubImage(TextureTarget, usize, [i32; 2], Pixels),
    CopyTexImage(TextureTarget, usize, InternalFormat, [u8; 4]),
    CopyTexSubImage(TextureTarget, usize, [i32; 2], [u8; 4]),
    TexParameter(TextureTarget, TexParam),

    RasterPos([f32; 4]),
    /// With its origin and its advance.
    Bitmap(Pixels, [f32; 2], [f32; 2]),
    DrawPixels(Pixels),
    CopyPixels([u8; 4], PixelKind),
    Zoom(f32, f32),
    Transfer(PixelTransfer),
    FillMap(PixelMap, Vec<f32>),
    DrawTo(DrawBuffer),
    ReadFrom(ReadBuffer),
    Accumulate(AccumOp, f32),

    PointSize(f32),
    LineWidth(f32),
    LineStipple(u32, u16),
    PolygonStipple(Box<[u8; 128]>),
    SetHint(Hint, HintMode),
    Logic(LogicOp),
    Cull(Face),
    Winding(FrontFace),
    Polygons(Face, PolygonMode),
    Offset(f32, f32),
    Scissor([u8; 4]),
    AlphaFunc(Comparison, f32),
    StencilFunc(Comparison, u8, u8),
    StencilOp(Face, [StencilAction; 3]),
    DepthFunc(Comparison),
    BlendFunc(BlendFactor, BlendFactor),
    BlendFuncSeparate([BlendFactor; 4]),
    ColorMask([bool; 4]),
    DepthMask(bool),
    StencilMask(u8),
    /// Each of these sets a buffer's clear value, and clears it.
    ClearColor([f32; 4]),
    ClearDepth(f32),
    ClearStencil(u8),
    ClearAccum([f32; 4]),
}

/// A group of `glPushAttrib`, with its bit in `gl.h`.
#[derive(Clone, Copy, Debug)]
pub enum Group {
    Current = 0x1,
    Point = 0x2,
    Line = 0x4,
    Polygon = 0x8,
    PolygonStipple = 0x10,
    PixelMode = 0x20,
    Lighting = 0x40,
    Fog = 0x80,
    DepthBuffer = 0x100,
    AccumBuffer = 0x200,
    StencilBuffer = 0x400,
    Viewport = 0x800,
    Transform = 0x1000,
    Enable = 0x2000,
    ColorBuffer = 0x4000,
    Hint = 0x8000,
    Eval = 0x1_0000,
    List = 0x2_0000,
    Texture = 0x4_0000,
    Scissor = 0x8_0000,
    All = 0xf_ffff,
}

impl Group {
    pub const EACH: [Self; 15] = {
        use Group::*;
        [
            Current,
            Point,
            Line,
            Polygon,
            Lighting,
            Fog,
            DepthBuffer,
            StencilBuffer,
            Viewport,
            Transform,
            Enable,
            ColorBuffer,
            Texture,
            Scissor,
            All,
        ]
    };

    /// Those that only the scenes of [`crate::random::fuller_scene`] have a use for.
    pub const RARER: [Self; 6] =
        [Self::PolygonStipple, Self::PixelMode, Self::AccumBuffer, Self::Hint, Self::Eval, Self::List];
}

/// Commands in a row. Each item is one command, or `..` and several.
macro_rules! script {
    (@ $all:ident) => {};
    (@ $all:ident ..$several:expr $(, $($rest:tt)*)?) => {
        $all.extend($several);
        script!(@ $all $($($rest)*)?);
    };
    (@ $all:ident $one:expr $(, $($rest:tt)*)?) => {
        $all.extend([$one]);
        script!(@ $all $($($rest)*)?);
    };
    ($($items:tt)*) => {{
        let mut all = Vec::<$crate::command::Command>::new();
        script!(@ all $($items)*);
        all
    }};
}
pub(crate) use script;
