//! Faces to batches of triangles.

use glam::{Vec2, Vec3};
use rayon::prelude::*;

use super::vertices::{Attributes, VertexSet, add_colors};
use super::{Batch, Options, Selection};
use crate::model::{ABSENT, CornerNormals, Model, Normals, Triangulator};

pub(super) fn batches<'m>(model: &'m Model, options: &Options, selections: &[Selection]) -> Vec<Batch<'m>> {
    if selections.is_empty() {
        return Vec::new();
    }
    let is_flat = options.normals == Normals::Flat || (options.normals == Normals::File && model.is_flat_shaded());
    let implicit_flat_normals = options.implicit_flat_normals && is_flat && model.faces.all_have_size(3);
    let mut normals = if implicit_flat_normals { None } else { model.corner_normals(options.normals) };
    if let Some(normals) = &mut normals
        && options.align_normals
        && options.normals == Normals::File
        && !model.faces.normals.is_empty()
    {
        align(model, normals);
    }
    let baker = Baker { model, options, normals };

    let mut batches: Vec<Batch> = match selections {
        [all] if baker.indices_agree(all) => vec![baker.borrowed(all)],
        // A few tasks only, since each has a table as long as the model's positions.
        _ => selections
            .par_iter()
            .with_min_len(selections.len().div_ceil(2 * rayon::current_num_threads()))
            .map_init(|| VertexSet::new(model), |vertices, selection| baker.indexed(selection, vertices))
            .collect(),
    };
    batches.iter_mut().for_each(|batch| batch.implicit_flat_normals = implicit_flat_normals);
    batches
}

struct Baker<'m, 'a> {
    model: &'m Model,
    options: &'a Options,
    normals: Option<CornerNormals<'m>>,
}

impl<'m> Baker<'m, '_> {
    /// Whether the selection is the whole model, all triangles, with one index for all attributes of a corner.
    fn indices_agree(&self, selection: &Selection) -> bool {
        let faces = &self.model.faces;
        faces.all_have_size(3)
            && selection.ranges.iter().map(ExactSizeIterator::len).sum::<usize>() == faces.len()
            && (!self.options.texcoords || faces.texcoords.is_empty() || faces.texcoords == faces.positions)
            && self.normals.as_ref().is_none_or(|normals| *normals.indices == faces.positions)
    }

    fn borrowed(self, selection: &Selection) -> Batch<'m> {
        let Self { model, options, normals } = self;
        let count = model.positions.len();
        let (positions, indices) = (model.positions[..].into(), model.faces.positions[..].into());
        let mut batch = Batch { material: selection.material, positions, indices, ..Batch::default() };
        if let Some(normals) = normals {
            batch.normals = normals.values;
            batch.normals.resize(count, Vec3::Y);
        }
        if options.texcoords && !model.faces.texcoords.is_empty() {
            batch.texcoords.clone_from(&model.texcoords);
            batch.texcoords.resize(count, Vec2::ZERO);
        }
        add_colors(&mut batch, model, options, 0..count);
        batch
    }

    fn indexed(&self, selection: &Selection, vertices: &mut VertexSet) -> Batch<'m> {
        let (model, faces) = (self.model, &self.model.faces);
        let texcoords = if self.options.texcoords { &faces.texcoords[..] } else { &[] };
        let mut wanted = Attributes { normals: self.normals.is_some(), texcoords: false };
        let mut triangulator = Triangulator::default();
        let (mut indices, mut inner_edges, mut polygon) = (Vec::new(), Vec::new(), Vec::new());
        for face in selection.elements() {
            polygon.clear();
            polygon.extend(faces.slots(face).map(|slot| {
                let normal = self.normals.as_ref().map(|normals| normals.values[normals.indices[slot] as usize]);
                let texcoord = texcoords.get(slot).filter(|&&at| at != ABSENT).map(|&at| model.texcoords[at as usize]);
                wanted.texcoords |= texcoord.is_some();
                vertices.index_of(faces.positions[slot], normal.unwrap_or_default(), texcoord.unwrap_or_default())
            }));
            for triangle in triangulator.cut(&model.positions, &faces.positions[faces.slots(face)]) {
                indices.extend(triangle.map(|corner| polygon[corner as usize]));
                if !faces.all_have_size(3) {
                    inner_edges.push(inner_edge_bits(triangle, polygon.len() as u32));
                }
            }
        }
        if inner_edges.iter().all(|&bits| bits == 0) {
            inner_edges = Vec::new();
        }
        let mut batch =
            Batch { material: selection.material, indices: indices.into(), inner_edges, ..Batch::default() };
        vertices.finish(&mut batch, wanted, self.options);
        batch
    }
}

fn inner_edge_bits(triangle: &[u32; 3], polygon_size: u32) -> u8 {
    let follows = |from: u32, to: u32| to == from + 1 || (to == 0 && from + 1 == polygon_size);
    (0..3).map(|edge| u8::from(!follows(triangle[edge], triangle[(edge + 1) % 3])) << edge).sum()
}

/// Reverses the normals of each face that, taken together, point away from the side it is wound towards.
fn align(model: &Model, normals: &mut CornerNormals) {
    let face_normals = model.face_normals();
    let is_opposed = |&face: &usize| {
        let corners = normals.indices[model.faces.slots(face)].iter().map(|&at| normals.values[at as usize]);
        // Slivers in a scan stray past 90 degrees; only a clear reversal counts.
        corners.sum::<Vec3>().normalize_or_zero().dot(face_normals[face]) < -0.2
    };
    let opposed: Vec<usize> = (0..model.faces.len()).into_par_iter().with_min_len(1 << 12).filter(is_opposed).collect();
    for slot in opposed.into_iter().flat_map(|face| model.faces.slots(face)) {
        let index = &mut normals.indices.to_mut()[slot];
        normals.values.push(Vec3::ZERO - normals.values[*index as usize]);
        *index = normals.values.len() as u32 - 1;
    }
}
