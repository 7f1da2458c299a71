//! A glTF scene as one model, with every node's mesh in its place.
//!
//! The `gltf` crate splits the container and parses the schema. Its validation and its accessor readers panic on some
//! damaged files and know nothing of quantized meshes, so indices and ranges are checked here, where they are used.

mod accessor;
mod buffers;
mod document;
mod images;
mod materials;
mod primitive;
mod scene;
mod textures;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::formats::common::error::{Fault, FaultLog, LoadErrorKind, ReadError};
use crate::formats::common::limits::{PLACED_CORNERS, PLACED_CORNERS_PER_BYTE};
use crate::formats::common::neighbours::Neighbours;
use crate::formats::common::progress::Meter;
use crate::formats::common::sink::{ModelSink, ReadModel};
use crate::model::{Attributes, Elements, LIST_LENGTH, Model};
use buffers::Buffers;
use document::Document;
use images::Images;
use materials::Materials;
use primitive::Primitive;
use scene::Scene;

/// A warning needs a line, and what is wrong with a document has none.
const LINE: u64 = 1;

/// `path` is that of the file, which its embedded images are named after.
pub fn read(
    bytes: &[u8],
    path: &Path,
    mut neighbours: Option<Neighbours>,
    meter: &Meter,
) -> Result<ReadModel, ReadError> {
    let mut sink = ModelSink::default();
    sink.model.start_run(Attributes::default());
    let document = Document::parse(bytes)?;
    document.report_omissions(&mut sink.faults);
    let buffers = Buffers::load(&document, bytes.len(), neighbours.as_mut());
    let scene = Scene::of(&document)?;
    let limit = buffers.total_bytes.saturating_mul(PLACED_CORNERS_PER_BYTE).clamp(PLACED_CORNERS, LIST_LENGTH as u64);
    if scene.exceeds(limit) {
        let cause = format!("with each mesh in all its places, the scene has over {limit} corners");
        return Err(LoadErrorKind::TooLarge(cause).into());
    }

    let mut materials = Materials::new(&document, Images::new(&buffers, neighbours, path));
    let (mut names, mut is_cloud) = (Names::default(), true);
    for node in scene.nodes_with_meshes() {
        let placed = scene.place(node, &buffers)?;
        let name = names.unique(placed.name, "node");
        // The names of an OBJ file's groups are single words.
        let group_set = sink.labels.group_set([name.replace(char::is_whitespace, "_").as_bytes()]);
        let object = Some(sink.labels.object(name.as_bytes()));
        for described in &placed.mesh.primitives {
            if !meter.proceed() {
                return Err(LoadErrorKind::Cancelled.into());
            }
            let paint = materials.paint(described.material, &mut sink.faults)?;
            let Some(primitive) = Primitive::read(described, &placed, &paint, &buffers)? else { continue };
            let material = materials.index(described.material, primitive.alphas, &mut sink.faults);
            is_cloud &= primitive.is_points() && (material.is_none() || primitive.has_colors());
            sink.model.start_run(Attributes { group_set, object, material, smoothing_group: 0 });
            for transform in &placed.transforms {
                primitive.add_to(&mut sink, transform);
            }
        }
    }
    sink.model.materials = materials.finish();
    if is_cloud {
        make_point_cloud(&mut sink.model);
    }
    sink.model.extras.outside_buffer = buffers.files.iter().find(|file| file.is_outside()).cloned();
    // The hierarchy is gone, and so are any cameras and extras, but our own files have none.
    sink.unkept_line = (document.root.asset.generator.as_deref() != Some("wavelist")).then_some(LINE);
    Ok(ReadModel { buffers: buffers.files.iter().cloned().collect(), ..sink.finish(false) })
}

/// A scan is vertices alone in the other formats, and only then are its points lit by their normals.
fn make_point_cloud(model: &mut Model) {
    model.points = Elements::default();
    model.runs.clear();
    model.materials.clear();
    if model.normals.len() != model.positions.len() {
        model.normals.clear();
    }
}

fn warn(faults: &mut FaultLog, message: impl FnOnce() -> String) {
    faults.report(Fault::Unsupported, LINE, message);
}

/// glTF's names are optional and may repeat, and a model tells things apart by theirs.
#[derive(Default)]
struct Names {
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl Names {
    /// One line of bounded length, with a number after it if it is taken.
    fn unique(&mut self, wanted: Option<&str>, fallback: &str) -> String {
        const MAX_LENGTH: usize = 200;

        let letters = wanted.unwrap_or_default().chars().take(MAX_LENGTH);
        let line: String = letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        let stem = if line.trim().is_empty() { fallback } else { line.trim() };
        let (mut name, number) = (stem.to_owned(), self.last_numbers.entry(stem.into()).or_insert(1));
        while !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}
