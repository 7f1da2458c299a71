//! Keeps the shape of a model that lies far from zero, as survey data does.

use glam::{DVec3, Vec3};

use super::number::untied;
use crate::model::{Model, REMOTE};

/// A model is far when it lies this many times its own size from zero. `f32` then has under 16 bits for its shape.
const FAR: f64 = 256.0;

/// The positions within [`REMOTE`] of zero, and those past it. They are judged apart, so that a stray one near zero
/// does not make all of them count as near.
#[derive(Debug, Default)]
pub(crate) struct FarPositions {
    clusters: [Cluster; 2],
    /// Whether the digits of a position near zero are kept too.
    pub keeps_all: bool,
}

/// More positions can only bring the box nearer and make it larger, so a cluster that is near stays near, and the
/// outcome does not depend on how the file was cut into chunks.
#[derive(Debug)]
struct Cluster {
    /// The positions that are no `f32`, with their indices.
    positions: Vec<(usize, DVec3)>,
    count: usize,
    min: DVec3,
    max: DVec3,
    is_far: bool,
}

impl Default for Cluster {
    fn default() -> Self {
        Self { positions: Vec::new(), count: 0, min: DVec3::INFINITY, max: DVec3::NEG_INFINITY, is_far: true }
    }
}

impl FarPositions {
    #[inline(always)]
    pub fn push(&mut self, index: usize, position: DVec3) {
        let is_remote = position.abs().max_element() >= REMOTE;
        let cluster = &mut self.clusters[usize::from(is_remote)];
        if cluster.is_far | is_remote | self.keeps_all {
            cluster.push(index, position);
        }
    }

    /// Moves here the positions of a chunk that follows `before` others.
    pub fn absorb(&mut self, chunk: &mut Self, before: usize) {
        self.keeps_all |= chunk.keeps_all;
        for (ours, theirs) in self.clusters.iter_mut().zip(std::mem::take(chunk).clusters) {
            ours.positions.extend(theirs.positions.into_iter().map(|(index, position)| (before + index, position)));
            ours.count += theirs.count;
            ours.widen(theirs.min, theirs.max);
        }
        if !self.clusters[0].is_far && !self.keeps_all {
            self.clusters[0].positions.clear();
        }
    }

    /// Gives a model, whose positions are still those of the file, its origin and its precise positions.
    pub fn move_into(self, model: &mut Model) {
        let [mut near, remote] = self.clusters;
        if !near.is_far && !self.keeps_all {
            near.positions.clear();
        }
        let mut all = Cluster::default();
        for cluster in [&near, &remote] {
            all.widen(cluster.min, cluster.max);
        }
        // Exporters write zero for a vertex that they do not have.
        let usable = || model.positions.iter().filter(|it| !it.is_nan() && **it != Vec3::ZERO).count();
        let is_mostly_remote = || remote.count > 0 && 2 * remote.count > usable();
        let origin = all.origin().or_else(|| remote.origin().filter(|_| is_mostly_remote()));
        if origin.is_none() && near.positions.is_empty() && remote.positions.is_empty() {
            return;
        }
        model.origin = origin.unwrap_or(DVec3::ZERO);
        model.precise = model.positions.iter().map(|position| position.as_dvec3()).collect();
        for (index, precise) in near.positions.into_iter().chain(remote.positions) {
            if !model.positions[index].is_nan() {
                model.precise[index] = precise.map(untied);
            }
        }
        if let Some(origin) = origin {
            for (position, precise) in model.positions.iter_mut().zip(&model.precise) {
                *position = (precise - origin).as_vec3();
            }
        }
    }
}

impl Cluster {
    fn push(&mut self, index: usize, position: DVec3) {
        if position.is_nan() {
            return;
        }
        if position != position.as_vec3().as_dvec3() {
            self.positions.push((index, position));
        }
        self.count += 1;
        self.widen(position, position);
    }

    fn widen(&mut self, min: DVec3, max: DVec3) {
        (self.min, self.max) = (self.min.min(min), self.max.max(max));
        let distance = self.min.max(-self.max).max_element();
        if distance < FAR * (self.max - self.min).max_element() {
            self.is_far = false;
        }
    }

    /// A round one reads well, and stays the same when the model is written and loaded again. None helps a shape
    /// that is too small for `f32`.
    fn origin(&self) -> Option<DVec3> {
        let size = Some((self.max - self.min).max_element()).filter(|&size| self.is_far && size as f32 > 0.0)?;
        let step = 10_f64.powf(size.log10().floor());
        Some((self.min.midpoint(self.max) / step).round() * step)
    }
}
