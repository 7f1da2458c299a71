//! Scaling images with a box filter.

use std::ops::RangeInclusive;

use glam::Vec4;

use crate::legacy::{
    Context, Error, InternalFormat, PixelFormat, PixelKind, PixelLayout, Scalar, TextureTarget, ensure, get,
};

/// Copies pixels to another size, and perhaps another format or type. As in GLU, the image wraps round at its edges.
#[doc(alias = "gluScaleImage")]
pub fn scale_image<T: Scalar, U: Scalar>(
    from: PixelLayout,
    given: &[T],
    to: PixelLayout,
    scaled: &mut [U],
) -> Result<(), Error> {
    ensure(from.format.kind() == to.format.kind(), "an image cannot be scaled into another kind")?;
    to.reach::<U>(scaled.len())?;
    // Packing adds up red, green and blue for a luminance.
    let has_luminance = matches!(to.format, PixelFormat::Luminance | PixelFormat::LuminanceAlpha);
    let weights = if has_luminance { Vec4::splat(1.0 / 3.0).with_w(1.0) } else { Vec4::ONE };
    let pixels = resized(unpacked(from, given)?, from.size, to.size, 1.0);
    to.pack(pixels.into_iter().map(|pixel| pixel * weights), scaled);
    Ok(())
}

/// Gives the bound texture all its mipmap levels, from an image that is first scaled to the nearest power of two.
#[doc(alias = "gluBuild1DMipmaps", alias = "gluBuild2DMipmaps")]
pub fn build_mipmaps<T: Scalar>(
    gl: &mut Context,
    target: TextureTarget,
    format: InternalFormat,
    layout: PixelLayout,
    texels: &[T],
) -> Result<(), Error> {
    build_mipmap_levels(gl, target, format, layout, texels, 0, 0..=usize::MAX)
}

/// Likewise for only some levels, from an image that stands for `level`.
#[doc(alias = "gluBuild1DMipmapLevels", alias = "gluBuild2DMipmapLevels")]
pub fn build_mipmap_levels<T: Scalar>(
    gl: &mut Context,
    target: TextureTarget,
    format: InternalFormat,
    layout: PixelLayout,
    texels: &[T],
    level: usize,
    wanted: RangeInclusive<usize>,
) -> Result<(), Error> {
    ensure(layout.format.kind() == PixelKind::Color && layout.format != PixelFormat::Index, "a texture holds colours")?;
    let (mut pixels, mut size) = (unpacked(layout, texels)?, layout.size);
    let nearest = size.map(|length| 1_u32 << (u64::from(length) * 4 / 3).ilog2().min(30));
    let excess = (nearest[0].max(nearest[1]) / gl.get(get::MAX_TEXTURE_SIZE)).max(1);
    let first = nearest.map(|length| (length / excess).max(1));
    // GLU enlarges a row smoothly, and a rectangle in blocks.
    let min_width = if target == TextureTarget::Texture1d { 1.0 } else { 0.0 };
    for (halvings, level) in (0..=first[0].max(first[1]).ilog2()).zip(level..=*wanted.end()) {
        let next = first.map(|length| (length >> halvings).max(1));
        (pixels, size) = (resized(pixels, size, next, min_width), next);
        if wanted.contains(&level) {
            let numbers: &[f32] = bytemuck::cast_slice(&pixels);
            gl.tex_image(target, level, format, false, PixelLayout::new(size, PixelFormat::Rgba), numbers);
        }
    }
    Ok(())
}

fn unpacked<T: Scalar>(layout: PixelLayout, numbers: &[T]) -> Result<Vec<Vec4>, Error> {
    ensure(layout.reach::<T>(numbers.len())? > 0, "an image to scale needs some pixels")?;
    Ok(layout.unpack(numbers).collect())
}

/// Each new pixel is the mean of a box, which is at least `min_width` of the old pixels wide and high.
fn resized(pixels: Vec<Vec4>, from: [u32; 2], to: [u32; 2], min_width: f64) -> Vec<Vec4> {
    if from == to {
        return pixels;
    }
    let pixels = &pixels;
    let [columns, rows] =
        [0, 1].map(|axis| (0..to[axis]).map(|at| shares(at, from[axis], to[axis], min_width)).collect::<Vec<_>>());
    let mean = |rows: &[(usize, f32)], columns: &[(usize, f32)]| {
        let along =
            |row: usize| columns.iter().map(move |&(column, share)| pixels[row * from[0] as usize + column] * share);
        rows.iter().map(|&(row, share)| along(row).sum::<Vec4>() * share).sum()
    };
    rows.iter().flat_map(|rows| columns.iter().map(move |columns| mean(rows, columns))).collect()
}

/// The old pixels under a new one, and how much each counts.
fn shares(place: u32, from: u32, to: u32, min_width: f64) -> Vec<(usize, f32)> {
    let step = f64::from(from) / f64::from(to);
    let [low, high] = [-0.5, 0.5].map(|side| step * (f64::from(place) + 0.5) + side * step.max(min_width));
    let share = |old: i64| ((high.min(old as f64 + 1.0) - low.max(old as f64)) / (high - low)) as f32;
    (low.floor() as i64..high.ceil() as i64).map(|old| (old.rem_euclid(from.into()) as usize, share(old))).collect()
}
