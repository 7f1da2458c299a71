//! How textures are applied: their parameters, the environment and coordinate generation.

use wavelist::legacy::*;

use crate::gl::answer::{Answer, Reply};
use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::named;
use crate::gl::pointers::{Out, Setting};

pub fn tex_parameter<T: Scalar>(gl: &mut Context, target: u32, name: u32, value: Setting<T>) -> Outcome {
    let target = named(target)?;
    let param = match name {
        TEXTURE_MIN_FILTER => named(value.constant()?).map(|(within, between)| TexParam::MinFilter(within, between))?,
        TEXTURE_MAG_FILTER => TexParam::MagFilter(named(value.constant()?)?),
        TEXTURE_WRAP_S => TexParam::WrapS(named(value.constant()?)?),
        TEXTURE_WRAP_T => TexParam::WrapT(named(value.constant()?)?),
        TEXTURE_BORDER_COLOR => TexParam::BorderColor(value.color()?),
        TEXTURE_PRIORITY => TexParam::Priority(value.number()?),
        // Programs set this without asking for its extension. It cannot be unset, so that is not claimed.
        GENERATE_MIPMAP => {
            if value.is_true()? {
                gl.generate_mipmaps(target);
            }
            return Ok(());
        }
        _ => return Err(Error::InvalidEnum(name)),
    };
    gl.tex_parameter(target, param);
    Ok(())
}

pub fn get_tex_parameter<T: Reply>(gl: &mut Context, target: u32, name: u32, out: Out<T>) -> Outcome {
    let parameters = gl.bound_texture(named(target)?).parameters();
    let answer = match name {
        TEXTURE_MIN_FILTER => Answer::of((parameters.min_filter, parameters.mipmaps)),
        TEXTURE_MAG_FILTER => Answer::of(parameters.mag_filter),
        TEXTURE_WRAP_S => Answer::of(parameters.wrap[0]),
        TEXTURE_WRAP_T => Answer::of(parameters.wrap[1]),
        TEXTURE_BORDER_COLOR => Answer::of_shares(parameters.border_color),
        TEXTURE_PRIORITY => Answer::of_shares(parameters.priority),
        TEXTURE_RESIDENT => Answer::of(true),
        _ => return Err(Error::InvalidEnum(name)),
    };
    answer.write(out)
}

pub fn tex_env<T: Scalar>(gl: &mut Context, target: u32, name: u32, value: Setting<T>) -> Outcome {
    match (target, name) {
        (TEXTURE_ENV, TEXTURE_ENV_MODE) => gl.tex_env(named(value.constant()?)?),
        (TEXTURE_ENV, TEXTURE_ENV_COLOR) => gl.tex_env_color(value.color()?),
        // These belong to an extension that is missing, and 1 is what they are without it.
        (TEXTURE_ENV, RGB_SCALE | ALPHA_SCALE) if value.number()? == 1.0 => gl.no_operation(),
        (TEXTURE_ENV, other) | (other, _) => return Err(Error::InvalidEnum(other)),
    }
    Ok(())
}

pub fn get_tex_env<T: Reply>(gl: &mut Context, target: u32, name: u32, out: Out<T>) -> Outcome {
    match (target, name) {
        (TEXTURE_ENV, TEXTURE_ENV_MODE) => Answer::of(gl.get(get::TEXTURE_ENV_MODE)).write(out),
        (TEXTURE_ENV, TEXTURE_ENV_COLOR) => Answer::of_shares(gl.get(get::TEXTURE_ENV_COLOR)).write(out),
        (TEXTURE_ENV, other) | (other, _) => Err(Error::InvalidEnum(other)),
    }
}

pub fn tex_gen<T: Scalar>(gl: &mut Context, axis: u32, name: u32, value: Setting<T>) -> Outcome {
    let axis = named(axis)?;
    match name {
        TEXTURE_GEN_MODE => match (value.constant()?, axis) {
            (SPHERE_MAP, TexCoord::R | TexCoord::Q) => return Err(Error::InvalidEnum(SPHERE_MAP)),
            (mode, _) => gl.tex_gen_mode(axis, named(mode)?),
        },
        OBJECT_PLANE => gl.tex_gen_object_plane(axis, value.numbers::<4>()?),
        EYE_PLANE => gl.tex_gen_eye_plane(axis, value.numbers::<4>()?),
        _ => return Err(Error::InvalidEnum(name)),
    }
    Ok(())
}

pub fn get_tex_gen<T: Reply>(gl: &mut Context, axis: u32, name: u32, out: Out<T>) -> Outcome {
    let generator = gl.get_tex_gen_properties(named(axis)?);
    let answer = match name {
        TEXTURE_GEN_MODE => Answer::of(generator.mode),
        OBJECT_PLANE => Answer::of(generator.object_plane),
        EYE_PLANE => Answer::of(generator.eye_plane),
        _ => return Err(Error::InvalidEnum(name)),
    };
    answer.write(out)
}
