//! Closes the cracks between surfaces that share an edge but cut it in different places.
//!
//! Vertices on rims that all but coincide become one. Then each is added to every other rim that passes through it,
//! so both sides of a shared edge run through the same vertices.

use glam::DVec3;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::mesh::{Mesh, Rim, Vertex};
use super::sampling::{Tolerance, distance_to_chord, nearest_share};
use crate::mesh::geometry::disjoint_sets::DisjointSets;

/// A pole has many rims at one point, and a pile of copies could have any number.
const MAX_RIMS_TRIED: usize = 64;

struct Seam {
    mesh: usize,
    triangle: usize,
    side: usize,
    ends: [u32; 2],
    path: [DVec3; 5],
    sag: f64,
    /// Of the triangle, above this side.
    height: f64,
    /// Nearer than this is the same place: rounding, and the error of an exporter's trimming curves.
    blur: f64,
}

impl Seam {
    /// From the true edge.
    fn distance(&self, point: DVec3) -> f64 {
        self.path.windows(2).map(|ends| distance_to_chord(ends[0], ends[1], point)).fold(f64::MAX, f64::min)
    }

    /// How far from the path a point on the true edge can be.
    fn reach(&self) -> f64 {
        // Each quarter of the path sags by about a sixteenth as much as the whole.
        self.blur + self.sag / 8.0
    }
}

/// Moves the meshes' positions into one list, which their vertices then index. Some positions fall out of use.
pub(super) fn stitch(meshes: &mut [&mut Mesh], tolerance: Tolerance) -> Vec<DVec3> {
    let (mut positions, mut seams) = (Vec::new(), Vec::new());
    for (index, mesh) in meshes.iter_mut().enumerate() {
        for vertex in mesh.vertices.iter_mut() {
            vertex.position += positions.len() as u32;
        }
        positions.append(&mut mesh.positions);
        seams.extend(mesh.rims.iter().map(|rim| {
            let ends = mesh.ends(rim.triangle, rim.side);
            let Rim { triangle, side, path: path @ [from, .., to], sag } = *rim;
            let apex = positions[mesh.ends(triangle, (side + 2) % 3)[0] as usize];
            let (length, height) = (from.distance(to), (apex - from).cross((to - from).normalize_or_zero()).length());
            let blur = (0.02 * length).min(0.1 * tolerance.distance).max(1e-3 * tolerance.distance);
            Seam { mesh: index, triangle, side, ends, path, sag, height, blur }
        }));
    }
    let Some(finder) = Finder::new(&seams, &positions, tolerance) else { return positions };

    let targets = weld(&seams, &positions, &finder);
    for seam in seams.iter_mut() {
        seam.ends = seam.ends.map(|end| targets[end as usize]);
    }
    for vertex in meshes.iter_mut().flat_map(|mesh| &mut mesh.vertices) {
        vertex.position = targets[vertex.position as usize];
    }

    split_rims(meshes, &seams, guests(&seams, &mut positions, &finder));
    positions
}

/// For each position, the first of those that are in the same place on a rim.
fn weld(seams: &[Seam], positions: &[DVec3], finder: &Finder) -> Vec<u32> {
    let mut sets = DisjointSets::new(positions.len());
    // Each rim vertex starts a rim, so the starts are all of them.
    for seam in seams {
        let (start, point) = (seam.ends[0], positions[seam.ends[0] as usize]);
        let mut join = |other: &Seam| {
            let is_here = |end: &u32| positions[*end as usize].distance(point) <= seam.blur.min(other.blur);
            for end in other.ends.into_iter().filter(is_here) {
                sets.join(start as usize, end as usize);
            }
        };
        // At a pole the finder gives only some of the rims, but each leads to the next.
        join(seam);
        finder.near(point, |other| join(&seams[other]));
    }
    (0..positions.len()).map(|position| sets.find(position) as u32).collect()
}

/// For each rim, the vertices of other surfaces that lie on it, and how far along.
///
/// A vertex moves onto the chord of a triangle that is too thin to bend to it without folding over.
fn guests(seams: &[Seam], positions: &mut [DVec3], finder: &Finder) -> Vec<Vec<(f64, u32)>> {
    let edges: FxHashSet<[u32; 2]> = seams.iter().map(|seam| seam.ends).collect();
    let is_closed = |seam: &Seam| edges.contains(&[seam.ends[1], seam.ends[0]]);
    let partner = |(index, seam): (usize, &Seam)| {
        let mut mesh = None;
        finder.near(seam.path[2], |other| {
            if other != index && seams[other].distance(seam.path[2]) <= seams[other].reach() {
                mesh = Some(seams[other].mesh);
            }
        });
        mesh
    };
    // For each rim, a surface whose edge truly runs along it.
    let partners: Vec<Option<usize>> = seams.iter().enumerate().map(partner).collect();

    let (mut guests, mut moves) = (vec![Vec::new(); seams.len()], Vec::new());
    for (seam, partner) in seams.iter().zip(&partners).filter(|(seam, _)| !is_closed(seam)) {
        let (guest, point) = (seam.ends[0], positions[seam.ends[0] as usize]);
        // For each surface, its nearest rim. One that has the vertex already takes no guest.
        let mut hosts: Vec<(usize, f64, usize)> = Vec::new();
        finder.near(point, |index| {
            let host = &seams[index];
            let is_own = host.mesh == seam.mesh;
            if host.ends.contains(&guest) {
                return hosts.extend((!is_own).then_some((host.mesh, -1.0, index)));
            }
            // A closed surface meets itself, on a rim that runs the other way.
            let [from, to] = host.ends.map(|end| positions[end as usize]);
            let faces_it = (to - from).dot(positions[seam.ends[1] as usize] - point) < 0.0;
            // A careless exporter's edges miss each other. So do a thin wall's, but those have other partners.
            let may_pair = !is_own
                && partner.is_none_or(|mesh| mesh == host.mesh)
                && partners[index].is_none_or(|mesh| mesh == seam.mesh);
            let reach = if may_pair { host.blur + 1.25 * (host.sag + seam.sag) } else { host.reach() };
            let distance = host.distance(point);
            if distance <= reach && !is_closed(host) && (!is_own || faces_it) {
                hosts.push((host.mesh, distance, index));
            }
        });
        hosts.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        hosts.dedup_by_key(|host| host.0);
        for (.., index) in hosts.into_iter().filter(|host| host.1 >= 0.0) {
            let (host, [from, to]) = (&seams[index], seams[index].ends.map(|end| positions[end as usize]));
            let share = nearest_share(from, to, point);
            if 0.0 < share && share < 1.0 {
                guests[index].push((share, guest));
                let would_fold = host.height < (8.0 * host.sag).min(seam.height);
                moves.extend(would_fold.then(|| (guest, from.lerp(to, share))));
            }
        }
    }
    for (guest, place) in moves {
        positions[guest as usize] = place;
    }
    guests
}

fn split_rims(meshes: &mut [&mut Mesh], seams: &[Seam], guests: Vec<Vec<(f64, u32)>>) {
    // Splitting one side of a triangle moves the side after it to a new triangle.
    let mut moved = FxHashMap::default();
    for (seam, mut guests) in seams.iter().zip(guests).filter(|(_, guests)| !guests.is_empty()) {
        guests.sort_by(|a, b| a.0.total_cmp(&b.0));
        guests.dedup_by_key(|guest| guest.1);
        let (mesh, side, next) = (&mut meshes[seam.mesh], seam.side, (seam.side + 1) % 3);
        let mut triangle = moved.remove(&(seam.mesh, seam.triangle, side)).unwrap_or(seam.triangle);
        let [from, to] = [side, next].map(|corner| mesh.vertices[mesh.triangles[triangle][corner] as usize]);
        for (share, position) in guests {
            let normal = from.normal.lerp(to.normal, share as f32).normalize_or(from.normal);
            mesh.vertices.push(Vertex { position, normal, texcoord: from.texcoord.lerp(to.texcoord, share as f32) });
            let (added, mut rest) = (mesh.vertices.len() as u32 - 1, mesh.triangles[triangle]);
            (mesh.triangles[triangle][next], rest[side]) = (added, added);
            triangle = mesh.triangles.len();
            mesh.triangles.push(rest);
        }
        moved.insert((seam.mesh, seam.triangle, next), triangle);
    }
}

/// Finds the rims near a point.
struct Finder {
    tree: Bvh2,
    /// The tree is in `f32`, so it holds the model brought to the unit cube.
    center: DVec3,
    scale: f64,
}

impl Finder {
    fn new(seams: &[Seam], positions: &[DVec3], tolerance: Tolerance) -> Option<Self> {
        let (min, max) = (positions.iter().copied().reduce(DVec3::min)?, positions.iter().copied().reduce(DVec3::max)?);
        let (center, scale) = (min.midpoint(max), Some((max - min).max_element().recip()).filter(|it| it.is_finite())?);
        let bounds = |seam: &Seam| {
            let [from, to] = seam.ends.map(|end| (positions[end as usize] - center) * scale);
            let reach = (4.0 * seam.sag + 0.1 * tolerance.distance) * scale + 1e-6;
            Aabb::new(
                (from.min(to) - reach).as_vec3().to_array().into(),
                (from.max(to) + reach).as_vec3().to_array().into(),
            )
        };
        let boxes: Vec<Aabb> = seams.iter().map(bounds).collect();
        Some(Self { tree: crate::mesh::geometry::bvh::of_boxes(&boxes), center, scale })
    }

    fn near(&self, point: DVec3, mut visit: impl FnMut(usize)) {
        let mut tried = 0;
        self.tree.point_traverse(((point - self.center) * self.scale).as_vec3().to_array().into(), |tree, node| {
            let node = &tree.nodes[node as usize];
            let rims = &tree.primitive_indices[node.first_index as usize..][..node.prim_count as usize];
            for &rim in rims.iter() {
                visit(rim as usize);
            }
            tried += rims.len();
            tried < MAX_RIMS_TRIED
        });
    }
}
