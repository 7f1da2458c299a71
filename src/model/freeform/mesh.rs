//! Lifts triangles from a surface's parameter space into space.

use glam::{DVec2, DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::domain::Domain;
use super::grid::Grid;
use super::sampling::{Tolerance, nearest_share};
use super::spline::Patch;
use super::{Failure, Surface};

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    /// An index into the mesh's positions.
    pub position: u32,
    pub normal: Vec3,
    pub texcoord: Vec2,
}

/// A triangle's edge that has no neighbour within its surface, from the corner `side` to the next.
pub(super) struct Rim {
    pub triangle: usize,
    pub side: usize,
    /// How far the surface's true edge may be from it.
    pub slack: f64,
}

/// The triangles of a surface; or the chords of a curve, which has only positions.
#[derive(Default)]
pub(crate) struct Mesh {
    pub(super) positions: Vec<DVec3>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) rims: Vec<Rim>,
}

impl Mesh {
    pub(super) fn lift(surface: &Surface, grid: &Grid, domain: &Domain, tolerance: Tolerance) -> Result<Self, Failure> {
        let mut lifter = Lifter {
            surface,
            grid,
            domain,
            tolerance,
            mesh: Self::default(),
            sides: vec![Vec::new(); domain.marks.len()],
        };
        for triangle in &domain.triangles {
            let center = triangle.iter().map(|&mark| domain.marks[mark as usize].place).sum::<DVec2>() / 3.0;
            let patch = surface.shape.patch_at(grid.parameters(center.floor() + 0.5));
            let corners = triangle.map(|mark| lifter.vertex(mark, patch));
            lifter.mesh.triangles.push(corners);
        }
        lifter.find_rims();
        lifter.mesh.finite()
    }

    pub(super) fn finite(self) -> Result<Self, Failure> {
        // The margin leaves room for the model's origin.
        let is_finite =
            self.positions.iter().all(|position| position.is_finite() && position.abs().max_element() < 1e38)
                && self.vertices.iter().all(|vertex| vertex.texcoord.is_finite());
        if is_finite { Ok(self) } else { Err(Failure::Unbounded) }
    }

    /// The positions at the two ends of a triangle's edge.
    pub(super) fn ends(&self, triangle: usize, side: usize) -> [u32; 2] {
        [side, (side + 1) % 3].map(|corner| self.vertices[self.triangles[triangle][corner] as usize].position)
    }
}

struct Lifter<'a> {
    surface: &'a Surface,
    grid: &'a Grid,
    domain: &'a Domain,
    tolerance: Tolerance,
    mesh: Mesh,
    /// For each mark, its vertex in each patch that it touches. They differ across a crease.
    sides: Vec<Vec<(Patch, u32)>>,
}

impl Lifter<'_> {
    fn vertex(&mut self, mark: u32, patch: Patch) -> u32 {
        let (sides, Mesh { positions, vertices, .. }) = (&mut self.sides[mark as usize], &mut self.mesh);
        if let Some(&(_, known)) = sides.iter().find(|side| side.0 == patch) {
            return known;
        }
        let (surface, at) = (self.surface, self.grid.parameters(self.domain.marks[mark as usize].place));
        let point = surface.shape.point_in(patch, at);
        let given = surface.normals.as_ref().and_then(|normals| normals.point_in(patch, at).try_normalize());
        let normal = given.or_else(|| surface.shape.normal_in(patch, at)).map_or(Vec3::Y, |normal| normal.as_vec3());
        let texcoord = surface.texcoords.as_ref().map_or(at, |it| it.point_in(patch, at).truncate()).as_vec2();

        let is_here =
            |vertex: &Vertex| positions[vertex.position as usize].distance(point) <= 1e-4 * self.tolerance.distance;
        let mut here = sides.iter().map(|side| side.1).filter(|&vertex| is_here(&vertices[vertex as usize]));
        let position = here.clone().next().map(|vertex| vertices[vertex as usize].position);
        let alike = here.find(|&vertex| {
            let other = vertices[vertex as usize];
            other.normal.abs_diff_eq(normal, 1e-3) && other.texcoord.abs_diff_eq(texcoord, 1e-6)
        });
        let vertex = alike.unwrap_or_else(|| {
            let position = position.unwrap_or_else(|| {
                positions.push(point);
                positions.len() as u32 - 1
            });
            vertices.push(Vertex { position, normal, texcoord });
            vertices.len() as u32 - 1
        });
        sides.push((patch, vertex));
        vertex
    }

    fn find_rims(&mut self) {
        // An edge leaves the map when its opposite comes, so the map stays small.
        let mut lone = FxHashMap::default();
        for (triangle, side) in
            (0..self.mesh.triangles.len()).flat_map(|triangle| [0, 1, 2].map(|side| (triangle, side)))
        {
            let [from, to] = self.mesh.ends(triangle, side);
            if lone.remove(&[to, from]).is_none() {
                lone.insert([from, to], (triangle, side));
            }
        }
        let rim = |(ends, (triangle, side)): ([u32; 2], (usize, usize))| {
            let [from, to] = ends.map(|position| self.mesh.positions[position as usize]);
            let marks = [side, (side + 1) % 3]
                .map(|corner| self.domain.marks[self.domain.triangles[triangle][corner] as usize]);
            let sag = |share| {
                let point = self.surface.shape.point(self.grid.parameters(marks[0].place.lerp(marks[1].place, share)));
                point.distance(from.lerp(to, nearest_share(from, to, point)))
            };
            let slack = sag(0.25).max(sag(0.5)).max(sag(0.75)) + marks[0].slack.max(marks[1].slack);
            Rim { triangle, side, slack: slack.min(self.tolerance.distance) }
        };
        let mut rims: Vec<Rim> = lone.into_iter().map(rim).collect();
        rims.sort_unstable_by_key(|rim| (rim.triangle, rim.side));
        self.mesh.rims = rims;
    }
}
