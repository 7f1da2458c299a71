//! The tricks that pay only on a software renderer such as llvmpipe. `Caps::is_software` switches them all, here.
//!
//! Of a dense model, [`Culling`] drops the triangles that lie between samples, and the back faces that the depth buffer
//! shows to be hidden. With multisampling that needs llvmpipe's four samples. Every test errs towards drawing, so the
//! picture is the same, except for which of two faces in one place wins.

mod farthest_depth;
mod occlusion;
mod small_triangles;

use std::ops::Range;
use std::rc::Rc;

use glam::Mat4;
use glow::HasContext;

use crate::gpu::{Device, DriverResult, Mesh, Raster};
use crate::indexing::Topology;
use farthest_depth::FarthestDepthReader;
use occlusion::OcclusionCuller;

/// Below this, waiting for the depth buffer costs about what it saves.
const MIN_TRIANGLES: usize = 100_000;
/// Culling doubles the draw calls, which small meshes do not repay.
const MIN_TRIANGLES_PER_MESH: usize = 1000;
/// How many lists of culled triangles make one draw call.
const LISTS_PER_DRAW: usize = 16;
/// It is a whole number of lines and of triangles.
const INDICES_PER_FLUSH: usize = 18_000;

/// Draws a range of a mesh's indices. A software renderer is made to fill the triangles so far on its other threads
/// while it sets up the next, which it would otherwise put off to the end of the frame.
pub(crate) fn draw_overlapped(device: &Device, mesh: &Mesh, indices: Range<usize>) {
    if !device.caps.is_software {
        return mesh.draw(indices);
    }
    for start in indices.clone().step_by(INDICES_PER_FLUSH) {
        let part = start..indices.end.min(start + INDICES_PER_FLUSH);
        device.unflushed.update(|indices| indices + part.len());
        mesh.draw(part);
        if device.unflushed.get() >= INDICES_PER_FLUSH {
            device.unflushed.set(0);
            // SAFETY: see the `gpu` module.
            unsafe { device.gl().flush() }
        }
    }
}

/// Draws opaque meshes without the triangles that cannot change the picture.
#[derive(Default)]
pub(crate) struct Culling {
    reader: Option<FarthestDepthReader>,
}

impl Culling {
    /// Passes ranges of each mesh's indices to `draw`, with the mesh's place in the list. Where culling pays, `draw`
    /// gets meshes of the remaining triangles instead. `raster` is in samples.
    pub fn draw(
        &mut self,
        device: &Rc<Device>,
        raster: &Raster,
        [projection, modelview]: [Mat4; 2],
        meshes: &[(&Mesh, Vec<Range<usize>>)],
        mut draw: impl FnMut(usize, &Mesh, Range<usize>) -> DriverResult<()>,
    ) -> DriverResult<()> {
        let triangles: usize = meshes.iter().map(|(mesh, _)| mesh.index_count() / 3).sum();
        let pays = device.caps.is_software && triangles >= MIN_TRIANGLES.max(MIN_TRIANGLES_PER_MESH * meshes.len());
        let culler = if pays { OcclusionCuller::new(device, raster, projection, modelview) } else { None };

        let mut deferred = Vec::new();
        for (place, (mesh, ranges)) in meshes.iter().enumerate() {
            let classified = match &culler {
                Some(culler) if mesh.topology == Topology::Triangles => {
                    mesh.with_geometry(|positions, indices| culler.classify(positions, indices, ranges))
                }
                _ => None,
            };
            let Some(mut classified) = classified else {
                ranges.iter().try_for_each(|range| draw(place, mesh, range.clone()))?;
                continue;
            };
            for lists in classified.chunks_mut(LISTS_PER_DRAW) {
                let front_faces: Vec<_> = lists.iter_mut().map(|list| std::mem::take(&mut list.front_faces)).collect();
                let part = mesh.reindexed(front_faces.concat().as_flattened())?;
                draw(place, &part, 0..part.index_count())?;
            }
            deferred.push((place, mesh, classified));
        }

        let Some(culler) = culler else { return Ok(()) };
        let depths =
            culler.depths(device, &mut self.reader, deferred.iter().flat_map(|(.., classified)| classified))?;
        for (place, mesh, classified) in deferred {
            let back_faces = mesh.with_geometry(|_, indices| depths.visible_faces(&classified, indices));
            let part = mesh.reindexed(back_faces.ok_or("a buffer cannot be read")?.as_flattened())?;
            draw(place, &part, 0..part.index_count())?;
        }
        Ok(())
    }
}
