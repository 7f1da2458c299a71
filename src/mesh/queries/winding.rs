//! Whether a point is inside a surface, by the triangles that a ray from it crosses.

use glam::DVec3;

use crate::mesh::geometry::bvh::{Bvh, MARGIN, corners};
use crate::mesh::geometry::predicates::{side, sign, turn};

pub(crate) struct WindingQuery<'a> {
    points: &'a [DVec3],
    triangles: Vec<[u32; 3]>,
    tree: Bvh,
}

impl<'a> WindingQuery<'a> {
    pub fn new(points: &'a [DVec3], triangles: Vec<[u32; 3]>) -> Self {
        Self { points, tree: Bvh::new(points, &triangles, MARGIN), triangles }
    }

    /// How many more triangles a ray along x leaves through than enters by. For closed shells that is the winding number.
    pub fn winding(&self, point: DVec3) -> i32 {
        self.crossings(point, 0, 1)
    }

    /// Whether most rays say that the point is inside, which a hole in the surface does not change.
    pub fn mostly_surrounds(&self, point: DVec3) -> bool {
        let rays = (0..3).flat_map(|axis| [(axis, 1), (axis, -1)]);
        rays.filter(|&(axis, direction)| self.crossings(point, axis, direction) % 2 != 0).count() > 3
    }

    fn crossings(&self, start: DVec3, axis: usize, direction: i8) -> i32 {
        let (mut end, mut sum) = (start, 0);
        end[axis] = self.tree.center[axis] + f64::from(direction) / self.tree.scale;
        self.tree.near([start, start, end], |triangle| {
            let corners @ [a, b, c] = corners(self.points, self.triangles[triangle]);
            let turns = [[a, b], [b, c], [c, a]].map(|edge| strict_turn(edge, start, axis));
            if turns[0] != 0 && turns == [turns[0]; 3] && side(corners, start) == turns[0] * direction {
                sum += i32::from(turns[0] * direction);
            }
        });
        sum
    }
}

/// A point on the line counts as a hair to one side, so a ray through an edge crosses just one of its triangles.
fn strict_turn(edge @ [from, to]: [DVec3; 2], point: DVec3, axis: usize) -> i8 {
    let (across, up) = ((to - from)[(axis + 1) % 3], (to - from)[(axis + 2) % 3]);
    match turn(edge, point, axis) {
        0 if up == 0.0 => sign(across),
        0 => -sign(up),
        turn => turn,
    }
}
