//! Faces to batches of triangles.

use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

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
        [all] if let Some(strays) = baker.stray_slots(all) => vec![baker.borrowed(all, &strays)],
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
    /// The slots whose attributes have another index than their position, if those are few and the selection is the
    /// whole model, all triangles.
    fn stray_slots(&self, selection: &Selection) -> Option<Vec<usize>> {
        let faces = &self.model.faces;
        if !faces.all_have_size(3) || selection.ranges.iter().map(ExactSizeIterator::len).sum::<usize>() != faces.len()
        {
            return None;
        }
        if self.options.texcoords && !faces.texcoords.is_empty() && faces.texcoords != faces.positions {
            return None;
        }
        let normals = self.normals.as_ref().map_or(&[][..], |normals| &normals.indices);
        let strays =
            normals.iter().zip(&faces.positions).enumerate().filter(|(_, (normal, position))| normal != position);
        let most = faces.corner_count() / 8;
        let strays: Vec<usize> = strays.map(|(slot, _)| slot).take(most + 1).collect();
        (strays.len() <= most).then_some(strays)
    }

    /// A batch with the model's own vertices, and after them those that only the stray slots have.
    fn borrowed(self, selection: &Selection, strays: &[usize]) -> Batch<'m> {
        let Self { model, options, normals } = self;
        let (count, own) = (model.positions.len(), &model.faces.positions);
        let (positions, indices) = (model.positions[..].into(), own[..].into());
        let mut batch = Batch { material: selection.material, positions, indices, ..Batch::default() };
        // The position of each added vertex.
        let mut added = Vec::new();
        if let Some(CornerNormals { mut values, mut indices }) = normals {
            let (mut known, mut added_normals) = (FxHashMap::default(), Vec::new());
            for &slot in strays {
                let (position, normal) = (own[slot], values[indices[slot] as usize]);
                indices.to_mut()[slot] = if values.get(position as usize) == Some(&normal) {
                    position
                } else {
                    *known.entry((position, normal.to_array().map(f32::to_bits))).or_insert_with(|| {
                        added.push(position as usize);
                        added_normals.push(normal);
                        (count + added.len() - 1) as u32
                    })
                };
            }
            values.resize(count, Vec3::Y);
            values.append(&mut added_normals);
            (batch.normals, batch.indices) = (values, indices);
        }
        let sources = (0..count).chain(added.iter().copied());
        if !added.is_empty() {
            batch.positions = sources.clone().map(|at| model.positions[at]).collect();
        }
        if options.texcoords && !model.faces.texcoords.is_empty() {
            batch.texcoords = sources.clone().map(|at| model.texcoords.get(at).copied().unwrap_or_default()).collect();
        }
        add_colors(&mut batch, model, options, sources);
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
