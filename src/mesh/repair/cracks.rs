//! Closes gaps that are only rounding, and drops the faces with no area that stand in some of them.

use rustc_hash::FxHashMap;

use super::Repairs;
use super::guard::{Edit, Frozen};
use super::rims::rims_of;
use crate::mesh::geometry::bvh::{Bvh, MARGIN};
use crate::mesh::topology::connectivity::{Connectivity, Fault};
use crate::mesh::triangulate::Triangulator;
use crate::model::{Corner, Elements, Model};

/// A vertex that is further from an edge than this share of its length does not lie on it.
const MAX_CRACK_WIDTH: f64 = 1e-4;

/// An edge with more open vertices in its box is left as it is, since trying all would take quadratic time.
const MAX_NEAR_VERTICES: usize = 4096;

/// Makes the vertices equal that count as one already.
pub fn remove_noise(model: &Model, connectivity: &Connectivity) -> Option<Edit> {
    moved(model, connectivity, &FxHashMap::default())
}

/// Joins the vertices across a crack, and the ends of a needle.
pub fn weld(model: &Model, connectivity: &Connectivity, frozen: &Frozen) -> Option<Edit> {
    let needles = (0..model.faces.len()).filter(|&face| connectivity.faults[face] == Some(Fault::Degenerate));
    let mut edges = connectivity.open.clone();
    edges.extend(needles.flat_map(|face| model.faces.slots(face)).map(|slot| slot as u32));
    let mut targets = connectivity.near_vertices(&edges, connectivity.resolution.rounding());
    targets.retain(|vertex, target| !frozen.contains(vertex) && !frozen.contains(target));
    // The thickness of a thin part is no crack.
    for slot in 0..model.faces.corner_count() as u32 {
        let ends = connectivity.ends(slot);
        let [from, to] = ends.map(|end| targets.get(&end).copied().unwrap_or(end));
        if from == to && ends[0] != ends[1] && connectivity.faults[connectivity.face_of(slot)].is_none() {
            targets.remove(&ends[0]);
            targets.remove(&ends[1]);
        }
    }
    moved(model, connectivity, &targets)
}

/// Puts each position on its vertex, or on the target of that, and drops the faces that have collapsed.
fn moved(model: &Model, connectivity: &Connectivity, targets: &FxHashMap<u32, u32>) -> Option<Edit> {
    let target = |vertex: u32| targets.get(&vertex).copied().unwrap_or(vertex);
    let moves = (0..).zip(&connectivity.vertex_of).map(|(position, &vertex)| (position, target(vertex)));
    let moves: Vec<_> =
        moves.filter(|&(from, to)| from != to && connectivity.point(from) != connectivity.point(to)).collect();
    let has_collapsed = |face: usize| {
        let mut vertices = connectivity.polygon(face).iter().map(|&vertex| target(vertex));
        let first = vertices.next();
        let second = vertices.find(|&vertex| Some(vertex) != first);
        vertices.all(|vertex| Some(vertex) == first || Some(vertex) == second)
    };
    if moves.is_empty() && !(0..model.faces.len()).any(has_collapsed) {
        return None;
    }
    let mut edited = model.clone();
    if !moves.is_empty() {
        edited.precise = model.precise_positions().into_owned();
    }
    for &(from, to) in &moves {
        edited.positions[from as usize] = model.positions[to as usize];
        edited.precise[from as usize] = model.precise_position(to as usize);
    }
    let sources = edited.retain_faces(|face| !has_collapsed(face));
    let degenerate_faces = model.faces.len() - sources.len();
    let done = Repairs { degenerate_faces, welded_vertices: moves.len(), ..Repairs::default() };
    Some(Edit { model: edited, sources, done })
}

/// Drops slivers. Where vertices then lie along another face's edge, it splits that face there.
pub fn split(model: &Model, connectivity: &Connectivity, frozen: &Frozen) -> Option<Edit> {
    let is_free = |vertices: &[u32]| !vertices.iter().any(|vertex| frozen.contains(vertex));
    let is_dropped =
        |face: usize| connectivity.faults[face] == Some(Fault::Degenerate) && is_free(connectivity.polygon(face));
    let degenerate_faces = (0..model.faces.len()).filter(|&face| is_dropped(face)).count();
    if degenerate_faces == 0 && t_junctions(connectivity, frozen).is_empty() {
        return None;
    }
    let rims_before = rims_of(connectivity).0.len();
    let mut thinned = model.clone();
    let kept = thinned.retain_faces(|face| !is_dropped(face));

    let (connectivity, mut edited) = (Connectivity::new(&thinned), thinned.clone());
    let mut stops = FxHashMap::default();
    for (slot, between) in t_junctions(&connectivity, frozen) {
        let corners = between.into_iter().map(|vertex| corner_on_edge(&mut edited, &connectivity, slot, vertex));
        stops.insert(slot as usize, corners.collect());
    }
    let split = edited.rewrite_faces(|old, face, new| {
        if old.slots(face).any(|slot| stops.contains_key(&slot)) {
            split_face(&connectivity, face, &stops, new);
        } else {
            new.push(old.slots(face).map(|slot| old.corner(slot)));
        }
    });
    // A crack that dropping a face has opened is no news.
    let holes = rims_before.saturating_sub(rims_of(&Connectivity::new(&edited)).0.len());
    let sources = split.into_iter().map(|face| kept[face as usize]).collect();
    Some(Edit { model: edited, sources, done: Repairs { degenerate_faces, holes, ..Repairs::default() } })
}

/// The open edges along which others run, each with the ends of those that lie inside it, in order.
fn t_junctions(connectivity: &Connectivity, frozen: &Frozen) -> Vec<(u32, Vec<u32>)> {
    let mut neighbours: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    for [from, to] in connectivity.open.iter().map(|&slot| connectivity.ends(slot)) {
        neighbours.entry(from).or_default().push(to);
        neighbours.entry(to).or_default().push(from);
    }
    let vertices: Vec<[u32; 3]> = neighbours.keys().map(|&vertex| [vertex; 3]).collect();
    let (bvh, mut near, mut found) = (Bvh::new(&connectivity.points, &vertices, MARGIN), Vec::new(), Vec::new());
    for &slot in &connectivity.open {
        let ends = connectivity.ends(slot);
        let [start, end] = ends.map(|vertex| connectivity.point(vertex));
        let (length, direction) = (start.distance(end), (end - start).normalize_or_zero());
        let width = connectivity.resolution.rounding().min(MAX_CRACK_WIDTH * length);
        let [low, high] = [start.min(end) - width, start.max(end) + width];
        if ends.iter().any(|end| frozen.contains(end))
            || !bvh.near_up_to([low, low, high], MAX_NEAR_VERTICES, &mut near)
        {
            continue;
        }
        let along = |vertex: u32| (connectivity.point(vertex) - start).dot(direction);
        let is_on_line = |vertex: u32| (connectivity.point(vertex) - start).cross(direction).length() <= width;
        let is_inside = |&vertex: &u32| {
            (width..length - width).contains(&along(vertex))
                && is_on_line(vertex)
                && neighbours[&vertex].iter().any(|&other| is_on_line(other))
                && !frozen.contains(&vertex)
                && !connectivity.polygon(connectivity.face_of(slot)).contains(&vertex)
        };
        let mut between: Vec<u32> = near.iter().map(|&place| vertices[place as usize][0]).filter(is_inside).collect();
        between.sort_by(|&a, &b| along(a).total_cmp(&along(b)).then(a.cmp(&b)));
        if !between.is_empty() {
            found.push((slot, between));
        }
    }
    found
}

/// A corner at a vertex that lies along an edge, with a texture coordinate between those of its ends.
fn corner_on_edge(model: &mut Model, connectivity: &Connectivity, slot: u32, vertex: u32) -> Corner {
    let slots = connectivity.faces.slots(connectivity.face_of(slot));
    let next = if slot as usize + 1 == slots.end { slots.start } else { slot as usize + 1 };
    let (from, to) = (connectivity.faces.corner(slot as usize), connectivity.faces.corner(next));
    let Some((first, last)) = from.texcoord().zip(to.texcoord()) else { return Corner { position: vertex, ..from } };
    let [start, end, middle] = [from.position, to.position, vertex].map(|position| connectivity.point(position));
    let share = (start.distance(middle) / start.distance(end)) as f32;
    model.texcoords.push(model.texcoords[first].lerp(model.texcoords[last], share));
    Corner { position: vertex, texcoord: model.texcoords.len() as u32 - 1, ..from }
}

/// Cuts a face into triangles that have the corners in `stops` on their edges. None of them lies along such an edge.
fn split_face(connectivity: &Connectivity, face: usize, stops: &FxHashMap<usize, Vec<Corner>>, new: &mut Elements) {
    let (faces, slots) = (&*connectivity.faces, connectivity.faces.slots(face));
    for cut in Triangulator::default().cut(&connectivity.points, connectivity.polygon(face)) {
        // Each corner, with the stops on the way to the next.
        let side = |at: usize| {
            let (from, to) = (cut[at] as usize, cut[(at + 1) % 3] as usize);
            let between = stops.get(&(slots.start + from)).filter(|_| (from + 1) % slots.len() == to);
            (faces.corner(slots.start + from), between.map_or(&[][..], Vec::as_slice))
        };
        let mut waiting = Vec::from_iter((cut[0] != cut[1]).then(|| [0, 1, 2].map(side)));
        while let Some(mut sides) = waiting.pop() {
            let Some(first) = sides.iter().position(|(_, between)| !between.is_empty()) else {
                new.push(sides.map(|(corner, _)| corner));
                continue;
            };
            sides.rotate_left(first);
            let [(start, between), end, apex] = sides;
            waiting.push([(between[0], &between[1..]), end, (apex.0, &[])]);
            waiting.push([(start, &[]), (between[0], &[]), apex]);
        }
    }
}
