//! The shape of a shadow volume, from triangle neighbours and light-facing flags. It needs no GL.

use wavelist::glam::{Vec3, Vec4};
use wavelist::model::{Adjacency, Model, Part, weld_targets};

/// The volume is built anew for each frame, so a mesh with more triangles casts the shadow of a coarser copy.
const MAX_TRIANGLES: usize = 5000;

/// The smallest surfaces, up to this share of the area, cast no shadow. Lamps and dials add little to it but edges, and
/// the edges are what costs time.
const DETAIL_SHARE: f32 = 0.08;

pub struct ShadowCaster {
    mesh: Adjacency,
    /// For each triangle, whether the surface that it belongs to has a hole or mixed winding.
    is_open: Vec<bool>,
}

impl ShadowCaster {
    pub fn new(model: &Model, includes: impl Fn(Part) -> bool) -> Self {
        let included = model.triangles().filter(|triangle| model.part_of_face(triangle.face()).is_some_and(&includes));
        let mut triangles: Vec<_> = included.map(|it| it.corners().map(|corner| corner.position() as u32)).collect();
        let mut cell = 0.02;
        while triangles.len() > MAX_TRIANGLES {
            let targets = weld_targets(model.positions(), cell);
            for triangle in triangles.iter_mut() {
                *triangle = triangle.map(|vertex| targets[vertex as usize]);
            }
            triangles.retain(|[a, b, c]| a != b && b != c && c != a);
            cell *= 1.3;
        }
        let whole = Adjacency::of_triangles(model.positions(), triangles.clone());
        let (mut kept, mut is_open) = (Vec::new(), Vec::new());
        for surface in without_details(&whole, surfaces(&whole)) {
            kept.extend(surface.iter().map(|&triangle| triangles[triangle]));
            is_open.resize(kept.len(), surface.iter().any(|&triangle| has_gap(&whole, triangle)));
        }
        Self { mesh: Adjacency::of_triangles(model.positions(), kept), is_open }
    }

    /// Gives the triangles of a volume, wound outwards, that runs away from the sun as far as a plane.
    pub fn volume(&self, sun: Vec3, floor: Vec4, has_far_end: bool, mut triangle: impl FnMut([Vec3; 3])) {
        let far = |point: Vec3| point - sun * (floor.dot(point.extend(1.0)) / floor.truncate().dot(sun));
        let lit = self.mesh.facing(sun.extend(0.0));
        // An open surface may show the sun nothing but its back, so that casts a shadow too.
        let backlit: Vec<bool> = lit.iter().zip(&self.is_open).map(|(&is_lit, &is_open)| is_open && !is_lit).collect();
        for (chosen, is_reversed) in [(lit, false), (backlit, true)] {
            let mut add = |[a, b, c]: [Vec3; 3]| triangle(if is_reversed { [c, b, a] } else { [a, b, c] });
            for index in (0..chosen.len()).filter(|&index| chosen[index]) {
                let [a, b, c] = self.mesh.corners(index);
                add([a, b, c]);
                if has_far_end {
                    add([c, b, a].map(far));
                }
            }
            for [from, to] in self.mesh.silhouette(&chosen) {
                add([to, from, far(from)]);
                add([to, far(from), far(to)]);
            }
        }
    }
}

/// The triangles of each connected surface.
fn surfaces(mesh: &Adjacency) -> Vec<Vec<usize>> {
    let mut is_taken = vec![false; mesh.triangle_count()];
    let spread = |first| {
        let (mut surface, mut pending) = (Vec::new(), vec![first]);
        while let Some(triangle) = pending.pop() {
            if !std::mem::replace(&mut is_taken[triangle], true) {
                surface.push(triangle);
                pending.extend(mesh.neighbors(triangle).into_iter().flatten());
            }
        }
        surface
    };
    (0..mesh.triangle_count()).map(spread).filter(|surface| !surface.is_empty()).collect()
}

fn without_details(mesh: &Adjacency, surfaces: Vec<Vec<usize>>) -> impl Iterator<Item = Vec<usize>> {
    let area = |&triangle: &usize| {
        let [a, b, c] = mesh.corners(triangle);
        (b - a).cross(c - a).length()
    };
    let mut surfaces: Vec<(f32, _)> = surfaces.into_iter().map(|it| (it.iter().map(area).sum(), it)).collect();
    surfaces.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut allowance = DETAIL_SHARE * surfaces.iter().map(|surface| surface.0).sum::<f32>();
    // In a model made of small pieces alone, none is a detail.
    let most = DETAIL_SHARE * surfaces.last().map_or(0.0, |largest| largest.0);
    surfaces.into_iter().filter_map(move |(area, surface)| {
        allowance -= area;
        (allowance < 0.0 || area > most).then_some(surface)
    })
}

/// Whether an edge has no neighbour running against it.
fn has_gap(mesh: &Adjacency, triangle: usize) -> bool {
    let edges = |triangle| {
        let [a, b, c] = mesh.corners(triangle);
        [[a, b], [b, c], [c, a]]
    };
    let is_sealed = |(neighbor, [from, to]): (Option<usize>, [Vec3; 2])| {
        neighbor.is_some_and(|neighbor| edges(neighbor).contains(&[to, from]))
    };
    !mesh.neighbors(triangle).into_iter().zip(edges(triangle)).all(is_sealed)
}
