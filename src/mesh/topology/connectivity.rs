//! Which faces meet along which edges. An edge goes by the slot of the corner that it starts at.
//!
//! [`Adjacency`](crate::model::Adjacency) is about triangles, whose diagonals are no edges of the model.

use std::borrow::Cow;

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::resolution::Resolution;
use crate::mesh::edit::combine::distinct;
use crate::mesh::edit::weld;
use crate::mesh::geometry::bvh::extent;
use crate::mesh::geometry::coincident::first_equal;
use crate::mesh::geometry::edges::EdgePairs;
use crate::mesh::queries::intersections::Search;
use crate::mesh::triangulate::Triangulator;
use crate::model::{Elements, Model};
use crate::parallel;

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Degenerate,
    Duplicate,
}

pub struct Connectivity<'m> {
    pub faces: Cow<'m, Elements>,
    pub points: Cow<'m, [DVec3]>,
    pub resolution: Resolution,
    /// For each position, its vertex: the first one that has its coordinates, or differs from them only by noise.
    pub vertex_of: Vec<u32>,
    /// For each slot.
    pub vertices: Vec<u32>,
    /// For each slot.
    owners: Vec<u32>,
    /// For each edge of just two faces, the other's.
    pub twins: Vec<u32>,
    pub open: Vec<u32>,
    /// The edges that lie together, where there are more than two.
    pub non_manifold: Vec<Vec<u32>>,
    /// For each face.
    pub faults: Vec<Option<Fault>>,
}

impl<'m> Connectivity<'m> {
    pub fn new(model: &'m Model) -> Self {
        let points = model.canonical_positions();
        let used = model.faces.positions.iter().map(|&position| points[position as usize]);
        let mut connectivity = Self {
            faces: Cow::Borrowed(&model.faces),
            resolution: Resolution::new(model, extent(used)),
            vertex_of: first_equal(&points),
            points,
            vertices: Vec::new(),
            owners: model.faces.element_of_each_slot(),
            twins: Vec::new(),
            open: Vec::new(),
            non_manifold: Vec::new(),
            faults: Vec::new(),
        };
        connectivity.connect();
        let merged = connectivity.near_vertices(&connectivity.open, connectivity.resolution.noise());
        if !merged.is_empty() {
            for vertex in &mut connectivity.vertex_of {
                *vertex = merged.get(vertex).copied().unwrap_or(*vertex);
            }
            connectivity.connect();
        }
        connectivity.find_duplicates();
        connectivity
    }

    /// The same, free of its model.
    pub fn into_owned(self) -> Connectivity<'static> {
        Connectivity { faces: Cow::Owned(self.faces.into_owned()), points: self.points.into_owned().into(), ..self }
    }

    fn connect(&mut self) {
        self.vertices = self.faces.positions.iter().map(|&position| self.vertex_of[position as usize]).collect();
        let fault = |face| self.has_no_area(self.polygon(face)).then_some(Fault::Degenerate);
        let mut faults = vec![None; self.faces.len()];
        parallel::update(&mut faults, |face, place| *place = fault(face));
        self.faults = faults;
        EdgePairs { twins: self.twins, open: self.open, non_manifold: self.non_manifold } = self.pair_edges();
    }

    /// The ends of these edges that lie within `distance` of an earlier one, each with that one. The gap must also be
    /// far shorter than their edges, so a small part of a large model keeps its shape.
    pub fn near_vertices(&self, edges: &[u32], distance: f64) -> FxHashMap<u32, u32> {
        const SHARE_OF_EDGE: f64 = 0.01;

        let (mut longest, mut lengths) = (FxHashMap::<u32, f64>::default(), Vec::new());
        for ends in edges.iter().map(|&slot| self.ends(slot)) {
            let length = self.point(ends[0]).distance(self.point(ends[1]));
            lengths.push(length);
            for end in ends {
                let longest = longest.entry(end).or_default();
                *longest = longest.max(length);
            }
        }
        if lengths.is_empty() {
            return FxHashMap::default();
        }
        let usual = *lengths.select_nth_unstable_by(edges.len() / 2, f64::total_cmp).1;
        let ends = distinct(longest.keys().copied());
        let epsilon = distance.min(SHARE_OF_EDGE * usual) as f32;
        let targets = weld::targets(ends.len(), |index| self.point(ends[index]), &vec![0; ends.len()], epsilon);
        let is_near = |&(vertex, target): &(u32, u32)| {
            let gap = self.point(vertex).distance(self.point(target));
            vertex != target && gap < SHARE_OF_EDGE * longest[&vertex].min(longest[&target])
        };
        ends.iter().zip(targets).map(|(&vertex, target)| (vertex, ends[target as usize])).filter(is_near).collect()
    }

    #[inline]
    pub fn point(&self, vertex: u32) -> DVec3 {
        self.points[vertex as usize]
    }

    /// The vertices of a face.
    #[inline]
    pub fn polygon(&self, face: usize) -> &[u32] {
        &self.vertices[self.faces.slots(face)]
    }

    /// Whether a polygon is no wider than one step of its coordinates.
    pub fn has_no_area(&self, polygon: &[u32]) -> bool {
        self.resolution.has_no_area(polygon.iter().map(|&vertex| self.point(vertex)))
    }

    /// The triangles of some faces, and the face of each.
    pub fn triangles(&self, faces: impl Iterator<Item = usize>) -> (Vec<[u32; 3]>, Vec<u32>) {
        let (mut triangulator, mut triangles, mut owners) = (Triangulator::default(), Vec::new(), Vec::new());
        for face in faces {
            let polygon = self.polygon(face);
            for cut in triangulator.cut(&self.points, polygon).iter().filter(|cut| cut[0] != cut[1]) {
                triangles.push(cut.map(|corner| polygon[corner as usize]));
                owners.push(face as u32);
            }
        }
        (triangles, owners)
    }

    /// The pairs of faces that intersect, in order. Degenerate and duplicate faces are left out.
    pub fn intersections(&self, progress: &(dyn Fn(f32) + Sync)) -> Vec<[u32; 2]> {
        let (triangles, faces) = self.triangles((0..self.faces.len()).filter(|&face| self.faults[face].is_none()));
        let is_exempt = &|one: u32, other: u32| faces[one as usize] == faces[other as usize];
        let mut pairs = Search { points: &self.points, triangles: &triangles, first_new: 0, is_exempt }.pairs(progress);
        for triangle in pairs.as_flattened_mut() {
            *triangle = faces[*triangle as usize];
        }
        distinct(pairs)
    }

    pub fn face_of(&self, slot: u32) -> usize {
        self.owners[slot as usize] as usize
    }

    #[inline]
    pub fn ends(&self, slot: u32) -> [u32; 2] {
        let (slots, slot) = (self.faces.slots(self.face_of(slot)), slot as usize);
        [self.vertices[slot], self.vertices[if slot + 1 == slots.end { slots.start } else { slot + 1 }]]
    }

    /// The edges that have an odd number of faces. A surface with none encloses a volume, even if it is not manifold.
    pub fn odd_edges(&self) -> impl Iterator<Item = &u32> {
        self.open.iter().chain(self.non_manifold.iter().filter(|slots| slots.len() % 2 == 1).flatten())
    }

    /// Whether it has under three vertices, and so no edges either.
    pub fn is_collapsed(&self, face: usize) -> bool {
        self.faults[face] == Some(Fault::Degenerate) && self.vertex_set(face).len() < 3
    }

    pub fn vertex_set(&self, face: usize) -> Vec<u32> {
        distinct(self.polygon(face).iter().copied())
    }

    /// The sets of faces that have the same vertices, each in order.
    pub fn copies(&self) -> Vec<Vec<usize>> {
        let faces_with = |fault| (0..self.faces.len()).filter(move |&face| self.faults[face] == fault);
        let mut sets: indexmap::IndexMap<Vec<u32>, Vec<usize>> = Default::default();
        let mut is_on_copy = vec![false; self.points.len()];
        for face in faces_with(Some(Fault::Duplicate)) {
            sets.entry(self.vertex_set(face)).or_default().push(face);
            for &vertex in self.polygon(face) {
                is_on_copy[vertex as usize] = true;
            }
        }
        for face in faces_with(None).filter(|&face| is_on_copy[self.polygon(face)[0] as usize]) {
            if let Some(copies) = sets.get_mut(&self.vertex_set(face)) {
                copies.insert(0, face);
            }
        }
        sets.into_values().collect()
    }

    /// Whether a copy of a face is wound the other way.
    pub fn is_reverse(&self, face: usize, copy: usize) -> bool {
        let [from, to] = self.ends(self.faces.first_slot(face) as u32);
        self.faces.slots(copy).any(|slot| self.ends(slot as u32) == [to, from])
    }

    fn pair_edges(&self) -> EdgePairs {
        let slots = (0..self.faces.len()).filter(|&face| !self.is_collapsed(face)).flat_map(|it| self.faces.slots(it));
        let edges = slots.map(|slot| (slot as u32, self.ends(slot as u32)));
        EdgePairs::new(self.vertices.len(), edges.filter(|(_, [from, to])| from != to))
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
        let mut hashed = parallel::tabulate(self.faces.len(), hash);
        hashed.retain(|&(_, face)| self.faults[face].is_none());
        parallel::sort_unstable_by(&mut hashed, &Ord::cmp);
        for alike in hashed.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
            let mut seen = FxHashSet::default();
            for &(_, face) in alike {
                self.faults[face] = (!seen.insert(self.vertex_set(face))).then_some(Fault::Duplicate);
            }
        }
    }
}
