//! A model as a GLB file.

mod document;
mod materials;
mod merge;
mod textures;

use std::collections::HashMap;
use std::io::{self, Write};

use glam::{DVec3, Vec2, Vec3};
use serde_json::{Value, json};

use super::color::linear;
use crate::bake::{Batch, Options, Topology, bake, split_by_tile};
use crate::formats::common::outcome::{
    Outcome, PRECISION, comments, has_polygons, ply_properties, present, stl_extras,
};
use crate::material::{MapSlot, MaterialImages};
use crate::mesh::Normals;
use crate::model::{Bounds, MapKind, Material, Model, Tile};
use crate::source::OutsideError;
use document::{Document, LINES, POINTS, TRIANGLES};
use materials::Appearance;
use textures::Textures;

/// Writes the model as one GLB file, with its materials and textures, and a node for each object or else each group.
///
/// Materials are read as the renderer reads them, with their colours taken as sRGB and `Ns` as a roughness. It fails
/// with an [`OutsideError`] rather than copy a library, a buffer or a texture from outside the model's folders.
pub fn glb(model: &Model, writer: impl Write) -> io::Result<Vec<&'static str>> {
    write(model, writer).map(Outcome::into_phrases)
}

pub(crate) fn write(model: &Model, writer: impl Write) -> io::Result<Outcome> {
    model.extras.require_inside()?;
    model.used_materials().try_for_each(require_inside)?;
    let images = MaterialImages::decode(model, model.parts(), true);
    let has = |kinds: &[MapKind]| model.used_materials().any(|it| kinds.iter().any(|&kind| it.map(kind).is_some()));
    let is_bumpy = has(&[MapKind::Normal, MapKind::Bump]);
    // With no normals glTF is flat, and vertices stay shared.
    let is_flat = model.is_flat_shaded() && !model.is_point_cloud() && !is_bumpy && !has_twisted_face(model);
    let options = Options::new().normals(if is_flat { Normals::None } else { Normals::File });
    let options = options.align_normals(true).split_back_to_back_faces(true).tangents(is_bumpy);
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
        textures: Textures::default(),
        texcoord_bounds: texcoord_bounds(model),
        materials: HashMap::new(),
    };
    let mut roots = Vec::new();
    for (name, options) in nodes {
        let batches = bake(model, &options);
        let tiled = batches.iter().flat_map(|batch| split_by_tile(model, batch));
        let primitives = tiled.map(|(tile, batch)| glb.primitive(&batch, tile)).collect::<io::Result<Vec<_>>>()?;
        let mut node = json!({"name": name});
        if !primitives.is_empty() {
            node["mesh"] = glb.document.add("meshes", json!({"name": name, "primitives": primitives})).into();
        }
        if model.origin != DVec3::ZERO {
            node["translation"] = json!(model.origin.to_array());
        }
        roots.push(glb.document.add("nodes", node));
    }
    glb.document.json["scene"] = glb.document.add("scenes", json!({"nodes": roots})).into();
    glb.document.write(writer)?;

    let maps = || model.materials.iter().flat_map(|material| material.maps());
    let others = [MapKind::Shininess, MapKind::Reflection, MapKind::Displacement, MapKind::Occlusion];
    let rare = [
        MapKind::Transparency,
        MapKind::TransmissionFilter,
        MapKind::Sheen,
        MapKind::Clearcoat,
        MapKind::ClearcoatRoughness,
        MapKind::Decal,
    ];
    let mut left_out = present([
        (has_polygons(model), "polygons (they are cut into triangles)"),
        (model.groups.len() > 1 && !by_group && model.groups.len() != model.objects.len(), "groups"),
        (model.objects.len() > 1 && !by_object, "objects"),
        (
            model.materials.iter().any(|it| it.specular().max_element() > it.specular().min_element()),
            "the colour of highlights",
        ),
        (has(&others), "maps of shininess, reflection, displacement or occlusion"),
        (
            maps().any(|map| map.file().is_none()) || images.failures().next().is_some(),
            "textures that could not be read",
        ),
        (has(&rare), "maps of transparency, sheen, clear coats or decals"),
        (
            images.warnings().count() > images.failures().count() || glb.textures.has_lost_detail,
            "the full size of some textures",
        ),
        (moves_vertices(model), PRECISION),
        comments(model),
    ]);
    left_out.extend(stl_extras(model));
    Ok(Outcome { left_out, properties: ply_properties(model), warnings: images.warnings().collect() })
}

/// Fails if what goes into the file of a material would come from outside the model's folders.
fn require_inside(material: &Material) -> io::Result<()> {
    use MapKind::*;

    let is_copied = |kind| match kind {
        Diffuse | Specular | Emission | Opacity | Bump | Normal => true,
        Roughness | Metallic | RoughnessMetallicOcclusion | OcclusionRoughnessMetallic => true,
        Ambient => material.map(Diffuse).is_none(),
        _ => false,
    };
    let mut textures = material.maps().iter().filter(|map| is_copied(map.kind())).flat_map(|map| map.files());
    let library = material.outside_library.as_ref().map(|library| &library.file);
    match library.or_else(|| textures.find(|file| file.is_outside())) {
        Some(file) => Err(OutsideError::of(file)),
        None => Ok(()),
    }
}

/// Whether the triangles of some polygon would be lit differently, without the one normal that it is drawn with.
fn has_twisted_face(model: &Model) -> bool {
    /// That of half a degree.
    const MIN_COSINE: f32 = 0.99996;

    let normals = if has_polygons(model) { model.face_normals() } else { return false };
    model.triangles().any(|triangle| {
        let [a, b, c] = triangle.corners().map(|corner| model.positions[corner.position()]);
        (b - a).cross(c - a).try_normalize().is_some_and(|own| own.dot(normals[triangle.face()]) < MIN_COSINE)
    })
}

/// A node has the origin in doubles, so only the way from there is rounded. Near zero, floats that spell a file's
/// numbers lose nothing of them; far from it, what counts is whether the last digit of a survey would change.
fn moves_vertices(model: &Model) -> bool {
    const MAX_SHIFT: f64 = 5e-5;

    let shift = |vertex: usize| model.precise_position(vertex) - model.origin - model.positions[vertex].as_dvec3();
    let is_shifted = |vertex| shift(vertex).abs().max_element() > MAX_SHIFT;
    model.needs_doubles() && (model.origin == DVec3::ZERO || (0..model.positions.len()).any(is_shifted))
}

/// For each material, the least and the greatest texture coordinates of what has it.
fn texcoord_bounds(model: &Model) -> Vec<[Vec2; 2]> {
    let mut bounds = vec![[Vec2::INFINITY, Vec2::NEG_INFINITY]; model.materials.len()];
    for part in model.parts() {
        let Some([min, max]) = part.material().map(|material| &mut bounds[material]) else { continue };
        for corner in part.corners() {
            let texcoord = corner.texcoord().map_or(Vec2::ZERO, |index| model.texcoords[index]);
            (*min, *max) = (min.min(texcoord), max.max(texcoord));
        }
    }
    bounds
}

/// A material and its tile, and whether it has maps, vertex colours and a back.
type Variant = (Option<usize>, Option<Tile>, [bool; 3]);

struct Glb<'a> {
    model: &'a Model,
    images: &'a MaterialImages,
    document: Document,
    textures: Textures,
    texcoord_bounds: Vec<[Vec2; 2]>,
    materials: HashMap<Variant, usize>,
}

impl Glb<'_> {
    fn primitive(&mut self, batch: &Batch, tile: Option<Tile>) -> io::Result<Value> {
        let (plain, document) = (Material::default(), &mut self.document);
        let material = batch.material.map_or(&plain, |material| &self.model.materials[material]);
        let mut maps = if batch.texcoords.is_empty() { Vec::new() } else { self.images.of(material, tile) };
        let takes_normal_map = !batch.tangents.is_empty() && material.illumination() != 0;
        maps.retain(|(map, _)| map.slot != MapSlot::Normal || takes_normal_map);
        let has_map = |slot| maps.iter().any(|(map, _)| map.slot == slot);
        // A renderer multiplies the two, and scanners export the same colours both ways.
        let has_colors = !batch.colors.is_empty() && (material.is_literal || !has_map(MapSlot::Diffuse));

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

        let key = (batch.material, tile, [maps.is_empty(), has_colors, batch.is_back_to_back]);
        if !self.materials.contains_key(&key) {
            let used = match tile {
                Some(tile) => [tile.corner(), tile.corner() + 1.0],
                None => batch.material.map_or([Vec2::ZERO, Vec2::ONE], |material| self.texcoord_bounds[material]),
            };
            let appearance =
                Appearance { material, is_placeholder: batch.material.is_none(), maps: &maps, has_colors, used };
            let mut described = appearance.describe(document, &mut self.textures)?;
            described["doubleSided"] = (!batch.is_back_to_back && !material.is_single_sided).into();
            self.materials.insert(key, document.add("materials", described));
        }
        let mode = match batch.topology {
            Topology::Points => POINTS,
            Topology::Lines => LINES,
            Topology::Triangles => TRIANGLES,
        };
        let indices = document.add_indices(&batch.indices);
        Ok(json!({"attributes": attributes, "indices": indices, "material": self.materials[&key], "mode": mode}))
    }
}
