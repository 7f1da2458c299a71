//! The parts into which constraints divide a triangulation.

use glam::DVec2;
use spade::handles::{FaceHandle, InnerTag};
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, Point2, Triangulation};

pub(crate) type Triangles = ConstrainedDelaunayTriangulation<Point2<f64>>;
pub(crate) type Face<'a> = FaceHandle<'a, InnerTag, Point2<f64>, (), CdtEdge<()>, ()>;

/// The faces of each, and a point well inside it. No constraint passes through one, so that point decides for all of it.
pub(crate) fn regions(mesh: &Triangles) -> impl Iterator<Item = (Vec<Face<'_>>, DVec2)> {
    let mut is_seen = vec![false; mesh.num_all_faces()];
    mesh.inner_faces().filter_map(move |seed| {
        let mut is_new = |face: &Face| !std::mem::replace(&mut is_seen[face.index()], true);
        let mut region = Vec::from_iter(Some(seed).filter(&mut is_new));
        let mut next = 0;
        while let Some(face) = region.get(next) {
            let open = face.adjacent_edges().into_iter().filter(|edge| !edge.is_constraint_edge());
            region.extend(open.filter_map(|edge| edge.rev().face().as_inner()).filter(&mut is_new));
            next += 1;
        }
        let center = region.iter().max_by(|a, b| a.area().total_cmp(&b.area()))?.center();
        Some((region, DVec2::new(center.x, center.y)))
    })
}
