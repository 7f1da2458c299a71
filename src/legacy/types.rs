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

/// Something to enable or disable. All start disabled, except `Multisample`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum Capability {
    #[doc(alias = "GL_ALPHA_TEST")]
    AlphaTest,
    #[doc(alias = "GL_BLEND")]
    Blend,
    ClipPlane(ClipPlane),
    #[doc(alias = "GL_COLOR_MATERIAL")]
    ColorMaterial,
    #[doc(alias = "GL_CULL_FACE")]
    CullFace,
    #[doc(alias = "GL_DEPTH_CLAMP")]
    DepthClamp,
    #[doc(alias = "GL_DEPTH_TEST")]
    DepthTest,
    #[doc(alias = "GL_FOG")]
    Fog,
    Light(Light),
    #[doc(alias = "GL_LIGHTING")]
    Lighting,
    #[doc(alias = "GL_MULTISAMPLE")]
    Multisample,
    #[doc(alias = "GL_NORMALIZE")]
    Normalize,
    /// Not in OpenGL 1.x: evaluates the same lighting equation at each pixel instead of each vertex.
    PerPixelLighting,
    #[doc(alias = "GL_POLYGON_OFFSET_FILL")]
    PolygonOffsetFill,
    #[doc(alias = "GL_POLYGON_OFFSET_LINE")]
    PolygonOffsetLine,
    #[doc(alias = "GL_POLYGON_OFFSET_POINT")]
    PolygonOffsetPoint,
    #[doc(alias = "GL_RESCALE_NORMAL")]
    RescaleNormal,
    #[doc(alias = "GL_SCISSOR_TEST")]
    ScissorTest,
    #[doc(alias = "GL_STENCIL_TEST")]
    StencilTest,
    #[doc(alias = "GL_TEXTURE_2D")]
    Texture2d,
    #[doc(alias = "GL_TEXTURE_GEN_S", alias = "GL_TEXTURE_GEN_T")]
    TextureGen(TexCoord),
}

impl From<Light> for Capability {
    fn from(light: Light) -> Self {
        Self::Light(light)
    }
}

impl From<ClipPlane> for Capability {
    fn from(plane: ClipPlane) -> Self {
        Self::ClipPlane(plane)
    }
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
    /// Unlike in OpenGL, it may exceed 128.
    #[doc(alias = "GL_SHININESS")]
    Shininess(f32),
}

/// The material properties that follow the current colour while [`Capability::ColorMaterial`] is enabled.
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
