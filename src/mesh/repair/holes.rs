//! Tells the holes in a solid from the border of a sheet and the openings of a room, and fills them.

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::guard::{Edit, Frozen};
use super::rims::{self, edges_of, rims_of};
use super::{Repairs, lids};
use crate::mesh::geometry::area::{area_of, area_vector};
use crate::mesh::topology::connectivity::Connectivity;
use crate::mesh::topology::orientation::{Orientation, Shell};
use crate::model::{ABSENT, Corner, Model};

#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    /// With triangles between the vertices of the rim where that works, and else with a fan.
    Flat,
    /// With a fan round a new vertex.
    Fan,
    /// As `Flat`, for every rim.
    All,
}

/// An outer rim, and any that lie within it.
type Hole = Vec<Vec<u32>>;

pub fn fill(model: &Model, connectivity: &Connectivity, frozen: &Frozen, filling: Filling) -> Option<Edit> {
    let (mut rims, slots) = rims_of(connectivity);
    rims.retain(|rim| rim.len() > 2 && (filling == Filling::All || !connectivity.has_no_area(rim)));
    let face_at = |edge: [u32; 2]| connectivity.face_of(slots[&edge]);
    let mut holes = rims::holes(&connectivity.points, rims);
    if filling != Filling::All && !holes.is_empty() {
        holes = worth_filling(model, connectivity, holes, &face_at);
    }
    holes.retain(|hole| !hole.iter().flatten().any(|vertex| frozen.contains(vertex)));
    holes.retain(|hole| hole.len() == 1 || filling != Filling::Fan);
    if holes.is_empty() {
        return None;
    }

    let mut taken = edges_between(connectivity, &holes.iter().flatten().flatten().copied().collect());
    let neighbours: FxHashMap<u32, Corner> = (connectivity.open.iter().map(|&slot| slot as usize))
        .map(|slot| (connectivity.vertices[slot], Corner { normal: ABSENT, ..model.faces.corner(slot) }))
        .collect();
    let corner = |vertex: u32| neighbours.get(&vertex).copied().unwrap_or(Corner::new(vertex as usize));
    let mut edited = model.clone();
    for hole in &mut holes {
        let part = model.part_of_face(face_at([hole[0][0], hole[0][1]])).map_or(0, |part| part.index());
        edited.start_run(model.runs[part].attributes);
        for rim in hole.iter_mut() {
            rim.reverse();
        }
        let mut add_flat = |edited: &mut Model, rims: &[Vec<u32>]| {
            let lid = if filling == Filling::Fan { None } else { lids::flat(connectivity, rims, &taken) };
            for &[a, b, c] in lid.iter().flatten() {
                taken.extend([[a, b], [b, c], [c, a]]);
                edited.faces.push([a, b, c].map(corner));
            }
            lid.is_some()
        };
        if hole.len() > 1 && add_flat(&mut edited, hole) {
            continue;
        }
        for rim in hole.iter() {
            if !add_flat(&mut edited, std::slice::from_ref(rim)) {
                let middle = connectivity.resolution.rounded(lids::middle(connectivity, rim));
                let apex = Corner { position: edited.push_vertex(middle, corner(rim[0]).position()), ..corner(rim[0]) };
                for [from, to] in edges_of(rim) {
                    edited.faces.push([corner(from), corner(to), apex]);
                }
            }
        }
    }
    edited.tidy_runs();
    let new_faces = edited.faces.len() - model.faces.len();
    let done = Repairs { holes: holes.iter().map(Vec::len).sum(), new_faces, ..Repairs::default() };
    Some(Edit { model: edited, sources: (0..model.faces.len() as u32).collect(), done })
}

/// In both directions. The diagonals of polygons count too, as they become edges in a format of triangles.
fn edges_between(connectivity: &Connectivity, vertices: &FxHashSet<u32>) -> FxHashSet<[u32; 2]> {
    let faces =
        (0..connectivity.faces.len()).filter(|&face| connectivity.polygon(face).iter().any(|it| vertices.contains(it)));
    let edges = connectivity.triangles(faces).0.into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    let edges = edges.filter(|ends| ends.iter().all(|end| vertices.contains(end)));
    edges.flat_map(|[from, to]| [[from, to], [to, from]]).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Opening {
    /// A few lost faces, on a surface of any kind.
    Gap,
    /// A large hole, which a solid may have.
    Mouth,
    /// The edge of a sheet or a scan, or a room's door.
    Border,
}

/// Gaps, and the mouths of the shells that have no border.
fn worth_filling(
    model: &Model,
    connectivity: &Connectivity,
    holes: Vec<Hole>,
    face_at: &dyn Fn([u32; 2]) -> usize,
) -> Vec<Hole> {
    let orientation = Orientation::new(model, connectivity);
    let shell_of = |hole: &Hole| orientation.shell_of(face_at([hole[0][0], hole[0][1]])).unwrap_or(0);
    let shells: FxHashSet<usize> = holes.iter().map(shell_of).collect();
    let rooms: FxHashSet<_> = shells.into_iter().filter(|&shell| is_room(connectivity, &orientation, shell)).collect();
    let kind = |hole: &Hole| match opening(connectivity, hole, &orientation.shells[shell_of(hole)], face_at) {
        // No door or window is a triangle.
        _ if rooms.contains(&shell_of(hole)) && hole[0].len() > 3 => Opening::Border,
        kind => kind,
    };
    // A ring that is the whole of a flat sheet is only its outline, and what lies within are holes of their own.
    let mut judged = Vec::new();
    for hole in holes {
        match kind(&hole) {
            Opening::Border if hole.len() > 1 => {
                let inner = hole[1..].iter().map(|rim| vec![rim.clone()]);
                judged.extend(inner.map(|inner| (kind(&inner), inner)).filter(|(kind, _)| *kind == Opening::Gap));
                judged.push((Opening::Border, hole));
            }
            kind => judged.push((kind, hole)),
        }
    }
    let bordered: FxHashSet<_> = judged.iter().filter(|it| it.0 == Opening::Border).map(|it| shell_of(&it.1)).collect();
    judged.retain(|(kind, hole)| *kind == Opening::Gap || !bordered.contains(&shell_of(hole)));
    judged.into_iter().map(|(_, hole)| hole).collect()
}

/// A room looks inwards and has a floor, which tells it from most solids that are inside out.
fn is_room(connectivity: &Connectivity, orientation: &Orientation, index: usize) -> bool {
    let shell = &orientation.shells[index];
    if !shell.looks_inwards() || -shell.volume < 0.005 * shell.area.powf(1.5) {
        return false;
    }
    // The area that looks in each direction, to within some 10 degrees. A ball has under a fiftieth in any.
    let mut areas = FxHashMap::<[i32; 3], f64>::default();
    for &face in orientation.faces_of(index) {
        let area = area_vector(&connectivity.points, connectivity.polygon(face)) / 2.0;
        *areas.entry((3.0 * area.normalize_or_zero()).round().as_ivec3().to_array()).or_default() += area.length();
    }
    areas.values().any(|&area| area > 0.12 * shell.area)
}

/// It goes by the area of the lid as a share of the shell's, which is 0.2 for a side of a cube and 0.5 for a dome.
fn opening(connectivity: &Connectivity, hole: &Hole, shell: &Shell, face_at: &dyn Fn([u32; 2]) -> usize) -> Opening {
    let (rim, middle) = (&hole[0], lids::middle(connectivity, &hole[0]));
    let outline = area_vector(&connectivity.points, rim) / 2.0;
    let normal = outline.normalize_or_zero();
    let height = |&vertex: &u32| (connectivity.point(vertex) - middle).dot(normal).abs();
    let is_flat = rim.iter().all(|vertex| height(vertex) <= 0.01 * outline.length().sqrt());
    let area = match is_flat {
        true => hole.iter().map(|rim| area_vector(&connectivity.points, rim)).sum::<DVec3>().length() / 2.0,
        false => {
            edges_of(rim).map(|[from, to]| area_of([connectivity.point(from), connectivity.point(to), middle])).sum()
        }
    };
    let share = area / shell.area;

    if share < 0.05 || (rim.len() == 3 && share < 0.6) {
        return Opening::Gap;
    }
    // The walls of a tray stand up from its rim, where the ground round a mound runs out flat.
    let has_walls = || {
        let slope = |edge| {
            area_vector(&connectivity.points, connectivity.polygon(face_at(edge))).normalize_or_zero().dot(normal)
        };
        edges_of(rim).map(|edge| slope(edge).abs()).sum::<f64>() < 0.75 * rim.len() as f64
    };
    let is_simple = is_flat || rim.len() <= 8;
    let is_mouth = share < 0.1 || (is_simple && share < 0.6) || (is_flat && share < 0.9999 && has_walls());
    if is_mouth && !shell.looks_inwards() { Opening::Mouth } else { Opening::Border }
}
