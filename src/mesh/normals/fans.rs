//! The corners round each vertex, with all that smoothing needs of them whatever the crease angle.

use std::borrow::Cow;
use std::ops::Range;

use glam::{Vec3A, Vec4};

use super::weights::normals_and_weights;
use crate::huge_pages;
use crate::mesh::Weighting;
use crate::mesh::geometry::area::unit;
use crate::mesh::geometry::coincident::first_equal;
use crate::model::{ABSENT, Elements, Model};
use crate::parallel;

/// With less than this share of the area of the largest face at a vertex, a face counts less.
const SLIVER: f32 = 0.25;

/// A vertex is the first of the positions that are equal.
pub(crate) struct Fans {
    pub vertex_of: Vec<u32>,
    /// For each vertex, the mean of its faces' normals, and the cosine of the largest angle between that and one of them.
    pub means: Vec<Vec4>,
    /// The normal and the area of each face.
    faces: Vec<Vec4>,
    weights: Vec<f32>,
    /// For each vertex its first slot, and for each slot the next at the same vertex.
    chains: [Vec<u32>; 2],
    /// For each vertex, a checksum of its edges, in which one that comes in cancels one that goes out.
    unpaired: Vec<u32>,
    /// For each slot; empty if all faces are triangles.
    face_of: Vec<u32>,
}

/// One corner at a vertex.
#[derive(Clone, Copy)]
pub(crate) struct Wedge {
    pub normal: Vec3A,
    pub weighted: Vec3A,
    pub slot: u32,
    pub position: u32,
    pub group: u32,
}

impl Fans {
    pub fn new(model: &Model, weighting: Weighting) -> Self {
        let (vertex_of, (faces, mut weights)) =
            parallel::join(|| first_equal(&model.positions), || normals_and_weights(model, weighting));
        let has_twins = (0..).zip(&vertex_of).any(|(position, &vertex)| position != vertex);
        let vertices = match has_twins {
            true => Cow::Owned(parallel::tabulate(model.faces.corner_count(), |slot| {
                vertex_of[model.faces.positions[slot] as usize]
            })),
            false => Cow::Borrowed(&model.faces.positions[..]),
        };
        let (count, damps_slivers) = (vertex_of.len(), weighting == Weighting::Robust);
        let face_of = if model.faces.all_have_size(3) { Vec::new() } else { model.faces.element_of_each_slot() };
        let means = || match face_of.is_empty() {
            true => means(count, damps_slivers, &faces, &mut weights, |face| 3 * face..3 * face + 3, &vertices),
            false => means(count, damps_slivers, &faces, &mut weights, |face| model.faces.slots(face), &vertices),
        };
        let (means, (chains, unpaired)) =
            parallel::join(means, || (chains(count, &vertices), unpaired(count, &model.faces, &vertices)));
        Self { vertex_of, means, faces, weights, chains, unpaired, face_of }
    }

    /// Whether its faces go all round a vertex. Others may touch there with no edge between them.
    #[inline]
    pub fn is_closed(&self, vertex: usize) -> bool {
        self.unpaired[vertex] == 0
    }

    /// Fills `fan` with the wedges at a vertex, all in group 1.
    #[inline]
    pub fn gather(&self, faces: &Elements, vertex: usize, fan: &mut Vec<Wedge>) {
        let mut slot = self.chains[0][vertex] as usize;
        fan.clear();
        while let Some(&next) = self.chains[1].get(slot) {
            let (normal, position) = (Vec3A::from_vec4(self.faces[self.face_of(slot)]), faces.positions[slot]);
            fan.push(Wedge { normal, weighted: normal * self.weights[slot], slot: slot as u32, position, group: 1 });
            slot = next as usize;
        }
    }

    #[inline(always)]
    pub fn face_of(&self, slot: usize) -> usize {
        self.face_of.get(slot).map_or(slot as u32 / 3, |&face| face) as usize
    }
}

fn chains(count: usize, vertices: &[u32]) -> [Vec<u32>; 2] {
    let (mut first, mut next) = (vec![ABSENT; count], huge_pages::zeroed(vertices.len()));
    for (slot, (next, &vertex)) in next.iter_mut().zip(vertices).enumerate().rev() {
        *next = std::mem::replace(&mut first[vertex as usize], slot as u32);
    }
    [first, next]
}

fn unpaired(count: usize, faces: &Elements, vertices: &[u32]) -> Vec<u32> {
    let mixed = |vertex: u32| (u64::from(vertex + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(2) >> 32) as u32;
    let mut sums = vec![0_u32; count];
    for polygon in (0..faces.len()).map(|face| &vertices[faces.slots(face)]) {
        let mut add = |vertex: u32, before: u32, after: u32| {
            sums[vertex as usize] = sums[vertex as usize].wrapping_add(after).wrapping_sub(before);
        };
        if let [a, b, c] = *polygon {
            let (of_a, of_b, of_c) = (mixed(a), mixed(b), mixed(c));
            add(a, of_c, of_b);
            add(b, of_a, of_c);
            add(c, of_b, of_a);
            continue;
        }
        let mut from = polygon[polygon.len() - 1];
        for &to in polygon {
            add(from, 0, mixed(to));
            add(to, mixed(from), 0);
            from = to;
        }
    }
    sums
}

/// It goes face by face. Going round each vertex would suit threads, but its loops of uneven length take twice as long.
#[inline(always)]
fn means(
    count: usize,
    damps_slivers: bool,
    faces: &[Vec4],
    weights: &mut [f32],
    slots: impl Fn(usize) -> Range<usize> + Sync,
    vertices: &[u32],
) -> Vec<Vec4> {
    // Memory that is read before it is written has each of its pages mapped twice.
    let mut means = huge_pages::zeroed(count);
    means.fill(-Vec4::ZERO);
    let mut largest = vec![f32::NAN; count];
    let each_face = || faces.iter().enumerate().map(|(index, &face)| (face, slots(index)));
    for (face, slots) in each_face().take_while(|_| damps_slivers) {
        for &vertex in &vertices[slots] {
            let largest = &mut largest[vertex as usize];
            *largest = if *largest > face.w { *largest } else { face.w };
        }
    }
    for (face, slots) in each_face() {
        for (&vertex, weight) in vertices[slots.clone()].iter().zip(&mut weights[slots]) {
            // No damping, or no area among others that have none, gives NaN, and so the whole weight.
            let share = face.w / (SLIVER * largest[vertex as usize]);
            *weight *= if share < 1.0 { share } else { 1.0 };
            means[vertex as usize] += face * *weight;
        }
    }
    parallel::update(&mut means, |_, mean| {
        let normal = direction(Vec3A::from_vec4(*mean));
        *mean = normal.extend(f32::from(normal != Vec3A::ZERO));
    });
    let least_cosines = |range: Range<usize>| {
        let mut least = vec![1.0_f32; count];
        for index in range {
            let normal = Vec3A::from_vec4(faces[index]);
            if normal == Vec3A::ZERO {
                continue;
            }
            for &vertex in &vertices[slots(index)] {
                let (cosine, least) =
                    (Vec3A::from_vec4(means[vertex as usize]).dot(normal), &mut least[vertex as usize]);
                *least = if *least < cosine { *least } else { cosine };
            }
        }
        least
    };
    let middle = faces.len() / 2;
    let (first, second) = parallel::join(|| least_cosines(0..middle), || least_cosines(middle..faces.len()));
    parallel::update(&mut means, |vertex, mean| mean.w = mean.w.min(first[vertex]).min(second[vertex]));
    means
}

/// As `unit`, without `f64` where the length allows.
#[inline(always)]
pub(crate) fn direction(sum: Vec3A) -> Vec3A {
    let squared = sum.length_squared();
    if (1e-30..1e30).contains(&squared) { sum / squared.sqrt() + 0.0 } else { unit(sum.as_dvec3()).into() }
}
