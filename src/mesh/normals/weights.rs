//! How much each corner of a face counts in the smooth normal of its vertex.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, Vec3A, Vec4, vec4};

use crate::huge_pages;
use crate::mesh::Weighting;
use crate::mesh::geometry::area::{area_vector, unit};
use crate::model::Model;
use crate::parallel;

const FACES_PER_TASK: usize = 1 << 12;

/// The unit normal and the area of each face, and the weight of each slot. Areas are in no set unit.
pub(crate) fn normals_and_weights(model: &Model, weighting: Weighting) -> (Vec<Vec4>, Vec<f32>) {
    let (faces, positions) = (&model.faces, &model.positions[..]);
    // This brings the model to about unit size, so that squared lengths stay within `f32`.
    let scale = model.dimensions().max_element().clamp(f32::MIN_POSITIVE, 1e37).recip();
    let (mut normals, mut weights) = (huge_pages::zeroed(faces.len()), huge_pages::zeroed(faces.corner_count()));
    let mut rest = &mut weights[..];
    let tasks = (0..).step_by(FACES_PER_TASK).zip(normals.chunks_mut(FACES_PER_TASK)).map(|(first, normals)| {
        let slots = faces.first_slot(first + normals.len()) - faces.first_slot(first);
        (first, normals, rest.split_off_mut(..slots).unwrap_or_default())
    });
    parallel::map(tasks, |(first, normals, mut weights)| {
        if matches!(weighting, Weighting::Angle | Weighting::Robust) && faces.all_have_size(3) {
            let triangles = &faces.positions.as_chunks().0[first..][..normals.len()];
            return normals_and_angles(positions, scale, triangles, normals, weights.as_chunks_mut().0);
        }
        for (face, normal) in (first..).zip(normals) {
            let polygon = &faces.positions[faces.slots(face)];
            let weights = weights.split_off_mut(..polygon.len()).unwrap_or_default();
            let area = area_vector(positions, polygon);
            *normal = unit(area).extend((area.length() * f64::from(scale).powi(2)) as f32);
            let edge = |from: u32, to: u32| {
                (Vec3A::from(positions[to as usize]) - Vec3A::from(positions[from as usize])) * scale
            };
            match weighting {
                Weighting::Uniform => weights.fill(1.0),
                Weighting::Area => weights.fill(normal.w),
                Weighting::Angle | Weighting::Robust => {
                    polygon_angles(polygon, edge, Vec3A::from_vec4(*normal), weights)
                }
            }
        }
    });
    (normals, weights)
}

/// The same for triangles alone, four at a time: each `Vec4` holds one quantity of all four.
fn normals_and_angles(
    positions: &[Vec3],
    scale: f32,
    triangles: &[[u32; 3]],
    normals: &mut [Vec4],
    angles: &mut [[f32; 3]],
) {
    let dot = |[x, y, z]: [Vec4; 3], other: [Vec4; 3]| x * other[0] + y * other[1] + z * other[2];
    for ((triangles, normals), angles) in triangles.chunks(4).zip(normals.chunks_mut(4)).zip(angles.chunks_mut(4)) {
        let corner = |corner: usize| {
            let point = |lane: usize| positions[triangles[lane.min(triangles.len() - 1)][corner] as usize];
            let (a, b, c, d) = (point(0), point(1), point(2), point(3));
            [vec4(a.x, b.x, c.x, d.x), vec4(a.y, b.y, c.y, d.y), vec4(a.z, b.z, c.z, d.z)]
        };
        let edge = |from: [Vec4; 3], to: [Vec4; 3]| [0, 1, 2].map(|axis| (to[axis] - from[axis]) * scale);
        let (a, b, c) = (corner(0), corner(1), corner(2));
        let (ab, bc, ca) = (edge(a, b), edge(b, c), edge(c, a));
        let (ab_length, bc_length, ca_length) = (dot(ab, ab).sqrt(), dot(bc, bc).sqrt(), dot(ca, ca).sqrt());
        let cosine = |incoming, outgoing, lengths: Vec4| {
            (-dot(incoming, outgoing) / lengths.max(Vec4::splat(f32::MIN_POSITIVE))).to_array()
        };
        let (at_a, at_b) = (cosine(ca, ab, ca_length * ab_length), cosine(ab, bc, ab_length * bc_length));
        let at_c = cosine(bc, ca, bc_length * ca_length);

        let cross = [ab[1] * bc[2] - ab[2] * bc[1], ab[2] * bc[0] - ab[0] * bc[2], ab[0] * bc[1] - ab[1] * bc[0]];
        let area = dot(cross, cross).sqrt();
        // Adding zero turns -0 into 0. The normal of a needle or a speck needs `f64`.
        let [x, y, z] = cross.map(|part| (part / area + 0.0).to_array());
        let is_precise = area.cmpgt((0.02 * ab_length * bc_length).max(Vec4::splat(1e-15))) & area.is_finite_mask();
        for (lane, (normal, angles)) in normals.iter_mut().zip(angles).enumerate() {
            *angles = [at_a[lane], at_b[lane], at_c[lane]];
            *normal = match is_precise.test(lane) {
                true => Vec3::new(x[lane], y[lane], z[lane]),
                false => unit(area_vector(positions, &triangles[lane])),
            }
            .extend(area[lane]);
        }
    }
    // In a short loop of their own, the processor works on the long sums of several rounds at once.
    let (fours, rest) = angles.as_flattened_mut().as_chunks_mut::<4>();
    for cosines in fours {
        *cosines = arccosines(Vec4::from_array(*cosines)).to_array();
    }
    for cosine in rest {
        *cosine = arccosines(Vec4::splat(*cosine)).x;
    }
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
