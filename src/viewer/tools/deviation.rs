//! One model's surface, with its signed distance from another's as a texture coordinate.

use glam::{DAffine3, DMat3, DVec2, DVec3, Vec2};

use crate::bake::{Batch, Topology};
use crate::mesh::geometry::area::area_of;
use crate::mesh::geometry::bvh::{corners, extent};
use crate::mesh::queries::distance::{NearestQuery, TriangleSurface, cuts_for, point_of};
use crate::mesh::queries::winding::WindingQuery;
use crate::mesh::topology::oriented::OrientedMesh;
use crate::model::{ABSENT, Part};
use crate::parallel;
use crate::viewer::scene::loaded_model::LoadedModel;

const POINTS_PER_TASK: usize = 1 << 10;

/// The coordinate runs from 0 to 1 as the distance goes from minus to plus the largest, which is given too. What the
/// reference has and the model lacks altogether is painted as well.
///
/// `to_reference` takes the model's coordinates to those of the reference.
pub fn paint(
    loaded: &LoadedModel,
    parts: &[Part],
    reference: &LoadedModel,
    to_reference: DAffine3,
) -> Option<(Batch<'static>, f64)> {
    let (ours, theirs) = (loaded.oriented(), reference.oriented());
    let placed: Vec<DVec3> = ours.points.iter().map(|&point| to_reference.transform_point3(point)).collect();
    let (own, other) = parallel::join(|| Solid::new(ours, &placed), || Solid::new(theirs, &theirs.points));
    let (own, other) = (own?, other?);
    // What rounding alone has moved must not fill the scale.
    let has_doubles = loaded.model.needs_doubles() && reference.model.needs_doubles();
    let is_precise = has_doubles && to_reference.matrix3 == DMat3::IDENTITY;
    let noise = other.size * if is_precise { 1e-10 } else { f32::EPSILON.into() };

    let mut samples = Samples::new(&own, ours.triangles_of(parts));
    let measure = |points: &[DVec3]| {
        let mut query = other.surface.query();
        points.iter().map(|&point| other.signed_distance(&mut query, point).0).collect::<Vec<_>>()
    };
    let mut distances: Vec<f64> = parallel::map(samples.points.chunks(POINTS_PER_TASK), measure).concat();
    if !ours.triangles.is_empty() && !theirs.triangles.is_empty() {
        add_removed(&mut samples, &mut distances, &own, &other, noise);
    }

    // A legend needs few digits, and the last ones are the rounding of the samples.
    let largest = Some(f64::from(largest(&distances) as f32)).filter(|&largest| largest > noise).unwrap_or(0.0);
    let texcoord =
        |distance: f64| Vec2::new(if largest > 0.0 { (0.5 + 0.5 * distance / largest) as f32 } else { 0.5 }, 0.5);
    let to_model = to_reference.inverse();
    let positions = samples.points.iter().map(|&point| to_model.transform_point3(point).as_vec3()).collect();
    let batch = if ours.triangles.is_empty() {
        Batch::unindexed(Topology::Points, positions)?
    } else {
        let indices = samples.triangles.into_flattened();
        Batch { implicit_flat_normals: true, ..Batch::new(Topology::Triangles, positions, indices)? }
    };
    Some((batch.with_texcoords(distances.into_iter().map(texcoord).collect())?, largest))
}

fn largest(distances: &[f64]) -> f64 {
    distances.iter().fold(0.0, |largest, distance| distance.abs().max(largest))
}

/// Adds the pieces of the reference that no colour on the model tells of: the nearest point of the model is much closer
/// to some other piece. That is so along any step too, so they must make a whole body, or lie beyond the scale.
fn add_removed(shown: &mut Samples, distances: &mut Vec<f64>, own: &Solid, reference: &Solid, noise: f64) {
    let samples = Samples::new(reference, 0..reference.mesh.triangles.len());
    let measure = |points: &[DVec3]| {
        let (mut ours, mut theirs) = (own.surface.query(), reference.surface.query());
        let measure_one = |&point: &DVec3| {
            let (distance, nearest) = own.signed_distance(&mut ours, point);
            (distance, distance.abs() > noise && distance.abs() > 2.0 * theirs.distance(nearest) + noise)
        };
        points.iter().map(measure_one).collect::<Vec<_>>()
    };
    let found: Vec<(f64, bool)> = parallel::map(samples.points.chunks(POINTS_PER_TASK), measure).concat();
    let is_untold = |piece: &[u32; 3]| piece.iter().any(|&point| found[point as usize].1);

    // For each component, how many pieces it has, and how many of them are untold.
    let mut counts = vec![[0_usize; 2]; reference.mesh.is_closed.len()];
    for (piece, &component) in samples.triangles.iter().zip(&samples.components) {
        counts[component as usize][0] += 1;
        counts[component as usize][1] += usize::from(is_untold(piece));
    }
    let (scale, mut places) = (largest(distances), vec![ABSENT; found.len()]);
    for (piece, &component) in samples.triangles.iter().zip(&samples.components) {
        let [all, untold] = counts[component as usize];
        let is_beyond = piece.iter().any(|&point| found[point as usize].0.abs() > 2.0 * scale);
        if is_untold(piece) && (is_beyond || 4 * untold >= 3 * all) {
            shown.triangles.push(piece.map(|point| {
                if places[point as usize] == ABSENT {
                    places[point as usize] = shown.points.len() as u32;
                    shown.points.push(samples.points[point as usize]);
                    // Where the reference is outside the model, the model has lost something.
                    distances.push(-found[point as usize].0);
                }
                places[point as usize]
            }));
        }
    }
}

/// A model in the coordinates of the reference.
struct Solid<'a> {
    mesh: &'a OrientedMesh,
    points: &'a [DVec3],
    surface: TriangleSurface,
    /// Of its closed components.
    enclosure: WindingQuery<'a>,
    size: f64,
}

impl<'a> Solid<'a> {
    fn new(mesh: &'a OrientedMesh, points: &'a [DVec3]) -> Option<Self> {
        let closed = (0..mesh.triangles.len()).filter(|&at| mesh.is_closed[mesh.components[at] as usize]);
        let enclosure = WindingQuery::new(points, closed.map(|at| mesh.triangles[at]).collect());
        let [min, max] = extent(points.iter().copied().filter(|point| !point.is_nan()));
        let surface = TriangleSurface::new(points.into(), mesh.triangles.clone())?;
        Some(Self { mesh, points, surface, enclosure, size: min.distance(max) })
    }

    /// It is below zero inside any closed body, and behind an open surface. The nearest point is given too.
    fn signed_distance(&self, query: &mut NearestQuery, point: DVec3) -> (f64, DVec3) {
        let (nearest, triangle) = query.nearest(point);
        let distance = nearest.distance(point);
        let is_open = self.mesh.components.get(triangle).is_some_and(|&it| !self.mesh.is_closed[it as usize]);
        let reach = 1e-12 * (self.size + point.length());
        let is_inside = distance > reach
            && (self.enclosure.winding(point) != 0
                || (is_open && query.pseudonormal(nearest, reach).dot(point - nearest) < 0.0));
        (if is_inside { -distance } else { distance }, nearest)
    }
}

/// Triangles with the large ones cut up, so that a distance which peaks inside one shows; or else a cloud's points.
#[derive(Default)]
struct Samples {
    points: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
    /// For each triangle.
    components: Vec<u32>,
}

impl Samples {
    fn new(solid: &Solid, chosen: impl Iterator<Item = usize>) -> Self {
        let (mut samples, Solid { mesh, points, .. }) = (Self::default(), solid);
        if mesh.triangles.is_empty() {
            samples.points.extend(points.iter().filter(|point| !point.is_nan()));
        }
        let whole_area = mesh.triangles.iter().map(|&triangle| area_of(corners(points, triangle))).sum();
        let mut places = vec![ABSENT; points.len()];
        for index in chosen {
            let corners = corners(points, mesh.triangles[index]);
            match cuts_for(area_of(corners), whole_area) {
                1 => samples.triangles.push(mesh.triangles[index].map(|vertex| {
                    if places[vertex as usize] == ABSENT {
                        places[vertex as usize] = samples.points.len() as u32;
                        samples.points.push(points[vertex as usize]);
                    }
                    places[vertex as usize]
                })),
                cuts => samples.add_grid(corners, cuts.into()),
            }
            samples.components.resize(samples.triangles.len(), mesh.components[index]);
        }
        samples
    }

    fn add_grid(&mut self, corners: [DVec3; 3], cuts: u32) {
        for row in 0..=cuts {
            let length = cuts + 1 - row;
            for column in 0..length {
                let (here, above) = (self.points.len() as u32, self.points.len() as u32 + length);
                self.points.push(point_of(corners, DVec2::new(column.into(), row.into()) / f64::from(cuts)));
                if column + 1 < length {
                    self.triangles.push([here, here + 1, above]);
                }
                if column + 2 < length {
                    self.triangles.push([here + 1, above + 1, above]);
                }
            }
        }
    }
}
