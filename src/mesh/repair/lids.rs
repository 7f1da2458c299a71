//! Triangles that close a loop of vertices, or the gap between one and those inside it.

use glam::DVec3;
use rustc_hash::FxHashSet;
use spade::{Point2, Triangulation};

use crate::mesh::geometry::area::area_vector;
use crate::mesh::geometry::regions::{Face, Triangles, regions};
use crate::mesh::topology::connectivity::Connectivity;

/// Triangles, wound as the first rim is, that leave out the other rims and use no edge which is `taken`. It is `None` if
/// the rims cross as seen from the front, or if a triangle would have no area.
pub fn flat(connectivity: &Connectivity, rims: &[Vec<u32>], taken: &FxHashSet<[u32; 2]>) -> Option<Vec<[u32; 3]>> {
    let (across, along) = area_vector(&connectivity.points, &rims[0]).try_normalize()?.any_orthonormal_pair();
    // From coarse to fine. In the order of the rim, each new point would flip edges in proportion to those before it.
    let in_order = rims.concat();
    let mut order: Vec<usize> = (0..in_order.len()).collect();
    order.sort_by_key(|place| std::cmp::Reverse(place.trailing_zeros()));
    let vertices: Vec<u32> = order.iter().map(|&place| in_order[place]).collect();

    let (mut mesh, mut handles) = (Triangles::new(), vec![None; order.len()]);
    for &place in &order {
        let offset = connectivity.point(in_order[place]) - connectivity.point(in_order[0]);
        let point = spade::mitigate_underflow(Point2::new(offset.dot(across), offset.dot(along)));
        let neighbour = handles[place & place.wrapping_sub(1)];
        handles[place] = match neighbour {
            Some(neighbour) => mesh.insert_with_hint(point, neighbour).ok(),
            None => mesh.insert(point).ok(),
        };
    }
    let handles: Vec<_> = handles.into_iter().collect::<Option<_>>().filter(|_| mesh.num_vertices() == order.len())?;
    let mut rest = &handles[..];
    for rim in rims {
        let own = rest.split_off(..rim.len())?;
        for (&from, &to) in own.iter().zip(own.iter().cycle().skip(1)) {
            if !mesh.can_add_constraint(from, to) {
                return None;
            }
            mesh.add_constraint(from, to);
        }
    }
    let inside = mesh.get_edge_from_neighbors(handles[0], handles[1])?.face().as_inner()?;
    let (faces, _) = regions(&mesh).find(|(faces, _)| faces.contains(&inside))?;
    let corners = |face: &Face| face.vertices().map(|it| vertices[it.index()]);
    let is_sound = |face: &Face| {
        let mut new_edges = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
        !new_edges.any(|edge| taken.contains(&edge.vertices().map(|it| vertices[it.index()])))
            && !connectivity.has_no_area(&corners(face))
    };
    let is_whole = faces.len() + 4 == vertices.len() + 2 * rims.len();
    (is_whole && faces.iter().all(is_sound)).then(|| faces.iter().map(corners).collect())
}

/// The mean of a rim's vertices.
pub fn middle(connectivity: &Connectivity, rim: &[u32]) -> DVec3 {
    let first = connectivity.point(rim[0]);
    first + rim.iter().map(|&vertex| connectivity.point(vertex) - first).sum::<DVec3>() / rim.len() as f64
}
