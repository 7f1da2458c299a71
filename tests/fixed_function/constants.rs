//! Our enumerations as OpenGL's constants.

use wavelist::glow;
use wavelist::legacy::*;

use crate::entry_points::*;

/// The name of a parameter, and its values.
pub type Parameter = (u32, Vec<f32>);

pub fn primitive(primitive: Primitive) -> u32 {
    match primitive {
        Primitive::Points => glow::POINTS,
        Primitive::Lines => glow::LINES,
        Primitive::LineStrip => glow::LINE_STRIP,
        Primitive::LineLoop => glow::LINE_LOOP,
        Primitive::Triangles => glow::TRIANGLES,
        Primitive::TriangleStrip => glow::TRIANGLE_STRIP,
        Primitive::TriangleFan => glow::TRIANGLE_FAN,
        Primitive::Quads => glow::QUADS,
        Primitive::QuadStrip => QUAD_STRIP,
        Primitive::Polygon => POLYGON,
    }
}

pub fn capability(capability: Capability) -> u32 {
    match capability {
        Capability::AlphaTest => ALPHA_TEST,
        Capability::Blend => glow::BLEND,
        Capability::ClipPlane(plane) => CLIP_PLANE0 + plane as u32,
        Capability::ColorMaterial => COLOR_MATERIAL,
        Capability::CullFace => glow::CULL_FACE,
        Capability::DepthClamp => glow::DEPTH_CLAMP,
        Capability::DepthTest => glow::DEPTH_TEST,
        Capability::Fog => FOG,
        Capability::Light(light) => LIGHT0 + light as u32,
        Capability::Lighting => LIGHTING,
        Capability::Normalize => NORMALIZE,
        Capability::PolygonOffsetFill => glow::POLYGON_OFFSET_FILL,
        Capability::PolygonOffsetLine => glow::POLYGON_OFFSET_LINE,
        Capability::PolygonOffsetPoint => glow::POLYGON_OFFSET_POINT,
        Capability::RescaleNormal => RESCALE_NORMAL,
        Capability::ScissorTest => glow::SCISSOR_TEST,
        Capability::StencilTest => glow::STENCIL_TEST,
        Capability::Texture2d => glow::TEXTURE_2D,
        Capability::TextureGen(axis) => TEXTURE_GEN_S + axis as u32,
        Capability::AutoNormal => AUTO_NORMAL,
        Capability::ColorLogicOp => glow::COLOR_LOGIC_OP,
        Capability::Dither => glow::DITHER,
        Capability::LineSmooth => glow::LINE_SMOOTH,
        Capability::LineStipple => LINE_STIPPLE,
        Capability::Map1(target) => map(target, 1),
        Capability::Map2(target) => map(target, 2),
        Capability::PointSmooth => POINT_SMOOTH,
        Capability::PolygonSmooth => glow::POLYGON_SMOOTH,
        Capability::PolygonStipple => POLYGON_STIPPLE,
        Capability::Texture1d => glow::TEXTURE_1D,
        other => panic!("no constant for {other:?}"),
    }
}

pub fn map(target: MapTarget, axes: usize) -> u32 {
    (if axes == 1 { MAP1_COLOR_4 } else { MAP2_COLOR_4 }) + [7, 8, 0, 2, 3, 4, 5, 6][target as usize]
}

pub fn target(target: TextureTarget) -> u32 {
    glow::TEXTURE_1D + target as u32
}

pub fn internal_format(format: InternalFormat) -> u32 {
    [ALPHA8, LUMINANCE8, LUMINANCE8_ALPHA8, INTENSITY8, glow::RGB8, glow::RGBA8][format as usize]
}

pub fn tex_parameter(param: TexParam) -> Parameter {
    match param {
        TexParam::MinFilter(within, between) => (glow::TEXTURE_MIN_FILTER, vec![filter(within, between) as f32]),
        TexParam::MagFilter(within) => (glow::TEXTURE_MAG_FILTER, vec![filter(within, None) as f32]),
        TexParam::WrapS(wrap) => (glow::TEXTURE_WRAP_S, vec![wrap as u32 as f32]),
        TexParam::WrapT(wrap) => (glow::TEXTURE_WRAP_T, vec![wrap as u32 as f32]),
        TexParam::BorderColor(color) => (glow::TEXTURE_BORDER_COLOR, color.into()),
        other => panic!("no constant for {other:?}"),
    }
}

pub fn transfer(change: PixelTransfer) -> Parameter {
    let scale = |channel| [RED_SCALE, GREEN_SCALE, BLUE_SCALE, ALPHA_SCALE, DEPTH_SCALE][channel as usize];
    match change {
        PixelTransfer::Scale(channel, factor) => (scale(channel), vec![factor]),
        PixelTransfer::Bias(channel, bias) => (scale(channel) + 1, vec![bias]),
        PixelTransfer::IndexShift(bits) => (INDEX_SHIFT, vec![bits as f32]),
        PixelTransfer::IndexOffset(offset) => (INDEX_OFFSET, vec![offset as f32]),
        PixelTransfer::MapColor(is_on) => (MAP_COLOR, vec![is_on.into()]),
        PixelTransfer::MapStencil(is_on) => (MAP_STENCIL, vec![is_on.into()]),
        other => panic!("no constant for {other:?}"),
    }
}

pub fn matrix_mode(mode: MatrixMode) -> u32 {
    match mode {
        MatrixMode::Modelview => MODELVIEW,
        MatrixMode::Projection => PROJECTION,
        MatrixMode::Texture => glow::TEXTURE,
    }
}

pub fn light(param: LightParam) -> Parameter {
    match param {
        LightParam::Ambient(color) => (AMBIENT, color.into()),
        LightParam::Diffuse(color) => (DIFFUSE, color.into()),
        LightParam::Specular(color) => (SPECULAR, color.into()),
        LightParam::Position(position) => (POSITION, position.into()),
        LightParam::SpotDirection(direction) => (SPOT_DIRECTION, direction.into()),
        LightParam::SpotExponent(exponent) => (SPOT_EXPONENT, vec![exponent]),
        LightParam::SpotCutoff(degrees) => (SPOT_CUTOFF, vec![degrees]),
        LightParam::ConstantAttenuation(factor) => (CONSTANT_ATTENUATION, vec![factor]),
        LightParam::LinearAttenuation(factor) => (LINEAR_ATTENUATION, vec![factor]),
        LightParam::QuadraticAttenuation(factor) => (QUADRATIC_ATTENUATION, vec![factor]),
        other => panic!("no constant for {other:?}"),
    }
}

pub fn light_model(param: LightModel) -> Parameter {
    match param {
        LightModel::Ambient(color) => (LIGHT_MODEL_AMBIENT, color.into()),
        LightModel::TwoSide(on) => (LIGHT_MODEL_TWO_SIDE, vec![on.into()]),
        LightModel::LocalViewer(on) => (LIGHT_MODEL_LOCAL_VIEWER, vec![on.into()]),
        LightModel::SeparateSpecular(on) => {
            (LIGHT_MODEL_COLOR_CONTROL, vec![if on { SEPARATE_SPECULAR_COLOR } else { SINGLE_COLOR } as f32])
        }
        other => panic!("no constant for {other:?}"),
    }
}

pub fn material(param: MaterialParam) -> Parameter {
    match param {
        MaterialParam::Ambient(color) => (AMBIENT, color.into()),
        MaterialParam::Diffuse(color) => (DIFFUSE, color.into()),
        MaterialParam::AmbientAndDiffuse(color) => (AMBIENT_AND_DIFFUSE, color.into()),
        MaterialParam::Specular(color) => (SPECULAR, color.into()),
        MaterialParam::Emission(color) => (EMISSION, color.into()),
        MaterialParam::Shininess(exponent) => (SHININESS, vec![exponent]),
        other => panic!("no constant for {other:?}"),
    }
}

pub fn color_material(properties: ColorMaterial) -> u32 {
    match properties {
        ColorMaterial::Ambient => AMBIENT,
        ColorMaterial::Diffuse => DIFFUSE,
        ColorMaterial::AmbientAndDiffuse => AMBIENT_AND_DIFFUSE,
        ColorMaterial::Specular => SPECULAR,
        ColorMaterial::Emission => EMISSION,
    }
}

pub fn fog(param: Fog) -> Parameter {
    match param {
        Fog::Mode(FogMode::Linear) => (FOG_MODE, vec![glow::LINEAR as f32]),
        Fog::Mode(FogMode::Exp) => (FOG_MODE, vec![EXP as f32]),
        Fog::Mode(FogMode::Exp2) => (FOG_MODE, vec![EXP2 as f32]),
        Fog::Density(density) => (FOG_DENSITY, vec![density]),
        Fog::Start(start) => (FOG_START, vec![start]),
        Fog::End(end) => (FOG_END, vec![end]),
        Fog::Color(color) => (FOG_COLOR, color.into()),
        other => panic!("no constant for {other:?}"),
    }
}

pub fn tex_env(mode: TexEnv) -> u32 {
    match mode {
        TexEnv::Modulate => MODULATE,
        TexEnv::Replace => glow::REPLACE,
        TexEnv::Decal => DECAL,
        TexEnv::Blend => glow::BLEND,
        TexEnv::Add => ADD,
        other => panic!("no constant for {other:?}"),
    }
}

pub fn pixel_format(format: PixelFormat) -> u32 {
    match format {
        PixelFormat::Alpha => glow::ALPHA,
        PixelFormat::Luminance => LUMINANCE,
        PixelFormat::LuminanceAlpha => LUMINANCE_ALPHA,
        PixelFormat::Rgb => glow::RGB,
        PixelFormat::Rgba => glow::RGBA,
        PixelFormat::Red => glow::RED,
        PixelFormat::Green => glow::GREEN,
        PixelFormat::Blue => glow::BLUE,
        PixelFormat::Bgr => glow::BGR,
        PixelFormat::Bgra => glow::BGRA,
        PixelFormat::Depth => glow::DEPTH_COMPONENT,
        PixelFormat::Stencil => glow::STENCIL_INDEX,
        PixelFormat::Index => COLOR_INDEX,
        other => panic!("no constant for {other:?}"),
    }
}

pub fn filter(within: Filter, between: Option<Filter>) -> u32 {
    match (within, between) {
        (Filter::Nearest, None) => glow::NEAREST,
        (Filter::Nearest, Some(Filter::Nearest)) => glow::NEAREST_MIPMAP_NEAREST,
        (Filter::Nearest, Some(Filter::Linear)) => glow::NEAREST_MIPMAP_LINEAR,
        (Filter::Linear, None) => glow::LINEAR,
        (Filter::Linear, Some(Filter::Nearest)) => glow::LINEAR_MIPMAP_NEAREST,
        (Filter::Linear, Some(Filter::Linear)) => glow::LINEAR_MIPMAP_LINEAR,
    }
}
