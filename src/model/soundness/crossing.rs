//! Faces that pass through each other, by Guigue and Devillers' test (2003) on Shewchuk's exact predicates.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::DVec3;
use rayon::prelude::*;
use robust::{Coord, Coord3D};

use super::topology::Topology;
use crate::model::Model;
use crate::model::hierarchy::{Surroundings, Tree, corners};

/// The triangles of the faces that are neither degenerate nor duplicates.
pub struct Solid<'m> {
    model: &'m Model,
    triangles: Vec<[u32; 3]>,
    /// For each triangle, in order.
    faces: Vec<u32>,
    tree: Tree,
}

impl<'m> Solid<'m> {
    pub fn new(model: &'m Model, topology: &Topology) -> Self {
        let sound = model.triangles().filter(|triangle| topology.faults[triangle.face()].is_none());
        let (triangles, faces): (Vec<_>, _) =
            sound.map(|it| (it.corners().map(|it| it.position), it.face() as u32)).unzip();
        // Rounding keeps the order of numbers, so boxes that meet still do, with no margin.
        Self { model, tree: Tree::new(&model.positions, &triangles, 0.0), triangles, faces }
    }

    #[inline]
    fn corners(&self, triangle: usize) -> [DVec3; 3] {
        corners(&self.model.positions, self.triangles[triangle])
    }

    /// How many pairs of faces intersect, and the faces that do.
    pub fn intersections(&self) -> (usize, Vec<usize>) {
        let is_crossed: Vec<_> = (0..self.model.faces.len()).map(|_| AtomicBool::new(false)).collect();
        let is_first = |&triangle: &usize| triangle == 0 || self.faces[triangle - 1] != self.faces[triangle];
        let of_face = |first: usize| {
            (first..self.faces.len())
                .take_while(move |&it| self.faces[it] == self.faces[first])
                .map(|it| self.corners(it))
        };
        let later_ones = |met: &mut Vec<u32>, first: usize, around: &Surroundings| {
            let face = self.faces[first];
            met.clear();
            for ours in of_face(first) {
                around.near(ours, first, |other| {
                    if self.faces[other] != face && intersect(ours, self.corners(other)) {
                        met.push(self.faces[other]);
                    }
                });
            }
            met.sort_unstable();
            met.dedup();
            met.iter().flat_map(|&other| [other, face]).for_each(|face| is_crossed[face as usize].store(true, Relaxed));
            met.len()
        };
        // In the hierarchy's order, a few triangles in a row can share one search.
        let of_group = |met: &mut Vec<u32>, group: &[u32]| {
            let firsts = group.iter().map(|&triangle| triangle as usize).filter(is_first);
            let around = self.tree.around(firsts.clone().flat_map(of_face));
            firsts.map(|first| later_ones(met, first, &around)).sum::<usize>()
        };
        let pairs = self.tree.in_order().par_chunks(16).with_min_len(16).map_init(Vec::new, of_group).sum();
        (pairs, (0..is_crossed.len()).filter(|&face| is_crossed[face].load(Relaxed)).collect())
    }

    /// Visits a face each time that a ray from a point of this one passes through it.
    pub fn beyond(&self, face: usize, mut visit: impl FnMut(usize)) {
        let vertices = self.model.faces.positions[self.model.faces.slots(face)].first_chunk().copied();
        let Some([a, b, c]) = vertices.map(|first| corners(&self.model.positions, first)) else { return };
        // Uneven weights keep the ray off the edges of a regular model.
        let start = a * 0.297_13 + b * 0.381_97 + c * 0.320_9;
        let end = start.with_x(self.tree.center.x + self.tree.scale.recip());
        self.tree.near([start, start, end], |triangle| {
            let corners @ [a, b, c] = self.corners(triangle);
            let turns = [[a, b], [b, c], [c, a]].map(|edge| turn(edge, start, 0));
            if turns[0] != 0 && turns == [turns[0]; 3] && side(corners, start) != side(corners, end) {
                visit(self.faces[triangle] as usize);
            }
        });
    }
}

/// Which side of a plane a point is on: 1, 0 or -1.
#[inline]
fn side([a, b, c]: [DVec3; 3], point: DVec3) -> i8 {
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
fn turn([from, to]: [DVec3; 2], point: DVec3, axis: usize) -> i8 {
    let [from, to, point] = [from, to, point].map(|it| Coord { x: it[(axis + 1) % 3], y: it[(axis + 2) % 3] });
    sign(robust::orient2d(from, to, point))
}

fn sign(value: f64) -> i8 {
    i8::from(value > 0.0) - i8::from(value < 0.0)
}

/// Whether one triangle meets the inside of the other in more than a point.
#[inline]
fn intersect(one: [DVec3; 3], other: [DVec3; 3]) -> bool {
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
