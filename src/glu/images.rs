//! Scaling images with a box filter.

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
    ensure(!to.is_bits && from.format.kind() == to.format.kind(), "an image cannot be scaled into another kind")?;
    to.reach::<U>(scaled.len())?;
    // Packing adds up red, green and blue for a luminance.
    let has_luminance = matches!(to.format, PixelFormat::Luminance | PixelFormat::LuminanceAlpha);
    let weights = if has_luminance { Vec4::splat(1.0 / 3.0).with_w(1.0) } else { Vec4::ONE };
    to.pack(resized(&unpacked(from, given)?, from.size, to.size).into_iter().map(|pixel| pixel * weights), scaled);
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
    ensure(layout.format.kind() == PixelKind::Color && layout.format != PixelFormat::Index, "a texture holds colours")?;
    let (mut pixels, mut size) = (unpacked(layout, texels)?, layout.size);
    let nearest =
        |length: u32| (1_u32 << (u64::from(length) * 4 / 3).ilog2().min(30)).min(gl.get(get::MAX_TEXTURE_SIZE));
    let first = size.map(nearest);
    for level in 0..=first[0].max(first[1]).ilog2() {
        let next = first.map(|length| (length >> level).max(1));
        (pixels, size) = (resized(&pixels, size, next), next);
        let numbers: &[f32] = bytemuck::cast_slice(&pixels);
        gl.tex_image(target, level as usize, format, false, PixelLayout::new(size, PixelFormat::Rgba), numbers);
    }
    Ok(())
}

fn unpacked<T: Scalar>(layout: PixelLayout, numbers: &[T]) -> Result<Vec<Vec4>, Error> {
    ensure(layout.reach::<T>(numbers.len())? > 0, "an image to scale needs some pixels")?;
    Ok(layout.unpack(numbers).collect())
}

fn resized(pixels: &[Vec4], from: [u32; 2], to: [u32; 2]) -> Vec<Vec4> {
    let [columns, rows] =
        [0, 1].map(|axis| (0..to[axis]).map(|at| shares(at, from[axis], to[axis])).collect::<Vec<_>>());
    let mean = |rows: &[(usize, f32)], columns: &[(usize, f32)]| {
        let along =
            |row: usize| columns.iter().map(move |&(column, share)| pixels[row * from[0] as usize + column] * share);
        rows.iter().map(|&(row, share)| along(row).sum::<Vec4>() * share).sum()
    };
    rows.iter().flat_map(|rows| columns.iter().map(move |columns| mean(rows, columns))).collect()
}

/// The old pixels under a new one, which is at least as wide as they are, and how much each counts.
fn shares(place: u32, from: u32, to: u32) -> Vec<(usize, f32)> {
    let step = f64::from(from) / f64::from(to);
    let [low, high] = [-0.5, 0.5].map(|side| step * (f64::from(place) + 0.5) + side * step.max(1.0));
    let share = |old: i64| ((high.min(old as f64 + 1.0) - low.max(old as f64)) / (high - low)) as f32;
    (low.floor() as i64..high.ceil() as i64).map(|old| (old.rem_euclid(from.into()) as usize, share(old))).collect()
}
