//! Faces to batches of triangles.

use super::vertices::{Vertices, add_colors};
use super::{Batch, Options, Selection, tangents};
use crate::huge_pages;
use crate::mesh::Normals;
use crate::mesh::geometry::area::or_up;
use crate::mesh::normals::CornerNormals;
use crate::mesh::triangulate::Triangulator;
use crate::model::{ABSENT, Model};
use crate::parallel;

pub(super) fn batches<'m>(model: &'m Model, options: &Options, selections: &[Selection]) -> Vec<Batch<'m>> {
    if selections.is_empty() {
        return Vec::new();
    }
    let is_flat = || options.normals == Normals::Flat || (options.normals == Normals::File && model.is_flat_shaded());
    let implicit_flat_normals =
        options.implicit_flat_normals && !options.tangents && model.faces.all_have_size(3) && is_flat();
    let kind = if implicit_flat_normals { Normals::None } else { options.normals };
    let baker = Baker { model, options };
    let each = |normals| parallel::map(selections, |selection| baker.indexed(selection, normals));

    let (cached, normals);
    let batches: Vec<Batch> = if options.selects_subset() {
        cached = model.cached_corner_normals(kind, options.align_normals);
        each(cached.as_deref())
    } else {
        normals = model.corner_normals(kind, options.align_normals);
        match selections {
            [all] if baker.can_borrow(all, normals.as_ref()) => vec![baker.borrowed(all, normals)],
            _ => each(normals.as_ref()),
        }
    };
    let finish =
        |batch| if options.tangents { tangents::generate(batch) } else { Batch { implicit_flat_normals, ..batch } };
    batches.into_iter().map(finish).collect()
}

struct Baker<'m, 'a> {
    model: &'m Model,
    options: &'a Options,
}

impl<'m> Baker<'m, '_> {
    /// Whether the selection is the whole model, all triangles, with nothing damaged, and its attributes go by position.
    fn can_borrow(&self, selection: &Selection, normals: Option<&CornerNormals>) -> bool {
        let Model { faces, positions, texcoords, .. } = self.model;
        // Without an early exit, the search is vectorised.
        let has_nan = |floats: &[f32]| floats.iter().fold(false, |found, value| found | value.is_nan());
        faces.all_have_size(3)
            && selection.ranges.iter().map(ExactSizeIterator::len).sum::<usize>() == faces.len()
            && normals.is_none_or(|normals| normals.added.is_some())
            && (!self.options.texcoords || faces.texcoords.is_empty() || faces.texcoords == faces.positions)
            && !(has_nan(bytemuck::cast_slice(positions)) || has_nan(bytemuck::cast_slice(texcoords)))
    }

    /// A batch with the model's own vertices, and after them a copy for each further normal.
    fn borrowed(&self, selection: &Selection, normals: Option<CornerNormals<'m>>) -> Batch<'m> {
        let Self { model, options } = *self;
        let none = || CornerNormals { values: Vec::new(), indices: model.faces.positions[..].into(), added: None };
        let CornerNormals { values: mut normals, indices, added } = normals.unwrap_or_else(none);
        // Only an unused vertex has none.
        for normal in normals.iter_mut() {
            *normal = or_up(*normal);
        }
        let (positions, added) = (model.positions[..].into(), added.unwrap_or_default());
        let Selection { material, is_back_to_back, .. } = *selection;
        let mut batch = Batch { material, is_back_to_back, positions, normals, indices, ..Batch::default() };
        let sources = (0..model.positions.len()).chain(added.iter().map(|&position| position as usize));
        if !added.is_empty() {
            batch.positions = huge_pages::copied(&model.positions, added.len()).into();
            batch.positions.to_mut().extend(added.iter().map(|&at| model.positions[at as usize]));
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
            is_back_to_back: selection.is_back_to_back,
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
