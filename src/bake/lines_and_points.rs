//! Lines, points and point clouds to batches.

use glam::Vec3;

use super::vertices::{Vertices, add_colors};
use super::{Batch, Options, Selection, Topology};
use crate::mesh::Normals;
use crate::model::Model;

/// One batch for each selection of the model's lines, or else of its points.
pub(super) fn batches<'m>(
    model: &'m Model,
    topology: Topology,
    options: &Options,
    selections: &[Selection],
) -> Vec<Batch<'m>> {
    let list = if topology == Topology::Lines { &model.lines } else { &model.points };
    let bake = |selection: &Selection| {
        let mut vertices = Vertices::new(model, list, selection);
        let mut indices = Vec::new();
        for element in selection.elements() {
            let slots = list.slots(element);
            for slot in slots.clone() {
                let corner = list.corner(slot);
                let texcoord = corner.texcoord().filter(|_| options.texcoords).map(|at| model.texcoords[at]);
                let index = vertices.index_of(corner.position, None, texcoord);
                let joins_two_segments = topology == Topology::Lines && slot != slots.start && slot + 1 != slots.end;
                indices.extend(std::iter::repeat_n(index, 1 + usize::from(joins_two_segments)));
            }
        }
        let mut batch = Batch { topology, material: selection.material, indices: indices.into(), ..Batch::default() };
        vertices.fill(&mut batch, options);
        batch
    };
    selections.iter().map(bake).collect()
}

/// Every usable vertex as a point. Scanners pair each `v` with a `vn`, and such points can be lit.
pub(super) fn point_cloud<'m>(model: &'m Model, options: &Options) -> Option<Batch<'m>> {
    let count = model.positions.len();
    let usable: Vec<u32> = (0..count as u32).filter(|&at| !model.positions[at as usize].is_nan()).collect();
    let mut batch = Batch { topology: Topology::Points, positions: model.positions[..].into(), ..Batch::default() };
    if model.normals.len() == count && options.normals != Normals::None {
        batch.normals = model.normals.iter().map(|normal| normal.normalize_or(Vec3::Y)).collect();
    }
    add_colors(&mut batch, model, options, 0..count);
    match usable.len() {
        0 => None,
        all if all == count => Some(Batch { indices: usable.into(), ..batch }),
        some => Some(batch.remapped(&usable, (0..some as u32).collect(), Vec::new())),
    }
}

/// Each edge of the polygons once, without the diagonals of their triangles.
#[cfg(feature = "viewer")]
pub(crate) fn wireframe(model: &Model, options: &Options) -> Option<Batch<'static>> {
    let mut edges = Vec::new();
    for face in options.parts(model).into_iter().flat_map(|part| part.faces()) {
        let polygon = &model.faces.positions[model.faces.slots(face)];
        edges.extend(polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&a, &b)| [a.min(b), a.max(b)]));
    }
    crate::parallel::sort_unstable_by(&mut edges, &Ord::cmp);
    edges.dedup();
    let usable = model.positions.iter().map(|position| if position.is_nan() { Vec3::ZERO } else { *position });
    Batch::new(Topology::Lines, usable.collect(), edges.into_flattened())
}
