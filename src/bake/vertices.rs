//! Gives each distinct position, texture coordinate and normal one vertex.

use glam::{Vec2, Vec3};

use super::{Batch, Options, Selection};
use crate::indexing::VertexSet;
use crate::model::{Elements, Material, Model};

/// Collects the vertices of one batch.
pub(super) struct Vertices<'m> {
    model: &'m Model,
    /// The index of the position, and the bits of the normal and the texture coordinate.
    set: VertexSet<(u32, [u32; 5])>,
    has_normals: bool,
    has_texcoords: bool,
}

impl<'m> Vertices<'m> {
    /// It takes no more memory than the selection does, however large the model is.
    pub fn new(model: &'m Model, list: &Elements, selection: &Selection) -> Self {
        let corners = selection.ranges.iter().map(|it| list.first_slot(it.end) - list.first_slot(it.start));
        let set = VertexSet::new(model.positions.len().min(corners.sum()));
        Self { model, set, has_normals: false, has_texcoords: false }
    }

    #[inline]
    pub fn index_of(&mut self, position: u32, normal: Option<Vec3>, texcoord: Option<Vec2>) -> u32 {
        self.has_normals |= normal.is_some();
        self.has_texcoords |= texcoord.is_some();
        let (Vec3 { x, y, z }, Vec2 { x: s, y: t }) = (normal.unwrap_or_default(), texcoord.unwrap_or_default());
        self.set.index_at(position, (position, [x, y, z, s, t].map(f32::to_bits)))
    }

    pub fn fill(self, batch: &mut Batch, options: &Options) {
        let positions = self.set.vertices().map(|(position, _)| position as usize);
        let attributes = || self.set.vertices().map(|(_, bits)| bits.map(f32::from_bits));
        batch.positions = positions.clone().map(|at| self.model.positions[at]).collect();
        if self.has_normals {
            batch.normals = attributes().map(|[x, y, z, ..]| Vec3::new(x, y, z)).collect();
        }
        if self.has_texcoords {
            batch.texcoords = attributes().map(|[.., s, t]| Vec2::new(s, t)).collect();
        }
        add_colors(batch, self.model, options, positions);
    }
}

/// Colours the batch, whose vertices are at these positions of the model, if any of them has a colour.
pub(super) fn add_colors(
    batch: &mut Batch,
    model: &Model,
    options: &Options,
    positions: impl Iterator<Item = usize> + Clone,
) {
    if options.colors && model.has_colors() && positions.clone().any(|at| model.color(at).is_some()) {
        let default = Material::default();
        let material = batch.material.map_or(&default, |material| &model.materials[material]);
        let (diffuse, opacity) = (material.diffuse(), material.opacity());
        batch.colors = positions.map(|at| model.color(at).unwrap_or(diffuse).extend(opacity)).collect();
    }
}
