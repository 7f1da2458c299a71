//! The images that a model's materials name, decoded and made ready for drawing.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::rc::{self, Rc};
use std::sync::{self, Arc};

use glam::Vec3;
use rayon::prelude::*;

use super::piece::Coverage;
use crate::gpu::{Device, DriverResult, Texture, TextureOptions, Wrap};
use crate::image::{Image, ImageError};
use crate::legacy::shading::MapSlot;
use crate::model::{MapKind, Material, Model, TextureMap};

/// The decoded textures of one model. Making them needs no GL context, and can be done on any thread.
#[derive(Debug, Default)]
pub struct MaterialImages {
    images: HashMap<(PathBuf, Use), Arc<Prepared>>,
    failures: Vec<(PathBuf, ImageError)>,
}

/// What is wanted from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Use {
    Color,
    Opacity,
    Normals,
    /// Heights or normals, whichever the image looks like.
    Bumps,
}

/// An image with its bottom row first.
#[derive(Debug)]
pub(super) struct Prepared {
    image: Image,
    pub coverage: Coverage,
}

impl MaterialImages {
    /// Decodes, in parallel, the maps that were found for the materials that the model uses.
    pub fn load(model: &Model) -> Self {
        let used: HashSet<usize> = model.parts().filter_map(|part| part.material()).collect();
        let maps = used.into_iter().flat_map(|material| drawn_maps(&model.materials()[material]));
        let wanted: HashSet<(&Path, Use)> = maps.map(|(slot, map, path)| (path, Use::of(slot, map))).collect();
        let decode = |(path, usage): (&Path, Use)| {
            (path.to_owned(), usage, Image::open(path).map(|image| prepare(image, usage)))
        };

        let mut loaded = Self::default();
        for (path, usage, outcome) in wanted.into_par_iter().map(decode).collect::<Vec<_>>() {
            match outcome {
                Ok(image) => _ = loaded.images.insert((path, usage), Arc::new(image)),
                Err(error) => loaded.failures.push((path, error)),
            }
        }
        loaded.failures.sort_by(|a, b| a.0.cmp(&b.0));
        loaded.failures.dedup_by(|a, b| a.0 == b.0);
        loaded
    }

    /// The files that could not be decoded, and why.
    pub fn failures(&self) -> impl Iterator<Item = (&Path, &ImageError)> {
        self.failures.iter().map(|(path, error)| (path.as_path(), error))
    }

    pub(super) fn of<'a>(
        &'a self,
        material: &'a Material,
    ) -> impl Iterator<Item = (MapSlot, &'a TextureMap, &'a Arc<Prepared>)> {
        drawn_maps(material)
            .filter_map(|(slot, map, path)| Some((slot, map, self.images.get(&(path.into(), Use::of(slot, map)))?)))
    }
}

impl Use {
    fn of(slot: MapSlot, map: &TextureMap) -> Self {
        match slot {
            MapSlot::Diffuse | MapSlot::Specular | MapSlot::Emission => Self::Color,
            MapSlot::Opacity => Self::Opacity,
            MapSlot::Normal if map.kind() == Some(MapKind::Bump) => Self::Bumps,
            MapSlot::Normal => Self::Normals,
        }
    }
}

fn drawn_maps(material: &Material) -> impl Iterator<Item = (MapSlot, &TextureMap, &Path)> {
    let found = |kind| material.map(kind).and_then(|map| Some((map, map.path()?)));
    let diffuse = found(MapKind::Diffuse);
    // Blender names the diffuse map again for its alpha, which is applied anyway.
    let opacity = found(MapKind::Opacity).filter(|(_, path)| diffuse.is_none_or(|(_, diffuse)| diffuse != *path));
    let slots = [
        (MapSlot::Diffuse, diffuse),
        (MapSlot::Specular, found(MapKind::Specular)),
        (MapSlot::Emission, found(MapKind::Emission)),
        (MapSlot::Opacity, opacity),
        (MapSlot::Normal, found(MapKind::Normal).or_else(|| found(MapKind::Bump))),
    ];
    slots.into_iter().filter_map(|(slot, found)| found.map(|(map, path)| (slot, map, path)))
}

fn prepare(mut image: Image, usage: Use) -> Prepared {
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

/// The textures that are alive on one context, by their image and whether they are clamped.
///
/// Each entry holds its image weakly too, so that no other image can take the same address.
#[derive(Default)]
pub(in crate::legacy) struct TextureCache(HashMap<(*const Prepared, bool), Cached>);

type Cached = (sync::Weak<Prepared>, rc::Weak<Texture>);

impl TextureCache {
    pub(super) fn get(&mut self, device: &Rc<Device>, image: &Arc<Prepared>, clamp: bool) -> DriverResult<Rc<Texture>> {
        let key = (Arc::as_ptr(image), clamp);
        if let Some(texture) = self.0.get(&key).and_then(|(_, texture)| texture.upgrade()) {
            return Ok(texture);
        }
        let wrap = if clamp { Wrap::ClampToEdge } else { Wrap::Repeat };
        let texture = Rc::new(Texture::new(device, &image.image.0, TextureOptions::new().wrap(wrap, wrap))?);
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, (_, texture)| texture.strong_count() > 0);
        }
        self.0.insert(key, (Arc::downgrade(image), Rc::downgrade(&texture)));
        Ok(texture)
    }
}
