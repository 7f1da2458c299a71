//! The images that a model's materials name, decoded within a budget and made ready for drawing.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, Vec4Swizzles};
use indexmap::IndexMap;

use super::maps::{BoundMap, bound_maps, tiles};
use super::prepare::{Conversion, MapImage, MapUsage, prepare};
use crate::image::{Image, ImageError};
use crate::model::{Material, Model, Part, Tile, printable};
use crate::parallel;
use crate::source::File;

/// The texels of one model's textures together, at four bytes each and without their mipmaps. No more than this is
/// being decoded at any time either, unless one file is larger.
const MAX_TEXELS: u64 = 128 << 20;

/// A map with its image.
pub(crate) type DecodedMap<'a> = (BoundMap<'a>, &'a Arc<MapImage>);

/// The decoded textures of one model. Making them needs no GL context, and can be done on any thread.
#[derive(Debug, Default)]
pub struct MaterialImages {
    images: HashMap<(File, Conversion), Arc<MapImage>>,
    failures: Vec<(File, ImageError)>,
    /// The largest file that was scaled down, and how many were.
    reduced: Option<(File, usize)>,
}

/// One file, under however many spellings.
#[derive(Default)]
struct DecodeJob<'m> {
    /// The maps that want each conversion, with the material of each.
    uses: IndexMap<Conversion, Vec<(BoundMap<'m>, usize)>>,
    size: [u32; 2],
    halvings: u32,
}

impl DecodeJob<'_> {
    fn file(&self) -> &File {
        self.uses[0][0].0.file
    }

    fn texels(&self, halvings: u32) -> u64 {
        self.size.iter().map(|&length| u64::from((length >> halvings).max(1))).product()
    }
}

impl MaterialImages {
    /// Decodes, in parallel, the maps that were found for the materials that the model uses.
    ///
    /// If together they would take more than 512 MiB, the largest are scaled down until they do not.
    pub fn load(model: &Model) -> Self {
        Self::decode(model, model.parts(), false)
    }

    /// `is_physical` adds the maps of roughness and metalness, which OpenGL's own lighting has no use for.
    pub(crate) fn decode<'m>(model: &'m Model, parts: impl IntoIterator<Item = Part<'m>>, is_physical: bool) -> Self {
        let mut faces: BTreeMap<usize, Vec<Range<usize>>> = BTreeMap::new();
        for (material, part) in parts.into_iter().filter_map(|part| Some((part.material()?, part))) {
            faces.entry(material).or_default().push(part.faces());
        }
        let mut loaded = Self::default();
        let mut jobs = Vec::new();
        let sized = parallel::map(wanted(model, faces.keys(), is_physical), |job| (Image::read_size(job.file()), job));
        for (size, job) in sized {
            match size {
                Ok(size) => jobs.push(DecodeJob { size, ..job }),
                Err(error) => loaded.failures.push((job.file().clone(), error)),
            }
        }
        fit_budget(&mut jobs);
        let reduced = || jobs.iter().filter(|job| job.halvings > 0);
        loaded.reduced = reduced().max_by_key(|job| job.texels(0)).map(|job| (job.file().clone(), reduced().count()));

        let mut rest = &jobs[..];
        while !rest.is_empty() {
            let totals = rest.iter().scan(0, |total, job| {
                *total += job.texels(0);
                Some(*total)
            });
            let group = rest.split_off(..totals.take_while(|&total| total <= MAX_TEXELS).count().max(1));
            let outcomes: Vec<_> =
                parallel::map(group.unwrap_or_default().iter(), |job| (job, run(job, model, &faces)));
            for (job, outcome) in outcomes {
                match outcome {
                    Ok(images) => loaded.images.extend(images),
                    Err(error) => loaded.failures.push((job.file().clone(), error)),
                }
            }
        }
        loaded.failures.sort_by(|a, b| a.0.path().cmp(b.0.path()));
        loaded
    }

    /// The files that could not be decoded, and why.
    pub fn failures(&self) -> impl Iterator<Item = (&Path, &ImageError)> {
        self.failures.iter().map(|(file, error)| (file.path(), error))
    }

    /// A line for each texture that could not be decoded, and one if any were scaled down. They are safe for a terminal.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        // A decoder's message may quote bytes of the file.
        let undecoded = |(file, error): &(File, ImageError)| {
            format!("{file}: cannot decode this texture: {}", printable(error.to_string()))
        };
        let reduced = |(file, count): &(File, usize)| {
            let mebibytes = (4 * MAX_TEXELS) >> 20;
            format!(
                "{file}: the textures pass the budget of {mebibytes} MiB, so the largest, {count} in all, are scaled down"
            )
        };
        self.failures.iter().map(undecoded).chain(self.reduced.iter().map(reduced))
    }

    /// The maps that could be decoded, for the faces of a material that lie in one tile.
    pub(crate) fn of<'a>(&'a self, material: &'a Material, tile: Option<Tile>) -> Vec<DecodedMap<'a>> {
        let image = |map: &BoundMap| self.images.get(&(map.file.clone(), map.conversion()));
        bound_maps(material, tile).filter_map(|map| image(&map).map(|image| (map, image))).collect()
    }
}

fn wanted<'m, 'a>(
    model: &'m Model,
    materials: impl Iterator<Item = &'a usize>,
    is_physical: bool,
) -> Vec<DecodeJob<'m>> {
    let mut jobs: IndexMap<File, DecodeJob> = IndexMap::new();
    for &index in materials {
        let material = &model.materials()[index];
        for tile in tiles(material) {
            let is_wanted =
                |map: &BoundMap| map.tile == tile && (is_physical || map.conversion().usage != MapUsage::Value);
            for map in bound_maps(material, tile).filter(is_wanted) {
                jobs.entry(map.file.identity())
                    .or_default()
                    .uses
                    .entry(map.conversion())
                    .or_default()
                    .push((map, index));
            }
        }
    }
    jobs.into_values().collect()
}

/// Halves all that are over one size, so that images of one size keep one sharpness.
fn fit_budget(jobs: &mut [DecodeJob]) {
    for max_texels in (0..u64::BITS / 2).rev().map(|power| 1_u64 << power) {
        if jobs.iter().map(|job| job.texels(job.halvings) * job.uses.len() as u64).sum::<u64>() <= MAX_TEXELS {
            return;
        }
        for job in &mut *jobs {
            job.halvings = (0..u32::BITS).find(|&halvings| job.texels(halvings) <= max_texels).unwrap_or(0);
        }
    }
}

type Images = Vec<((File, Conversion), Arc<MapImage>)>;

fn run(job: &DecodeJob, model: &Model, faces: &BTreeMap<usize, Vec<Range<usize>>>) -> Result<Images, ImageError> {
    let (decoded, mut made) = (Image::read(job.file())?, Vec::new());
    for ((&conversion, maps), image) in job.uses.iter().zip(std::iter::repeat_n(decoded, job.uses.len())) {
        let triangles = maps.iter().flat_map(|(map, material)| {
            let (transform, triangles) =
                (map.transform(), faces[material].iter().flat_map(|it| model.triangles_of(it.clone())));
            let texcoords = triangles.map(|triangle| model.texcoords_of(triangle).unwrap_or([Vec2::ZERO; 3]));
            let own = texcoords.filter(|&corners| map.tile.is_none() || map.tile == Tile::of(corners));
            own.map(move |corners| corners.map(|corner| corner * transform.xy() + transform.zw()))
        });
        let prepared = Arc::new(prepare(image, conversion, triangles, job.halvings));
        made.extend(maps.iter().map(|(map, _)| ((map.file.clone(), conversion), prepared.clone())));
    }
    Ok(made)
}
