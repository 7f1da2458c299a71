//! Exact tests on triangles: Guigue and Devillers' intersection (2003) on Shewchuk's predicates.

use glam::DVec3;
use robust::{Coord, Coord3D};

/// Which side of a plane a point is on: 1 behind it, -1 in front, or 0.
#[inline]
pub fn side([a, b, c]: [DVec3; 3], point: DVec3) -> i8 {
    // Neighbours share corners, for which the exact arithmetic would take its slowest path.
    if point == a || point == b || point == c {
        return 0;
    }
    // The plain determinant settles nearly all, with a far wider margin than its rounding needs.
    let (u, v, w) = (a - point, b - point, c - point);
    let (volume, size) = (u.dot(v.cross(w)), u.abs().element_sum() * v.abs().element_sum() * w.abs().element_sum());
    if volume.abs() > 1e-14 * size {
        return sign(volume);
    }
    let [a, b, c, point] = [a, b, c, point].map(|DVec3 { x, y, z }| Coord3D { x, y, z });
    sign(robust::orient3d(a, b, c, point))
}

/// Which side of a line a point is on, seen along an axis.
pub fn turn([from, to]: [DVec3; 2], point: DVec3, axis: usize) -> i8 {
    let [from, to, point] = [from, to, point].map(|it| Coord { x: it[(axis + 1) % 3], y: it[(axis + 2) % 3] });
    sign(robust::orient2d(from, to, point))
}

pub fn sign(value: f64) -> i8 {
    i8::from(value > 0.0) - i8::from(value < 0.0)
}

/// Whether one triangle meets the inside of the other in more than a point.
#[inline]
pub fn intersect(one: [DVec3; 3], other: [DVec3; 3]) -> bool {
    let other_sides = [side(one, other[0]), side(one, other[1]), side(one, other[2])];
    if other_sides == [0; 3] {
        return overlap(one, other);
    }
    let Some(lone_of_other) = lone_corner(other_sides) else { return false };
    let one_sides = [side(other, one[0]), side(other, one[1]), side(other, one[2])];
    let Some(lone_of_one) = lone_corner(one_sides) else { return false };
    let has_edge_on_line = |sides: [i8; 3]| sides.iter().filter(|&&side| side == 0).count() == 2;
    if has_edge_on_line(one_sides) && has_edge_on_line(other_sides) {
        return false;
    }
    // Each meets the line that the planes share in a segment. With the lone corners first and each on the positive side of
    // the other's plane, two more signs compare the segments' ends.
    let arranged = |corners: [DVec3; 3], lone: usize, is_mirrored: bool| {
        let [p, q, r] = [0, 1, 2].map(|step| corners[(lone + step) % 3]);
        if is_mirrored { [p, r, q] } else { [p, q, r] }
    };
    let [p1, q1, r1] = arranged(one, lone_of_one, other_sides[lone_of_other] < 0);
    let [p2, q2, r2] = arranged(other, lone_of_other, one_sides[lone_of_one] < 0);
    side([p1, q1, p2], q2) * side([p1, r1, r2], p2) > 0
}

/// The corner that is off a plane, with both others on it or beyond. There is none if the triangle only touches it.
#[inline]
fn lone_corner(sides: [i8; 3]) -> Option<usize> {
    (0..3).find(|&it| sides[it] != 0 && sides[(it + 1) % 3] != sides[it] && sides[(it + 2) % 3] != sides[it])
}

/// Triangles in one plane share some area unless an edge of one parts them.
fn overlap(one: [DVec3; 3], other: [DVec3; 3]) -> bool {
    let axis = (one[1] - one[0]).cross(one[2] - one[0]).abs().max_position();
    let is_parted = |[a, b, c]: [DVec3; 3], points: [DVec3; 3]| {
        let inside = turn([a, b], c, axis);
        let is_outside = |edge: [DVec3; 2], point| edge.contains(&point) || turn(edge, point, axis) != inside;
        inside == 0 || [[a, b], [b, c], [c, a]].iter().any(|&edge| points.iter().all(|&point| is_outside(edge, point)))
    };
    !is_parted(one, other) && !is_parted(other, one)
}
