//! What can be enabled, and where each switch is kept.

use super::vertex::UNITS;
use super::{Attribs, ClipPlane, Light, MapTarget, TexCoord};

/// Something to enable or disable. All start disabled, except `Dither` and `Multisample`.
///
/// Those for textures belong to the [active unit](super::Context::active_texture).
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
    #[doc(
        alias = "GL_TEXTURE_GEN_S",
        alias = "GL_TEXTURE_GEN_T",
        alias = "GL_TEXTURE_GEN_R",
        alias = "GL_TEXTURE_GEN_Q"
    )]
    TextureGen(TexCoord),
    #[doc(alias = "GL_AUTO_NORMAL")]
    AutoNormal,
    #[doc(alias = "GL_COLOR_LOGIC_OP")]
    ColorLogicOp,
    /// It has no effect, at eight bits a channel.
    #[doc(alias = "GL_DITHER")]
    Dither,
    /// As in OpenGL, multisampling takes its place.
    #[doc(alias = "GL_LINE_SMOOTH")]
    LineSmooth,
    #[doc(alias = "GL_LINE_STIPPLE")]
    LineStipple,
    #[doc(alias = "GL_MAP1_VERTEX_3")]
    Map1(MapTarget),
    #[doc(alias = "GL_MAP2_VERTEX_3")]
    Map2(MapTarget),
    #[doc(alias = "GL_POINT_SMOOTH")]
    PointSmooth,
    /// As in OpenGL, multisampling takes its place.
    #[doc(alias = "GL_POLYGON_SMOOTH")]
    PolygonSmooth,
    #[doc(alias = "GL_POLYGON_STIPPLE")]
    PolygonStipple,
    #[doc(alias = "GL_TEXTURE_1D")]
    Texture1d,
    #[doc(alias = "GL_SAMPLE_ALPHA_TO_COVERAGE")]
    SampleAlphaToCoverage,
    /// It has no effect on ES.
    SampleAlphaToOne,
    SampleCoverage,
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

/// The two targets, and the four generators.
const EACH_UNIT: usize = 6;

/// Each kind of switch, with how many there are, its place among those, and the group that saves it besides
/// [`Attribs::ENABLE`].
macro_rules! switches {
    ($unit:ident; $($kind:ident: $($pattern:pat => $place:expr),+; $count:expr, $group:ident;)+ | $($plain:ident: $its:ident,)+) => {
        enum Kind { $($kind,)+ $($plain,)+ }

        const KINDS: &[(usize, Attribs)] = &[$(($count, Attribs::$group),)+ $((1, Attribs::$its),)+];

        impl Capability {
            /// Its place among the [`Switches`], for a texture unit.
            #[inline]
            pub(super) fn index(self, $unit: usize) -> usize {
                use Capability::*;
                match self {
                    $($($pattern => (const { before(Kind::$kind as usize) }) + $place,)+)+
                    $($plain => const { before(Kind::$plain as usize) },)+
                }
            }
        }
    };
}

switches! {
    unit;
    Lights: Light(light) => light as usize; 8, LIGHTING;
    Planes: ClipPlane(plane) => plane as usize; 6, TRANSFORM;
    Maps: Map1(target) => target as usize, Map2(target) => MapTarget::ALL.len() + target as usize;
        2 * MapTarget::ALL.len(), EVAL;
    Units: Texture1d => EACH_UNIT * unit, Texture2d => EACH_UNIT * unit + 1,
        TextureGen(axis) => EACH_UNIT * unit + 2 + axis as usize; EACH_UNIT * UNITS, TEXTURE;
    |
    AlphaTest: COLOR_BUFFER,
    AutoNormal: EVAL,
    Blend: COLOR_BUFFER,
    ColorLogicOp: COLOR_BUFFER,
    ColorMaterial: LIGHTING,
    CullFace: POLYGON,
    DepthClamp: TRANSFORM,
    DepthTest: DEPTH_BUFFER,
    Dither: COLOR_BUFFER,
    Fog: FOG,
    Lighting: LIGHTING,
    LineSmooth: LINE,
    LineStipple: LINE,
    Multisample: MULTISAMPLE,
    Normalize: TRANSFORM,
    PerPixelLighting: LIGHTING,
    PointSmooth: POINT,
    PolygonOffsetFill: POLYGON,
    PolygonOffsetLine: POLYGON,
    PolygonOffsetPoint: POLYGON,
    PolygonSmooth: POLYGON,
    PolygonStipple: POLYGON,
    RescaleNormal: TRANSFORM,
    SampleAlphaToCoverage: MULTISAMPLE,
    SampleAlphaToOne: MULTISAMPLE,
    SampleCoverage: MULTISAMPLE,
    ScissorTest: SCISSOR,
    StencilTest: STENCIL_BUFFER,
}

/// The switches of all the kinds before this one.
const fn before(kind: usize) -> usize {
    if kind == 0 { 0 } else { before(kind - 1) + KINDS[kind - 1].0 }
}

pub(crate) type Switches = [bool; before(KINDS.len())];

pub(super) fn initial() -> Switches {
    std::array::from_fn(|index| [Capability::Dither, Capability::Multisample].iter().any(|it| it.index(0) == index))
}

pub(super) fn restore(switches: &mut Switches, saved: &Switches, groups: Attribs) {
    let each = KINDS.iter().flat_map(|&(count, group)| std::iter::repeat_n(group, count));
    for (index, _) in each.enumerate().filter(|&(_, group)| groups.intersects(group | Attribs::ENABLE)) {
        switches[index] = saved[index];
    }
}
