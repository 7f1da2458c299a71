//! The calls that a scene is made of, which both players understand.

use wavelist::legacy::{
    BlendFactor, Capability, ClipPlane, ColorMaterial, Comparison, Face, Fog, FrontFace, Light, LightModel, LightParam,
    MaterialParam, MatrixMode, PolygonMode, Primitive, ShadeModel, StencilAction, TexCoord, TexEnv, TexGen,
};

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
    Rect([f32; 4]),

    /// Makes the list of this number, or replaces it.
    NewList(u32, Vec<Command>),
    CallList(u32),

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

    PointSize(f32),
    LineWidth(f32),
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
}

/// A group of `glPushAttrib`, with its bit in `gl.h`.
#[derive(Clone, Copy, Debug)]
pub enum Group {
    Current = 0x1,
    Point = 0x2,
    Line = 0x4,
    Polygon = 0x8,
    Lighting = 0x40,
    Fog = 0x80,
    DepthBuffer = 0x100,
    StencilBuffer = 0x400,
    Viewport = 0x800,
    Transform = 0x1000,
    Enable = 0x2000,
    ColorBuffer = 0x4000,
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
