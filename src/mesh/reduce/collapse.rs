//! Whether one vertex may be moved onto a neighbour, and what that costs.

use glam::{DMat3, DVec3};

use crate::mesh::geometry::bvh::corners;
use crate::mesh::topology::resolution::Resolution;

/// A triangle that is lower than this share of its length is a sliver.
const MIN_QUALITY: f64 = 0.01;

/// The cosine of the most that one collapse may turn a triangle.
const MIN_AGREEMENT: f64 = 0.25;

/// Faces whose normals have a lower cosine meet at a sharp edge, which must keep its place as the rim of a plate.
const SHARP: f64 = 0.3;

/// A vertex with more triangles stays, as trying each of its edges would take quadratic time.
const MAX_VALENCE: usize = 64;

#[derive(Clone, Copy)]
pub struct Triangle {
    pub vertices: [u32; 3],
    pub wedges: [u32; 3],
    pub face: u32,
    pub is_intersecting: bool,
}

impl Triangle {
    #[inline(always)]
    fn corner_at(&self, vertex: u32) -> usize {
        self.vertices.iter().position(|&own| own == vertex).unwrap_or(0)
    }

    fn wedge_at(&self, vertex: u32) -> u32 {
        self.wedges[self.corner_at(vertex)]
    }

    #[inline(always)]
    pub fn has(&self, vertex: u32) -> bool {
        self.vertices[0] == vertex || self.vertices[1] == vertex || self.vertices[2] == vertex
    }
}

/// Triangles, with those round each vertex.
pub struct Mesh<'a> {
    pub points: &'a [DVec3],
    pub resolution: Resolution,
    pub triangles: &'a [Triangle],
    /// For each vertex and one more, its first place in `members`.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl<'a> Mesh<'a> {
    pub fn new(points: &'a [DVec3], resolution: Resolution, triangles: &'a [Triangle]) -> Self {
        let mut starts = vec![0_u32; points.len() + 1];
        for vertex in triangles.iter().flat_map(|triangle| triangle.vertices) {
            starts[vertex as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut members = vec![0; 3 * triangles.len()];
        for (index, triangle) in triangles.iter().enumerate().rev() {
            for vertex in triangle.vertices {
                starts[vertex as usize] -= 1;
                members[starts[vertex as usize] as usize] = index as u32;
            }
        }
        Self { points, resolution, triangles, starts, members }
    }

    /// The indices of the triangles at a vertex.
    pub fn ring(&self, vertex: u32) -> &[u32] {
        &self.members[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    pub fn round(&self, vertex: u32) -> impl Iterator<Item = &'a Triangle> + Clone {
        self.ring(vertex).iter().map(|&triangle| &self.triangles[triangle as usize])
    }

    /// The triangles along an edge.
    fn along(&self, one: u32, other: u32) -> impl Iterator<Item = &'a Triangle> + Clone {
        let (few, many) = if self.ring(one).len() <= self.ring(other).len() { (one, other) } else { (other, one) };
        self.round(few).filter(move |triangle| triangle.has(many))
    }

    /// Each neighbour, once for each triangle that it shares with the vertex.
    pub fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.round(vertex).flat_map(|triangle| triangle.vertices).filter(move |&other| other != vertex)
    }

    fn normal(&self, vertices: [u32; 3]) -> DVec3 {
        let [a, b, c] = corners(self.points, vertices);
        (b - a).cross(c - a)
    }

    /// The planes of a vertex's triangles, and planes that stand upright on its borders, seams and sharp edges.
    pub fn quadric(&self, vertex: u32) -> Quadric {
        let mut quadric = Quadric::ZERO;
        for triangle in self.round(vertex) {
            let normal = self.normal(triangle.vertices);
            quadric.add_plane(normal.normalize_or_zero(), normal.length() / 2.0);
            for end in triangle.vertices.into_iter().filter(|&end| end != vertex) {
                let continues = |other: &Triangle| {
                    let turned = self.normal(other.vertices);
                    [vertex, end].iter().all(|&at| other.wedge_at(at) == triangle.wedge_at(at))
                        && turned.dot(normal) >= SHARP * turned.length() * normal.length()
                };
                let is_crowded = self.ring(vertex).len().min(self.ring(end).len()) > MAX_VALENCE;
                if is_crowded || self.along(vertex, end).filter(|other| continues(other)).count() != 2 {
                    let edge = self.points[end as usize] - self.points[vertex as usize];
                    quadric.add_plane(edge.cross(normal).normalize_or_zero(), edge.length_squared());
                }
            }
        }
        quadric
    }

    /// The cheapest neighbour that a vertex may move onto, with the cost.
    pub fn best_collapse(&self, from: u32, quadric: &Quadric, is_barred: impl Fn(u32) -> bool) -> Option<(f64, u32)> {
        if self.ring(from).len() > MAX_VALENCE {
            return None;
        }
        let mut neighbours: Vec<u32> = self.neighbours(from).collect();
        neighbours.sort_unstable();
        let edges = || neighbours.chunk_by(u32::eq);
        let borders = edges().filter(|edge| edge.len() == 1).count();
        if borders > 2 || edges().any(|edge| edge.len() > 2) || !self.has_one_fan(from) {
            return None;
        }
        let cost = |to: u32| {
            // On a plane all cost nothing, and the short edges should go first.
            let offset = self.points[to as usize] - self.points[from as usize];
            quadric.error(offset) + 1e-9 * offset.length_squared()
        };
        // A vertex on a border moves only along it.
        let targets = edges().filter(|edge| borders == 0 || edge.len() == 1).map(|edge| edge[0]);
        let mut choices: Vec<_> = targets.map(|to| (cost(to), to)).collect();
        choices.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        choices.into_iter().find(|&(_, to)| !is_barred(to) && self.may_collapse(from, to))
    }

    /// Whether edges join all the triangles at a vertex. Where two parts only touch there, it must stay.
    fn has_one_fan(&self, vertex: u32) -> bool {
        let mut rest: Vec<&Triangle> = self.round(vertex).collect();
        let mut waiting = Vec::from_iter(rest.pop());
        while let Some(triangle) = waiting.pop() {
            let is_beside = |other: &mut &Triangle| triangle.vertices.iter().any(|&it| it != vertex && other.has(it));
            waiting.extend(rest.extract_if(.., is_beside));
        }
        rest.is_empty()
    }

    pub fn may_collapse(&self, from: u32, to: u32) -> bool {
        self.keeps_shape(from, to) && self.keeps_seams(from, to) && self.keeps_topology(from, to)
    }

    /// The triangles that are left round `from` once it has moved, each with its index.
    pub fn collapsed(&self, from: u32, to: u32) -> impl Iterator<Item = (u32, Triangle)> {
        let left = self.ring(from).iter().filter(move |&&index| !self.triangles[index as usize].has(to));
        left.map(move |&index| {
            let mut triangle = self.triangles[index as usize];
            let corner = triangle.corner_at(from);
            let mut gone = self.round(from).filter(|other| other.has(to));
            if let Some(alike) = gone.find(|other| other.wedge_at(from) == triangle.wedges[corner]) {
                triangle.wedges[corner] = alike.wedge_at(to);
            }
            triangle.vertices[corner] = to;
            (index, triangle)
        })
    }

    /// The neighbours of `from` that would become those of `to`.
    pub fn new_neighbours(&self, from: u32, to: u32) -> impl Iterator<Item = u32> {
        self.neighbours(from).filter(move |&other| !self.round(from).any(|it| it.has(to) && it.has(other)))
    }

    /// Each wedge of `from` must lead to just one of `to`, so a vertex on a seam moves only along it.
    fn keeps_seams(&self, from: u32, to: u32) -> bool {
        let gone = self.round(from).filter(|triangle| triangle.has(to));
        self.round(from).all(|triangle| {
            let alike = gone.clone().filter(|other| other.wedge_at(from) == triangle.wedge_at(from));
            let mut targets = alike.map(|other| other.wedge_at(to));
            targets.next().is_some_and(|first| targets.all(|other| other == first))
        })
    }

    /// The link condition (Dey and others, 1999). It also keeps the last triangle or tetrahedron of a part.
    fn keeps_topology(&self, from: u32, to: u32) -> bool {
        let others = |triangle: &Triangle| triangle.vertices.into_iter().filter(move |&it| it != from && it != to);
        let mut left = self.round(from).filter(|triangle| !triangle.has(to)).peekable();
        if left.peek().is_none() {
            let is_joined = |triangle: &Triangle| others(triangle).all(|apex| self.along(to, apex).count() == 2);
            return self.ring(from).len() == 1 && self.round(from).all(is_joined);
        }
        let is_there = |triangle: &Triangle| {
            let mut ends = others(triangle);
            ends.next().zip(ends.next()).is_some_and(|(one, other)| self.along(one, other).any(|it| it.has(to)))
        };
        !left.any(is_there) && self.new_neighbours(from, to).all(|other| self.along(to, other).next().is_none())
    }

    /// No triangle may turn over, or become more of a sliver than the worst that was there.
    fn keeps_shape(&self, from: u32, to: u32) -> bool {
        let quality = |vertices: [u32; 3]| {
            let [a, b, c] = corners(self.points, vertices);
            let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
            self.normal(vertices).length() / longest
        };
        let has_no_area = |vertices: [u32; 3]| self.resolution.has_no_area(corners(self.points, vertices).into_iter());
        self.round(from).filter(|triangle| !triangle.has(to)).all(|triangle| {
            let mut moved = triangle.vertices;
            moved[triangle.corner_at(from)] = to;
            let (mut before, after) = (self.normal(triangle.vertices), self.normal(moved));
            if quality(triangle.vertices) < MIN_QUALITY && has_no_area(triangle.vertices) {
                before = self.round(from).map(|other| self.normal(other.vertices)).sum();
            }
            let is_no_worse =
                |own: f64| self.round(from).any(|old| quality(old.vertices) <= own) && !has_no_area(moved);
            before.dot(after) > MIN_AGREEMENT * before.length() * after.length()
                && (quality(moved) >= MIN_QUALITY || is_no_worse(quality(moved)))
        })
    }
}

/// The weighted squared distances from a point to some planes.
///
/// It is measured from its own vertex, so it loses no digits far from zero.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Quadric {
    square: DMat3,
    linear: DVec3,
    constant: f64,
    weight: f64,
}

impl Quadric {
    pub const ZERO: Self = Self { square: DMat3::ZERO, linear: DVec3::ZERO, constant: 0.0, weight: 0.0 };

    /// Adds the plane through the vertex that has this unit normal.
    pub fn add_plane(&mut self, normal: DVec3, weight: f64) {
        self.square += DMat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z) * weight;
        self.weight += weight;
    }

    /// The mean squared distance at an offset from the vertex.
    pub fn error(&self, offset: DVec3) -> f64 {
        if self.weight > 0.0 { self.sum(offset).max(0.0) / self.weight } else { 0.0 }
    }

    /// Adds the planes of a vertex that has moved here by `offset`.
    pub fn absorb(&mut self, other: Self, offset: DVec3) {
        self.square += other.square;
        self.linear += other.linear + other.square * offset;
        self.constant += other.sum(offset);
        self.weight += other.weight;
    }

    fn sum(&self, offset: DVec3) -> f64 {
        offset.dot(self.square * offset + 2.0 * self.linear) + self.constant
    }
}
