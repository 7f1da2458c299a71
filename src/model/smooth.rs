//! Smooth vertex normals with a crease angle.
//!
//! Each corner gets the weighted mean of the faces at its vertex that lie within the crease angle of its own face.
//! Most vertices have no crease, and one sum serves all their corners; only the others compare faces in pairs.

use std::borrow::Cow;
use std::ops::Range;

use glam::{Vec3, Vec3A};
use rayon::prelude::*;

use super::fans::{Fans, Wedge, direction};
use super::normals::{CornerNormals, or_up};
use super::{ABSENT, Model, Weighting};
use crate::pages;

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

const VERTICES_PER_TASK: usize = 1 << 12;

/// The normals that some vertices have besides their first.
#[derive(Default)]
struct Splits {
    normals: Vec<Vec3>,
    positions: Vec<u32>,
    /// A slot, and the place of its normal here.
    slots: Vec<[u32; 2]>,
}

pub(super) fn normals(model: &Model, sharing: Sharing, crease: f32, weighting: Weighting) -> CornerNormals<'_> {
    let (faces, fans) = (&model.faces, &*model.fans(weighting));
    let crease = (crease.max(0.0) + ANGLE_SLACK_DEGREES).min(180.0).to_radians();
    let least_cosine = if crease < std::f32::consts::PI { crease.cos() } else { f32::NEG_INFINITY };
    // Faces within half the crease angle of the mean are within the whole of it from each other.
    let close = (crease / 2.0).cos().max(0.0);
    let is_mixed = if sharing == Sharing::SmoothingGroups { mixed_vertices(model, fans) } else { Vec::new() };
    // The vertices before and after a corner in its face.
    let ends = |wedge: &Wedge| {
        let slot = wedge.slot as usize;
        let Range { start, end } = faces.slots(fans.face_of(slot));
        let ends = [if slot == start { end } else { slot } - 1, if slot + 1 == end { start } else { slot + 1 }];
        ends.map(|slot| fans.vertex_of[faces.positions[slot] as usize])
    };

    let mut values: Vec<Vec3> = pages::zeroed(model.positions.len());
    let task = |(task, values): (usize, &mut [Vec3])| {
        let (mut splits, mut fan, mut pool) = (Splits::default(), Vec::new(), Vec::new());
        for (vertex, value) in (task * VERTICES_PER_TASK..).zip(values) {
            *value = fans.means[vertex].truncate();
            if fans.means[vertex].w > close && is_mixed.get(vertex) != Some(&true) {
                continue;
            }
            fans.gather(faces, vertex, &mut fan);
            if sharing == Sharing::SmoothingGroups {
                for wedge in &mut fan {
                    let part = model.part_of_face(fans.face_of(wedge.slot as usize));
                    wedge.group = part.map_or(0, |part| part.smoothing_group());
                }
                fan.sort_by_key(|wedge| wedge.group);
            }
            for group in fan.chunk_by_mut(|a, b| a.group == b.group) {
                each_side(group, ends, |side| settle(side, &mut pool, sharing, least_cosine));
            }
            *value = splits.add(&fan);
        }
        splits
    };
    let (splits, mut indices) = rayon::join(
        || values.par_chunks_mut(VERTICES_PER_TASK).enumerate().map(task).collect::<Vec<_>>(),
        || fans.means.iter().any(|mean| mean.w <= close).then(|| pages::copied(&faces.positions, 0)),
    );

    let twins = fans.vertex_of.iter().enumerate().filter(|&(twin, &first)| twin != first as usize);
    twins.for_each(|(twin, &first)| values[twin] = values[first as usize]);
    let count = splits.iter().map(|splits| splits.normals.len()).sum();
    let mut added = Vec::with_capacity(count);
    values.reserve_exact(count);
    for Splits { normals, positions, slots } in splits.iter().filter(|splits| !splits.slots.is_empty()) {
        let indices = indices.get_or_insert_with(|| pages::copied(&faces.positions, 0));
        slots.iter().for_each(|&[slot, place]| indices[slot as usize] = values.len() as u32 + place);
        values.extend(normals);
        added.extend(positions);
    }
    CornerNormals { values, indices: indices.map_or(Cow::from(&faces.positions), Cow::from), added: Some(added) }
}

/// Whether each vertex has faces of several smoothing groups, or of none.
fn mixed_vertices(model: &Model, fans: &Fans) -> Vec<bool> {
    let (faces, mut group_at) = (&model.faces, vec![0; model.positions.len()]);
    let mut is_mixed = vec![false; group_at.len()];
    for part in model.parts() {
        let (group, range) = (part.smoothing_group(), part.faces());
        for &position in &faces.positions[faces.first_slot(range.start)..faces.first_slot(range.end)] {
            let vertex = fans.vertex_of[position as usize] as usize;
            let previous = std::mem::replace(&mut group_at[vertex], group);
            is_mixed[vertex] |= group == 0 || (previous != 0 && previous != group);
        }
    }
    is_mixed
}

impl Splits {
    /// Takes the settled wedges of a vertex, and gives the normal that its positions keep.
    fn add(&mut self, fan: &[Wedge]) -> Vec3 {
        let (kept, first) = (fan.first().map_or(Vec3A::ZERO, |wedge| wedge.normal), self.normals.len());
        for &Wedge { normal, position, slot, .. } in fan.iter().filter(|wedge| wedge.normal != kept) {
            let mut recent = first.max(self.normals.len().saturating_sub(MOST_CORNERS_COMPARED))..self.normals.len();
            let known = recent.find(|&at| Vec3A::from(self.normals[at]) == normal && self.positions[at] == position);
            self.slots.push([slot, known.unwrap_or(self.normals.len()) as u32]);
            if known.is_none() {
                self.normals.push(normal.into());
                self.positions.push(position);
            }
        }
        kept.into()
    }
}

/// Visits the wedges of one vertex and group: all together or, where faces lie back to back, each side by itself.
fn each_side(fan: &mut [Wedge], ends: impl Fn(&Wedge) -> [u32; 2], mut visit: impl FnMut(&mut [Wedge])) {
    /// Finding the sides takes quadratic time.
    const MOST_CORNERS: usize = 1024;

    let touch = |a: &Wedge, b: &Wedge| ends(a).into_iter().zip(ends(b).into_iter().rev()).any(|(a, b)| a == b);
    let oppose = |a: &Wedge, b: &Wedge| a.normal.dot(b.normal) < -0.999;
    let is_backed = |a: &Wedge| fan.iter().any(|b| oppose(a, b) && touch(a, b));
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
        fan.iter_mut().for_each(|wedge| wedge.normal = or_up(wedge.normal.into()).into());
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
        let least_cosine = if wedge.normal == Vec3A::ZERO { f32::NEG_INFINITY } else { least_cosine };
        let own = if sharing == Sharing::SmoothingGroups { wedge.position } else { ABSENT };
        let (mut sum, mut total) = (Vec3A::ZERO, Vec3A::ZERO);
        for other in pool.iter() {
            // Which faces join is too irregular for a branch.
            let joins = other.normal.dot_into_vec(wedge.normal).cmpge(Vec3A::splat(least_cosine));
            let weighted =
                if other.position == own { other.weighted } else { Vec3A::select(joins, other.weighted, Vec3A::ZERO) };
            (sum, total) = (sum + weighted, total + weighted.abs());
        }
        // The two sides of a sheet cancel, and leave only rounding.
        let cancels = sum.abs().max_element() <= 1e-4 * total.max_element();
        wedge.normal = if cancels { or_up(wedge.normal.into()).into() } else { direction(sum) };
    }
}
