//! Splits a batch among the UDIM tiles of its material's maps.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::batch::Batch;
use crate::indexing::{Topology, renumber};
use crate::model::{Model, Tile};

/// Gives the triangles in each tile if the material is tiled, and else the batch itself.
pub(crate) fn split_by_tile<'b, 'm>(model: &Model, batch: &'b Batch<'m>) -> Vec<(Option<Tile>, Cow<'b, Batch<'m>>)> {
    let material = batch.material.and_then(|index| model.materials().get(index));
    let is_tiled = material.is_some_and(|material| material.maps().iter().any(|map| !map.tiles.is_empty()));
    if !is_tiled || batch.texcoords.is_empty() || batch.topology != Topology::Triangles {
        return vec![(None, Cow::Borrowed(batch))];
    }
    let mut parts: BTreeMap<Option<Tile>, (Vec<u32>, Vec<u8>)> = BTreeMap::new();
    for (place, triangle) in batch.indices.as_chunks::<3>().0.iter().enumerate() {
        let (indices, edges) = parts.entry(Tile::of(triangle.map(|at| batch.texcoords[at as usize]))).or_default();
        indices.extend(triangle);
        edges.extend(batch.inner_edges.get(place));
    }
    let part =
        |(mut indices, edges): (Vec<u32>, _)| Cow::Owned(batch.remapped(&renumber(&mut indices), indices, edges));
    parts.into_iter().map(|(tile, triangles)| (tile, part(triangles))).collect()
}
