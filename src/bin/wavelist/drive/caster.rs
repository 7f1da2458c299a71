//! The shape of a shadow volume, from triangle neighbours and light-facing flags. It needs no GL.

use wavelist::glam::{Vec3, Vec4};
use wavelist::model::{Adjacency, Model, Part, weld_targets};

/// The volume is built anew for each frame, so a mesh with more triangles casts the shadow of a coarser copy.
const MOST_TRIANGLES: usize = 5000;

pub struct Caster {
    mesh: Adjacency,
    /// For each triangle, whether the surface that it belongs to has a hole or mixed winding.
    is_open: Vec<bool>,
}

impl Caster {
    pub fn new(model: &Model, includes: impl Fn(Part) -> bool) -> Self {
        let included = model.triangles().filter(|triangle| model.part_of_face(triangle.face()).is_some_and(&includes));
        let mut triangles: Vec<_> = included.map(|it| it.corners().map(|corner| corner.position() as u32)).collect();
        let mut cell = 0.02;
        while triangles.len() > MOST_TRIANGLES {
            let targets = weld_targets(model.positions(), cell);
            triangles.iter_mut().for_each(|triangle| *triangle = triangle.map(|vertex| targets[vertex as usize]));
            triangles.retain(|[a, b, c]| a != b && b != c && c != a);
            cell *= 1.3;
        }
        let mesh = Adjacency::of_triangles(model.positions(), triangles);
        Self { is_open: open_surfaces(&mesh), mesh }
    }

    /// Gives the triangles of a closed volume, wound outwards, that runs away from the sun as far as a plane.
    pub fn volume(&self, sun: Vec3, floor: Vec4, mut triangle: impl FnMut([Vec3; 3])) {
        let far = |point: Vec3| point - sun * (floor.dot(point.extend(1.0)) / floor.truncate().dot(sun));
        let lit = self.mesh.facing(sun.extend(0.0));
        // An open surface may show the sun nothing but its back, so that casts a shadow too.
        let backlit: Vec<bool> = lit.iter().zip(&self.is_open).map(|(&is_lit, &is_open)| is_open && !is_lit).collect();
        for (chosen, is_reversed) in [(lit, false), (backlit, true)] {
            let mut add = |[a, b, c]: [Vec3; 3]| triangle(if is_reversed { [c, b, a] } else { [a, b, c] });
            for index in (0..chosen.len()).filter(|&index| chosen[index]) {
                let [a, b, c] = self.mesh.corners(index);
                add([a, b, c]);
                add([c, b, a].map(far));
            }
            for [from, to] in self.mesh.silhouette(&chosen) {
                add([to, from, far(from)]);
                add([to, far(from), far(to)]);
            }
        }
    }
}

/// Spreads outwards from each edge that has no neighbour running against it.
fn open_surfaces(mesh: &Adjacency) -> Vec<bool> {
    let edges = |triangle| {
        let [a, b, c] = mesh.corners(triangle);
        [[a, b], [b, c], [c, a]]
    };
    let is_sealed = |(neighbor, [from, to]): (Option<usize>, [Vec3; 2])| {
        neighbor.is_some_and(|neighbor| edges(neighbor).contains(&[to, from]))
    };
    let has_gap = |&triangle: &usize| !mesh.neighbors(triangle).into_iter().zip(edges(triangle)).all(is_sealed);
    let mut pending: Vec<usize> = (0..mesh.triangle_count()).filter(has_gap).collect();
    let mut is_open = vec![false; mesh.triangle_count()];
    while let Some(triangle) = pending.pop() {
        if !std::mem::replace(&mut is_open[triangle], true) {
            pending.extend(mesh.neighbors(triangle).into_iter().flatten());
        }
    }
    is_open
}
