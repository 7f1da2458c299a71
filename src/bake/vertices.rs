//! Gives each distinct position, texture coordinate and normal one vertex.
//!
//! The vertices of one position are chained together, and a chain is nearly always a few links long, so this is
//! much quicker than hashing each corner.

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{Batch, Options};
use crate::model::{MapKind, Material, Model};

/// A position with more vertices than this, such as the tip of a cone, keeps the rest in a map.
const LONGEST_CHAIN: usize = 16;

const END: u32 = u32::MAX;

/// Collects the vertices of one batch after another.
pub(super) struct VertexSet<'m> {
    model: &'m Model,
    /// For each position of the model, one more than its newest vertex; 0 for none.
    newest: Vec<u32>,
    vertices: Vec<Vertex>,
    crowded: FxHashMap<(u32, [u32; 5]), u32>,
}

struct Vertex {
    position: u32,
    /// The bits of the normal and the texture coordinate.
    attributes: [u32; 5],
    older: u32,
}

/// Which attributes a batch has.
#[derive(Clone, Copy)]
pub(super) struct Attributes {
    pub normals: bool,
    pub texcoords: bool,
}

impl<'m> VertexSet<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self { model, newest: vec![0; model.positions.len()], vertices: Vec::new(), crowded: FxHashMap::default() }
    }

    #[inline]
    pub fn index_of(&mut self, position: u32, normal: Vec3, texcoord: Vec2) -> u32 {
        let attributes = [normal.x, normal.y, normal.z, texcoord.x, texcoord.y].map(f32::to_bits);
        let newest = self.newest[position as usize].wrapping_sub(1);
        let next = self.vertices.len() as u32;
        let mut link = newest;
        for _ in 0..LONGEST_CHAIN {
            if link == END {
                self.newest[position as usize] = next + 1;
                self.vertices.push(Vertex { position, attributes, older: newest });
                return next;
            }
            let vertex = &self.vertices[link as usize];
            if vertex.attributes == attributes {
                return link;
            }
            link = vertex.older;
        }
        *self.crowded.entry((position, attributes)).or_insert_with(|| {
            self.vertices.push(Vertex { position, attributes, older: END });
            next
        })
    }

    /// Moves the vertices into `batch`, and starts afresh.
    pub fn finish(&mut self, batch: &mut Batch, wanted: Attributes, options: &Options) {
        let vertices = || self.vertices.iter();
        let floats = |vertex: &Vertex| vertex.attributes.map(f32::from_bits);
        batch.positions = vertices().map(|vertex| self.model.positions[vertex.position as usize]).collect();
        if wanted.normals {
            batch.normals = vertices().map(|vertex| Vec3::from_slice(&floats(vertex))).collect();
        }
        if wanted.texcoords {
            batch.texcoords = vertices().map(|vertex| Vec2::from_slice(&floats(vertex)[3..])).collect();
        }
        add_colors(batch, self.model, options, vertices().map(|vertex| vertex.position as usize));
        for vertex in self.vertices.drain(..) {
            self.newest[vertex.position as usize] = 0;
        }
        self.crowded = FxHashMap::default();
    }
}

/// Colours the batch, whose vertices are at these positions of the model, if any of them has a colour.
pub(super) fn add_colors(
    batch: &mut Batch,
    model: &Model,
    options: &Options,
    positions: impl Iterator<Item = usize> + Clone,
) {
    let default = Material::default();
    let material = batch.material.map_or(&default, |material| &model.materials[material]);
    // Scanners export the same colours both ways, and multiplying the two would darken the model.
    let is_textured =
        !batch.texcoords.is_empty() && material.map(MapKind::Diffuse).is_some_and(|map| map.path().is_some());
    if options.colors && model.has_colors() && !is_textured && positions.clone().any(|at| model.color(at).is_some()) {
        let (diffuse, opacity) = (material.diffuse(), material.opacity());
        batch.colors = positions.map(|at| model.color(at).unwrap_or(diffuse).extend(opacity)).collect();
    }
}
