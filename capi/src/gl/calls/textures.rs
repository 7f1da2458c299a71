//! Texture objects and their images.

use std::ffi::c_void;

use wavelist::legacy::TextureTarget::{Texture1d, Texture2d};
use wavelist::legacy::*;

use super::buffers::generate;
use super::pixels::layout;
use crate::gl::answer::{Answer, Reply};
use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::{for_kind, named};
use crate::gl::pointers::{In, Out, size};

pub fn gen_textures(gl: &mut Context, count: i32, out: Out<u32>) -> Outcome {
    generate(count, out, |count| gl.reserve_textures(count))
}

pub fn is_texture(gl: &mut Context, number: u32) -> Outcome<u8> {
    Ok(gl.numbered_texture(number).is_some().into())
}

pub fn delete_textures(gl: &mut Context, count: i32, numbers: In<u32>) -> Outcome {
    for &number in &*numbers.slice(size(count)?)? {
        gl.delete_texture(number);
    }
    Ok(())
}

pub fn bind_texture(gl: &mut Context, target: u32, number: u32) -> Outcome {
    named(target).map(|target| gl.bind_texture_number(target, number))
}

pub fn active_texture(gl: &mut Context, unit: u32) -> Outcome {
    named(unit).map(|unit| gl.active_texture(unit))
}

pub fn prioritize_textures(gl: &mut Context, count: i32, numbers: In<u32>, priorities: In<f32>) -> Outcome {
    for (&number, &priority) in numbers.slice(size(count)?)?.iter().zip(&*priorities.slice(size(count)?)?) {
        gl.prioritize_texture(number, priority);
    }
    Ok(())
}

/// Every texture is resident, and then the specification has nothing written.
pub fn are_textures_resident(gl: &mut Context, count: i32, numbers: In<u32>, _: Out<u8>) -> Outcome<u8> {
    let all_exist = numbers.slice(size(count)?)?.iter().all(|&number| gl.numbered_texture(number).is_some());
    if all_exist { Ok(1) } else { Err(Error::InvalidValue("a number has no texture")) }
}

/// A target, and whether it is a proxy.
fn target_or_proxy(target: u32) -> Outcome<(TextureTarget, bool)> {
    match target {
        PROXY_TEXTURE_1D => Ok((TextureTarget::Texture1d, true)),
        PROXY_TEXTURE_2D => Ok((TextureTarget::Texture2d, true)),
        _ => Ok((named(target)?, false)),
    }
}

/// Refuses a target with another number of dimensions than the call.
fn expect(target: TextureTarget, expected: TextureTarget, constant: u32) -> Outcome<TextureTarget> {
    if target == expected { Ok(target) } else { Err(Error::InvalidEnum(constant)) }
}

/// A constant, or a count of components.
pub fn internal_format(format: u32) -> Outcome<InternalFormat> {
    match format {
        1..=4 => named([LUMINANCE, LUMINANCE_ALPHA, RGB, RGBA][format as usize - 1]),
        _ => named(format).map_err(|_| Error::InvalidValue("there is no such internal format")),
    }
}

/// A level, as the calls that make one give it.
struct NewLevel {
    target: TextureTarget,
    is_proxy: bool,
    number: usize,
    format: InternalFormat,
    has_border: bool,
    size: [u32; 2],
}

impl NewLevel {
    fn new(
        gl: &Context,
        expected: TextureTarget,
        constant: u32,
        level: i32,
        format: u32,
        lengths: [i32; 2],
        border: i32,
    ) -> Outcome<Self> {
        let (target, is_proxy) = target_or_proxy(constant)?;
        let (target, number) = (expect(target, expected, constant)?, level_number(gl, level)?);
        let format = internal_format(format)?;
        let size: [u32; 2] = [size(lengths[0])?, size(lengths[1])?];
        if !(0..=1).contains(&border) {
            return Err(Error::InvalidValue("a border is 0 or 1"));
        } else if !is_proxy && !gl.texture_fits(number, size.map(|length| length.saturating_sub(2 * border as u32))) {
            return Err(Error::InvalidValue("the level is larger than any texture's"));
        }
        Ok(Self { target, is_proxy, number, format, has_border: border == 1, size })
    }

    fn give(self, gl: &mut Context, format: u32, kind: u32, texels: In<c_void>) -> Outcome {
        fn give<T: Scalar>(gl: &mut Context, level: NewLevel, layout: PixelLayout, texels: In<c_void>) -> Outcome {
            let texels = texels.cast::<T>().slice(layout.length::<T>()?)?;
            gl.tex_image(level.target, level.number, level.format, level.has_border, layout, &texels);
            Ok(())
        }

        let (layout, kind) = layout(gl.pixel_store().unpack, self.size.map(|length| length as i32), format, kind)?;
        if matches!(format, DEPTH_COMPONENT | STENCIL_INDEX) {
            return Err(Error::InvalidOperation("a texture holds colours"));
        } else if self.is_proxy {
            gl.try_tex_image(self.target, self.number, self.size, self.has_border, self.format);
        } else if texels.is_null() {
            gl.blank_tex_image(self.target, self.number, self.format, self.has_border, self.size);
        } else {
            for_kind!(kind, give(gl, self, layout, texels))?;
        }
        Ok(())
    }

    /// A copy takes no proxy, and no count of channels for its format.
    fn copy(self, gl: &mut Context, constants: [u32; 2], corner: [i32; 2]) -> Outcome {
        named::<TextureTarget>(constants[0]).and(named::<InternalFormat>(constants[1]))?;
        gl.copy_tex_image(self.target, self.number, self.format, self.has_border, corner, self.size);
        Ok(())
    }
}

fn level_number(gl: &Context, level: i32) -> Outcome<usize> {
    let number = size(level)?;
    if gl.texture_fits(number, [1; 2]) { Ok(number) } else { Err(Error::InvalidValue("there is no such mipmap level")) }
}

pub fn tex_image_1d(
    gl: &mut Context,
    target: u32,
    level: i32,
    internal: i32,
    width: i32,
    border: i32,
    format: u32,
    kind: u32,
    texels: In<c_void>,
) -> Outcome {
    NewLevel::new(gl, Texture1d, target, level, internal as u32, [width, 1], border)?.give(gl, format, kind, texels)
}

pub fn tex_image_2d(
    gl: &mut Context,
    target: u32,
    level: i32,
    internal: i32,
    width: i32,
    height: i32,
    border: i32,
    format: u32,
    kind: u32,
    texels: In<c_void>,
) -> Outcome {
    NewLevel::new(gl, Texture2d, target, level, internal as u32, [width, height], border)?
        .give(gl, format, kind, texels)
}

pub fn copy_tex_image_1d(
    gl: &mut Context,
    target: u32,
    level: i32,
    internal: u32,
    x: i32,
    y: i32,
    width: i32,
    border: i32,
) -> Outcome {
    NewLevel::new(gl, Texture1d, target, level, internal, [width, 1], border)?.copy(gl, [target, internal], [x, y])
}

pub fn copy_tex_image_2d(
    gl: &mut Context,
    target: u32,
    level: i32,
    internal: u32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    border: i32,
) -> Outcome {
    NewLevel::new(gl, Texture2d, target, level, internal, [width, height], border)?.copy(gl, [target, internal], [x, y])
}

fn replace_part<T: Scalar>(
    gl: &mut Context,
    target: TextureTarget,
    level: i32,
    offset: [i32; 2],
    layout: PixelLayout,
    texels: In<c_void>,
) -> Outcome {
    let texels = texels.cast::<T>().slice(layout.length::<T>()?)?;
    gl.tex_sub_image(target, level_number(gl, level)?, offset, layout, &texels);
    Ok(())
}

pub fn tex_sub_image_1d(
    gl: &mut Context,
    target: u32,
    level: i32,
    x: i32,
    width: i32,
    format: u32,
    kind: u32,
    texels: In<c_void>,
) -> Outcome {
    let (layout, kind) = layout(gl.pixel_store().unpack, [width, 1], format, kind)?;
    for_kind!(kind, replace_part(gl, expect(named(target)?, Texture1d, target)?, level, [x, 0], layout, texels))
}

pub fn tex_sub_image_2d(
    gl: &mut Context,
    target: u32,
    level: i32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    format: u32,
    kind: u32,
    texels: In<c_void>,
) -> Outcome {
    let (layout, kind) = layout(gl.pixel_store().unpack, [width, height], format, kind)?;
    for_kind!(kind, replace_part(gl, expect(named(target)?, Texture2d, target)?, level, [x, y], layout, texels))
}

pub fn copy_tex_sub_image_1d(
    gl: &mut Context,
    target: u32,
    level: i32,
    offset: i32,
    x: i32,
    y: i32,
    width: i32,
) -> Outcome {
    let target = expect(named(target)?, Texture1d, target)?;
    gl.copy_tex_sub_image(target, level_number(gl, level)?, [offset, 0], [x, y], [size(width)?, 1]);
    Ok(())
}

pub fn copy_tex_sub_image_2d(
    gl: &mut Context,
    target: u32,
    level: i32,
    across: i32,
    up: i32,
    x: i32,
    y: i32,
    width: i32,
    height: i32,
) -> Outcome {
    let target = expect(named(target)?, Texture2d, target)?;
    gl.copy_tex_sub_image(target, level_number(gl, level)?, [across, up], [x, y], [size(width)?, size(height)?]);
    Ok(())
}

pub fn get_tex_image(gl: &mut Context, target: u32, level: i32, format: u32, kind: u32, out: Out<c_void>) -> Outcome {
    fn read<T: Scalar>(
        gl: &Context,
        target: TextureTarget,
        level: usize,
        layout: PixelLayout,
        out: Out<c_void>,
    ) -> Outcome {
        out.cast::<T>().change(layout.length::<T>()?, |texels| gl.get_tex_image(target, level, layout, texels))
    }

    let (target, number) = (named(target)?, level_number(gl, level)?);
    let Some(level) = gl.bound_texture(target).level(number) else { return Ok(()) };
    let (layout, kind) = layout(gl.pixel_store().pack, level.size.map(|length| length as i32), format, kind)?;
    for_kind!(kind, read(gl, target, number, layout, out))
}

pub fn get_tex_level_parameter<T: Reply>(gl: &mut Context, target: u32, level: i32, name: u32, out: Out<T>) -> Outcome {
    use InternalFormat::*;
    let ((target, is_proxy), number) = (target_or_proxy(target)?, level_number(gl, level)?);
    let level = if is_proxy { gl.proxy_level(target, number) } else { gl.bound_texture(target).level(number) };
    let bits = |formats: &[InternalFormat]| Answer::of(level.filter(|it| formats.contains(&it.format)).map(|_| 8_u32));
    let answer = match name {
        TEXTURE_WIDTH => Answer::of(level.map(|it| it.size[0])),
        TEXTURE_HEIGHT => Answer::of(level.map(|it| it.size[1])),
        TEXTURE_BORDER => Answer::of(level.is_some_and(|it| it.has_border)),
        TEXTURE_INTERNAL_FORMAT => level.map_or(Answer::of(!is_proxy), |it| Answer::of(it.format)),
        TEXTURE_RED_SIZE | TEXTURE_GREEN_SIZE | TEXTURE_BLUE_SIZE => bits(&[Rgb, Rgba]),
        TEXTURE_ALPHA_SIZE => bits(&[Alpha, LuminanceAlpha, Rgba]),
        TEXTURE_LUMINANCE_SIZE => bits(&[Luminance, LuminanceAlpha]),
        TEXTURE_INTENSITY_SIZE => bits(&[Intensity]),
        TEXTURE_DEPTH_SIZE | TEXTURE_STENCIL_SIZE => bits(&[]),
        _ => return Err(Error::InvalidEnum(name)),
    };
    answer.write(out)
}
