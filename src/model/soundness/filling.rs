//! Triangles that close a loop of vertices, or the gap between one and those inside it.

use rustc_hash::FxHashSet;
use spade::{Point2, Triangulation};

use super::topology::has_no_area;
use crate::model::Model;
use crate::model::normals::area_vector;
use crate::model::regions::{Face, Triangles, regions};

/// Triangles, wound as the first rim is, that leave out the other rims and use no edge which is `taken`. It is `None` if
/// the rims cross as seen from the front.
pub fn fill(model: &Model, rims: &[Vec<u32>], taken: &FxHashSet<[u32; 2]>) -> Option<Vec<[u32; 3]>> {
    let (normal, vertices) = (area_vector(&model.positions, &rims[0]).try_normalize()?, rims.concat());
    let (across, along) = normal.any_orthonormal_pair();
    let point = |vertex: u32| model.positions[vertex as usize].as_dvec3();
    let mut mesh = Triangles::new();
    let mut insert = |&vertex: &u32| {
        let offset = point(vertex) - point(vertices[0]);
        mesh.insert(spade::mitigate_underflow(Point2::new(offset.dot(across), offset.dot(along)))).ok()
    };
    let handles = rims.iter().map(|rim| rim.iter().map(&mut insert).collect()).collect::<Option<Vec<Vec<_>>>>()?;
    for (&from, &to) in handles.iter().flat_map(|rim| rim.iter().zip(rim.iter().cycle().skip(1))) {
        (mesh.num_vertices() == vertices.len() && mesh.can_add_constraint(from, to))
            .then(|| mesh.add_constraint(from, to))?;
    }
    let inside = mesh.get_edge_from_neighbors(handles[0][0], handles[0][1])?.face().as_inner()?;
    let (faces, _) = regions(&mesh).find(|(faces, _)| faces.contains(&inside))?;
    let corners = |face: &Face| face.vertices().map(|it| vertices[it.index()]);
    let is_sound = |face: &Face| {
        let mut new_edges = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
        !new_edges.any(|edge| taken.contains(&edge.vertices().map(|it| vertices[it.index()])))
            && !has_no_area(model, &corners(face))
    };
    let is_whole = faces.len() + 4 == vertices.len() + 2 * rims.len();
    (is_whole && faces.iter().all(is_sound)).then(|| faces.iter().map(corners).collect())
}
