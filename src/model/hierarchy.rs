//! Bounding volume hierarchies.

use glam::{DVec3, Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};
use rayon::prelude::*;

use super::Bounds;

/// Added round each box, so that rounding lets nothing past one that it grazes.
pub(super) const MARGIN: f32 = 2e-7;

/// The crate's own shortcut for this reads the clock, which a browser lacks.
pub(super) fn of_boxes(boxes: &[Aabb]) -> Bvh2 {
    let (mut builder, order) = (PlocBuilder::with_capacity(boxes.len()), (0..boxes.len() as u32).collect());
    builder.build(PlocSearchDistance::Minimum, boxes, order, SortPrecision::U64, 0)
}

/// A hierarchy over triangles that are scaled to unit size at zero, which is where its `f32` arithmetic is sound.
pub(super) struct Tree {
    pub bvh: Bvh2,
    pub center: DVec3,
    pub scale: f64,
}

impl Tree {
    pub fn new(positions: &[Vec3], triangles: &[[u32; 3]], margin: f32) -> Self {
        let bounds = Bounds::of(triangles.as_flattened().iter().map(|&index| positions[index as usize]));
        let (min, max) = bounds.map(|bounds| (bounds.min().as_dvec3(), bounds.max().as_dvec3())).unwrap_or_default();
        let scale = Some(min.distance(max).recip()).filter(|scale| scale.is_finite()).unwrap_or(1.0);
        let mut tree = Self { bvh: Bvh2::default(), center: min.midpoint(max), scale };
        let boxed = |triangle: &[u32; 3]| {
            let Aabb { min, max } = tree.box_of(corners(positions, *triangle));
            Aabb::new(min - margin, max + margin)
        };
        tree.bvh = of_boxes(&triangles.par_iter().map(boxed).collect::<Vec<_>>());
        tree
    }

    #[inline]
    fn scaled(&self, point: DVec3) -> Vec3A {
        ((point - self.center) * self.scale).as_vec3a()
    }

    #[inline]
    fn box_of(&self, corners: [DVec3; 3]) -> Aabb {
        let [a, b, c] = corners.map(|corner| self.scaled(corner));
        Aabb::new(a.min(b).min(c), a.max(b).max(c))
    }

    /// Visits each triangle whose box meets that of these points.
    #[inline]
    pub fn near(&self, points: [DVec3; 3], mut visit: impl FnMut(usize)) {
        self.bvh.aabb_traverse(self.box_of(points), |bvh, node| {
            visit(bvh.primitive_indices[bvh.nodes[node as usize].first_index as usize] as usize);
            true
        });
    }

    /// Visits the triangles whose boxes are within a squared distance of a point, the likeliest first. Each visit gives
    /// that distance anew. `stack` is only there to be reused.
    #[inline]
    pub fn closing_in(
        &self,
        point: DVec3,
        squared: f64,
        stack: &mut Vec<(u32, f32)>,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        // Far from the boxes, their distances are rounded by more than their margin.
        let in_tree = |squared: f64| (squared * self.scale * self.scale * (1.0 + 1e-6)) as f32;
        let (point, mut reach, nodes) = (self.scaled(point), in_tree(squared), &self.bvh.nodes);
        let with_gap = |node: u32| {
            let Aabb { min, max } = *nodes[node as usize].aabb();
            (node, (min - point).max(point - max).max(Vec3A::ZERO).length_squared())
        };
        stack.extend((!nodes.is_empty()).then_some((0, 0.0)));
        while let Some(mut next) = stack.pop() {
            while next.1 <= reach {
                let node = &nodes[next.0 as usize];
                if node.is_leaf() {
                    reach = in_tree(visit(self.bvh.primitive_indices[node.first_index as usize] as usize));
                    break;
                }
                let (one, other) = (with_gap(node.first_index), with_gap(node.first_index + 1));
                let farther;
                (next, farther) = if one.1 <= other.1 { (one, other) } else { (other, one) };
                if farther.1 <= reach {
                    stack.push(farther);
                }
            }
        }
    }
}

#[inline]
pub(super) fn corners(positions: &[Vec3], triangle: [u32; 3]) -> [DVec3; 3] {
    triangle.map(|index| positions[index as usize].as_dvec3())
}
