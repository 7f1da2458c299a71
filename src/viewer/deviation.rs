//! One model's surface, with its signed distance from another's as a texture coordinate.

use glam::{DAffine3, DVec2, Vec2, Vec3};
use rayon::prelude::*;

use crate::bake::{Batch, Topology};
use crate::model::distance::{Surface, area_of, cuts_for, point_of};
use crate::model::{ABSENT, Model, Part};

/// The coordinate runs from 0 to 1 as the distance goes from minus to plus the largest, which is given too.
/// `to_reference` takes the model's coordinates to those of the reference.
pub fn paint(
    model: &Model,
    parts: &[Part],
    reference: &Model,
    to_reference: DAffine3,
) -> Option<(Batch<'static>, f64)> {
    let (surface, mut batch) = rayon::join(|| Surface::new(reference), || samples(model, parts));
    let (surface, batch) = surface.zip(batch.take())?;
    let measure = |points: &[Vec3]| {
        let mut seeker = surface.seeker();
        points
            .iter()
            .map(|point| seeker.signed_distance(to_reference.transform_point3(point.as_dvec3())))
            .collect::<Vec<_>>()
    };
    let distances: Vec<f64> = batch.positions().par_chunks(1 << 10).flat_map_iter(measure).collect();
    let largest = distances.iter().fold(0.0, |largest, distance| distance.abs().max(largest));
    // What rounding alone has moved must not fill the scale.
    let noise = f64::from(f32::EPSILON) * f64::from(reference.bounds()?.size().length());
    let largest = if largest > noise { largest } else { 0.0 };
    let texcoord =
        |distance: f64| Vec2::new(if largest > 0.0 { (0.5 + 0.5 * distance / largest) as f32 } else { 0.5 }, 0.5);
    Some((batch.with_texcoords(distances.into_iter().map(texcoord).collect())?, largest))
}

/// The faces with the large ones cut up, so that a distance which peaks inside one shows; or else the vertices.
fn samples(model: &Model, parts: &[Part]) -> Option<Batch<'static>> {
    if model.faces().is_empty() {
        let points: Vec<Vec3> = model.positions().iter().copied().filter(|position| !position.is_nan()).collect();
        let indices = (0..points.len() as u32).collect();
        return Batch::new(Topology::Points, points, indices);
    }
    let (whole_area, mut places) = (model.area(), vec![ABSENT; model.positions().len()]);
    let (mut points, mut indices) = (Vec::new(), Vec::new());
    for triangle in parts.iter().flat_map(|part| model.triangles_of(part.faces())) {
        let positions = triangle.corners().map(|corner| corner.position());
        let corners = positions.map(|position| model.positions()[position].as_dvec3());
        let cuts = u32::from(cuts_for(area_of(corners), whole_area));
        if cuts == 1 {
            for position in positions {
                if places[position] == ABSENT {
                    places[position] = points.len() as u32;
                    points.push(model.positions()[position]);
                }
                indices.push(places[position]);
            }
            continue;
        }
        for row in 0..=cuts {
            let length = cuts + 1 - row;
            for column in 0..length {
                let (here, above) = (points.len() as u32, points.len() as u32 + length);
                points.push(point_of(corners, DVec2::new(column.into(), row.into()) / f64::from(cuts)).as_vec3());
                indices.extend((column + 1 < length).then_some([here, here + 1, above]).into_iter().flatten());
                indices.extend((column + 2 < length).then_some([here + 1, above + 1, above]).into_iter().flatten());
            }
        }
    }
    Some(Batch { implicit_flat_normals: true, ..Batch::new(Topology::Triangles, points, indices)? })
}
