//! Which of a material's maps are drawn, and what each wants from its file.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::{Vec2, Vec4};

use super::prepare::{Treatment, Use};
use crate::bake::{Batch, Topology};
use crate::legacy::MapSlot;
use crate::model::{MapKind, Material, Model, TextureMap, Tile};
use crate::source::File;
use crate::triangles::renumber;

pub(crate) struct DrawnMap<'m> {
    pub slot: MapSlot,
    pub map: &'m TextureMap,
    pub file: &'m File,
    /// For a map that packs several values, the one to read.
    packed: Option<char>,
    /// Only if the map is tiled.
    pub tile: Option<Tile>,
}

impl DrawnMap<'_> {
    pub fn treatment(&self) -> Treatment {
        let usage = match self.slot {
            MapSlot::Diffuse | MapSlot::Specular | MapSlot::Emission => Use::Color,
            MapSlot::Opacity => Use::Opacity,
            MapSlot::Normal if self.map.kind() == MapKind::Bump => Use::Bumps,
            MapSlot::Normal => Use::Normals,
            MapSlot::Roughness | MapSlot::Metallic => Use::Value,
        };
        let channel =
            self.packed.or(self.map.channel()).filter(|_| matches!(usage, Use::Opacity | Use::Bumps | Use::Value));
        Treatment { usage, channel, base_and_gain: self.map.base_and_gain().map(f32::to_bits) }
    }

    /// The scale and the offset of texture coordinates.
    pub fn transform(&self) -> Vec4 {
        self.tile.map_or((self.map.scale(), self.map.offset()), |tile| (Vec2::ONE, -tile.corner())).into()
    }
}

/// The tiles that a material's maps have files for, after `None` for faces that lie in no such tile.
pub(super) fn tiles(material: &Material) -> impl Iterator<Item = Option<Tile>> {
    [None].into_iter().chain(material.maps().iter().flat_map(|map| &map.tiles).map(|(tile, _)| Some(*tile)))
}

/// The maps for the faces in one tile.
pub(super) fn drawn_maps(material: &Material, tile: Option<Tile>) -> impl Iterator<Item = DrawnMap<'_>> {
    let found = |slot, kind| {
        let map = material.map(kind)?;
        let (tile, file) = match &map.tiles[..] {
            [] => (None, map.file()?),
            tiles => (tile, &tiles.iter().find(|(known, _)| Some(*known) == tile)?.1),
        };
        Some(DrawnMap { slot, map, file, packed: None, tile })
    };
    let color = if material.map(MapKind::Diffuse).is_some() { MapKind::Diffuse } else { MapKind::Ambient };
    let diffuse = found(MapSlot::Diffuse, color);
    // Blender names the diffuse map again for its alpha, which is applied anyway.
    let is_own_alpha = |opacity: &DrawnMap| {
        let is_plain = matches!(opacity.map.channel(), None | Some('m')) && opacity.map.base_and_gain() == [0.0, 1.0];
        is_plain && diffuse.as_ref().is_some_and(|diffuse| diffuse.file == opacity.file)
    };
    let opacity = found(MapSlot::Opacity, MapKind::Opacity).filter(|opacity| !is_own_alpha(opacity));
    let normal = found(MapSlot::Normal, MapKind::Normal).or_else(|| found(MapSlot::Normal, MapKind::Bump));
    let (specular, emission) =
        (found(MapSlot::Specular, MapKind::Specular), found(MapSlot::Emission, MapKind::Emission));
    let value = |slot, own, [in_rma, in_orm]: [char; 2]| {
        let packed = |kind, channel| found(slot, kind).map(|map| DrawnMap { packed: Some(channel), ..map });
        let in_either = packed(MapKind::RoughnessMetallicOcclusion, in_rma);
        found(slot, own).or(in_either).or_else(|| packed(MapKind::OcclusionRoughnessMetallic, in_orm))
    };
    let roughness = value(MapSlot::Roughness, MapKind::Roughness, ['r', 'g']);
    let metallic = value(MapSlot::Metallic, MapKind::Metallic, ['g', 'b']);
    [diffuse, specular, emission, opacity, normal, roughness, metallic].into_iter().flatten()
}

/// The batch or, if its material is tiled, its triangles in each tile.
pub(crate) fn by_tile<'b, 'm>(model: &Model, batch: &'b Batch<'m>) -> Vec<(Option<Tile>, Cow<'b, Batch<'m>>)> {
    let material = batch.material.and_then(|index| model.materials().get(index));
    let is_tiled = material.is_some_and(|material| tiles(material).nth(1).is_some());
    if !is_tiled || batch.texcoords.is_empty() || batch.topology != Topology::Triangles {
        return vec![(None, Cow::Borrowed(batch))];
    }
    let mut parts: BTreeMap<Option<Tile>, (Vec<u32>, Vec<u8>)> = BTreeMap::new();
    for (place, triangle) in batch.indices.as_chunks::<3>().0.iter().enumerate() {
        let (indices, edges) = parts.entry(Tile::of(triangle.map(|at| batch.texcoords[at as usize]))).or_default();
        indices.extend(triangle);
        edges.extend(batch.inner_edges.get(place));
    }
    let part =
        |(mut indices, edges): (Vec<u32>, _)| Cow::Owned(batch.gathered(&renumber(&mut indices), indices, edges));
    parts.into_iter().map(|(tile, triangles)| (tile, part(triangles))).collect()
}
