//! How much each corner of a face counts in the smooth normal of its vertex.

use std::f32::consts::{PI, TAU};

use glam::{Mat3A, Vec3, Vec3A, Vec3Swizzles, Vec4};
use rayon::prelude::*;

use super::normals::{area_vector, unit};
use super::{Model, Weighting};

pub(super) const FACES_PER_TASK: usize = 1 << 12;

/// The unit normal of each face, and the weight of each slot.
pub(super) fn normals_and_weights(model: &Model, weighting: Weighting) -> (Vec<Vec3>, Vec<f32>) {
    let (faces, positions) = (&model.faces, &model.positions[..]);
    // This brings the model to about unit size, so that squared lengths stay within `f32`.
    let scale = model.dimensions().max_element().clamp(f32::MIN_POSITIVE, 1e37).recip();
    let (mut normals, mut weights) = (bytemuck::zeroed_vec(faces.len()), vec![0.0; faces.corner_count()]);
    let mut rest = &mut weights[..];
    let tasks = (0..).step_by(FACES_PER_TASK).zip(normals.chunks_mut(FACES_PER_TASK)).map(|(first, normals)| {
        let slots = faces.first_slot(first + normals.len()) - faces.first_slot(first);
        (first, normals, rest.split_off_mut(..slots).unwrap_or_default())
    });
    tasks.collect::<Vec<_>>().into_par_iter().for_each(|(first, normals, mut weights)| {
        if weighting == Weighting::Angle && faces.all_have_size(3) {
            let triangles = &faces.positions.as_chunks().0[first..][..normals.len()];
            return normals_and_angles(positions, scale, triangles, normals, weights.as_chunks_mut().0);
        }
        for (face, normal) in (first..).zip(normals) {
            let polygon = &faces.positions[faces.slots(face)];
            let weights = weights.split_off_mut(..polygon.len()).unwrap_or_default();
            let area = area_vector(positions, polygon);
            *normal = unit(area);
            let edge = |from: u32, to: u32| {
                (Vec3A::from(positions[to as usize]) - Vec3A::from(positions[from as usize])) * scale
            };
            match weighting {
                Weighting::Uniform => weights.fill(1.0),
                Weighting::Area => weights.fill((area.length() * f64::from(scale).powi(2)) as f32),
                Weighting::Angle => polygon_angles(polygon, edge, (*normal).into(), weights),
            }
        }
    });
    (normals, weights)
}

/// The same for triangles alone, in loops that are short enough for the processor to overlap their turns.
fn normals_and_angles(
    positions: &[Vec3],
    scale: f32,
    triangles: &[[u32; 3]],
    normals: &mut [Vec3],
    angles: &mut [[f32; 3]],
) {
    for ((triangle, normal), cosines) in triangles.iter().zip(normals).zip(&mut *angles) {
        *normal = unit(area_vector(positions, triangle));
        let [a, b, c] = [0, 1, 2].map(|corner| Vec3A::from(positions[triangle[corner] as usize]));
        *cosines = triangle_cosines([b - a, c - b, a - c].map(|edge| edge * scale));
    }
    let (fours, rest) = angles.as_flattened_mut().as_chunks_mut();
    fours.iter_mut().for_each(|four| *four = arccosines(Vec4::from(*four)).into());
    rest.iter_mut().for_each(|one| *one = arccosines(Vec4::splat(*one)).x);
}

#[inline]
fn triangle_cosines([ab, bc, ca]: [Vec3A; 3]) -> [f32; 3] {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = Mat3A::from_cols(ab, bc, ca).transpose();
    let lengths = (x * x + y * y + z * z).sqrt();
    let products = (lengths * lengths.zxy()).max(Vec3A::splat(f32::MIN_POSITIVE));
    (-(x * x.zxy() + y * y.zxy() + z * z.zxy()) / products).into()
}

fn polygon_angles(polygon: &[u32], edge: impl Fn(u32, u32) -> Vec3A, normal: Vec3A, angles: &mut [f32]) {
    let mut incoming = edge(polygon[polygon.len() - 1], polygon[0]).normalize_or_zero();
    for (corner, angle) in angles.iter_mut().enumerate() {
        let outgoing = edge(polygon[corner], *polygon.get(corner + 1).unwrap_or(&polygon[0])).normalize_or_zero();
        let inner = arccosines(Vec4::splat(-incoming.dot(outgoing))).x;
        // The margin keeps rounding from turning the tip of a needle into a full circle.
        *angle = if incoming.cross(outgoing).dot(normal) < -1e-3 { TAU - inner } else { inner };
        incoming = outgoing;
    }
}

/// Four at once, to the precision of `f32` (Abramowitz and Stegun, 4.4.46).
#[inline]
fn arccosines(cosines: Vec4) -> Vec4 {
    const SERIES: [f32; 8] = [
        -0.001_262_491,
        0.006_670_09,
        -0.017_088_126,
        0.030_891_88,
        -0.050_174_303,
        0.088_978_99,
        -0.214_598_8,
        PI / 2.0,
    ];
    let size = cosines.abs().min(Vec4::ONE);
    let acute = SERIES.iter().fold(Vec4::ZERO, |sum, &term| sum * size + term) * (1.0 - size).sqrt();
    Vec4::select(cosines.cmplt(Vec4::ZERO), PI - acute, acute)
}

#[cfg(test)]
mod tests {
    #[test]
    fn arccosines_are_those_of_the_standard_library() {
        for cosine in (-1000..=1000).map(|step| step as f32 / 1000.0) {
            assert!((super::arccosines(glam::Vec4::splat(cosine)).x - cosine.acos()).abs() < 1e-6, "{cosine}");
        }
    }
}
