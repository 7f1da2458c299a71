//! Which triangles meet along which edges, and what a shadow volume needs from that.

use glam::{Vec3, Vec4};

use crate::mesh::geometry::coincident::first_equal;
use crate::mesh::geometry::edges::EdgePairs;
use crate::model::{ABSENT, Model};

/// The triangles of a model with their neighbours, numbered as in [`Model::triangles`].
///
/// Vertices with equal coordinates count as one, so a texture seam is no hole. Edge `n` of a triangle runs from its
/// corner `n` to the next.
#[derive(Clone, Debug)]
#[doc(alias = "vecini")]
pub struct Adjacency {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// For each edge, numbered three to a triangle, the one that it is paired with.
    twins: Vec<u32>,
    open_edges: usize,
    non_manifold_edges: usize,
}

impl Adjacency {
    /// The adjacency of a model's triangles.
    pub fn new(model: &Model) -> Self {
        let triangles = model.triangles().map(|triangle| triangle.corners().map(|corner| corner.position));
        Self::of_triangles(&model.positions, triangles)
    }

    /// The adjacency of any triangles.
    ///
    /// # Panics
    /// If an index is outside `positions`.
    pub fn of_triangles(positions: &[Vec3], triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        let vertex_of = first_equal(positions);
        let triangles = triangles.into_iter().map(|triangle| triangle.map(|index| vertex_of[index as usize]));
        let triangles: Vec<_> = triangles.collect();
        let mut adjacency =
            Self { positions: positions.into(), triangles, twins: Vec::new(), open_edges: 0, non_manifold_edges: 0 };
        let count = 3 * adjacency.triangles.len();
        let edges = (0..count).filter(|edge| !adjacency.is_collapsed(edge / 3));
        let mut pairs = EdgePairs::new(count, edges.map(|edge| (edge as u32, adjacency.ends(edge))));
        (adjacency.open_edges, adjacency.non_manifold_edges) = (pairs.open.len(), pairs.non_manifold.len());
        // Of more than two triangles, each is paired with one that runs against it.
        for shared in std::mem::take(&mut pairs.non_manifold) {
            let (rising, falling): (Vec<_>, Vec<_>) =
                shared.into_iter().partition(|&edge| adjacency.ends(edge as usize).is_sorted());
            for (one, other) in rising.into_iter().zip(falling) {
                pairs.join(one, other);
            }
        }
        Self { twins: pairs.twins, ..adjacency }
    }

    fn is_collapsed(&self, triangle: usize) -> bool {
        let [a, b, c] = self.triangles[triangle];
        a == b || b == c || c == a
    }

    fn ends(&self, edge: usize) -> [u32; 2] {
        let triangle = self.triangles[edge / 3];
        [triangle[edge % 3], triangle[(edge + 1) % 3]]
    }

    /// How many triangles there are.
    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// The corners of a triangle.
    ///
    /// # Panics
    /// If there is no such triangle.
    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|vertex| self.positions[vertex as usize])
    }

    /// The triangle across each edge of a triangle. One with two equal corners has none.
    ///
    /// # Panics
    /// If there is no such triangle.
    pub fn neighbors(&self, triangle: usize) -> [Option<usize>; 3] {
        [0, 1, 2].map(|edge| {
            Some(self.twins[3 * triangle + edge]).filter(|&twin| twin != ABSENT).map(|twin| twin as usize / 3)
        })
    }

    /// How many edges belong to just one triangle.
    pub fn open_edge_count(&self) -> usize {
        self.open_edges
    }

    /// How many edges belong to more than two triangles.
    pub fn non_manifold_edge_count(&self) -> usize {
        self.non_manifold_edges
    }

    /// For each triangle, whether its front faces a light. As in OpenGL, the light is a direction if `w` is 0.
    pub fn facing(&self, light: impl Into<Vec4>) -> Vec<bool> {
        let light = light.into().as_dvec4();
        let faces = |triangle| {
            let [a, b, c] = self.corners(triangle).map(|corner| corner.as_dvec3());
            (b - a).cross(c - a).dot(light.truncate() - a * light.w) > 0.0
        };
        (0..self.triangles.len()).map(faces).collect()
    }

    /// The edges round the triangles that are chosen, as by [`facing`](Self::facing), each running as it does in its
    /// chosen triangle.
    ///
    /// They always form closed loops, also on a mesh with holes or mixed winding, so a shadow volume made of the
    /// chosen triangles and these edges is watertight.
    ///
    /// # Panics
    /// If `chosen` is shorter than the number of triangles.
    pub fn silhouette<'a>(&'a self, chosen: &'a [bool]) -> impl Iterator<Item = [Vec3; 2]> + 'a {
        let is_cancelled = |edge: usize| {
            let twin = self.twins[edge];
            twin != ABSENT && chosen[twin as usize / 3] && self.ends(twin as usize) != self.ends(edge)
        };
        let triangles = (0..self.triangles.len()).filter(|&triangle| chosen[triangle] && !self.is_collapsed(triangle));
        let edges =
            triangles.flat_map(|triangle| 3 * triangle..3 * triangle + 3).filter(move |&edge| !is_cancelled(edge));
        edges.map(|edge| self.ends(edge).map(|vertex| self.positions[vertex as usize]))
    }
}
