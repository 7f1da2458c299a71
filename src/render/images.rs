//! The images that a model's materials name, decoded and made ready for drawing.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::prepare::{Prepared, Use, prepare};
use crate::image::{Image, ImageError};
use crate::legacy::MapSlot;
use crate::model::{MapKind, Material, Model, Part, TextureMap, printable};
use crate::source::File;

/// The decoded textures of one model. Making them needs no GL context, and can be done on any thread.
#[derive(Debug, Default)]
pub struct MaterialImages {
    images: HashMap<(File, Use), Arc<Prepared>>,
    failures: Vec<(File, ImageError)>,
}

impl MaterialImages {
    /// Decodes, in parallel, the maps that were found for the materials that the model uses.
    pub fn load(model: &Model) -> Self {
        Self::of_parts(model, model.parts())
    }

    pub(super) fn of_parts<'m>(model: &'m Model, parts: impl IntoIterator<Item = Part<'m>>) -> Self {
        let used: HashSet<usize> = parts.into_iter().filter_map(|part| part.material()).collect();
        let maps = used.into_iter().flat_map(|material| drawn_maps(&model.materials()[material]));
        let wanted: HashSet<(&File, Use)> = maps.map(|(slot, map, file)| (file, Use::of(slot, map))).collect();
        let decode =
            |(file, usage): (&File, Use)| (file.clone(), usage, Image::read(file).map(|image| prepare(image, usage)));

        let mut loaded = Self::default();
        for (file, usage, outcome) in wanted.into_par_iter().map(decode).collect::<Vec<_>>() {
            match outcome {
                Ok(image) => _ = loaded.images.insert((file, usage), Arc::new(image)),
                Err(error) => loaded.failures.push((file, error)),
            }
        }
        loaded.failures.sort_by(|a, b| a.0.path().cmp(b.0.path()));
        loaded.failures.dedup_by(|a, b| a.0 == b.0);
        loaded
    }

    /// The files that could not be decoded, and why.
    pub fn failures(&self) -> impl Iterator<Item = (&Path, &ImageError)> {
        self.failures.iter().map(|(file, error)| (file.path(), error))
    }

    /// A line for each texture that is not drawn as its file has it, safe for a terminal.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        // A decoder's message may quote bytes of the file.
        self.failures
            .iter()
            .map(|(file, error)| format!("{file}: cannot decode this texture: {}", printable(error.to_string())))
    }

    pub(super) fn of<'a>(
        &'a self,
        material: &'a Material,
    ) -> impl Iterator<Item = (MapSlot, &'a TextureMap, &'a Arc<Prepared>)> {
        drawn_maps(material)
            .filter_map(|(slot, map, file)| Some((slot, map, self.images.get(&(file.clone(), Use::of(slot, map)))?)))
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

fn drawn_maps(material: &Material) -> impl Iterator<Item = (MapSlot, &TextureMap, &File)> {
    let found = |kind| material.map(kind).and_then(|map| Some((map, map.file()?)));
    let diffuse = found(MapKind::Diffuse);
    // Blender names the diffuse map again for its alpha, which is applied anyway.
    let opacity = found(MapKind::Opacity).filter(|(_, file)| diffuse.is_none_or(|(_, diffuse)| diffuse != *file));
    let slots = [
        (MapSlot::Diffuse, diffuse),
        (MapSlot::Specular, found(MapKind::Specular)),
        (MapSlot::Emission, found(MapKind::Emission)),
        (MapSlot::Opacity, opacity),
        (MapSlot::Normal, found(MapKind::Normal).or_else(|| found(MapKind::Bump))),
    ];
    slots.into_iter().filter_map(|(slot, found)| found.map(|(map, file)| (slot, map, file)))
}
