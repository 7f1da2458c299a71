//! Smooth vertex normals with a crease angle.
//!
//! An edge whose faces meet at more than the crease angle is sharp. The sharp edges at a vertex divide its faces into
//! sectors, and each corner gets the weighted mean of its sector. Most vertices have no crease, and one sum serves all
//! their corners; only the others have their edges looked at.

use std::borrow::Cow;
use std::ops::Range;

use glam::{Vec3, Vec3A};

use super::CornerNormals;
use super::fans::{Fans, Wedge, direction};
use crate::huge_pages;
use crate::mesh::Weighting;
use crate::mesh::geometry::area::or_up;
use crate::mesh::geometry::disjoint_sets::DisjointSets;
use crate::model::Model;
use crate::parallel;

/// Which faces may share a normal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sharing {
    /// Any that an edge within the crease angle joins.
    All,
    /// Those of one `s` group: at any angle across one vertex, and within the crease angle across equal vertices.
    SmoothingGroups,
}

/// Faces that meet at just the crease angle, as in a hexagonal prism at 60 degrees, must not be split by rounding.
const ANGLE_SLACK_DEGREES: f32 = 0.05;

/// Where very many faces meet, each is compared only with so many others, since comparing all is quadratic.
const MAX_COMPARED: usize = 64;

const VERTICES_PER_TASK: usize = 1 << 12;

/// The normals that some vertices have besides their first.
#[derive(Default)]
struct Splits {
    normals: Vec<Vec3>,
    positions: Vec<u32>,
    /// A slot, and the place of its normal here.
    slots: Vec<[u32; 2]>,
}

/// In radians.
fn with_slack(crease: f32) -> f32 {
    (crease.max(0.0) + ANGLE_SLACK_DEGREES).min(180.0).to_radians()
}

/// An edge is sharp if the cosine between its faces' normals is less than this.
pub(crate) fn least_cosine(crease: f32) -> f32 {
    if with_slack(crease) < std::f32::consts::PI { with_slack(crease).cos() } else { f32::NEG_INFINITY }
}

pub(crate) fn normals(model: &Model, sharing: Sharing, crease: f32, weighting: Weighting) -> CornerNormals<'_> {
    let (faces, fans) = (&model.faces, &*model.fans(weighting));
    let (least_cosine, crease) = (least_cosine(crease), with_slack(crease));
    // Faces within half the crease angle of the mean are within the whole of it from each other.
    let close = (crease / 2.0).cos().max(0.0);
    let is_mixed = if sharing == Sharing::SmoothingGroups { mixed_vertices(model, fans) } else { Vec::new() };
    // The vertices before and after a corner in its face, past a repeat of its own, as a quad at a pole has.
    let ends = |wedge: &Wedge| {
        let Range { start, end } = faces.slots(fans.face_of(wedge.slot as usize));
        let vertex = |slot: usize| fans.vertex_of[faces.positions[slot] as usize];
        let before = |slot: usize| if slot == start { end } else { slot } - 1;
        let after = |slot: usize| if slot + 1 == end { start } else { slot + 1 };
        let (own, last, next) = (vertex(wedge.slot as usize), before(wedge.slot as usize), after(wedge.slot as usize));
        [
            if vertex(last) == own { vertex(before(last)) } else { vertex(last) },
            if vertex(next) == own { vertex(after(next)) } else { vertex(next) },
        ]
    };

    let mut values: Vec<Vec3> = huge_pages::zeroed(model.positions.len());
    let task = |(task, values): (usize, &mut [Vec3])| {
        let (mut splits, mut fan, mut sectors) = (Splits::default(), Vec::new(), Sectors::default());
        for (vertex, value) in (task * VERTICES_PER_TASK..).zip(values) {
            *value = fans.means[vertex].truncate();
            if fans.means[vertex].w > close && fans.is_closed(vertex) && is_mixed.get(vertex) != Some(&true) {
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
                sectors.settle(group, ends, sharing, least_cosine);
            }
            *value = splits.add(&fan);
        }
        splits
    };
    let (splits, mut indices) = parallel::join(
        || parallel::map(values.chunks_mut(VERTICES_PER_TASK).enumerate(), task),
        || fans.means.iter().any(|mean| mean.w <= close).then(|| huge_pages::copied(&faces.positions, 0)),
    );

    let twins = fans.vertex_of.iter().enumerate().filter(|&(twin, &first)| twin != first as usize);
    for (twin, &first) in twins {
        values[twin] = values[first as usize];
    }
    let count = splits.iter().map(|splits| splits.normals.len()).sum();
    let mut added = Vec::with_capacity(count);
    values.reserve_exact(count);
    for Splits { normals, positions, slots } in splits.iter().filter(|splits| !splits.slots.is_empty()) {
        let indices = indices.get_or_insert_with(|| huge_pages::copied(&faces.positions, 0));
        for &[slot, place] in slots.iter() {
            indices[slot as usize] = values.len() as u32 + place;
        }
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
            let mut recent = first.max(self.normals.len().saturating_sub(MAX_COMPARED))..self.normals.len();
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

/// Divides the wedges of one vertex after another, reusing its memory.
#[derive(Default)]
struct Sectors {
    /// The far end of each edge at the vertex, its wedge, and whether it leaves the vertex.
    edges: Vec<(u32, u32, bool)>,
    sets: DisjointSets,
    /// For the first wedge of each sector, the sum of its weighted normals, and that of their sizes.
    sums: Vec<[Vec3A; 2]>,
}

impl Sectors {
    /// Replaces the face normal of each wedge of one vertex and group by its smooth normal.
    fn settle(&mut self, fan: &mut [Wedge], ends: impl Fn(&Wedge) -> [u32; 2], sharing: Sharing, least_cosine: f32) {
        self.sets.reset(fan.len());
        if fan[0].group != 0 {
            self.list_edges(fan, ends);
            self.join(fan, sharing, least_cosine);
        }
        self.sums.clear();
        self.sums.resize(fan.len(), [Vec3A::ZERO; 2]);
        for (index, wedge) in fan.iter().enumerate() {
            let [sum, total] = &mut self.sums[self.sets.find(index)];
            (*sum, *total) = (*sum + wedge.weighted, *total + wedge.weighted.abs());
        }
        let whole = self.sums.iter().fold([Vec3A::ZERO; 2], |[sum, total], more| [sum + more[0], total + more[1]]);
        for (index, wedge) in fan.iter_mut().enumerate() {
            let [sum, total] = if wedge.normal == Vec3A::ZERO { whole } else { self.sums[self.sets.find(index)] };
            // The two sides of a sheet cancel, and leave only rounding.
            let cancels = sum.abs().max_element() <= 1e-4 * total.max_element();
            let is_own = wedge.group == 0 || sum == wedge.weighted || cancels;
            wedge.normal = if is_own { or_up(wedge.normal.into()).into() } else { direction(sum) };
        }
    }

    fn list_edges(&mut self, fan: &[Wedge], ends: impl Fn(&Wedge) -> [u32; 2]) {
        self.edges.clear();
        for (index, wedge) in (0..).zip(fan).filter(|(_, wedge)| wedge.normal != Vec3A::ZERO) {
            let [before, after] = ends(wedge);
            self.edges.extend([(before, index, false), (after, index, true)]);
        }
        // A face with no area has no say, and its two edges count as one.
        let (mut merged, flat) = (Vec::<[u32; 2]>::new(), fan.iter().filter(|wedge| wedge.normal == Vec3A::ZERO));
        for wedge in flat.take(MAX_COMPARED) {
            let renamed = |end: u32| merged.iter().fold(end, |end, &[old, new]| if end == old { new } else { end });
            let [old, new] = ends(wedge).map(renamed);
            for edge in self.edges.iter_mut().filter(|edge| edge.0 == old) {
                edge.0 = new;
            }
            merged.push([old, new]);
        }
        self.edges.sort_unstable_by_key(|edge| edge.0);
    }

    fn join(&mut self, fan: &[Wedge], sharing: Sharing, least_cosine: f32) {
        let mut is_two_sided = false;
        for shared in self.edges.chunk_by(|a, b| a.0 == b.0) {
            for (rank, &(_, one, leaves)) in shared.iter().enumerate() {
                for &(_, other, other_leaves) in shared[rank + 1..].iter().take(MAX_COMPARED) {
                    let (a, b) = (&fan[one as usize], &fan[other as usize]);
                    let cosine = a.normal.dot(b.normal);
                    // Of the many faces along an edge of a two-sided sheet, those of one side run against each other.
                    let are_neighbours = shared.len() == 2 || leaves != other_leaves;
                    let is_back_to_back = cosine < -0.999 && leaves != other_leaves;
                    is_two_sided |= is_back_to_back;
                    let is_soft =
                        cosine >= least_cosine || (sharing == Sharing::SmoothingGroups && a.position == b.position);
                    if is_soft && are_neighbours && !is_back_to_back {
                        self.sets.join(one as usize, other as usize);
                    }
                }
            }
        }
        // The faces of a smoothing group share the normal of a vertex even where they share no edge.
        if sharing == Sharing::SmoothingGroups && !is_two_sided {
            for (index, wedge) in fan.iter().enumerate() {
                let mut recent = (index.saturating_sub(MAX_COMPARED)..index).rev();
                if let Some(other) = recent.find(|&other| fan[other].position == wedge.position) {
                    self.sets.join(other, index);
                }
            }
        }
    }
}
