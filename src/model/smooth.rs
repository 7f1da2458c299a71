//! Smooth vertex normals with a crease angle.
//!
//! Each corner gets the weighted mean of the faces at its vertex that lie within the crease angle of its own face.
//! Most vertices have no crease, and one sum serves all their corners; only the others compare faces in pairs.

use std::borrow::Cow;

use glam::Vec3;
use rayon::prelude::*;

use super::coincident::first_equal;
use super::normals::{CornerNormals, area_vector, or_up, unit};
use super::{Model, Weighting};

/// Which faces may share a normal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sharing {
    /// Any within the crease angle.
    All,
    /// Those of one `s` group: at any angle across one vertex, and within the crease angle across equal vertices.
    SmoothingGroups,
}

/// Faces that meet at just the crease angle, as in a hexagonal prism at 60 degrees, must not be split by rounding.
const ANGLE_SLACK_DEGREES: f32 = 0.05;

/// Above this many corners at a vertex, nearly parallel faces are pooled, since comparing pairs is quadratic.
const MOST_CORNERS_COMPARED: usize = 64;

/// One corner at a vertex that may have a crease.
#[derive(Clone, Copy)]
struct Wedge {
    vertex: u32,
    slot: u32,
    position: u32,
    group: u32,
    normal: Vec3,
    weighted: Vec3,
}

pub(super) fn normals(model: &Model, sharing: Sharing, crease: f32, weighting: Weighting) -> CornerNormals<'_> {
    let faces = &model.faces;
    let crease = (crease.max(0.0) + ANGLE_SLACK_DEGREES).min(180.0).to_radians();
    let (vertex_of, face_normals) = rayon::join(|| first_equal(&model.positions), || model.face_normals());
    let weights = Weights::new(model, weighting);
    let groups =
        || model.parts().map(|part| (part.faces(), if sharing == Sharing::All { 1 } else { part.smoothing_group() }));

    // Sum the faces at each vertex.
    let mut sums = vec![Vec3::ZERO; model.positions.len()];
    for (face, &normal) in face_normals.iter().enumerate() {
        let polygon = &faces.positions[faces.slots(face)];
        weights.each(polygon, normal, |corner, weight| {
            sums[vertex_of[polygon[corner] as usize] as usize] += normal * weight
        });
    }
    let mut values: Vec<Vec3> = vertex_of.par_iter().map(|&vertex| unit(sums[vertex as usize].as_dvec3())).collect();

    // Faces within half the crease angle of the mean are within the whole of it from each other.
    let close = (crease / 2.0).cos();
    let mut is_creased = vec![false; values.len()];
    let mut group_at = vec![0; if sharing == Sharing::All { 0 } else { values.len() }];
    for (range, group) in groups() {
        for face in range {
            let normal = face_normals[face];
            for &position in &faces.positions[faces.slots(face)] {
                let (vertex, mean) = (vertex_of[position as usize] as usize, values[position as usize]);
                let strays = mean == Vec3::ZERO || (normal.dot(mean) < close && normal != Vec3::ZERO);
                let previous = group_at.get_mut(vertex).map_or(0, |seen| std::mem::replace(seen, group));
                if strays || group == 0 || (previous != 0 && previous != group) {
                    is_creased[vertex] = true;
                }
            }
        }
    }

    // Gather the corners of the other vertices, and settle those one by one.
    let mut wedges = Vec::new();
    for (range, group) in groups() {
        for face in range {
            let (first, polygon) = (faces.first_slot(face), &faces.positions[faces.slots(face)]);
            if polygon.iter().any(|&position| is_creased[vertex_of[position as usize] as usize]) {
                let normal = face_normals[face];
                weights.each(polygon, normal, |corner, weight| {
                    let position = polygon[corner];
                    let (vertex, slot) = (vertex_of[position as usize], (first + corner) as u32);
                    if is_creased[vertex as usize] {
                        wedges.push(Wedge { vertex, slot, position, group, normal, weighted: normal * weight });
                    }
                });
            }
        }
    }
    wedges.par_sort_unstable_by_key(|wedge| (wedge.vertex, wedge.group, wedge.slot));
    let least_cosine = if crease < std::f32::consts::PI { crease.cos() } else { f32::NEG_INFINITY };
    wedges
        .par_chunk_by_mut(|a, b| (a.vertex, a.group) == (b.vertex, b.group))
        .for_each_init(Vec::new, |pool, fan| settle(fan, pool, sharing, least_cosine));

    let mut indices = Cow::from(&faces.positions);
    for fan in wedges.chunk_by(|a, b| a.vertex == b.vertex) {
        let first_added = values.len();
        values[fan[0].position as usize] = fan[0].normal;
        for wedge in fan {
            if values[wedge.position as usize] != wedge.normal {
                let recent = first_added.max(values.len().saturating_sub(MOST_CORNERS_COMPARED))..values.len();
                let index = recent.into_iter().find(|&index| values[index] == wedge.normal).unwrap_or_else(|| {
                    values.push(wedge.normal);
                    values.len() - 1
                });
                indices.to_mut()[wedge.slot as usize] = index as u32;
            }
        }
    }
    CornerNormals { values, indices }
}

/// Replaces the face normal of each wedge of one vertex and group by its smooth normal.
fn settle(fan: &mut [Wedge], pool: &mut Vec<Wedge>, sharing: Sharing, least_cosine: f32) {
    if fan[0].group == 0 {
        fan.iter_mut().for_each(|wedge| wedge.normal = or_up(wedge.normal));
        return;
    }
    pool.clear();
    pool.extend_from_slice(fan);
    if pool.len() > MOST_CORNERS_COMPARED {
        let direction = |wedge: &Wedge| (wedge.normal * 8.0).round().as_ivec3().to_array();
        pool.sort_by_key(direction);
        pool.dedup_by(|next, kept| {
            let alike = direction(next) == direction(kept);
            if alike {
                kept.weighted += next.weighted;
            }
            alike
        });
    }
    for wedge in fan {
        let joins = |other: &&Wedge| {
            other.normal.dot(wedge.normal) >= least_cosine
                || wedge.normal == Vec3::ZERO
                || (sharing == Sharing::SmoothingGroups && other.position == wedge.position)
        };
        let (sum, total) = pool.iter().filter(joins).fold((Vec3::ZERO, 0.0), |(sum, total), other| {
            (sum + other.weighted, total + other.weighted.abs().max_element())
        });
        // The two sides of a sheet cancel, and leave only rounding.
        let cancels = sum.abs().max_element() <= 1e-4 * total;
        wedge.normal = if cancels { or_up(wedge.normal) } else { unit(sum.as_dvec3()) };
    }
}

/// The weight of each corner of a polygon.
struct Weights<'a> {
    positions: &'a [Vec3],
    weighting: Weighting,
    /// Brings the model to about unit size, so that squared lengths stay within `f32`.
    scale: f32,
}

impl<'a> Weights<'a> {
    fn new(model: &'a Model, weighting: Weighting) -> Self {
        let size = model.bounds().map_or(1.0, |bounds| bounds.size().max_element());
        Self { positions: &model.positions, weighting, scale: size.clamp(f32::MIN_POSITIVE, 1e37).recip() }
    }

    #[inline]
    fn each(&self, polygon: &[u32], normal: Vec3, mut visit: impl FnMut(usize, f32)) {
        match self.weighting {
            Weighting::Uniform => (0..polygon.len()).for_each(|corner| visit(corner, 1.0)),
            Weighting::Area => {
                let area = area_vector(self.positions, polygon).length() * f64::from(self.scale).powi(2);
                (0..polygon.len()).for_each(|corner| visit(corner, area as f32));
            }
            Weighting::Angle => {
                let point = |corner: usize| self.positions[polygon[corner] as usize];
                let edge = |from, to| ((point(to) - point(from)) * self.scale).normalize_or_zero();
                let mut incoming = edge(polygon.len() - 1, 0);
                for corner in 0..polygon.len() {
                    let outgoing = edge(corner, if corner + 1 == polygon.len() { 0 } else { corner + 1 });
                    let angle = (-incoming.dot(outgoing)).clamp(-1.0, 1.0).acos();
                    // The margin keeps rounding from turning the tip of a needle into a full circle.
                    let is_reflex = polygon.len() > 3 && incoming.cross(outgoing).dot(normal) < -1e-3;
                    visit(corner, if is_reflex { std::f32::consts::TAU - angle } else { angle });
                    incoming = outgoing;
                }
            }
        }
    }
}
