//! Binary glTF 2.0.

mod document;
mod materials;

use std::collections::HashMap;
use std::io::{self, Write};

use glam::{DVec3, Vec3};
use serde_json::{Value, json};

use super::{has_polygons, present};
use crate::bake::{Batch, Options, Topology, bake};
use crate::legacy::MapSlot;
use crate::model::{Bounds, MapKind, Material, Model, Normals, Tile};
use crate::render::{MaterialImages, by_tile};
use document::Document;

/// Writes the model as one GLB file, with its materials and textures, and a node for each object or else each group.
///
/// Materials are read as the renderer reads them, with their colours taken as sRGB and `Ns` as a roughness.
pub fn glb(model: &Model, writer: impl Write) -> io::Result<Vec<&'static str>> {
    let images = MaterialImages::decode(model, model.parts(), true);
    let has = |kinds: &[MapKind]| model.materials.iter().any(|it| kinds.iter().any(|&kind| it.map(kind).is_some()));
    let is_bumpy = has(&[MapKind::Normal, MapKind::Bump]);
    // With no normals glTF is flat, and vertices stay shared.
    let is_flat = model.is_flat_shaded() && !model.is_point_cloud() && !is_bumpy;
    let options = Options::new().normals(if is_flat { Normals::None } else { Normals::File });
    let options = options.align_normals(true).split_backed_faces(true).tangents(is_bumpy);
    let by_object = model.objects.len() > 1 && model.parts().all(|part| part.object().is_some());
    let by_group = !by_object && model.groups.len() > 1 && model.parts().all(|part| part.groups().len() == 1);
    let nodes: Vec<(String, Options)> = match (by_object, by_group) {
        (true, _) => {
            model.objects.iter().zip(0..).map(|(name, at)| (name.to_string(), options.clone().object(at))).collect()
        }
        (_, true) => {
            model.groups.iter().zip(0..).map(|(name, at)| (name.to_string(), options.clone().group(at))).collect()
        }
        _ => vec![(model.objects.first().map_or("model".into(), ToString::to_string), options)],
    };

    let mut glb = Glb {
        model,
        images: &images,
        document: Document::new(),
        written: Default::default(),
        materials: HashMap::new(),
    };
    let mut roots = Vec::new();
    for (name, options) in nodes {
        let batches = bake(model, &options);
        let tiled = batches.iter().flat_map(|batch| by_tile(model, batch));
        let primitives = tiled.map(|(tile, batch)| glb.primitive(&batch, tile)).collect::<io::Result<Vec<_>>>()?;
        let mut node = json!({"name": name});
        if !primitives.is_empty() {
            node["mesh"] = glb.document.add("meshes", json!({"name": name, "primitives": primitives}), false).into();
        }
        if model.origin != DVec3::ZERO {
            node["translation"] = json!(model.origin.to_array());
        }
        roots.push(glb.document.add("nodes", node, false));
    }
    glb.document.json["scene"] = glb.document.add("scenes", json!({"nodes": roots}), false).into();
    glb.document.write(writer)?;

    let maps = || model.materials.iter().flat_map(|material| material.maps());
    let others =
        [MapKind::Specular, MapKind::Shininess, MapKind::Reflection, MapKind::Displacement, MapKind::Occlusion];
    Ok(present([
        (has_polygons(model), "polygons (they are cut into triangles)"),
        (model.groups.len() > 1 && !by_group && model.groups.len() != model.objects.len(), "groups"),
        (model.objects.len() > 1 && !by_object, "objects"),
        (
            model.materials.iter().any(|it| it.specular().max_element() > it.specular().min_element()),
            "the colour of highlights",
        ),
        (has(&others), "maps of highlights, reflection, displacement or occlusion"),
        (
            maps().any(|map| map.file().is_none()) || images.failures().next().is_some(),
            "textures that could not be read",
        ),
        (images.warnings().count() > images.failures().count(), "the full size of some textures"),
    ]))
}

/// A material and its tile, and whether it has maps, vertex colours and a back.
type Variant = (Option<usize>, Option<Tile>, [bool; 3]);

struct Glb<'a> {
    model: &'a Model,
    images: &'a MaterialImages,
    document: Document,
    written: materials::Images,
    materials: HashMap<Variant, usize>,
}

impl Glb<'_> {
    fn primitive(&mut self, batch: &Batch, tile: Option<Tile>) -> io::Result<Value> {
        let (plain, document) = (Material::default(), &mut self.document);
        let material = batch.material.map_or(&plain, |material| &self.model.materials[material]);
        let mut maps = if batch.texcoords.is_empty() { Vec::new() } else { self.images.of(material, tile) };
        maps.retain(|(map, _)| map.slot != MapSlot::Normal || !batch.tangents.is_empty());
        let has_map = |slot| maps.iter().any(|(map, _)| map.slot == slot);
        // A renderer multiplies the two, and scanners export the same colours both ways.
        let has_colors = !batch.colors.is_empty() && !has_map(MapSlot::Diffuse);

        let positions = document.add_attribute(batch.positions.iter().map(Vec3::to_array));
        if let Some(bounds) = Bounds::of(batch.positions.iter().copied()) {
            document.json["accessors"][positions]["min"] = json!(bounds.min().as_dvec3().to_array());
            document.json["accessors"][positions]["max"] = json!(bounds.max().as_dvec3().to_array());
        }
        let mut attributes = json!({"POSITION": positions});
        if !batch.normals.is_empty() {
            attributes["NORMAL"] = document.add_attribute(batch.normals.iter().map(Vec3::to_array)).into();
        }
        if has_map(MapSlot::Normal) {
            attributes["TANGENT"] = document.add_attribute(batch.tangents.iter().map(|it| it.to_array())).into();
        }
        if !batch.texcoords.is_empty() {
            attributes["TEXCOORD_0"] =
                document.add_attribute(batch.texcoords.iter().map(|it| [it.x, 1.0 - it.y])).into();
        }
        if has_colors {
            let colors = batch.colors.iter().map(|color| linear(color.truncate()).extend(color.w).to_array());
            attributes["COLOR_0"] = document.add_attribute(colors).into();
        }

        let key = (batch.material, tile, [maps.is_empty(), has_colors, batch.is_backed]);
        if !self.materials.contains_key(&key) {
            let mut described = materials::describe(material, &maps, has_colors, document, &mut self.written)?;
            described["doubleSided"] = (!batch.is_backed).into();
            self.materials.insert(key, document.add("materials", described, false));
        }
        let mode = match batch.topology {
            Topology::Points => glow::POINTS,
            Topology::Lines => glow::LINES,
            Topology::Triangles => glow::TRIANGLES,
        };
        let indices = document.add_indices(&batch.indices);
        Ok(json!({"attributes": attributes, "indices": indices, "material": self.materials[&key], "mode": mode}))
    }
}

/// From sRGB.
fn linear(color: Vec3) -> Vec3 {
    let decoded = |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    color.map(|channel| decoded(channel.clamp(0.0, 1.0)).min(1.0))
}
