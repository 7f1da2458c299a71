//! Triangles that close a loop of vertices.

use rustc_hash::FxHashSet;
use spade::{Point2, Triangulation};

use super::topology::has_no_area;
use crate::model::Model;
use crate::model::normals::area_vector;
use crate::model::regions::Triangles;

/// Triangles of places in the loop, wound as it is, that use no edge which is `taken`. It is `None` if the loop crosses
/// itself as seen from the front, and so needs a new vertex in its middle.
pub fn fill(model: &Model, rim: &[u32], taken: &FxHashSet<[u32; 2]>) -> Option<Vec<[usize; 3]>> {
    let normal = area_vector(&model.positions, rim).try_normalize()?;
    let (across, along) = normal.any_orthonormal_pair();
    let point = |vertex: u32| model.positions[vertex as usize].as_dvec3();
    let mut mesh = Triangles::new();
    let insert = |&vertex: &u32| {
        let offset = point(vertex) - point(rim[0]);
        mesh.insert(spade::mitigate_underflow(Point2::new(offset.dot(across), offset.dot(along)))).ok()
    };
    let handles = rim.iter().map(insert).collect::<Option<Vec<_>>>()?;
    for (&from, &to) in handles.iter().zip(handles.iter().cycle().skip(1)) {
        (mesh.num_vertices() == rim.len() && mesh.can_add_constraint(from, to))
            .then(|| mesh.add_constraint(from, to))?;
    }
    // Inside a simple polygon, a triangle's corners come in the polygon's order, and outside it in the other.
    let is_inside = |&[a, b, c]: &[usize; 3]| u8::from(a < b) + u8::from(b < c) + u8::from(c < a) == 2;
    let triangles: Vec<_> =
        mesh.inner_faces().map(|face| face.vertices().map(|it| it.index())).filter(is_inside).collect();
    let is_free = |from: usize, to: usize| (from + 1) % rim.len() == to || !taken.contains(&[rim[from], rim[to]]);
    let is_sound = |&[a, b, c]: &[usize; 3]| {
        is_free(a, b) && is_free(b, c) && is_free(c, a) && !has_no_area(model, &[rim[a], rim[b], rim[c]])
    };
    (triangles.len() + 2 == rim.len() && triangles.iter().all(is_sound)).then_some(triangles)
}
