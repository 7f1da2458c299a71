//! How far one surface is from another, by sampling, after Cignoni, Rocchini and Scopigno's Metro (1998).

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::{DVec2, DVec3};

use crate::mesh::geometry::area::area_of;
use crate::mesh::geometry::bvh::{Bvh, MARGIN, corners};
use crate::model::{Model, REMOTE};
use crate::parallel;

/// Large triangles are cut until the surface has about this many pieces.
const PIECES: f64 = 250_000.0;
/// Distance changes smoothly far from a surface, so a piece need not be shorter than this share of it.
const FINEST_SHARE: f64 = 1.0 / 32.0;
const ROWS_PER_TASK: usize = 1 << 10;

/// How far the points of one surface are from the nearest of another, in the files' units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Distances {
    max: f64,
    /// The total weight, and the weighted sums of the distances and of their squares.
    sums: DVec3,
    is_by_area: bool,
}

impl Distances {
    /// From `one` to `other`, and back. It is `None` if either has no vertices.
    ///
    /// It samples every vertex, and the middle of every triangle or of up to some 250,000 pieces. A model with no
    /// faces counts as its vertices.
    ///
    /// ```
    /// use wavelist::model::Distances;
    ///
    /// let square = wavelist::obj::parse("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4")?.into_model();
    /// let mut raised = square.clone();
    /// raised.translate([0.0, 0.0, 2.0]);
    /// let [there, back] = Distances::between(&square, &raised).unwrap();
    /// assert_eq!(there.together_with(back).max(), 2.0);
    /// # Ok::<(), wavelist::obj::LoadError>(())
    /// ```
    pub fn between(one: &Model, other: &Model) -> Option<[Self; 2]> {
        Self::with_progress(one, other, |_| ())
    }

    /// As [`between`](Self::between), and tells `progress` the share that is done, from 0 to 1, from any thread.
    pub fn with_progress(one: &Model, other: &Model, progress: impl Fn(f32) + Sync) -> Option<[Self; 2]> {
        Self::find(one, other, &progress)
    }

    // Not generic, so that it is compiled with this crate's optimisation and not its caller's.
    fn find(one: &Model, other: &Model, progress: &(dyn Fn(f32) + Sync)) -> Option<[Self; 2]> {
        progress(0.0);
        // Far from zero, a sample would be rounded off its own surface.
        let first = (0..one.positions.len()).map(|index| one.precise_position(index)).find(|it| !it.is_nan())?;
        let origin = if first.abs().max_element() >= REMOTE { first.round() } else { one.origin };
        let (ours, theirs) = parallel::join(|| TriangleSurface::of(one, origin), || TriangleSurface::of(other, origin));
        let (ours, theirs) = (ours?, theirs?);
        let there = ours.distances_to(&theirs, &|share| progress(0.2 + 0.4 * share));
        Some([there, theirs.distances_to(&ours, &|share| progress(0.6 + 0.4 * share))])
    }

    /// Over both surfaces, each counting by its area. If one has none, they count alike.
    #[must_use]
    pub fn together_with(self, other: Self) -> Self {
        let is_by_area = self.is_by_area && other.is_by_area;
        let sums = |it: Self| if is_by_area { it.sums } else { it.sums / it.sums.x };
        Self { max: self.max.max(other.max), sums: sums(self) + sums(other), is_by_area }
    }

    /// The largest.
    pub fn max(&self) -> f64 {
        self.max
    }

    /// The mean over the area.
    pub fn mean(&self) -> f64 {
        self.sums.y / self.sums.x
    }

    /// The root of the mean square over the area.
    pub fn rms(&self) -> f64 {
        (self.sums.z / self.sums.x).sqrt()
    }
}

/// A model's triangles or, with no faces, its vertices as triangles of no size.
pub(crate) struct TriangleSurface {
    points: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    tree: Bvh,
}

/// Finds nearest points. It starts from the last triangle found, so it is quickest for points that follow each other.
pub(crate) struct NearestQuery<'s> {
    surface: &'s TriangleSurface,
    last: usize,
    stack: Vec<(u32, f32)>,
}

impl TriangleSurface {
    /// With its points relative to `origin`.
    fn of(model: &Model, origin: DVec3) -> Option<Self> {
        let points = (0..model.positions.len()).map(|index| model.precise_position(index) - origin).collect();
        Self::new(points, model.triangles().map(|it| it.corners().map(|corner| corner.position)).collect())
    }

    pub fn new(points: Vec<DVec3>, mut triangles: Vec<[u32; 3]>) -> Option<Self> {
        if triangles.is_empty() {
            triangles.extend((0..).zip(&points).filter(|(_, it)| !it.is_nan()).map(|(index, _)| [index; 3]));
        }
        let tree = Bvh::new(&points, &triangles, MARGIN);
        (!triangles.is_empty()).then_some(Self { points, triangles, tree })
    }

    pub fn query(&self) -> NearestQuery<'_> {
        NearestQuery { surface: self, last: 0, stack: Vec::new() }
    }

    #[inline]
    fn corners(&self, triangle: usize) -> [DVec3; 3] {
        corners(&self.points, self.triangles[triangle])
    }

    fn distances_to(&self, other: &TriangleSurface, progress: &(dyn Fn(f32) + Sync)) -> Distances {
        let area: f64 = (0..self.triangles.len()).map(|triangle| area_of(self.corners(triangle))).sum();
        // In the hierarchy's order, each triangle is near the one before. A large one is shared out by its rows of pieces.
        let (mut is_met, mut query) = (vec![false; self.points.len()], other.query());
        let mut rows = Vec::with_capacity(self.triangles.len());
        for &triangle in &self.tree.bvh.primitive_indices {
            let is_first =
                self.triangles[triangle as usize].map(|it| !std::mem::replace(&mut is_met[it as usize], true));
            let corners @ [a, b, c] = self.corners(triangle as usize);
            let mut cuts = cuts_for(area_of(corners), area);
            if cuts > 2 {
                let length = a.distance(b).max(b.distance(c)).max(c.distance(a));
                let least = query.distance((a + b + c) / 3.0) - length * 2.0 / 3.0;
                cuts = cuts.min((length / (FINEST_SHARE * least.max(0.0))).ceil() as u16).max(1);
            }
            rows.extend((0..cuts).map(|row| (triangle, row, cuts, is_first)));
        }
        let (done, total) = (AtomicUsize::new(0), rows.len());
        let measure = |rows: &[(u32, u16, u16, [bool; 3])]| {
            let (mut query, mut sums, mut worst) = (other.query(), DVec3::ZERO, Worst::default());
            for &(triangle, row, cuts, is_first) in rows {
                let corners = self.corners(triangle as usize);
                let weight = if area > 0.0 { area_of(corners) / f64::from(cuts).powi(2) } else { 1.0 };
                let mut sample = |place: DVec2| {
                    let distance = query.distance(point_of(corners, place));
                    worst = worst.or_worse(Worst { distance, triangle, place });
                    distance
                };
                let vertices = [DVec2::ZERO, DVec2::X, DVec2::Y].into_iter().zip(is_first);
                for (place, _) in vertices.filter(|&(_, is_first)| is_first && row == 0) {
                    sample(place);
                }
                for piece in 0..2 * (cuts - row) - 1 {
                    let cell = DVec2::new(f64::from(piece / 2), f64::from(row));
                    let distance = sample((cell + f64::from(1 + piece % 2) / 3.0) / f64::from(cuts));
                    sums += weight * DVec3::new(1.0, distance, distance * distance);
                }
            }
            progress((done.fetch_add(rows.len(), Relaxed) + rows.len()) as f32 / total as f32);
            (sums, self.climbed(worst, &mut query))
        };
        // Summed in a fixed order, so that the last digits do not depend on the threads.
        let tasks = parallel::map(rows.chunks(ROWS_PER_TASK.min(rows.len().div_ceil(64))), measure);
        let max = tasks.iter().map(|task| task.1).fold(0.0, f64::max);
        Distances { max, sums: tasks.iter().map(|task| task.0).sum(), is_by_area: area > 0.0 }
    }

    /// The largest distance near a sample, which may lie between it and the next.
    fn climbed(&self, mut worst: Worst, query: &mut NearestQuery) -> f64 {
        let corners = self.corners(worst.triangle as usize);
        for step in (1..=16).map(|halvings| 0.5_f64.powi(halvings)) {
            for direction in [DVec2::X, DVec2::Y, DVec2::new(1.0, -1.0)].into_iter().flat_map(|it| [it, -it]) {
                let place = (worst.place + step * direction).max(DVec2::ZERO);
                let place = place / place.element_sum().max(1.0);
                worst = worst.or_worse(Worst { distance: query.distance(point_of(corners, place)), place, ..worst });
            }
        }
        worst.distance
    }
}

#[derive(Clone, Copy, Default)]
struct Worst {
    distance: f64,
    triangle: u32,
    place: DVec2,
}

impl Worst {
    fn or_worse(self, other: Self) -> Self {
        if other.distance > self.distance { other } else { self }
    }
}

impl NearestQuery<'_> {
    pub fn distance(&mut self, point: DVec3) -> f64 {
        let (surface, first) = (self.surface, self.last);
        let squared_to = |triangle| offset_from(surface.corners(triangle), point).length_squared();
        let mut least = squared_to(first);
        if least > 0.0 {
            surface.tree.closing_in(point, least, &mut self.stack, |triangle| {
                let squared = if triangle == first { f64::INFINITY } else { squared_to(triangle) };
                if squared < least {
                    (least, self.last) = (squared, triangle);
                }
                least
            });
        }
        least.sqrt()
    }

    /// The nearest point of the surface, and its triangle.
    #[cfg(feature = "viewer")]
    pub fn nearest(&mut self, point: DVec3) -> (DVec3, usize) {
        self.distance(point);
        (point - offset_from(self.surface.corners(self.last), point), self.last)
    }

    /// The normals of the triangles at a point of the surface, each weighted by its angle there. That tells the sides
    /// apart at edges and vertices too (Bærentzen and Aanæs, 2005). `reach` allows for rounding.
    #[cfg(feature = "viewer")]
    pub fn pseudonormal(&mut self, point: DVec3, reach: f64) -> DVec3 {
        let (surface, reach, mut sum) = (self.surface, reach * reach, DVec3::ZERO);
        surface.tree.closing_in(point, reach, &mut self.stack, |triangle| {
            let corners @ [a, b, c] = surface.corners(triangle);
            if offset_from(corners, point).length_squared() <= reach {
                let at_corner = (0..3).find(|&at| corners[at].distance_squared(point) <= reach);
                let angle = |at: usize| (corners[(at + 1) % 3] - point).angle_between(corners[(at + 2) % 3] - point);
                let weight = at_corner.map_or(std::f64::consts::PI, angle);
                sum += (b - a).cross(c - a).normalize_or_zero() * if weight.is_nan() { 0.0 } else { weight };
            }
            reach
        });
        sum
    }
}

/// Into how many parts each edge of a triangle is cut.
pub(crate) fn cuts_for(area: f64, whole_area: f64) -> u16 {
    ((PIECES * area / whole_area).sqrt().round() as u16).max(1)
}

pub(crate) fn point_of([a, b, c]: [DVec3; 3], place: DVec2) -> DVec3 {
    a + (b - a) * place.x + (c - a) * place.y
}

/// To a point, from the nearest point of a triangle that may have no area.
#[inline]
fn offset_from([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let normal = (b - a).cross(c - a);
    let (mut nearest, mut least) = (normal * (normal.dot(point - a) / normal.length_squared()), f64::INFINITY);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let (edge, offset) = (to - from, point - from);
        if edge.cross(offset).dot(normal) <= 0.0 {
            let along =
                if edge == DVec3::ZERO { 0.0 } else { (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0) };
            let from_edge = offset - edge * along;
            if from_edge.length_squared() < least {
                (nearest, least) = (from_edge, from_edge.length_squared());
            }
        }
    }
    nearest
}
