//! Skips the runs of a batch's triangles that lie outside the view.

use std::ops::Range;

use glam::{Mat4, Vec3A};

use crate::bake::{Batch, CLUSTER_TRIANGLES, Topology};
use crate::parallel;

const CLUSTER_INDICES: usize = 3 * CLUSTER_TRIANGLES;

/// The bounds of each run of a batch's triangles.
pub(super) struct Clusters {
    /// The lowest and highest corner of each run. Lines and points have none, as they can reach into the view.
    boxes: Vec<[Vec3A; 2]>,
    index_count: usize,
}

impl Clusters {
    pub fn new(batch: &Batch) -> Self {
        let bounds = |indices: &[u32]| {
            let points = indices.iter().map(|&index| Vec3A::from(batch.positions[index as usize]));
            points.fold([Vec3A::INFINITY, Vec3A::NEG_INFINITY], |[min, max], point| [min.min(point), max.max(point)])
        };
        let indices = if batch.topology == Topology::Triangles { &batch.indices[..] } else { &[] };
        Self { boxes: parallel::map(indices.chunks(CLUSTER_INDICES), bounds), index_count: batch.indices.len() }
    }

    /// The ranges of indices that may show under a transform to clip space: one, unless some are skipped.
    ///
    /// There is always at least one range, if only an empty one, since drawing it also sets the material.
    pub fn visible(&self, transform: Mat4) -> Vec<Range<usize>> {
        // The near and far planes are left out, since depth clamping switches them off.
        let [x, y, w] = [0, 1, 3].map(|row| transform.row(row));
        let planes = [w + x, w - x, w + y, w - y];
        let is_outside = |&[min, max]: &[Vec3A; 2]| {
            planes.iter().any(|&plane| {
                let normal = Vec3A::from_vec4(plane);
                (normal * min).max(normal * max).element_sum() + plane.w < 0.0
            })
        };
        let (mut ranges, mut start) = (Vec::new(), 0);
        for (cluster, _) in self.boxes.iter().enumerate().filter(|(_, bounds)| is_outside(bounds)) {
            if start < cluster * CLUSTER_INDICES {
                ranges.push(start..cluster * CLUSTER_INDICES);
            }
            start = self.index_count.min((cluster + 1) * CLUSTER_INDICES);
        }
        ranges.push(start..self.index_count);
        ranges
    }
}
