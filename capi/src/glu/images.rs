//! Scaling images and building mipmaps, under the context's pixel store.

use std::ffi::c_void;
use std::ops::RangeInclusive;

use wavelist::glu::{build_mipmap_levels, scale_image};
use wavelist::legacy::{Context, Error, InternalFormat, PixelLayout, Scalar, ScalarKind, TextureTarget};

use super::constants::*;
use crate::gl::{In, Out, for_kind, internal_format, layout, named};
use crate::messages::{guard, warn_once};
use crate::with_context;

/// What these functions return. `None` stands for a panic, or for no context.
fn status(outcome: Option<Result<(), Error>>) -> u32 {
    match outcome {
        Some(Ok(())) => 0,
        Some(Err(Error::InvalidEnum(_))) => INVALID_ENUM,
        Some(Err(Error::InvalidValue(_))) => INVALID_VALUE,
        _ => INVALID_OPERATION,
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluScaleImage(
    format: u32,
    width: i32,
    height: i32,
    kind: u32,
    pixels: *const c_void,
    new_width: i32,
    new_height: i32,
    new_kind: u32,
    scaled: *mut c_void,
) -> u32 {
    fn read<T: Scalar>(
        from: PixelLayout,
        pixels: In<c_void>,
        to: PixelLayout,
        floats: &mut [f32],
    ) -> Result<(), Error> {
        scale_image(from, &pixels.cast::<T>().slice(from.length::<T>()?)?, to, floats)
    }

    fn write<T: Scalar>(from: PixelLayout, floats: &[f32], to: PixelLayout, scaled: Out<c_void>) -> Result<(), Error> {
        scaled.cast::<T>().change(to.length::<T>()?, |scaled| scale_image(from, floats, to, scaled))
    }

    if [width, height, new_width, new_height].contains(&0) {
        return 0;
    }
    // SAFETY: each is as long as its sizes and the pixel store say.
    let (pixels, scaled) = unsafe { (In::new(pixels), Out::new(scaled)) };
    // Programs scale their images before they have a window, too.
    let stores = with_context(|gl| gl.pixel_store()).unwrap_or_default();
    status(guard(|| {
        let (from, kind) = layout(stores.unpack, [width, height], format, kind)?;
        let (to, new_kind) = layout(stores.pack, [new_width, new_height], format, new_kind)?;
        // Going by way of floats needs code for each type, not for each pair of them.
        let between = PixelLayout::new([new_width as u32, new_height as u32], named(format)?);
        let (mut floats, length) = (Vec::new(), between.length::<f32>()?);
        floats.try_reserve_exact(length).map_err(|_| Error::InvalidValue("the image would take all memory"))?;
        floats.resize(length, 0.0);
        for_kind!(kind, read(from, pixels, between, &mut floats))?;
        for_kind!(new_kind, write(between, &floats, to, scaled))
    }))
}

/// The arguments that all the calls for mipmaps have.
struct Mipmaps {
    target: u32,
    internal: i32,
    size: [i32; 2],
    format: u32,
    kind: u32,
    pixels: In<c_void>,
}

impl Mipmaps {
    fn build_all(self) -> u32 {
        self.build(0, 0..=usize::MAX)
    }

    fn build_some(self, level: i32, first: i32, last: i32) -> u32 {
        let halvings = self.size[0].max(self.size[1]).max(1).ilog2() as i32;
        if ![0, level, first, last, level.saturating_add(halvings)].is_sorted() {
            return INVALID_VALUE;
        }
        self.build(level as usize, first as usize..=last as usize)
    }

    fn build(self, level: usize, wanted: RangeInclusive<usize>) -> u32 {
        fn build<T: Scalar>(
            gl: &mut Context,
            (target, format, layout): (TextureTarget, InternalFormat, PixelLayout),
            pixels: In<c_void>,
            level: usize,
            wanted: RangeInclusive<usize>,
        ) -> Result<(), Error> {
            let texels = pixels.cast::<T>().slice(layout.length::<T>()?)?;
            build_mipmap_levels(gl, target, format, layout, &texels, level, wanted)
        }

        status(with_context(|gl| {
            let (layout, kind) = layout(gl.pixel_store().unpack, self.size, self.format, self.kind)?;
            let image = (named(self.target)?, internal_format(self.internal as u32)?, layout);
            for_kind!(kind, build(gl, image, self.pixels, level, wanted))
        }))
    }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluBuild1DMipmaps(
    target: u32,
    internal: i32,
    width: i32,
    format: u32,
    kind: u32,
    pixels: *const c_void,
) -> u32 {
    // SAFETY: the same promise, for one row.
    unsafe { gluBuild2DMipmaps(target, internal, width, 1, format, kind, pixels) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluBuild2DMipmaps(
    target: u32,
    internal: i32,
    width: i32,
    height: i32,
    format: u32,
    kind: u32,
    pixels: *const c_void,
) -> u32 {
    // SAFETY: the image is as long as its size and the pixel store say.
    Mipmaps { target, internal, size: [width, height], format, kind, pixels: unsafe { In::new(pixels) } }.build_all()
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluBuild1DMipmapLevels(
    target: u32,
    internal: i32,
    width: i32,
    format: u32,
    kind: u32,
    level: i32,
    first: i32,
    last: i32,
    pixels: *const c_void,
) -> u32 {
    // SAFETY: the same promise, for one row.
    unsafe { gluBuild2DMipmapLevels(target, internal, width, 1, format, kind, level, first, last, pixels) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluBuild2DMipmapLevels(
    target: u32,
    internal: i32,
    width: i32,
    height: i32,
    format: u32,
    kind: u32,
    level: i32,
    first: i32,
    last: i32,
    pixels: *const c_void,
) -> u32 {
    // SAFETY: the image is as long as its size and the pixel store say.
    let pixels = unsafe { In::new(pixels) };
    Mipmaps { target, internal, size: [width, height], format, kind, pixels }.build_some(level, first, last)
}

#[unsafe(no_mangle)]
extern "system" fn gluBuild3DMipmaps(_: u32, _: i32, _: i32, _: i32, _: i32, _: u32, _: u32, _: *const c_void) -> u32 {
    refuse_3d()
}

#[unsafe(no_mangle)]
extern "system" fn gluBuild3DMipmapLevels(
    _: u32,
    _: i32,
    _: i32,
    _: i32,
    _: i32,
    _: u32,
    _: u32,
    _: i32,
    _: i32,
    _: i32,
    _: *const c_void,
) -> u32 {
    refuse_3d()
}

fn refuse_3d() -> u32 {
    warn_once("OpenGL 1.1 has no textures of three dimensions, so GLU builds no mipmaps for one");
    INCOMPATIBLE_GL_VERSION
}
