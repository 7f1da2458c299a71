//! Puts triangles and vertices in the order that draws fastest.

use glam::Vec3;
use meshopt::VertexDataAdapter;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Batch, CLUSTER_TRIANGLES, Topology};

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
        let mut indices = meshopt::spatial_sort_triangles(indices, &adapter(&self.positions));
        indices.par_chunks_mut(3 * CLUSTER_TRIANGLES).for_each(|cluster| {
            // The optimiser's time grows with the range of the indices.
            let mut places = FxHashMap::default();
            let sources = renumber(cluster, |index, next| *places.entry(index).or_insert(next));
            let ordered = meshopt::optimize_vertex_cache(cluster, sources.len());
            cluster.iter_mut().zip(ordered).for_each(|(index, ordered)| *index = sources[ordered as usize]);
        });
        // meshopt moves triangles whole, and never turns one.
        let inner_edges = indices.as_chunks::<3>().0.iter().map_while(|it| edges_of.get(it).copied()).collect();

        let mut places = vec![None; self.positions.len()];
        let sources = renumber(&mut indices, |index, next| *places[index as usize].get_or_insert(next));
        Batch {
            positions: gather(&self.positions, &sources).into(),
            normals: gather(&self.normals, &sources),
            texcoords: gather(&self.texcoords, &sources),
            colors: gather(&self.colors, &sources),
            indices: indices.into(),
            inner_edges,
            ..*self
        }
    }
}

pub(super) fn adapter(positions: &[Vec3]) -> VertexDataAdapter<'_> {
    VertexDataAdapter::new(bytemuck::cast_slice(positions), size_of::<Vec3>(), 0)
        .expect("the stride divides the length")
}

/// Numbers vertices in the order of their first use, and gives the old number of each.
///
/// `place` gives the new number of an old one, which is its second argument the first time.
fn renumber(indices: &mut [u32], mut place: impl FnMut(u32, u32) -> u32) -> Vec<u32> {
    let mut sources = Vec::new();
    for index in indices {
        let new = place(*index, sources.len() as u32);
        if new as usize == sources.len() {
            sources.push(*index);
        }
        *index = new;
    }
    sources
}

fn gather<T: Copy>(values: &[T], sources: &[u32]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { sources.iter().map(|&source| values[source as usize]).collect() }
}
