//! The display lists made so far, so that going back to a shading is immediate.

use std::mem::discriminant;

use crate::legacy::{Context, Error};
use crate::mesh::Normals;
use crate::render::{CompiledModel, Paint};
use crate::viewer::jobs::worker_job::Refined;
use crate::viewer::scene::Scene;
use crate::viewer::scene::material_override::Dress;
use crate::viewer::scene::mesh_key::{Finding, Made, Product, Recipe};
use crate::viewer::view::choices::Channel;

/// Besides those on screen. The indices are counted too, so that a huge model does not fill the memory.
const MAX_SPARE_LISTS: usize = 24;
const MAX_SPARE_INDICES: usize = 60_000_000;

/// A surface with fewer indices than this draws quickly enough as it is.
const MIN_REFINED_INDICES: usize = 150_000;

pub struct Entry {
    recipe: Recipe,
    list: CompiledModel,
    /// Simplified lists and their errors, finest first; `None` until the entry is refined.
    levels: Option<Vec<(f32, CompiledModel)>>,
    pub layers: Vec<CompiledModel>,
    pub finding: Option<Finding>,
    indices: usize,
}

impl Entry {
    /// The simplest list that is within `error` of the model.
    pub fn list(&self, error: f32) -> &CompiledModel {
        self.levels.iter().flatten().rfind(|level| level.0 <= error).map_or(&self.list, |level| &level.1)
    }

    pub fn needs_refining(&self) -> bool {
        let is_surface = matches!(self.recipe.product, Product::Surface { .. });
        is_surface && self.levels.is_none() && self.indices >= MIN_REFINED_INDICES
    }
}

/// The most recently used is last.
#[derive(Default)]
pub struct Lists(Vec<Entry>);

impl Lists {
    pub fn add(&mut self, gl: &mut Context, recipe: Recipe, made: &Made) -> Result<(), Error> {
        let paint = if matches!(recipe.product, Product::Surface { .. }) { Paint::Materials } else { Paint::Current };
        let Dress { model, images } = recipe.dress();
        let list = CompiledModel::from_batches(gl, model, &made.batches, images, paint)?;
        let layers = made.layers.iter().map(|batches| CompiledModel::from_batches(gl, model, batches, images, paint));
        let layers = layers.collect::<Result<_, _>>()?;
        let indices = made.batches.iter().map(|batch| batch.indices().len()).sum();
        self.0.push(Entry { recipe, list, levels: None, layers, finding: made.finding, indices });
        Ok(())
    }

    pub fn refine(&mut self, gl: &mut Context, recipe: &Recipe, refined: &Refined) -> Result<(), Error> {
        let Some(entry) = self.0.iter_mut().find(|entry| entry.recipe == *recipe) else { return Ok(()) };
        let Dress { model, images } = recipe.dress();
        let mut levels = Vec::new();
        for (error, batches) in refined {
            let list = CompiledModel::from_batches(gl, model, batches, images, Paint::Materials)?;
            levels.push((*error, list));
        }
        (entry.list, entry.levels) = (levels.remove(0).1, Some(levels));
        Ok(())
    }

    pub fn exact(&self, recipe: &Recipe) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.recipe == *recipe)
    }

    /// The list for a recipe or, while that is being made, the latest that is most like it.
    pub fn nearest(&self, recipe: &Recipe) -> Option<&Entry> {
        let normals = |recipe: &Recipe| match recipe.product {
            Product::Surface { normals, .. } | Product::NormalLines(normals, _) => discriminant(&normals),
            _ => discriminant(&Normals::None),
        };
        let similar = self.0.iter().filter(|entry| {
            entry.recipe.subject.file.path() == recipe.subject.file.path()
                && (entry.recipe.channel == Channel::UvLayout) == (recipe.channel == Channel::UvLayout)
                && discriminant(&entry.recipe.product) == discriminant(&recipe.product)
        });
        self.exact(recipe).or_else(|| {
            similar
                .max_by_key(|entry| (entry.recipe.channel == recipe.channel, normals(&entry.recipe) == normals(recipe)))
        })
    }

    /// Drops the lists least likely to be wanted again. Those of replaced models stand in until `is_complete`.
    pub fn retain_useful(&mut self, scene: &Scene, is_complete: bool) {
        let wanted = scene.all_recipes();
        self.0.retain(|entry| !is_complete || scene.has(&entry.recipe.subject));
        // A plane that is dragged leaves a section at each step, and none is likely to be wanted again.
        self.0.retain(|entry| !matches!(entry.recipe.product, Product::Section(_)) || wanted.contains(&entry.recipe));
        self.0.sort_by_key(|entry| wanted.contains(&entry.recipe));
        loop {
            let spare = || self.0.iter().enumerate().filter(|(_, entry)| !wanted.contains(&entry.recipe));
            let is_within = spare().count() <= MAX_SPARE_LISTS
                && spare().map(|(_, it)| it.indices).sum::<usize>() <= MAX_SPARE_INDICES;
            if is_within || spare().count() <= 1 {
                return;
            }
            // Dragging the crease slider leaves many lists, which must not push out the flat one.
            let is_fixed = |entry: &Entry| {
                matches!(entry.recipe.product, Product::Surface { normals: Normals::Flat | Normals::File, .. })
            };
            let oldest = spare().min_by_key(|(_, entry)| is_fixed(entry) && entry.recipe.hidden == scene.state.hidden);
            self.0.remove(oldest.map_or(0, |(place, _)| place));
        }
    }
}
