//! Makes a decoded image ready for what a material wants from it.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec4};
use image::RgbaImage;

use super::{islands, mipmaps};
use crate::image::Image;

/// What is wanted from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MapUsage {
    Color,
    Opacity,
    Normals,
    /// Heights or normals, whichever the image looks like.
    Bumps,
    /// Roughness or metalness, as grey.
    Value,
}

/// How the texels of a file are changed for a map. Maps with the same file and conversion share an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Conversion {
    pub usage: MapUsage,
    /// `-imfchan`
    pub channel: Option<char>,
    /// The bits of `-mm`.
    pub base_and_gain: [u32; 2],
    pub alpha_cutoff: Option<u8>,
}

/// The image of a map, converted and with its mipmaps.
#[derive(Debug)]
pub(crate) struct MapImage {
    /// The mipmaps, each with its bottom row first.
    pub levels: Vec<RgbaImage>,
    pub alpha_mode: AlphaMode,
    /// The mean colour of the texels that show.
    pub mean_color: Vec3,
}

/// How much of what lies behind shows through, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AlphaMode {
    Opaque,
    /// Solid, with holes.
    Cutout,
    /// Solid in places, and see-through in others.
    Varying,
    Translucent,
}

impl AlphaMode {
    /// The mode of a material whose maps have this one.
    pub fn with_opacity(self, opacity: f32) -> Self {
        if opacity < 1.0 { Self::Translucent } else { self }
    }
}

/// `triangles` has the texture coordinates of the faces that use the image.
pub(super) fn prepare(
    mut image: Image,
    conversion: Conversion,
    triangles: impl Iterator<Item = [Vec2; 3]>,
    halvings: u32,
) -> MapImage {
    let [base, gain] = conversion.base_and_gain.map(f32::from_bits);
    let adjusted: [u8; 256] = std::array::from_fn(|value| (255.0 * base + gain * value as f32).round() as u8);
    let value_of =
        |pixel: [u8; 4], channel: char| "rgbm".find(channel).map_or_else(|| brightness(pixel), |at| pixel[at]);
    image.flip();
    match conversion.usage {
        MapUsage::Color if [base, gain] == [0.0, 1.0] => {}
        MapUsage::Color => {
            for it in image.pixels_mut().iter_mut().flat_map(|pixel| &mut pixel[..3]) {
                *it = adjusted[usize::from(*it)];
            }
        }
        MapUsage::Opacity => {
            let has_alpha = image.pixels().iter().any(|pixel| pixel[3] != u8::MAX);
            let channel = conversion.channel.unwrap_or(if has_alpha { 'm' } else { 'l' });
            for pixel in image.pixels_mut().iter_mut() {
                pixel[3] = adjusted[usize::from(value_of(*pixel, channel))];
            }
        }
        MapUsage::Value => image.pixels_mut().iter_mut().for_each(|pixel| {
            let grey = adjusted[usize::from(value_of(*pixel, conversion.channel.unwrap_or('l')))];
            *pixel = [grey, grey, grey, u8::MAX];
        }),
        MapUsage::Bumps if conversion.channel.is_some_and(|it| it != 'l') || !is_normal_map(&image) => {
            image = normals_from_heights(&image, |pixel| {
                gain * f32::from(value_of(pixel, conversion.channel.unwrap_or('l')))
            });
        }
        MapUsage::Bumps | MapUsage::Normals => image.pixels_mut().iter_mut().for_each(|pixel| pixel[3] = u8::MAX),
    }
    // A cutout is drawn as if cut at one half already, and its soft rim smooths the edge.
    if let Some(cutoff) = conversion.alpha_cutoff.filter(|&it| it != 128 || alpha_mode(&image) != AlphaMode::Cutout) {
        for [.., alpha] in image.pixels_mut().iter_mut() {
            *alpha = if *alpha >= cutoff { u8::MAX } else { 0 };
        }
    }
    let (alpha_mode, mean_color) = (alpha_mode(&image), mean_color(&image));
    let used = islands::used_texels([image.width(), image.height()], triangles);
    MapImage {
        levels: mipmaps::levels(image.0, used, alpha_mode != AlphaMode::Opaque, halvings),
        alpha_mode,
        mean_color,
    }
}

fn mean_color(image: &Image) -> Vec3 {
    // An odd step does not keep to a few columns.
    let samples = image.pixels().iter().step_by((image.pixels().len() >> 16) | 1);
    let sum: Vec4 = samples
        .map(|&[red, green, blue, alpha]| {
            Vec4::new(red.into(), green.into(), blue.into(), 255.0) * f32::from(alpha.max(1))
        })
        .sum();
    sum.truncate() / sum.w
}

fn brightness([red, green, blue, _]: [u8; 4]) -> u8 {
    ((u32::from(red) + 2 * u32::from(green) + u32::from(blue)) / 4) as u8
}

/// The alphas that are neither a hole nor solid.
const SOFT: RangeInclusive<u8> = 8..=247;

fn alpha_mode(image: &Image) -> AlphaMode {
    let count = |alphas: RangeInclusive<u8>| image.pixels().iter().filter(|pixel| alphas.contains(&pixel[3])).count();
    if count(0..=*SOFT.end()) == 0 {
        AlphaMode::Opaque
    } else if 100 * count(SOFT) < image.pixels().len() && !has_soft_patch(image) {
        // A rim of soft texels is not worth sorting the model for.
        AlphaMode::Cutout
    } else {
        AlphaMode::Varying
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
    let mean = mean_color(image);
    mean.z > 1.4 * mean.x.max(mean.y)
}

fn normals_from_heights(heights: &Image, height_of: impl Fn([u8; 4]) -> f32) -> Image {
    /// The height from black to white, as a share of the image's width.
    const RELIEF: f32 = 0.01;

    let (width, height) = (heights.width(), heights.height());
    let at = |x: u32, y: u32| height_of(heights.pixel(x % width, y % height)) / 255.0;
    // At least a texel's worth, so that a small image still shows.
    let steepness = (RELIEF * width as f32).max(1.0) / 2.0;
    Image::from_fn(width, height, |x, y| {
        let slope = [at(x + width - 1, y) - at(x + 1, y), at(x, y + height - 1) - at(x, y + 1)];
        let normal = Vec3::new(steepness * slope[0], steepness * slope[1], 1.0).normalize();
        (normal * 127.5 + 128.0).extend(255.0).to_array().map(|channel| channel as u8)
    })
}
