//! The enumerations that OpenGL's calls take.

/// What the vertices between `begin` and `end` make. Vertices left over are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum Primitive {
    #[doc(alias = "GL_POINTS")]
    Points,
    #[doc(alias = "GL_LINES")]
    Lines,
    #[doc(alias = "GL_LINE_STRIP")]
    LineStrip,
    #[doc(alias = "GL_LINE_LOOP")]
    LineLoop,
    #[doc(alias = "GL_TRIANGLES")]
    Triangles,
    #[doc(alias = "GL_TRIANGLE_STRIP")]
    TriangleStrip,
    #[doc(alias = "GL_TRIANGLE_FAN")]
    TriangleFan,
    #[doc(alias = "GL_QUADS")]
    Quads,
    #[doc(alias = "GL_QUAD_STRIP")]
    QuadStrip,
    #[doc(alias = "GL_POLYGON")]
    Polygon,
}

/// One of the eight lights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "GL_LIGHT0")]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Light { L0, L1, L2, L3, L4, L5, L6, L7 }

impl Light {
    /// All of them, for code that says `GL_LIGHT0 + i`.
    pub const ALL: [Self; 8] = [Self::L0, Self::L1, Self::L2, Self::L3, Self::L4, Self::L5, Self::L6, Self::L7];
}

/// One of the six clip planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "GL_CLIP_PLANE0")]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum ClipPlane { P0, P1, P2, P3, P4, P5 }

impl ClipPlane {
    /// All of them, for code that says `GL_CLIP_PLANE0 + i`.
    pub const ALL: [Self; 6] = [Self::P0, Self::P1, Self::P2, Self::P3, Self::P4, Self::P5];
}

/// One of the four texture units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias = "GL_TEXTURE0")]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum TextureUnit { T0, T1, T2, T3 }

impl TextureUnit {
    /// All of them, for code that says `GL_TEXTURE0 + i`.
    pub const ALL: &[Self] = &[Self::T0, Self::T1, Self::T2, Self::T3];
}

/// The stack that matrix calls change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum MatrixMode {
    #[doc(alias = "GL_MODELVIEW")]
    Modelview,
    #[doc(alias = "GL_PROJECTION")]
    Projection,
    #[doc(alias = "GL_TEXTURE")]
    Texture,
}

/// Whether colour varies across a primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShadeModel {
    /// The colour of its last vertex; for a `Polygon`, of its first.
    #[doc(alias = "GL_FLAT")]
    Flat,
    /// Interpolated, the default.
    #[doc(alias = "GL_SMOOTH")]
    Smooth,
}

/// A property of a light, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum LightParam {
    Ambient([f32; 4]),
    Diffuse([f32; 4]),
    Specular([f32; 4]),
    /// A direction towards the light if `w` is 0. It is transformed by the modelview matrix when it is set.
    #[doc(alias = "GL_POSITION")]
    Position([f32; 4]),
    /// Transformed by the modelview matrix when it is set.
    #[doc(alias = "GL_SPOT_DIRECTION")]
    SpotDirection([f32; 3]),
    #[doc(alias = "GL_SPOT_EXPONENT")]
    SpotExponent(f32),
    /// Half the cone's angle: 0 to 90 degrees, or 180 for no cone.
    #[doc(alias = "GL_SPOT_CUTOFF")]
    SpotCutoff(f32),
    #[doc(alias = "GL_CONSTANT_ATTENUATION")]
    ConstantAttenuation(f32),
    #[doc(alias = "GL_LINEAR_ATTENUATION")]
    LinearAttenuation(f32),
    #[doc(alias = "GL_QUADRATIC_ATTENUATION")]
    QuadraticAttenuation(f32),
}

/// A property of the lighting as a whole, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LightModel {
    /// The light that comes from no source.
    #[doc(alias = "GL_LIGHT_MODEL_AMBIENT")]
    Ambient([f32; 4]),
    /// Whether back faces are lit with the back material and reversed normals.
    #[doc(alias = "GL_LIGHT_MODEL_TWO_SIDE")]
    TwoSide(bool),
    /// Whether highlights are seen from the eye's position rather than from infinitely far.
    #[doc(alias = "GL_LIGHT_MODEL_LOCAL_VIEWER")]
    LocalViewer(bool),
    /// Whether highlights are added after texturing.
    #[doc(alias = "GL_LIGHT_MODEL_COLOR_CONTROL", alias = "GL_SEPARATE_SPECULAR_COLOR")]
    SeparateSpecular(bool),
}

/// A property of a material, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum MaterialParam {
    Ambient([f32; 4]),
    Diffuse([f32; 4]),
    #[doc(alias = "GL_AMBIENT_AND_DIFFUSE")]
    AmbientAndDiffuse([f32; 4]),
    Specular([f32; 4]),
    #[doc(alias = "GL_EMISSION")]
    Emission([f32; 4]),
    /// It may exceed 128, unless [`follow_drivers`](super::Context::follow_drivers) has been called.
    #[doc(alias = "GL_SHININESS")]
    Shininess(f32),
}

impl MaterialParam {
    /// The places that it sets in a material's array of colours.
    pub(super) fn colors(self) -> std::ops::Range<usize> {
        match self {
            Self::Ambient(_) => 0..1,
            Self::Diffuse(_) => 1..2,
            Self::AmbientAndDiffuse(_) => 0..2,
            Self::Specular(_) => 2..3,
            Self::Emission(_) => 3..4,
            Self::Shininess(_) => 0..0,
        }
    }
}

/// The material properties that follow the current colour while [`Capability::ColorMaterial`](super::Capability::ColorMaterial) is enabled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum ColorMaterial {
    // Bits for the places in a material's array of colours.
    Ambient = 1,
    Diffuse = 2,
    AmbientAndDiffuse = 3,
    Specular = 4,
    Emission = 8,
}

/// How a texture combines with the colour beneath it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TexEnv {
    /// Multiplies it, the default.
    #[doc(alias = "GL_MODULATE")]
    Modulate = 1,
    /// Replaces it.
    #[doc(alias = "GL_REPLACE")]
    Replace,
    /// Covers it by the texture's alpha.
    #[doc(alias = "GL_DECAL")]
    Decal,
    /// Mixes it with the environment's colour.
    Blend,
    /// Adds to it.
    #[doc(alias = "GL_ADD")]
    Add,
}

/// An axis of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TexCoord {
    /// Along a row.
    S,
    /// From row to row.
    T,
    /// A third, which the texture matrix may use.
    R,
    /// What s and t are divided by.
    Q,
}

impl TexCoord {
    pub(super) const ALL: [Self; 4] = [Self::S, Self::T, Self::R, Self::Q];
}

/// How a texture coordinate is generated.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TexGen {
    /// The distance from a plane in object coordinates.
    #[doc(alias = "GL_OBJECT_LINEAR", alias = "GL_OBJECT_PLANE")]
    ObjectLinear([f32; 4]),
    /// The distance from a plane that is fixed by the modelview matrix when it is set.
    #[doc(alias = "GL_EYE_LINEAR", alias = "GL_EYE_PLANE")]
    EyeLinear([f32; 4]),
    /// Where the view's reflection meets a picture of a mirror ball.
    #[doc(alias = "GL_SPHERE_MAP")]
    SphereMap,
}

/// A [`TexGen`] without its plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum TexGenMode {
    ObjectLinear,
    EyeLinear,
    SphereMap,
}

/// The generator of one coordinate, which keeps the plane of each mode.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct TexGenProperties {
    pub mode: TexGenMode,
    pub object_plane: glam::Vec4,
    /// In eye coordinates.
    pub eye_plane: glam::Vec4,
}

impl TexGenProperties {
    pub(super) fn in_use(&self) -> TexGen {
        match self.mode {
            TexGenMode::ObjectLinear => TexGen::ObjectLinear(self.object_plane.into()),
            TexGenMode::EyeLinear => TexGen::EyeLinear(self.eye_plane.into()),
            TexGenMode::SphereMap => TexGen::SphereMap,
        }
    }
}

/// How fog thickens with depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FogMode {
    /// Evenly from its start to its end.
    Linear = 1,
    /// By its density, the default.
    #[doc(alias = "GL_EXP")]
    Exp,
    /// By its density, squared.
    #[doc(alias = "GL_EXP2")]
    Exp2,
}

/// A property of fog, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum Fog {
    #[doc(alias = "GL_FOG_MODE")]
    Mode(FogMode),
    #[doc(alias = "GL_FOG_DENSITY")]
    Density(f32),
    #[doc(alias = "GL_FOG_START")]
    Start(f32),
    #[doc(alias = "GL_FOG_END")]
    End(f32),
    #[doc(alias = "GL_FOG_COLOR")]
    Color([f32; 4]),
}

/// The colour buffers that are drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawBuffer {
    /// Neither.
    None,
    /// The one that shows after a swap, the default.
    #[doc(alias = "GL_BACK")]
    Back,
    /// The one that shows.
    #[doc(alias = "GL_FRONT")]
    Front,
    /// Both.
    FrontAndBack,
}

impl DrawBuffer {
    /// Whether it has the back, and the front.
    pub(super) fn sides(self) -> [bool; 2] {
        [Self::Back, Self::Front].map(|side| self == side || self == Self::FrontAndBack)
    }
}

/// The colour buffer that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReadBuffer {
    Back,
    Front,
}

/// Something that a program may have a wish about. Each is always done in the best way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum Hint {
    #[doc(alias = "GL_PERSPECTIVE_CORRECTION_HINT")]
    PerspectiveCorrection,
    PointSmooth,
    #[doc(alias = "GL_LINE_SMOOTH_HINT")]
    LineSmooth,
    PolygonSmooth,
    Fog,
}

/// The wish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum HintMode {
    #[doc(alias = "GL_DONT_CARE")]
    DontCare,
    Fastest,
    #[doc(alias = "GL_NICEST")]
    Nicest,
}

/// What an evaluator's map gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum MapTarget {
    Vertex3,
    Vertex4,
    Color4,
    Normal,
    TextureCoord1,
    TextureCoord2,
    TextureCoord3,
    TextureCoord4,
}

impl MapTarget {
    pub(super) const ALL: [Self; 8] = {
        use MapTarget::*;
        [Vertex3, Vertex4, Color4, Normal, TextureCoord1, TextureCoord2, TextureCoord3, TextureCoord4]
    };

    /// The numbers in each of its control points.
    pub fn size(self) -> usize {
        [3, 4, 4, 3, 1, 2, 3, 4][self as usize]
    }
}
