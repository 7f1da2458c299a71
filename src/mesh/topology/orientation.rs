//! The shells of a model, and which way each face ought to point.

use std::cell::OnceCell;
use std::ops::Range;

use glam::DVec3;

use super::connectivity::Connectivity;
use crate::mesh::geometry::bvh::{Bvh, MARGIN, corners};
use crate::mesh::geometry::disjoint_sets::DisjointSets;
use crate::mesh::queries::winding::WindingQuery;
use crate::mesh::triangulate::Triangulator;
use crate::model::{ABSENT, Model};

#[derive(Default)]
pub struct Orientation {
    pub shells: Vec<Shell>,
    /// For each face. One that has collapsed is in none.
    shell_of: Vec<u32>,
    /// For each face, whether it is wound against the first of its shell.
    differs: Vec<bool>,
    /// The faces, shell by shell.
    order: Vec<usize>,
    /// Faces at which a surface with only one side, such as a Möbius strip, meets itself.
    pub twists: Vec<usize>,
    /// For each shell, the first of those that are joined to it by any edges.
    pub components: Vec<usize>,
}

/// Faces that are joined by edges of just two.
pub struct Shell {
    /// Its places in the order of faces.
    faces: Range<usize>,
    /// Whether most of its faces are wound against its first.
    most_differ: bool,
    pub is_closed: bool,
    pub area: f64,
    /// With its faces turned as most of them are, and any rims joined to their middle. It is below zero if they look in.
    pub volume: f64,
    bounds: [DVec3; 2],
    /// If it is the wall of a hollow, the shell that it is in.
    pub hollow_in: Option<usize>,
}

impl Shell {
    /// Whether it encloses nothing but rounding, as a flat sheet does, or two faces back to back.
    pub fn is_flat(&self) -> bool {
        self.volume.abs() <= 1e-12 * self.bounds[0].distance(self.bounds[1]).powi(3)
    }

    pub fn is_hollow(&self) -> bool {
        self.hollow_in.is_some()
    }

    /// Whether most of its faces point at what it encloses, though it is no hollow.
    pub fn looks_inwards(&self) -> bool {
        self.volume < 0.0 && !self.is_hollow()
    }

    fn looks_outwards(&self) -> bool {
        self.volume > 0.0
    }

    /// Whether most of its faces are wrong.
    fn is_inside_out(&self) -> bool {
        self.is_closed && self.looks_outwards() == self.is_hollow()
    }
}

impl Orientation {
    pub fn new(model: &Model, connectivity: &Connectivity) -> Self {
        let count = connectivity.faces.len();
        let (shell_of, differs) = (vec![ABSENT; count], vec![false; count]);
        let mut found = Self { shell_of, differs, order: Vec::with_capacity(count), ..Self::default() };
        let precise = model.precise_positions();
        for face in 0..count {
            if found.shell_of[face] == ABSENT && !connectivity.is_collapsed(face) {
                let faces = found.spread(connectivity, face);
                found.shells.push(found.measured(connectivity, &precise, faces));
            }
        }
        found.join_shells(connectivity);
        if found.shells.len() > 1 && !found.shells.iter().all(|shell| shell.looks_outwards() || shell.is_flat()) {
            found.find_hollows(connectivity);
        }
        found
    }

    pub fn shell_of(&self, face: usize) -> Option<usize> {
        (self.shell_of[face] != ABSENT).then_some(self.shell_of[face] as usize)
    }

    pub fn faces_of(&self, shell: usize) -> &[usize] {
        &self.order[self.shells[shell].faces.clone()]
    }

    pub fn component_of(&self, face: usize) -> Option<usize> {
        self.shell_of(face).map(|shell| self.components[shell])
    }

    pub fn component_count(&self) -> usize {
        self.components.iter().enumerate().filter(|&(shell, &first)| shell == first).count()
    }

    /// For each component, whether it has a face on one of these edges.
    pub fn components_on<'a>(&self, connectivity: &Connectivity, edges: impl Iterator<Item = &'a u32>) -> Vec<bool> {
        let mut has_edge = vec![false; self.shells.len()];
        for component in edges.filter_map(|&slot| self.component_of(connectivity.face_of(slot))) {
            has_edge[component] = true;
        }
        has_edge
    }

    pub fn is_flipped(&self, face: usize) -> bool {
        self.is_against_most(face) != self.shell_of(face).is_some_and(|shell| self.shells[shell].is_inside_out())
    }

    /// Whether a face is wound against most of its shell.
    pub fn is_against_most(&self, face: usize) -> bool {
        self.shell_of(face).is_some_and(|shell| self.differs[face] != self.shells[shell].most_differ)
    }

    /// That of the closed shells, once they are turned.
    pub fn volume(&self) -> f64 {
        let closed = self.shells.iter().filter(|shell| shell.is_closed);
        closed.map(|shell| if shell.is_hollow() { -shell.volume.abs() } else { shell.volume.abs() }).sum()
    }

    /// Finds the faces of a new shell, and which of them differ from its first.
    fn spread(&mut self, connectivity: &Connectivity, first: usize) -> Range<usize> {
        let (start, shell, mut waiting) = (self.order.len(), self.shells.len() as u32, vec![first]);
        self.shell_of[first] = shell;
        while let Some(face) = waiting.pop() {
            self.order.push(face);
            for slot in connectivity.faces.slots(face).filter(|&slot| connectivity.twins[slot] != ABSENT) {
                // Neighbours that agree run along their edge in opposite directions.
                let (twin, other) = (connectivity.twins[slot], connectivity.face_of(connectivity.twins[slot]));
                let differs =
                    self.differs[face] != (connectivity.vertices[slot] == connectivity.vertices[twin as usize]);
                if self.shell_of[other] == ABSENT {
                    (self.shell_of[other], self.differs[other]) = (shell, differs);
                    waiting.push(other);
                } else if self.differs[other] != differs && other > face {
                    self.twists.push(other);
                }
            }
        }
        start..self.order.len()
    }

    fn measured(&self, connectivity: &Connectivity, precise: &[DVec3], places: Range<usize>) -> Shell {
        let (faces, mut triangulator) = (&self.order[places.clone()], Triangulator::default());
        let first = connectivity.polygon(faces[0])[0];
        let (apex, mut bounds) = (precise[first as usize], [connectivity.point(first); 2]);
        let (mut volume, mut area, mut area_vector) = (0.0, 0.0, DVec3::ZERO);
        let (mut rim_sum, mut rim_count) = (DVec3::ZERO, 0.0_f64);
        for &face in faces {
            let polygon = connectivity.polygon(face);
            for cut in triangulator.cut(&connectivity.points, polygon) {
                let [a, b, c] = corners(precise, cut.map(|corner| polygon[corner as usize]));
                let normal = (b - a).cross(c - a) * if self.differs[face] { -1.0 } else { 1.0 };
                volume += (a - apex).dot(normal);
                area += normal.length() / 2.0;
                area_vector += normal;
            }
            for (slot, &vertex) in connectivity.faces.slots(face).zip(polygon) {
                bounds = [bounds[0].min(connectivity.point(vertex)), bounds[1].max(connectivity.point(vertex))];
                if connectivity.twins[slot] == ABSENT {
                    (rim_sum, rim_count) = (rim_sum + precise[vertex as usize] - apex, rim_count + 1.0);
                }
            }
        }
        let volume = (volume - area_vector.dot(rim_sum) / rim_count.max(1.0)) / 6.0;
        let most_differ = 2 * faces.iter().filter(|&&face| self.differs[face]).count() > faces.len();
        let volume = if most_differ { -volume } else { volume };
        let mut shell = Shell { faces: places, most_differ, is_closed: false, area, volume, bounds, hollow_in: None };
        shell.is_closed = !shell.is_flat();
        shell
    }

    /// Finds which shells are open, and which meet at non-manifold edges.
    fn join_shells(&mut self, connectivity: &Connectivity) {
        let shell_at = |slot: u32| self.shell_of[connectivity.face_of(slot)] as usize;
        let twisted = self.twists.iter().map(|&face| self.shell_of[face] as usize);
        for shell in connectivity.open.iter().map(|&slot| shell_at(slot)).chain(twisted) {
            self.shells[shell].is_closed = false;
        }
        let mut components = DisjointSets::new(self.shells.len());
        for slots in &connectivity.non_manifold {
            let mut meeting: Vec<usize> = slots.iter().map(|&slot| shell_at(slot)).collect();
            meeting.sort_unstable();
            for own in meeting.chunk_by(usize::eq) {
                self.shells[own[0]].is_closed &= own.len().is_multiple_of(2);
                components.join(own[0], meeting[0]);
            }
        }
        self.components = (0..self.shells.len()).map(|shell| components.find(shell)).collect();
    }

    /// A shell is the wall of a hollow if it lies in a solid one and points the other way. One that points the same way
    /// is taken for a part that has been pushed into it. An open shell that looks in is a room, and no solid.
    fn find_hollows(&mut self, connectivity: &Connectivity) {
        let shells = &self.shells;
        let mut by_size: Vec<usize> = (0..shells.len()).filter(|&shell| !shells[shell].is_flat()).collect();
        by_size.sort_by(|&a, &b| shells[b].volume.abs().total_cmp(&shells[a].volume.abs()));
        let is_solid = |&shell: &usize| shells[shell].is_closed || shells[shell].looks_outwards();
        let solids: Vec<usize> = by_size.iter().copied().filter(is_solid).collect();
        let box_corners: Vec<DVec3> = solids.iter().flat_map(|&shell| shells[shell].bounds).collect();
        let diagonals: Vec<_> = (0..solids.len() as u32).map(|at| [2 * at, 2 * at, 2 * at + 1]).collect();
        let boxes = Bvh::new(&box_corners, &diagonals, MARGIN);

        let triangles = |faces: &[usize]| connectivity.triangles(faces.iter().copied()).0;
        let enclosures: Vec<OnceCell<WindingQuery>> = solids.iter().map(|_| OnceCell::new()).collect();
        let (mut hollow_in, mut near) = (vec![None; shells.len()], Vec::new());
        for index in by_size {
            let inner = &shells[index];
            let Some(&first) = triangles(&self.order[inner.faces.start..][..1]).first() else { continue };
            let point = corners(&connectivity.points, first).into_iter().sum::<DVec3>() / 3.0;
            let surrounds = |&place: &u32| {
                let outer = &shells[solids[place as usize]];
                if !(outer.bounds[0].cmplt(inner.bounds[0]).all() && outer.bounds[1].cmpgt(inner.bounds[1]).all()) {
                    return false;
                }
                let enclosure = enclosures[place as usize].get_or_init(|| {
                    WindingQuery::new(&connectivity.points, triangles(&self.order[outer.faces.clone()]))
                });
                if outer.is_closed { enclosure.winding(point) % 2 != 0 } else { enclosure.mostly_surrounds(point) }
            };
            boxes.near_up_to([point; 3], usize::MAX, &mut near);
            near.sort_unstable();
            if let Some(outer) = near.iter().copied().rfind(surrounds).map(|place| solids[place as usize]) {
                let is_hollow = hollow_in[outer].is_none() && shells[outer].looks_outwards() != inner.looks_outwards();
                hollow_in[index] = is_hollow.then_some(outer);
            }
        }
        for (shell, outer) in self.shells.iter_mut().zip(hollow_in) {
            shell.hollow_in = outer;
        }
    }
}
