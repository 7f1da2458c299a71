//! Smooth vertex normals with a crease angle.
//!
//! Each corner gets the weighted mean of the faces at its vertex that lie within the crease angle of its own face.
//! Most vertices have no crease, and one sum serves all their corners; only the others compare faces in pairs.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::{Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use super::coincident::first_equal;
use super::normals::{CornerNormals, or_up, unit};
use super::weights::{FACES_PER_TASK, damp_slivers, normals_and_weights};
use super::{Model, Part, Weighting};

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
    /// The vertices before and after it in its face.
    ends: [u32; 2],
    normal: Vec3,
    weighted: Vec3,
}

pub(super) fn normals(model: &Model, sharing: Sharing, crease: f32, weighting: Weighting) -> CornerNormals<'_> {
    let faces = &model.faces;
    let crease = (crease.max(0.0) + ANGLE_SLACK_DEGREES).min(180.0).to_radians();
    let group_of = |part: Part| if sharing == Sharing::All { 1 } else { part.smoothing_group() };
    let ((face_normals, mut weights), vertex_of) =
        rayon::join(|| normals_and_weights(model, weighting), || first_equal(&model.positions));
    if weighting == Weighting::Robust {
        damp_slivers(model, &face_normals, &vertex_of, &mut weights);
    }
    let mut sums = sums_by_position(model, &face_normals, &weights);
    let vertex_at = |slot: usize| vertex_of[faces.positions[slot] as usize];
    // Each position that equals an earlier one, and that one.
    let twins: Vec<(usize, usize)> =
        vertex_of.iter().map(|&first| first as usize).enumerate().filter(|(twin, first)| twin != first).collect();

    for &(twin, first) in &twins {
        sums[first] = sums[first] + sums[twin];
    }
    let mut values: Vec<Vec3> = vertex_of.par_iter().map(|&vertex| unit(sums[vertex as usize].as_dvec3())).collect();
    drop(sums);

    // Faces within half the crease angle of the mean are within the whole of it from each other.
    let close = (crease / 2.0).cos();
    let is_creased: Vec<AtomicBool> = values.iter().map(|_| AtomicBool::new(false)).collect();
    face_normals.par_chunks(FACES_PER_TASK).enumerate().for_each(|(task, normals)| {
        for (face, normal) in (task * FACES_PER_TASK..).zip(normals.iter().map(|it| it.truncate())) {
            for &position in &faces.positions[faces.slots(face)] {
                let mean = values[position as usize];
                let alignment = normal.dot(mean);
                if (alignment < close || alignment == 0.0) && (normal != Vec3::ZERO || mean == Vec3::ZERO) {
                    is_creased[vertex_of[position as usize] as usize].store(true, Relaxed);
                }
            }
        }
    });
    if sharing == Sharing::SmoothingGroups {
        let mut group_at = vec![0; values.len()];
        for part in model.parts() {
            let (group, range) = (part.smoothing_group(), part.faces());
            for vertex in (faces.first_slot(range.start)..faces.first_slot(range.end)).map(vertex_at) {
                let previous = std::mem::replace(&mut group_at[vertex as usize], group);
                if group == 0 || (previous != 0 && previous != group) {
                    is_creased[vertex as usize].store(true, Relaxed);
                }
            }
        }
    }

    let mut is_creased: Vec<bool> = is_creased.into_iter().map(AtomicBool::into_inner).collect();
    twins.iter().for_each(|&(twin, first)| is_creased[twin] = is_creased[first]);

    // Gather the corners of the creased vertices, and settle those one by one.
    let gather = |(task, normals): (usize, &[Vec4])| {
        let (mut wedges, mut face) = (Vec::new(), task * FACES_PER_TASK);
        let slots = faces.first_slot(face)..faces.first_slot(face + normals.len());
        for (slot, &position) in slots.clone().zip(&faces.positions[slots]).filter(|(_, at)| is_creased[**at as usize])
        {
            while faces.first_slot(face + 1) <= slot {
                face += 1;
            }
            let (normal, group) = (face_normals[face].truncate(), model.part_of_face(face).map_or(0, group_of));
            let weighted = normal * weights[slot];
            let Range { start, end } = faces.slots(face);
            let ends = [if slot == start { end } else { slot } - 1, if slot + 1 == end { start } else { slot + 1 }];
            let (vertex, ends) = (vertex_at(slot), ends.map(vertex_at));
            wedges.push(Wedge { vertex, slot: slot as u32, position, group, ends, normal, weighted });
        }
        wedges
    };
    let mut wedges = face_normals.par_chunks(FACES_PER_TASK).enumerate().map(gather).collect::<Vec<_>>().concat();
    drop((face_normals, weights));
    wedges.par_sort_unstable_by_key(|wedge| (wedge.vertex, wedge.group, wedge.slot));
    let least_cosine = if crease < std::f32::consts::PI { crease.cos() } else { f32::NEG_INFINITY };
    wedges
        .par_chunk_by_mut(|a, b| (a.vertex, a.group) == (b.vertex, b.group))
        .for_each_init(Vec::new, |pool, fan| each_side(fan, |side| settle(side, pool, sharing, least_cosine)));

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

/// The weighted normals of the faces at each position.
fn sums_by_position(model: &Model, face_normals: &[Vec4], weights: &[f32]) -> Vec<Vec3A> {
    let (faces, mut sums) = (&model.faces, bytemuck::zeroed_vec::<Vec3A>(model.positions.len()));
    for (face, &normal) in face_normals.iter().enumerate() {
        let (slots, normal) = (faces.slots(face), Vec3A::from_vec4(normal));
        for (&position, &weight) in faces.positions[slots.clone()].iter().zip(&weights[slots]) {
            sums[position as usize] += normal * weight;
        }
    }
    sums
}

/// Visits the wedges of one vertex and group: all together or, where faces lie back to back, each side by itself.
fn each_side(fan: &mut [Wedge], mut visit: impl FnMut(&mut [Wedge])) {
    /// Finding the sides takes quadratic time.
    const MOST_CORNERS: usize = 1024;

    let touch = |a: &Wedge, b: &Wedge| a.ends[0] == b.ends[1] || a.ends[1] == b.ends[0];
    let oppose = |a: &Wedge, b: &Wedge| a.normal.dot(b.normal) < -0.999;
    let is_backed = |a: &Wedge| fan.iter().any(|b| touch(a, b) && oppose(a, b));
    if fan.len() > MOST_CORNERS || !fan.iter().all(is_backed) {
        return visit(fan);
    }
    let mut rest = fan;
    while !rest.is_empty() {
        // The first `found` are one side, and the first `done` of them have had their neighbours added.
        let (mut done, mut found) = (0, 1);
        while done < found {
            let others = found..rest.len();
            for other in others {
                if touch(&rest[done], &rest[other]) && !oppose(&rest[done], &rest[other]) {
                    rest.swap(found, other);
                    found += 1;
                }
            }
            done += 1;
        }
        visit(rest.split_off_mut(..found).unwrap_or_default());
    }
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
