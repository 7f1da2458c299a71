//! Faces to batches of triangles.

use glam::Vec3;
use rayon::prelude::*;

use super::vertices::{Vertices, add_colors};
use super::{Batch, Options, Selection, tangents};
use crate::model::{ABSENT, CornerNormals, Model, Normals, Triangulator, or_up};
use crate::triangles::VertexSet;

pub(super) fn batches<'m>(model: &'m Model, options: &Options, selections: &[Selection]) -> Vec<Batch<'m>> {
    if selections.is_empty() {
        return Vec::new();
    }
    let is_flat = || options.normals == Normals::Flat || (options.normals == Normals::File && model.is_flat_shaded());
    let implicit_flat_normals =
        options.implicit_flat_normals && !options.tangents && model.faces.all_have_size(3) && is_flat();
    let kind = if implicit_flat_normals { Normals::None } else { options.normals };
    let baker = Baker { model, options };
    let each = |normals| selections.par_iter().map(|selection| baker.indexed(selection, normals)).collect();

    let (kept, normals);
    let batches: Vec<Batch> = if options.is_one_of_many() {
        kept = model.kept_corner_normals(kind, options.align_normals);
        each(kept.as_deref())
    } else {
        normals = model.corner_normals(kind, options.align_normals);
        match selections {
            [all] if let Some(strays) = baker.stray_slots(all, normals.as_ref()) => {
                vec![baker.borrowed(all, normals, &strays)]
            }
            _ => each(normals.as_ref()),
        }
    };
    let finish =
        |batch| if options.tangents { tangents::added(batch) } else { Batch { implicit_flat_normals, ..batch } };
    batches.into_iter().map(finish).collect()
}

struct Baker<'m, 'a> {
    model: &'m Model,
    options: &'a Options,
}

impl<'m> Baker<'m, '_> {
    /// The slots whose attributes have another index than their position, if those are few and the selection is the
    /// whole model, all triangles, with nothing damaged.
    fn stray_slots(&self, selection: &Selection, normals: Option<&CornerNormals>) -> Option<Vec<usize>> {
        let faces = &self.model.faces;
        if !faces.all_have_size(3) || selection.ranges.iter().map(ExactSizeIterator::len).sum::<usize>() != faces.len()
        {
            return None;
        }
        if self.options.texcoords && !faces.texcoords.is_empty() && faces.texcoords != faces.positions {
            return None;
        }
        let floats: [&[f32]; 2] =
            [bytemuck::cast_slice(&self.model.positions), bytemuck::cast_slice(&self.model.texcoords)];
        // Without an early exit, the search is vectorised.
        if floats.iter().any(|floats| floats.iter().fold(false, |found, value| found | value.is_nan())) {
            return None;
        }
        let normals = normals.map_or(&[][..], |normals| &normals.indices);
        let strays =
            normals.iter().zip(&faces.positions).enumerate().filter(|(_, (normal, position))| normal != position);
        let most = faces.corner_count() / 8;
        let strays: Vec<usize> = strays.map(|(slot, _)| slot).take(most + 1).collect();
        (strays.len() <= most).then_some(strays)
    }

    /// A batch with the model's own vertices, and after them those that only the stray slots have.
    fn borrowed(&self, selection: &Selection, normals: Option<CornerNormals<'m>>, strays: &[usize]) -> Batch<'m> {
        let Self { model, options } = *self;
        let (count, own) = (model.positions.len(), &model.faces.positions);
        let (positions, indices) = (model.positions[..].into(), own[..].into());
        let mut batch = Batch {
            material: selection.material,
            is_backed: selection.is_backed,
            positions,
            indices,
            ..Batch::default()
        };
        // The position and the bits of the normal of each added vertex.
        let mut added = VertexSet::new(strays.len());
        if let Some(CornerNormals { mut values, mut indices }) = normals {
            for &slot in strays {
                let (position, normal) = (own[slot], values[indices[slot] as usize]);
                indices.to_mut()[slot] = match values.get(position as usize) == Some(&normal) {
                    true => position,
                    false => count as u32 + added.index_at(position, (position, normal.to_array().map(f32::to_bits))),
                };
            }
            values.resize(count, Vec3::ZERO);
            // Only an unused vertex has none.
            values.iter_mut().for_each(|normal| *normal = or_up(*normal));
            values.extend(added.vertices().map(|(_, bits)| Vec3::from(bits.map(f32::from_bits))));
            (batch.normals, batch.indices) = (values, indices);
        }
        let sources = (0..count).chain(added.vertices().map(|(position, _)| position as usize));
        if added.vertices().len() > 0 {
            batch.positions = sources.clone().map(|at| model.positions[at]).collect();
        }
        if options.texcoords && !model.faces.texcoords.is_empty() {
            batch.texcoords = sources.clone().map(|at| model.texcoords.get(at).copied().unwrap_or_default()).collect();
        }
        add_colors(&mut batch, model, options, sources);
        batch
    }

    fn indexed(&self, selection: &Selection, normals: Option<&CornerNormals>) -> Batch<'m> {
        let (model, faces) = (self.model, &self.model.faces);
        let texcoords = if self.options.texcoords { &faces.texcoords[..] } else { &[] };
        let mut vertices = Vertices::new(model, faces, selection);
        let mut triangulator = Triangulator::default();
        let (mut indices, mut inner_edges, mut polygon) = (Vec::new(), Vec::new(), Vec::new());
        for face in selection.elements() {
            polygon.clear();
            polygon.extend(faces.slots(face).map(|slot| {
                let normal = normals.map(|normals| normals.values[normals.indices[slot] as usize]);
                let texcoord = texcoords.get(slot).filter(|&&at| at != ABSENT).map(|&at| model.texcoords[at as usize]);
                vertices.index_of(faces.positions[slot], normal, texcoord)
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
        let mut batch = Batch {
            material: selection.material,
            is_backed: selection.is_backed,
            indices: indices.into(),
            inner_edges,
            ..Batch::default()
        };
        vertices.fill(&mut batch, self.options);
        batch
    }
}

fn inner_edge_bits(triangle: &[u32; 3], polygon_size: u32) -> u8 {
    let follows = |from: u32, to: u32| to == from + 1 || (to == 0 && from + 1 == polygon_size);
    (0..3).map(|edge| u8::from(!follows(triangle[edge], triangle[(edge + 1) % 3])) << edge).sum()
}
