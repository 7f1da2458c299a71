//! Makes a decoded image ready for what a material wants from it.

use std::ops::RangeInclusive;

use glam::Vec3;

use crate::image::Image;

/// What is wanted from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Use {
    Color,
    Opacity,
    Normals,
    /// Heights or normals, whichever the image looks like.
    Bumps,
}

/// An image with its bottom row first.
#[derive(Debug)]
pub(super) struct Prepared {
    pub image: Image,
    pub coverage: Coverage,
}

/// How much of what lies behind shows through, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Coverage {
    Opaque,
    /// Solid, with holes.
    Cutout,
    /// Solid in places, and see-through in others.
    Varying,
    Translucent,
}

pub(super) fn prepare(mut image: Image, usage: Use) -> Prepared {
    image.flip();
    match usage {
        Use::Opacity if image.pixels().iter().all(|pixel| pixel[3] == u8::MAX) => {
            image.pixels_mut().iter_mut().for_each(|pixel| pixel[3] = brightness(*pixel))
        }
        Use::Bumps if !is_normal_map(&image) => image = normals_from_heights(&image),
        _ => {}
    }
    Prepared { coverage: coverage(&image), image }
}

fn brightness([red, green, blue, _]: [u8; 4]) -> u8 {
    ((u32::from(red) + 2 * u32::from(green) + u32::from(blue)) / 4) as u8
}

/// The alphas that are neither a hole nor solid.
const SOFT: RangeInclusive<u8> = 8..=247;

fn coverage(image: &Image) -> Coverage {
    let count = |alphas: RangeInclusive<u8>| image.pixels().iter().filter(|pixel| alphas.contains(&pixel[3])).count();
    if count(0..=*SOFT.end()) == 0 {
        Coverage::Opaque
    } else if 100 * count(SOFT) < image.pixels().len() && !has_soft_patch(image) {
        // A rim of soft texels is not worth sorting the model for.
        Coverage::Cutout
    } else {
        Coverage::Varying
    }
}

/// Whether soft texels fill a square too wide for a rim, as a small window in an atlas does.
fn has_soft_patch(image: &Image) -> bool {
    const SIDE: u32 = 6;

    let is_soft = |x, y| SOFT.contains(&image.pixel(x, y)[3]);
    let is_patch = |left, top| (top..top + SIDE).all(|y| (left..left + SIDE).all(|x| is_soft(x, y)));
    let starts = |length: u32| (0..length.saturating_sub(SIDE - 1)).step_by(2);
    starts(image.height()).any(|top| starts(image.width()).any(|left| is_patch(left, top)))
}

/// `bump` means heights, but Blender and others use it for normal maps, which average to the colour of +Z.
fn is_normal_map(image: &Image) -> bool {
    let samples = image.pixels().iter().step_by(image.pixels().len() / 4096 + 1);
    let sum: Vec3 = samples.map(|&[red, green, blue, _]| Vec3::new(red.into(), green.into(), blue.into())).sum();
    sum.z > 1.4 * sum.x.max(sum.y)
}

fn normals_from_heights(heights: &Image) -> Image {
    /// The height from black to white, as a share of the image's width.
    const RELIEF: f32 = 0.01;

    let (width, height) = (heights.width(), heights.height());
    let at = |x: u32, y: u32| f32::from(brightness(heights.pixel(x % width, y % height))) / 255.0;
    // At least a texel's worth, so that a small image still shows.
    let steepness = (RELIEF * width as f32).max(1.0) / 2.0;
    Image::from_fn(width, height, |x, y| {
        let slope = [at(x + width - 1, y) - at(x + 1, y), at(x, y + height - 1) - at(x, y + 1)];
        let normal = Vec3::new(steepness * slope[0], steepness * slope[1], 1.0).normalize();
        (normal * 127.5 + 128.0).extend(255.0).to_array().map(|channel| channel as u8)
    })
}
