//! Lights, materials and fog.

use wavelist::legacy::*;

use crate::gl::answer::{Answer, Reply};
use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::named;
use crate::gl::pointers::{Out, Setting};

pub fn light<T: Scalar>(gl: &mut Context, light: u32, name: u32, value: Setting<T>) -> Outcome {
    let param = match name {
        AMBIENT => LightParam::Ambient(value.color()?),
        DIFFUSE => LightParam::Diffuse(value.color()?),
        SPECULAR => LightParam::Specular(value.color()?),
        POSITION => LightParam::Position(value.numbers()?),
        SPOT_DIRECTION => LightParam::SpotDirection(value.numbers()?),
        SPOT_EXPONENT => LightParam::SpotExponent(value.number()?),
        SPOT_CUTOFF => LightParam::SpotCutoff(value.number()?),
        CONSTANT_ATTENUATION => LightParam::ConstantAttenuation(value.number()?),
        LINEAR_ATTENUATION => LightParam::LinearAttenuation(value.number()?),
        QUADRATIC_ATTENUATION => LightParam::QuadraticAttenuation(value.number()?),
        _ => return Err(Error::InvalidEnum(name)),
    };
    named(light).map(|light| gl.light(light, param))
}

pub fn get_light<T: Reply>(gl: &mut Context, light: u32, name: u32, out: Out<T>) -> Outcome {
    let light = gl.get_light(named(light)?);
    let answer = match name {
        AMBIENT => Answer::of_shares(light.ambient),
        DIFFUSE => Answer::of_shares(light.diffuse),
        SPECULAR => Answer::of_shares(light.specular),
        POSITION => Answer::of(light.position),
        SPOT_DIRECTION => Answer::of(light.spot_direction),
        SPOT_EXPONENT => Answer::of(light.spot_exponent),
        SPOT_CUTOFF => Answer::of(light.spot_cutoff),
        CONSTANT_ATTENUATION..=QUADRATIC_ATTENUATION => {
            Answer::of(light.attenuation[(name - CONSTANT_ATTENUATION) as usize])
        }
        _ => return Err(Error::InvalidEnum(name)),
    };
    answer.write(out)
}

pub fn light_model<T: Scalar>(gl: &mut Context, name: u32, value: Setting<T>) -> Outcome {
    gl.light_model(match name {
        LIGHT_MODEL_AMBIENT => LightModel::Ambient(value.color()?),
        LIGHT_MODEL_TWO_SIDE => LightModel::TwoSide(value.is_true()?),
        LIGHT_MODEL_LOCAL_VIEWER => LightModel::LocalViewer(value.is_true()?),
        LIGHT_MODEL_COLOR_CONTROL => match value.constant()? {
            mode @ (SINGLE_COLOR | SEPARATE_SPECULAR_COLOR) => LightModel::SeparateSpecular(mode != SINGLE_COLOR),
            other => return Err(Error::InvalidEnum(other)),
        },
        _ => return Err(Error::InvalidEnum(name)),
    });
    Ok(())
}

pub fn material<T: Scalar>(gl: &mut Context, face: u32, name: u32, value: Setting<T>) -> Outcome {
    let face = named(face)?;
    let param = match name {
        AMBIENT => MaterialParam::Ambient(value.color()?),
        DIFFUSE => MaterialParam::Diffuse(value.color()?),
        AMBIENT_AND_DIFFUSE => MaterialParam::AmbientAndDiffuse(value.color()?),
        SPECULAR => MaterialParam::Specular(value.color()?),
        EMISSION => MaterialParam::Emission(value.color()?),
        SHININESS => MaterialParam::Shininess(value.number()?),
        COLOR_INDEXES => return Ok(()),
        _ => return Err(Error::InvalidEnum(name)),
    };
    gl.material(face, param);
    Ok(())
}

pub fn get_material<T: Reply>(gl: &mut Context, face: u32, name: u32, out: Out<T>) -> Outcome {
    let material = gl.get_material(named(face)?);
    let answer = match name {
        _ if face == FRONT_AND_BACK => return Err(Error::InvalidEnum(face)),
        AMBIENT => Answer::of_shares(material.ambient),
        DIFFUSE => Answer::of_shares(material.diffuse),
        SPECULAR => Answer::of_shares(material.specular),
        EMISSION => Answer::of_shares(material.emission),
        SHININESS => Answer::of(material.shininess),
        COLOR_INDEXES => Answer::of([0, 1, 1]),
        _ => return Err(Error::InvalidEnum(name)),
    };
    answer.write(out)
}

pub fn color_material(gl: &mut Context, face: u32, properties: u32) -> Outcome {
    gl.color_material(named(face)?, named(properties)?);
    Ok(())
}

pub fn shade_model(gl: &mut Context, model: u32) -> Outcome {
    named(model).map(|model| gl.shade_model(model))
}

pub fn fog<T: Scalar>(gl: &mut Context, name: u32, value: Setting<T>) -> Outcome {
    gl.fog(match name {
        FOG_MODE => Fog::Mode(named(value.constant()?)?),
        FOG_DENSITY => Fog::Density(value.number()?),
        FOG_START => Fog::Start(value.number()?),
        FOG_END => Fog::End(value.number()?),
        FOG_COLOR => Fog::Color(value.color()?),
        FOG_INDEX => return Ok(()),
        _ => return Err(Error::InvalidEnum(name)),
    });
    Ok(())
}
