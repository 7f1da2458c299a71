//! The order of triangles that suits a vertex cache, by meshoptimizer.

use super::renumber;

/// Moves triangles whole, and never turns one.
pub fn order_for_cache(indices: &mut [u32]) {
    // The optimiser's time grows with the range of the indices.
    let sources = renumber(indices);
    let ordered = meshopt::optimize_vertex_cache(indices, sources.len());
    for (index, ordered) in indices.iter_mut().zip(ordered) {
        *index = sources[ordered as usize];
    }
}
