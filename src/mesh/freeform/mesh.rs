//! Lifts triangles from a surface's parameter space into space.

use glam::{DVec2, DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::domain::Domain;
use super::grid::Grid;
use super::outline::{COURSE_SHARES, Course, Outline};
use super::sampling::{Tolerance, distance_to_chord};
use super::spline::Patch;
use super::{Failure, TrimmedSurface};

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
    /// Points along the surface's true edge, with the ends.
    pub path: [DVec3; 5],
    /// How far those are from the triangle's edge.
    pub sag: f64,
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
    pub(super) fn lift(
        surface: &TrimmedSurface,
        grid: &Grid,
        outlines: &[Outline],
        domain: &Domain,
        tolerance: Tolerance,
    ) -> Result<Self, Failure> {
        let mut lifter = Lifter {
            surface,
            grid,
            domain,
            tolerance,
            mesh: Self::default(),
            sides: vec![Vec::new(); domain.places.len()],
        };
        for triangle in &domain.triangles {
            let patch = lifter.patch_of(triangle.map(|node| domain.places[node as usize]));
            let corners = triangle.map(|node| lifter.vertex(node, patch));
            lifter.mesh.triangles.push(corners);
        }
        lifter.find_rims(outlines);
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
    surface: &'a TrimmedSurface,
    grid: &'a Grid,
    domain: &'a Domain,
    tolerance: Tolerance,
    mesh: Mesh,
    /// For each of the domain's places, its vertex in each patch that it touches. They differ across a crease.
    sides: Vec<Vec<(Patch, u32)>>,
}

impl Lifter<'_> {
    fn patch_of(&self, [a, b, c]: [DVec2; 3]) -> Patch {
        self.surface.shape.patch_at(self.grid.parameters(((a + b + c) / 3.0).floor() + 0.5))
    }

    fn vertex(&mut self, node: u32, patch: Patch) -> u32 {
        let (sides, Mesh { positions, vertices, .. }) = (&mut self.sides[node as usize], &mut self.mesh);
        if let Some(&(_, known)) = sides.iter().find(|side| side.0 == patch) {
            return known;
        }
        let (surface, at) = (self.surface, self.grid.parameters(self.domain.places[node as usize]));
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

    fn find_rims(&mut self, outlines: &[Outline]) {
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
        let key = |ends: [DVec2; 2]| ends.map(|place| (place + 0.0).to_array().map(f64::to_bits));
        let both_ways = |([from, to], [a, b, c]): ([DVec2; 2], Course)| {
            [(key([from, to]), [a, b, c]), (key([to, from]), [c, b, a])]
        };
        let courses: FxHashMap<_, Course> = outlines.iter().flat_map(Outline::edges).flat_map(both_ways).collect();
        let rim = |(ends, (triangle, side)): ([u32; 2], (usize, usize))| {
            let [from, to] = ends.map(|position| self.mesh.positions[position as usize]);
            let places = self.domain.triangles[triangle].map(|node| self.domain.places[node as usize]);
            let (patch, places) = (self.patch_of(places), [places[side], places[(side + 1) % 3]]);
            let straight = || COURSE_SHARES.map(|share| self.grid.parameters(places[0].lerp(places[1], share)));
            let course = courses.get(&key(places)).copied().unwrap_or_else(straight);
            let [a, b, c] = course.map(|at| self.surface.shape.point_in(patch, at));
            let sag = [a, b, c].map(|point| distance_to_chord(from, to, point)).into_iter().fold(0.0, f64::max);
            Rim { triangle, side, path: [from, a, b, c, to], sag: sag.min(self.tolerance.distance) }
        };
        let mut rims: Vec<Rim> = lone.into_iter().map(rim).collect();
        rims.sort_unstable_by_key(|rim| (rim.triangle, rim.side));
        self.mesh.rims = rims;
    }
}
