//! Puts triangles and vertices in the order that draws fastest.

use glam::Vec3;
use meshopt::VertexDataAdapter;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Batch, CLUSTER_TRIANGLES, Topology};
use crate::indexing::renumber;

impl Batch<'_> {
    /// The same triangles in the order that draws fastest: neighbours together, so that whole runs of them fall off
    /// screen, and each run in the order that suits the vertex cache. Lines and points stay as they are.
    ///
    /// It takes several times as long as baking, so a viewer does it after its first picture.
    pub fn reordered(&self) -> Batch<'static> {
        self.reordered_from(&self.indices, &self.inner_edges)
    }

    /// As `reordered`, for other triangles on this batch's vertices.
    pub(super) fn reordered_from(&self, indices: &[u32], inner_edges: &[u8]) -> Batch<'static> {
        if self.topology != Topology::Triangles {
            return self.clone().into_owned();
        }
        let edges_of: FxHashMap<[u32; 3], u8> =
            indices.as_chunks().0.iter().copied().zip(inner_edges.iter().copied()).collect();
        let mut indices = meshopt::spatial_sort_triangles(indices, &vertex_adapter(&self.positions));
        indices.par_chunks_mut(3 * CLUSTER_TRIANGLES).for_each(optimize_vertex_cache);
        let inner_edges = indices.as_chunks::<3>().0.iter().map_while(|it| edges_of.get(it).copied()).collect();
        self.remapped(&renumber(&mut indices), indices, inner_edges)
    }
}

pub(super) fn vertex_adapter(positions: &[Vec3]) -> VertexDataAdapter<'_> {
    VertexDataAdapter::new(bytemuck::cast_slice(positions), size_of::<Vec3>(), 0)
        .expect("the stride divides the length")
}

/// Puts triangles in the order that suits a vertex cache. It moves them whole, and never turns one.
fn optimize_vertex_cache(indices: &mut [u32]) {
    // The optimiser's time grows with the range of the indices.
    let sources = renumber(indices);
    let ordered = meshopt::optimize_vertex_cache(indices, sources.len());
    for (index, ordered) in indices.iter_mut().zip(ordered) {
        *index = sources[ordered as usize];
    }
}
