//! Reordering for the vertex cache, and levels of detail by edge collapses. meshoptimizer does both.

use glam::Vec3;
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};
use rustc_hash::FxHashMap;

use super::{Batch, CLUSTER_TRIANGLES, Topology};
use crate::indexing::renumber;
use crate::mesh::geometry::coincident::first_equal;
use crate::model::Bounds;
use crate::parallel;

/// The error of each level as a share of the model's diagonal: from about a pixel when the model is four times the
/// size of a window, to about a pixel in a thumbnail.
const TARGET_ERRORS: [f32; 5] = [1.0 / 4096.0, 1.0 / 2048.0, 1.0 / 1024.0, 1.0 / 512.0, 1.0 / 256.0];

/// A level must have at most this share of the triangles before it, to be worth its memory.
const MAX_TRIANGLE_RATIO: f32 = 0.7;

/// How much a change of normal or of colour counts against a collapse, beside a change of place.
const ATTRIBUTE_WEIGHT: f32 = 0.25;

/// A model with fewer triangles.
#[derive(Clone, Debug)]
pub struct Level {
    error: f32,
    pub(crate) batches: Vec<Batch<'static>>,
}

impl Level {
    /// About how far its surface strays from the model's, in the model's units.
    pub fn error(&self) -> f32 {
        self.error
    }

    /// Its geometry, [reordered](Batch::reordered). A batch that is smaller than the error may be gone.
    pub fn batches(&self) -> &[Batch<'static>] {
        &self.batches
    }
}

/// Ever simpler versions of a model's batches, finest first. There are none if it cannot be made much simpler.
///
/// Texture seams stay, as do the borders between batches. It takes about a second for a million triangles.
pub fn levels(batches: &[Batch]) -> Vec<Level> {
    let drawn = batches.iter().flat_map(|batch| batch.indices.iter().map(|&index| batch.positions[index as usize]));
    let size = Bounds::of(drawn).map_or(0.0, |bounds| bounds.size().length());
    let index_count = |batches: &[Batch]| batches.iter().map(|batch| batch.indices.len()).sum::<usize>() as f32;
    let has_neighbours = batches.iter().filter(|batch| batch.topology == Topology::Triangles).count() > 1;
    let mut levels: Vec<Level> = Vec::new();
    for error in TARGET_ERRORS.map(|share| share * size).into_iter().filter(|error| error.is_normal()) {
        let (source, source_error) = levels.last().map_or((batches, 0.0), |level| (&level.batches, level.error));
        let mut batches = parallel::map(source, |batch| simplified(batch, error - source_error, has_neighbours));
        batches.retain(|batch| !batch.indices.is_empty());
        if !batches.is_empty() && index_count(&batches) <= MAX_TRIANGLE_RATIO * index_count(source) {
            levels.push(Level { error, batches });
        }
    }
    levels
}

fn simplified(batch: &Batch, error: f32, locks_border: bool) -> Batch<'static> {
    if batch.topology != Topology::Triangles {
        return batch.reordered();
    }
    let mut locks = vec![SimplifyVertex::None; batch.positions.len()];
    if !batch.texcoords.is_empty() {
        for (vertex, first) in first_equal(&batch.positions).into_iter().enumerate() {
            if batch.texcoords[vertex] != batch.texcoords[first as usize] {
                locks[vertex] = SimplifyVertex::Protect;
            }
        }
    }
    let of_vertex = |vertex: usize| {
        let color = batch.colors.get(vertex).map(|color| color.truncate());
        batch.normals.get(vertex).copied().into_iter().chain(color).flat_map(|attribute| attribute.to_array())
    };
    let attributes: Vec<f32> = (0..batch.positions.len()).flat_map(of_vertex).collect();
    let weights = vec![ATTRIBUTE_WEIGHT; of_vertex(0).count()];
    let mut options = SimplifyOptions::ErrorAbsolute | SimplifyOptions::Permissive | SimplifyOptions::Prune;
    // The rim of a thin part lies in the plane of both its sides, so eating it away would count as no error.
    options.insert(SimplifyOptions::PreserveFolds);
    options.set(SimplifyOptions::LockBorder, locks_border);
    let indices = meshopt::simplify_with_attributes_and_locks(
        &batch.indices,
        &vertex_adapter(&batch.positions),
        &attributes,
        &weights,
        size_of_val(&weights[..]),
        &locks,
        0,
        error,
        options,
        None,
    );
    batch.reordered_from(&indices, &[])
}

impl Batch<'_> {
    /// The same triangles in the order that draws fastest: neighbours together, so that whole runs of them fall off
    /// screen, and each run in the order that suits the vertex cache. Lines and points stay as they are.
    ///
    /// It takes several times as long as baking, so a viewer does it after its first picture.
    pub fn reordered(&self) -> Batch<'static> {
        self.reordered_from(&self.indices, &self.inner_edges)
    }

    /// As `reordered`, for other triangles on this batch's vertices.
    fn reordered_from(&self, indices: &[u32], inner_edges: &[u8]) -> Batch<'static> {
        if self.topology != Topology::Triangles {
            return self.clone().into_owned();
        }
        let edges_of: FxHashMap<[u32; 3], u8> =
            indices.as_chunks().0.iter().copied().zip(inner_edges.iter().copied()).collect();
        let mut indices = meshopt::spatial_sort_triangles(indices, &vertex_adapter(&self.positions));
        parallel::map(indices.chunks_mut(3 * CLUSTER_TRIANGLES), optimize_vertex_cache);
        let inner_edges = indices.as_chunks::<3>().0.iter().map_while(|it| edges_of.get(it).copied()).collect();
        self.remapped(&renumber(&mut indices), indices, inner_edges)
    }
}

fn vertex_adapter(positions: &[Vec3]) -> VertexDataAdapter<'_> {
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
