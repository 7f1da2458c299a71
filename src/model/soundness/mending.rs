//! Mends the defects that have one sensible cure.

use glam::{DVec3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use super::crossing::Solid;
use super::topology::{Fault, Topology, has_no_area};
use super::{filling, orientation, rings};
use crate::model::loops::loops;
use crate::model::normals::area_vector;
use crate::model::{ABSENT, Corner, Elements, Model, first_equal};

/// What [`Model::repair`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repairs {
    /// Faces with no area that were dropped.
    pub degenerate_faces: usize,
    /// Copies of a face that were dropped.
    pub duplicate_faces: usize,
    /// Faces that were turned over.
    pub flipped_faces: usize,
    /// Holes that were filled, and cracks of no width that were closed.
    pub holes: usize,
    /// The triangles that fill them.
    pub new_faces: usize,
}

impl Model {
    /// Drops degenerate and duplicate faces, fills holes, and turns faces outwards; see [`Soundness`](super::Soundness).
    ///
    /// A hole gets a flat lid with the groups and material of a face beside it, and a ring-shaped one a ring. The rim of a
    /// nearly flat sheet is left open. Intersections and non-manifold edges stay.
    pub fn repair(&mut self) -> Repairs {
        let Topology { faults, open, .. } = Topology::new(self);
        let count = |fault| faults.iter().filter(|&&found| found == Some(fault)).count();
        let mut repairs = Repairs {
            degenerate_faces: count(Fault::Degenerate),
            duplicate_faces: count(Fault::Duplicate),
            ..Repairs::default()
        };
        self.rewrite_faces(|old, face, new| _ = faults[face].is_none().then(|| new.push(corners_of(old, face))));
        let cracks = self.close_cracks();
        let old_faces = self.faces.len();
        // A crack that dropping a face has opened is no news.
        repairs.holes = self.fill_holes() + if open.is_empty() { 0 } else { cracks };
        repairs.new_faces = self.faces.len() - old_faces;

        let topology = Topology::new(self);
        let is_flipped = orientation::find(self, &topology, || Solid::new(self, &topology)).is_flipped;
        (0..is_flipped.len()).filter(|&face| is_flipped[face]).for_each(|face| self.turn_outwards(face));
        repairs.flipped_faces = is_flipped[..old_faces].iter().filter(|&&it| it).count();
        self.tidy_runs();
        repairs
    }

    fn rewrite_faces(&mut self, rewrite: impl FnMut(&Elements, usize, &mut Elements)) {
        self.rewrite_elements(|model| &mut model.faces, |start| &mut start.faces, rewrite);
        self.tidy_runs();
    }

    /// A normal that now points backwards is reversed too.
    fn turn_outwards(&mut self, face: usize) {
        self.turn_face_over(face);
        let slots = self.faces.slots(face);
        let front = area_vector(&self.positions, &self.faces.positions[slots.clone()]);
        for index in self.faces.normals.get_mut(slots).into_iter().flatten().filter(|index| **index != ABSENT) {
            let normal = self.normals[*index as usize];
            if normal.as_dvec3().dot(front) < 0.0 {
                *index = self.normals.len() as u32;
                self.normals.push(Vec3::ZERO - normal);
            }
        }
    }

    /// Where vertices lie along another face's edge, gives that face those corners too.
    fn close_cracks(&mut self) -> usize {
        let topology = Topology::new(self);
        let (rims, slots) = rims_of(&topology);
        let (mut stops, mut count) = (FxHashMap::<usize, Vec<u32>>::default(), 0);
        for rim in rims.iter().filter(|rim| has_no_area(self, rim)) {
            let point = |vertex: u32| self.positions[vertex as usize].as_dvec3();
            let along = |vertex: &u32| (point(*vertex) - point(rim[0])).dot(point(rim[1]) - point(rim[0]));
            let mut in_line = rim.clone();
            in_line.sort_by(|a, b| along(a).total_cmp(&along(b)));
            let ranks: FxHashMap<u32, usize> = in_line.iter().copied().zip(0..).collect();
            for slot in edges_of(rim).map(|edge| slots[&edge]) {
                let [from, to] = topology.ends(slot).map(|end| ranks[&end]);
                let between = in_line[from.min(to) + 1..from.max(to)].iter().copied();
                stops.insert(slot as usize, if from < to { between.collect() } else { between.rev().collect() });
            }
            count += 1;
        }
        stops.retain(|_, between| !between.is_empty());
        let mut added: FxHashMap<usize, Vec<Corner>> = FxHashMap::default();
        let edges: Vec<_> =
            stops.into_iter().map(|(slot, between)| (slot, topology.face_of(slot as u32), between)).collect();
        for (slot, face, between) in edges {
            let slots = self.faces.slots(face);
            let ends =
                [slot, if slot + 1 == slots.end { slots.start } else { slot + 1 }].map(|it| self.faces.corner(it));
            added.insert(slot, between.into_iter().map(|position| self.corner_between(ends, position)).collect());
        }
        self.rewrite_faces(|old, face, new| {
            let slots = old.slots(face);
            let with_stops =
                |slot| [old.corner(slot)].into_iter().chain(added.get(&slot).into_iter().flatten().copied());
            match slots.clone().filter(|slot| added.contains_key(slot)).collect::<Vec<_>>()[..] {
                // A fan from the far corner has no triangle that lies along the edge.
                [slot] if slots.len() == 3 => {
                    let [end, apex] = [1, 2].map(|step| old.corner(slots.start + (slot - slots.start + step) % 3));
                    let edge: Vec<_> = with_stops(slot).chain([end]).collect();
                    edge.windows(2).for_each(|pair| new.push([pair[0], pair[1], apex]));
                }
                _ => new.push(slots.flat_map(with_stops)),
            }
        });
        count
    }

    fn corner_between(&mut self, [from, to]: [Corner; 2], position: u32) -> Corner {
        let [start, end, middle] = [from.position, to.position, position].map(|it| self.positions[it as usize]);
        let Some((first, last)) = from.texcoord().zip(to.texcoord()) else { return Corner { position, ..from } };
        self.texcoords
            .push(self.texcoords[first].lerp(self.texcoords[last], start.distance(middle) / start.distance(end)));
        Corner { position, texcoord: self.texcoords.len() as u32 - 1, ..from }
    }

    fn fill_holes(&mut self) -> usize {
        let topology = Topology::new(self);
        let (mut rims, slots) = rims_of(&topology);
        let areas = sheet_areas(self, &topology);
        let slot_at = |rim: &[u32]| slots[&[rim[0], rim[1]]];
        // A lid about as large as the sheet would only cover it, or cut through its waves.
        let is_rim_of_sheet = |rim: &[u32]| {
            let (area, point) = (area_vector(&self.positions, rim), |at: u32| self.positions[at as usize].as_dvec3());
            let height = |&vertex: &u32| (point(vertex) - point(rim[0])).dot(area.normalize_or_zero()).abs();
            let is_wavy = rim.iter().map(height).any(|height| height > 0.01 * area.length().sqrt());
            area.length() / 2.0 > areas[topology.face_of(slot_at(rim))] * if is_wavy { 0.85 } else { 0.9999 }
        };
        rims.retain(|rim| !is_rim_of_sheet(rim) && !has_no_area(self, rim));
        let on_rims: FxHashSet<u32> = rims.iter().flatten().copied().collect();
        // The diagonals of polygons count too, as they become edges in a format of triangles.
        let firsts = first_equal(&self.positions);
        let triangles = self.triangles().map(|it| it.corners().map(|corner| firsts[corner.position()]));
        let edges = triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
        let edges = edges.filter(|ends| ends.iter().all(|end| on_rims.contains(end)));
        let mut taken: FxHashSet<[u32; 2]> = edges.flat_map(|[from, to]| [[from, to], [to, from]]).collect();
        let neighbours: FxHashMap<u32, Corner> = (topology.open.iter().map(|&slot| slot as usize))
            .map(|slot| (topology.vertices[slot], Corner { normal: ABSENT, ..self.faces.corner(slot) }))
            .collect();
        let part_beside = |rim: &[u32]| self.part_of_face(topology.face_of(slot_at(rim))).map(|part| part.index());
        let mut holes = rings::holes(self, rims);
        let parts: Vec<_> = holes.iter().map(|rims| part_beside(&rims[0])).collect();

        let corner = |vertex: u32| neighbours.get(&vertex).copied().unwrap_or(Corner::new(vertex as usize));
        for (rims, part) in holes.iter_mut().zip(parts) {
            rims.iter_mut().for_each(|rim| rim.reverse());
            self.start_run(self.runs[part.unwrap_or(0)].attributes);
            let mut fill = |model: &mut Self, rims: &[Vec<u32>]| {
                let triangles = filling::fill(model, rims, &taken)?;
                taken.extend(triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
                triangles.into_iter().for_each(|triangle| model.faces.push(triangle.map(corner)));
                Some(())
            };
            if rims.len() == 1 || fill(self, rims).is_none() {
                for rim in rims.chunks(1) {
                    fill(self, rim).unwrap_or_else(|| self.add_fan(rim[0].iter().copied().map(corner).collect()));
                }
            }
        }
        self.tidy_runs();
        holes.iter().map(Vec::len).sum()
    }

    /// Closes a rim round a new vertex in its middle.
    fn add_fan(&mut self, rim: Vec<Corner>) {
        let sum: DVec3 = rim.iter().map(|corner| self.positions[corner.position()].as_dvec3()).sum();
        let middle = Corner { position: self.positions.len() as u32, ..rim[0] };
        self.positions.push((sum / rim.len() as f64).as_vec3());
        self.colors.extend(self.colors.get(rim[0].position()).copied());
        rim.iter().zip(rim.iter().cycle().skip(1)).for_each(|(&from, &to)| self.faces.push([from, to, middle]));
    }
}

fn corners_of(faces: &Elements, face: usize) -> impl Iterator<Item = Corner> {
    faces.slots(face).map(|slot| faces.corner(slot))
}

fn edges_of(rim: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    rim.iter().zip(rim.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The loops of open edges, and the slot of each such edge by its ends in either order.
fn rims_of(topology: &Topology) -> (Vec<Vec<u32>>, FxHashMap<[u32; 2], u32>) {
    let edges: Vec<_> = topology.open.iter().map(|&slot| topology.ends(slot)).collect();
    let slots =
        edges.iter().zip(&topology.open).flat_map(|(&[from, to], &slot)| [([from, to], slot), ([to, from], slot)]);
    (loops(&edges), slots.collect())
}

/// For each face on an open edge, the area of all that is joined to it by edges of two faces.
fn sheet_areas(model: &Model, topology: &Topology) -> Vec<f64> {
    let mut areas = vec![f64::NAN; model.faces.len()];
    for first in topology.open.iter().map(|&slot| topology.face_of(slot)) {
        let (mut sheet, mut next, mut area) = (Vec::from_iter(areas[first].is_nan().then_some(first)), 0, 0.0);
        sheet.iter().for_each(|&face| areas[face] = 0.0);
        while let Some(slots) = sheet.get(next).map(|&face| model.faces.slots(face)) {
            area += area_vector(&model.positions, &model.faces.positions[slots.clone()]).length() / 2.0;
            for face in topology.twins[slots].iter().filter(|&&twin| twin != ABSENT).map(|&twin| topology.face_of(twin))
            {
                sheet.extend(std::mem::replace(&mut areas[face], 0.0).is_nan().then_some(face));
            }
            next += 1;
        }
        sheet.into_iter().for_each(|face| areas[face] = area);
    }
    areas
}
