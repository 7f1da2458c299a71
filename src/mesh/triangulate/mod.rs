//! Polygons to triangles: a fan where that is right, ear clipping where it is not, and a sweep for huge ones.

pub(crate) mod sweep;
use std::ops::Range;

use earcut::Earcut;
use glam::{DVec2, DVec3, Vec2};

use super::geometry::area::area_vector;
use crate::model::{Corner, Model};
use crate::parallel;

/// Ear clipping takes quadratic time, so polygons with more corners than this are swept.
const MAX_CORNERS_CLIPPED: usize = 1000;

/// Ear clipping copes better with an outline that crosses itself, so up to this size it is the second try.
const MAX_TANGLED_CORNERS_CLIPPED: usize = 10_000;

/// One triangle of a face, wound as the face is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triangle {
    face: usize,
    corners: [Corner; 3],
}

impl Triangle {
    /// The index in [`Model::faces`] of the polygon that it is cut from.
    pub fn face(&self) -> usize {
        self.face
    }

    /// Its corners.
    pub fn corners(&self) -> [Corner; 3] {
        self.corners
    }
}

impl Model {
    /// How many triangles the faces make: two fewer than its corners for each.
    pub fn triangle_count(&self) -> usize {
        self.faces.corner_count() - 2 * self.faces.len()
    }

    /// The triangles of all faces, in order. Concave polygons are filled properly.
    ///
    /// A polygon that needs fewer triangles than its share, because its corners repeat or lie in line, is made up
    /// with some of no area.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.triangles_of(0..self.faces.len())
    }

    /// The triangles of the group at this index of [`groups`](Self::groups).
    pub fn group_triangles(&self, group: usize) -> impl Iterator<Item = Triangle> {
        self.group_parts(group).flat_map(|part| self.triangles_of(part.faces()))
    }

    pub(crate) fn triangles_of(&self, faces: Range<usize>) -> impl Iterator<Item = Triangle> {
        let mut triangulator = Triangulator::default();
        let (mut faces, mut face, mut next) = (faces, 0, 0);
        std::iter::from_fn(move || {
            if next == triangulator.triangles.len() {
                (face, next) = (faces.next()?, 0);
                let polygon = &self.faces.positions[self.faces.slots(face)];
                if polygon.len() > 3 && self.precise.len() == self.positions.len() && self.needs_doubles() {
                    triangulator.cut(&self.precise, polygon);
                } else {
                    triangulator.cut(&self.positions, polygon);
                }
            }
            let (first, cut) = (self.faces.first_slot(face), triangulator.triangles[next]);
            next += 1;
            Some(Triangle { face, corners: cut.map(|corner| self.faces.corner(first + corner as usize)) })
        })
    }

    /// `None` unless all three corners have one.
    pub(crate) fn texcoords_of(&self, triangle: Triangle) -> Option<[Vec2; 3]> {
        let [a, b, c] = triangle.corners().map(|corner| Some(self.texcoords[corner.texcoord()?]));
        Some([a?, b?, c?])
    }

    /// The total area of the faces.
    pub fn area(&self) -> f64 {
        if self.precise.is_empty() { self.area_at(&self.positions) } else { self.area_at(&self.precise_positions()) }
    }

    fn area_at(&self, positions: &[impl Copy + Into<DVec3> + Sync]) -> f64 {
        const FACES_PER_TASK: usize = 1 << 14;
        let area_from = |first: usize| {
            let (mut triangulator, mut doubled) = (Triangulator::default(), 0.0);
            let end = self.faces.len().min(first + FACES_PER_TASK);
            let point = |index: u32| -> DVec3 { positions[index as usize].into() };
            let normal = |a: DVec3, b: DVec3, c: DVec3| (b - a).cross(c - a);
            if self.faces.all_have_size(3) {
                let triangles = self.faces.positions.as_chunks().0[first..end].iter();
                return triangles.map(|&[a, b, c]| normal(point(a), point(b), point(c)).length()).sum::<f64>() / 2.0;
            }
            for face in first..end {
                let polygon = &self.faces.positions[self.faces.slots(face)];
                // Most are quads whose first halves agree.
                let halves = match *polygon {
                    [a, b, c, d] => (normal(point(a), point(b), point(c)), normal(point(a), point(c), point(d))),
                    _ => (DVec3::ZERO, DVec3::ZERO),
                };
                if halves.0.dot(halves.1) > 0.0 {
                    doubled = doubled + halves.0.length() + halves.1.length();
                    continue;
                }
                let point = |corner: u32| point(polygon[corner as usize]);
                for &[a, b, c] in triangulator.cut(positions, polygon) {
                    doubled += normal(point(a), point(b), point(c)).length();
                }
            }
            doubled / 2.0
        };
        // Summed in a fixed order, so that the last digits do not depend on the threads.
        let areas: Vec<f64> = parallel::map((0..self.faces.len()).step_by(FACES_PER_TASK), area_from);
        areas.iter().fold(0.0, |sum, area| sum + area)
    }
}

/// Cuts one polygon after another, reusing its memory.
#[derive(Default)]
pub(crate) struct Triangulator {
    earcut: Earcut<f64>,
    outline: Vec<DVec2>,
    clipped: Vec<u32>,
    triangles: Vec<[u32; 3]>,
}

impl Triangulator {
    /// Exactly `polygon.len() - 2` triangles, as places in `polygon`.
    #[inline]
    pub(crate) fn cut(&mut self, positions: &[impl Copy + Into<DVec3>], polygon: &[u32]) -> &[[u32; 3]] {
        self.triangles.clear();
        match *polygon {
            [_, _, _] => self.triangles.push([0, 1, 2]),
            [a, b, c, d] => self.triangles.extend(cut_quad([a, b, c, d].map(|at| positions[at as usize].into()))),
            _ => self.cut_polygon(positions, polygon),
        }
        &self.triangles
    }

    fn cut_polygon(&mut self, positions: &[impl Copy + Into<DVec3>], polygon: &[u32]) {
        let count = polygon.len() as u32;
        self.flatten(positions, polygon);
        if self.outline.is_empty() || is_convex(&self.outline) {
            self.triangles.extend((2..count).map(|corner| [0, corner - 1, corner]));
            return;
        }
        let is_swept = polygon.len() > MAX_CORNERS_CLIPPED
            && (sweep::triangulate(&self.outline, &mut self.triangles) || polygon.len() > MAX_TANGLED_CORNERS_CLIPPED);
        if !is_swept {
            self.clip_ears();
        }
        self.triangles.resize(count as usize - 2, [0; 3]);
    }

    fn clip_ears(&mut self) {
        self.triangles.clear();
        self.earcut.earcut(self.outline.iter().map(DVec2::to_array), &[], &mut self.clipped);
        self.triangles.extend_from_slice(self.clipped.as_chunks().0);
        let point = |corner: u32| self.outline[corner as usize];
        let turn = |&[a, b, c]: &[u32; 3]| (point(b) - point(a)).perp_dot(point(c) - point(a));
        if self.triangles.iter().map(turn).sum::<f64>() < 0.0 {
            for triangle in self.triangles.iter_mut() {
                triangle.swap(1, 2);
            }
        }
    }

    /// Projects the polygon counter-clockwise along its main axis, which keeps points that are in line exactly so.
    /// The outline is left empty if it has no area.
    fn flatten(&mut self, positions: &[impl Copy + Into<DVec3>], polygon: &[u32]) {
        self.outline.clear();
        let normal = area_vector(positions, polygon);
        let axis = normal.abs().max_position();
        if normal[axis] == 0.0 {
            return;
        }
        let (u, v) = if normal[axis] > 0.0 { (axis + 1, axis + 2) } else { (axis + 2, axis + 1) };
        let first: DVec3 = positions[polygon[0] as usize].into();
        self.outline.extend(polygon.iter().map(|&index| {
            let point = positions[index as usize].into() - first;
            DVec2::new(point[u % 3], point[v % 3])
        }));
    }
}

/// Cuts from the first corner, unless the halves would face apart and the other diagonal does better.
#[inline]
fn cut_quad([a, b, c, d]: [DVec3; 4]) -> [[u32; 3]; 2] {
    let agreement = |a: DVec3, b: DVec3, c: DVec3, d: DVec3| (b - a).cross(c - a).dot((c - a).cross(d - a));
    let first = agreement(a, b, c, d);
    if first > 0.0 || first >= agreement(b, c, d, a) { [[0, 1, 2], [0, 2, 3]] } else { [[1, 2, 3], [1, 3, 0]] }
}

/// Whether the outline turns left at every corner and goes round only once.
fn is_convex(outline: &[DVec2]) -> bool {
    let edge = |at: usize| outline[(at + 1) % outline.len()] - outline[at % outline.len()];
    let mut laps = 0;
    (0..outline.len()).all(|at| {
        let (incoming, outgoing) = (edge(at), edge(at + 1));
        laps += usize::from(incoming.y < 0.0 && outgoing.y >= 0.0);
        incoming.perp_dot(outgoing) > 0.0 && laps <= 1
    })
}
