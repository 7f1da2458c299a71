//! Which of a material's maps are drawn, and what each wants from its file.

use glam::{Vec2, Vec4};

use super::prepare::{Conversion, MapUsage};

use crate::model::{MapKind, Material, TextureMap, Tile};
use crate::source::File;

/// The input of the shading that a map supplies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MapSlot {
    Diffuse,
    Specular,
    Emission,
    Opacity,
    Normal,
    Roughness,
    Metallic,
}

/// A map of a material that has a slot and a file.
pub(crate) struct BoundMap<'m> {
    pub slot: MapSlot,
    pub map: &'m TextureMap,
    pub file: &'m File,
    /// For a map that packs several values, the one to read.
    packed: Option<char>,
    /// Only if the map is tiled.
    pub tile: Option<Tile>,
}

impl BoundMap<'_> {
    pub fn conversion(&self) -> Conversion {
        let usage = match self.slot {
            MapSlot::Diffuse | MapSlot::Specular | MapSlot::Emission => MapUsage::Color,
            MapSlot::Opacity => MapUsage::Opacity,
            MapSlot::Normal if self.map.kind() == MapKind::Bump => MapUsage::Bumps,
            MapSlot::Normal => MapUsage::Normals,
            MapSlot::Roughness | MapSlot::Metallic => MapUsage::Value,
        };
        let channel = self
            .packed
            .or(self.map.channel())
            .filter(|_| matches!(usage, MapUsage::Opacity | MapUsage::Bumps | MapUsage::Value));
        Conversion {
            usage,
            channel,
            base_and_gain: self.map.base_and_gain().map(f32::to_bits),
            alpha_cutoff: self.map.alpha_cutoff,
        }
    }

    /// Whether the image ends at its edges, or else repeats.
    pub fn is_clamped(&self) -> bool {
        self.map.is_clamped() || self.tile.is_some()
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
pub(super) fn bound_maps(material: &Material, tile: Option<Tile>) -> impl Iterator<Item = BoundMap<'_>> {
    let found = |slot, kind| {
        let map = material.map(kind)?;
        let (tile, file) = match &map.tiles[..] {
            [] => (None, map.file()?),
            tiles => (tile, &tiles.iter().find(|(known, _)| Some(*known) == tile)?.1),
        };
        Some(BoundMap { slot, map, file, packed: None, tile })
    };
    let color = if material.map(MapKind::Diffuse).is_some() { MapKind::Diffuse } else { MapKind::Ambient };
    let diffuse = found(MapSlot::Diffuse, color);
    // Blender names the diffuse map again for its alpha, which is applied anyway.
    let is_own_alpha = |opacity: &BoundMap| {
        let is_plain = matches!(opacity.map.channel(), None | Some('m')) && opacity.map.base_and_gain() == [0.0, 1.0];
        is_plain && diffuse.as_ref().is_some_and(|diffuse| diffuse.file == opacity.file)
    };
    let opacity = found(MapSlot::Opacity, MapKind::Opacity).filter(|opacity| !is_own_alpha(opacity));
    let normal = found(MapSlot::Normal, MapKind::Normal).or_else(|| found(MapSlot::Normal, MapKind::Bump));
    let (specular, emission) =
        (found(MapSlot::Specular, MapKind::Specular), found(MapSlot::Emission, MapKind::Emission));
    let value = |slot, own, [in_rma, in_orm]: [char; 2]| {
        let packed = |kind, channel| found(slot, kind).map(|map| BoundMap { packed: Some(channel), ..map });
        let in_either = packed(MapKind::RoughnessMetallicOcclusion, in_rma);
        found(slot, own).or(in_either).or_else(|| packed(MapKind::OcclusionRoughnessMetallic, in_orm))
    };
    let roughness = value(MapSlot::Roughness, MapKind::Roughness, ['r', 'g']);
    let metallic = value(MapSlot::Metallic, MapKind::Metallic, ['g', 'b']);
    [diffuse, specular, emission, opacity, normal, roughness, metallic].into_iter().flatten()
}
