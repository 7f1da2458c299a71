//! The display lists compiled so far, so that going back to a shading is immediate.

use std::mem::discriminant;

use crate::legacy::{Context, Error};
use crate::mesh::Normals;
use crate::render::{CompiledModel, Paint};
use crate::viewer::jobs::worker_job::Refined;
use crate::viewer::scene::Scene;
use crate::viewer::scene::material_override::MaterialOverride;
use crate::viewer::scene::mesh_key::{BuiltMesh, Measurement, MeshKey, MeshKind};
use crate::viewer::view::choices::Channel;

/// Besides those on screen. The indices are counted too, so that a huge model does not fill the memory.
const MAX_SPARE_LISTS: usize = 24;
const MAX_SPARE_INDICES: usize = 60_000_000;

/// A surface with fewer indices than this draws quickly enough as it is.
const MIN_REFINED_INDICES: usize = 150_000;

/// The display lists of one mesh.
pub struct Entry {
    key: MeshKey,
    list: CompiledModel,
    /// Simplified lists and their errors, finest first; `None` until the entry is refined.
    levels: Option<Vec<(f32, CompiledModel)>>,
    pub layers: Vec<CompiledModel>,
    pub measurement: Option<Measurement>,
    indices: usize,
}

impl Entry {
    /// The simplest list that is within `error` of the model.
    pub fn list(&self, error: f32) -> &CompiledModel {
        self.levels.iter().flatten().rfind(|level| level.0 <= error).map_or(&self.list, |level| &level.1)
    }

    pub fn kind(&self) -> &MeshKind {
        &self.key.kind
    }

    pub fn needs_refining(&self) -> bool {
        let is_surface = matches!(self.key.kind, MeshKind::Surface { .. });
        is_surface && self.levels.is_none() && self.indices >= MIN_REFINED_INDICES
    }
}

/// The most recently used is last.
#[derive(Default)]
pub struct Lists(Vec<Entry>);

impl Lists {
    pub fn add(&mut self, gl: &mut Context, key: MeshKey, mesh: &BuiltMesh) -> Result<(), Error> {
        let paint = if matches!(key.kind, MeshKind::Surface { .. }) { Paint::Materials } else { Paint::Current };
        let MaterialOverride { model, images } = key.material_override();
        let list = CompiledModel::from_batches(gl, model, &mesh.batches, images, paint)?;
        let layers = mesh.layers.iter().map(|batches| CompiledModel::from_batches(gl, model, batches, images, paint));
        let layers = layers.collect::<Result<_, _>>()?;
        let indices = mesh.batches.iter().map(|batch| batch.indices().len()).sum();
        self.0.push(Entry { key, list, levels: None, layers, measurement: mesh.measurement, indices });
        Ok(())
    }

    pub fn refine(&mut self, gl: &mut Context, key: &MeshKey, refined: &Refined) -> Result<(), Error> {
        let Some(entry) = self.0.iter_mut().find(|entry| entry.key == *key) else { return Ok(()) };
        let MaterialOverride { model, images } = key.material_override();
        let mut levels = Vec::new();
        for (error, batches) in refined {
            let list = CompiledModel::from_batches(gl, model, batches, images, Paint::Materials)?;
            levels.push((*error, list));
        }
        (entry.list, entry.levels) = (levels.remove(0).1, Some(levels));
        Ok(())
    }

    pub fn exact(&self, key: &MeshKey) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.key == *key)
    }

    /// The list for a key or, while that is being built, the latest that is most like it.
    pub fn nearest(&self, key: &MeshKey) -> Option<&Entry> {
        let normals = |key: &MeshKey| match key.kind {
            MeshKind::Surface { normals, .. } | MeshKind::NormalLines(normals, _) => discriminant(&normals),
            _ => discriminant(&Normals::None),
        };
        let similar = self.0.iter().filter(|entry| {
            entry.key.loaded.file.path() == key.loaded.file.path()
                && (entry.key.channel == Channel::UvLayout) == (key.channel == Channel::UvLayout)
                && discriminant(&entry.key.kind) == discriminant(&key.kind)
        });
        self.exact(key).or_else(|| {
            similar.max_by_key(|entry| (entry.key.channel == key.channel, normals(&entry.key) == normals(key)))
        })
    }

    /// Drops the lists least likely to be wanted again. Those of replaced models stand in until `is_complete`.
    pub fn retain_useful(&mut self, scene: &Scene, is_complete: bool) {
        let wanted = scene.all_mesh_keys();
        self.0.retain(|entry| !is_complete || scene.has(&entry.key.loaded));
        // A plane that is dragged leaves a section at each step, and none is likely to be wanted again.
        self.0.retain(|entry| !matches!(entry.key.kind, MeshKind::Section(_)) || wanted.contains(&entry.key));
        // So does a camera that moves, with outlines. The last stands in until the next is there.
        let is_outline = |entry: &Entry| entry.key.follows_camera();
        let mut spare_outlines = self.0.iter().filter(|entry| is_outline(entry)).count().saturating_sub(2);
        self.0.retain(|entry| {
            let is_dropped = spare_outlines > 0 && is_outline(entry) && !wanted.contains(&entry.key);
            spare_outlines -= usize::from(is_dropped);
            !is_dropped
        });
        self.0.sort_by_key(|entry| wanted.contains(&entry.key));
        loop {
            let spare = || self.0.iter().enumerate().filter(|(_, entry)| !wanted.contains(&entry.key));
            let is_within = spare().count() <= MAX_SPARE_LISTS
                && spare().map(|(_, it)| it.indices).sum::<usize>() <= MAX_SPARE_INDICES;
            if is_within || spare().count() <= 1 {
                return;
            }
            // Dragging the crease slider leaves many lists, which must not push out the flat one.
            let is_fixed = |entry: &Entry| {
                matches!(entry.key.kind, MeshKind::Surface { normals: Normals::Flat | Normals::File, .. })
            };
            let oldest = spare().min_by_key(|(_, entry)| is_fixed(entry) && entry.key.hidden == scene.state.hidden);
            self.0.remove(oldest.map_or(0, |(place, _)| place));
        }
    }
}
