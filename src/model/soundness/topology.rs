//! Which faces meet along which edges. An edge goes by the slot of the corner that it starts at.
//!
//! [`Adjacency`](crate::model::Adjacency) is about triangles, whose diagonals are no edges of the model.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::model::coincident::first_equal;
use crate::model::distance::area_of;
use crate::model::{ABSENT, Bounds, Elements, Model};

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Degenerate,
    Duplicate,
}

pub struct Topology<'m> {
    faces: &'m Elements,
    /// For each slot, the first position with its coordinates.
    pub vertices: Vec<u32>,
    /// For each slot.
    owners: Vec<u32>,
    /// For each edge of just two faces, the other's.
    pub twins: Vec<u32>,
    pub open: Vec<u32>,
    /// The edges that lie together, where there are more than two.
    pub crowded: Vec<Vec<u32>>,
    /// For each face.
    pub faults: Vec<Option<Fault>>,
}

impl<'m> Topology<'m> {
    pub fn new(model: &'m Model) -> Self {
        let (faces, firsts) = (&model.faces, first_equal(&model.positions));
        let mut owners = Vec::with_capacity(faces.corner_count());
        (0..faces.len()).for_each(|face| owners.resize(faces.first_slot(face + 1), face as u32));
        let fault = |face| has_no_area(model, &faces.positions[faces.slots(face)]).then_some(Fault::Degenerate);
        let mut topology = Self {
            faces,
            vertices: faces.positions.iter().map(|&position| firsts[position as usize]).collect(),
            twins: vec![ABSENT; owners.len()],
            owners,
            open: Vec::new(),
            crowded: Vec::new(),
            faults: (0..faces.len()).into_par_iter().with_min_len(1 << 12).map(fault).collect(),
        };
        topology.pair_edges();
        topology.find_duplicates();
        topology
    }

    pub fn face_of(&self, slot: u32) -> usize {
        self.owners[slot as usize] as usize
    }

    #[inline]
    pub fn ends(&self, slot: u32) -> [u32; 2] {
        let (slots, slot) = (self.faces.slots(self.face_of(slot)), slot as usize);
        [self.vertices[slot], self.vertices[if slot + 1 == slots.end { slots.start } else { slot + 1 }]]
    }

    /// Whether it has under three vertices, and so no edges either.
    pub fn is_collapsed(&self, face: usize) -> bool {
        self.faults[face] == Some(Fault::Degenerate) && self.vertex_set(face).len() < 3
    }

    fn vertex_set(&self, face: usize) -> Vec<u32> {
        let mut vertices = self.vertices[self.faces.slots(face)].to_vec();
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }

    fn pair_edges(&mut self) {
        let mut edges = Vec::with_capacity(self.twins.len());
        for slot in (0..self.faces.len()).filter(|&face| !self.is_collapsed(face)).flat_map(|it| self.faces.slots(it)) {
            let [from, to] = self.ends(slot as u32);
            edges.extend((from != to).then_some([from.min(to), from.max(to), slot as u32]));
        }
        edges.par_sort_unstable_by_key(|&[low, high, _]| u64::from(low) << 32 | u64::from(high));
        for shared in edges.chunk_by(|a, b| a[..2] == b[..2]) {
            match *shared {
                [[.., only]] => self.open.push(only),
                [[.., one], [.., other]] => (self.twins[one as usize], self.twins[other as usize]) = (other, one),
                _ => self.crowded.push(shared.iter().map(|edge| edge[2]).collect()),
            }
        }
    }

    fn find_duplicates(&mut self) {
        // A sum does not depend on the order, and sets apart nearly all faces with no list being made.
        let hash = |face: usize| {
            let vertices = &self.vertices[self.faces.slots(face)];
            let mixed =
                |&vertex: &u32| u64::from(vertex).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(3).rotate_left(29);
            let sum = |vertices: &[u32]| vertices.iter().map(mixed).fold(0, u64::wrapping_add);
            (if vertices.len() == 3 { sum(vertices) } else { sum(&self.vertex_set(face)) }, face)
        };
        let sound = (0..self.faces.len()).into_par_iter().filter(|&face| self.faults[face].is_none());
        let mut hashed: Vec<_> = sound.map(hash).collect();
        hashed.par_sort_unstable();
        for alike in hashed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let mut seen = FxHashSet::default();
            for &(_, face) in alike {
                self.faults[face] = (!seen.insert(self.vertex_set(face))).then_some(Fault::Duplicate);
            }
        }
    }
}

/// Whether a polygon is no wider than one step of its coordinates.
pub fn has_no_area(model: &Model, polygon: &[u32]) -> bool {
    let points = || polygon.iter().map(|&index| model.positions[index as usize]);
    let Some(bounds) = Bounds::of(points()) else { return true };
    let [min, max] = [bounds.min(), bounds.max()].map(|corner| corner.as_dvec3());
    let step = f64::from(f32::EPSILON) * min.abs().max(max.abs()).max_element();
    let point = |index: u32| model.positions[index as usize].as_dvec3();
    let area: f64 = polygon[1..].windows(2).map(|edge| area_of([polygon[0], edge[0], edge[1]].map(point))).sum();
    2.0 * area <= step * min.distance(max)
}
