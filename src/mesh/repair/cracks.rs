//! Closes gaps that are only rounding, and drops the faces with no area that stand in some of them.

use rustc_hash::FxHashMap;

use super::Repairs;
use super::guard::{Edit, Frozen};
use super::rims::{edges_of, rims_of};
use crate::mesh::geometry::bvh::extent;
use crate::mesh::topology::connectivity::{Connectivity, Fault};
use crate::mesh::topology::resolution::fan_area;
use crate::mesh::triangulate::Triangulator;
use crate::model::{Corner, Elements, Model};

/// A loop of open edges that is wider than this share of its length is a hole.
const MAX_CRACK_WIDTH: f64 = 1e-4;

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
    let sources = edited.rewrite_faces(|old, face, new| {
        if !has_collapsed(face) {
            new.push(old.slots(face).map(|slot| old.corner(slot)));
        }
    });
    let degenerate_faces = model.faces.len() - sources.len();
    let done = Repairs { degenerate_faces, welded_vertices: moves.len(), ..Repairs::default() };
    Some(Edit { model: edited, sources, done })
}

/// Drops slivers. Where vertices then lie along another face's edge, it splits that face there.
pub fn split(model: &Model, connectivity: &Connectivity, frozen: &Frozen) -> Option<Edit> {
    let is_free = |vertices: &[u32]| !vertices.iter().any(|vertex| frozen.contains(vertex));
    let is_dropped =
        |face: usize| connectivity.faults[face] == Some(Fault::Degenerate) && is_free(connectivity.polygon(face));
    // A crack that dropping a face opens is no news.
    let holes = rims_of(connectivity).0.iter().filter(|rim| is_crack(connectivity, rim) && is_free(rim)).count();
    let degenerate_faces = (0..model.faces.len()).filter(|&face| is_dropped(face)).count();
    if holes + degenerate_faces == 0 {
        return None;
    }
    let mut thinned = model.clone();
    let kept = thinned.rewrite_faces(|old, face, new| {
        if !is_dropped(face) {
            new.push(old.slots(face).map(|slot| old.corner(slot)));
        }
    });

    let (connectivity, mut edited) = (Connectivity::new(&thinned), thinned.clone());
    let (rims, slots) = rims_of(&connectivity);
    let mut stops = FxHashMap::default();
    for rim in rims.iter().filter(|rim| is_crack(&connectivity, rim) && is_free(rim)) {
        let offset = |vertex: u32| connectivity.point(vertex) - connectivity.point(rim[0]);
        let farthest = rim.iter().map(|&vertex| offset(vertex)).max_by(|a, b| a.length().total_cmp(&b.length()));
        let along = |vertex: &u32| offset(*vertex).dot(farthest.unwrap_or_default());
        let mut in_line = rim.clone();
        in_line.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let ranks: FxHashMap<u32, usize> = in_line.iter().copied().zip(0..).collect();
        for slot in edges_of(rim).map(|edge| slots[&edge]) {
            let [from, to] = connectivity.ends(slot).map(|end| ranks[&end]);
            let mut between = in_line[from.min(to) + 1..from.max(to)].to_vec();
            if from > to {
                between.reverse();
            }
            if !between.is_empty() {
                let corners =
                    between.into_iter().map(|vertex| corner_on_edge(&mut edited, &connectivity, slot, vertex));
                stops.insert(slot as usize, corners.collect());
            }
        }
    }
    let split = edited.rewrite_faces(|old, face, new| {
        if old.slots(face).any(|slot| stops.contains_key(&slot)) {
            split_face(&connectivity, face, &stops, new);
        } else {
            new.push(old.slots(face).map(|slot| old.corner(slot)));
        }
    });
    let sources = split.into_iter().map(|face| kept[face as usize]).collect();
    Some(Edit { model: edited, sources, done: Repairs { degenerate_faces, holes, ..Repairs::default() } })
}

fn is_crack(connectivity: &Connectivity, rim: &[u32]) -> bool {
    let points = rim.iter().map(|&vertex| connectivity.point(vertex));
    let [min, max] = extent(points.clone());
    let width = connectivity.resolution.rounding().min(MAX_CRACK_WIDTH * min.distance(max));
    connectivity.has_no_area(rim) || 2.0 * fan_area(points) <= width * min.distance(max)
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
    let (faces, slots) = (connectivity.faces, connectivity.faces.slots(face));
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
