//! Keeps the shape of a model that lies far from zero, as survey data does.

use glam::{DVec3, Vec3};

/// A model is far when it lies this many times its own size from zero. `f32` then has under 16 bits for its shape.
const FAR: f64 = 256.0;

/// Past this coordinate, `f32` moves in steps of 8 mm or more for a model in metres. The vertices out there are judged
/// apart from the others, so that a stray one near zero does not make all of them count as near.
const REMOTE: f64 = 65_536.0;

/// The positions within [`REMOTE`] of zero, and those past it.
#[derive(Debug, Default)]
pub(super) struct FarPositions([Cluster; 2]);

/// Positions in full precision, with their indices, held only for as long as all of them together are far.
///
/// More positions can only bring the box nearer and make it larger, so a list that is near stays near, and the
/// outcome does not depend on how the file was cut into chunks.
#[derive(Debug)]
struct Cluster {
    positions: Vec<(usize, DVec3)>,
    min: DVec3,
    max: DVec3,
    is_far: bool,
}

impl Default for Cluster {
    fn default() -> Self {
        Self { positions: Vec::new(), min: DVec3::INFINITY, max: DVec3::NEG_INFINITY, is_far: true }
    }
}

impl FarPositions {
    #[inline(always)]
    pub fn push(&mut self, index: usize, position: DVec3) {
        let cluster = &mut self.0[usize::from(position.abs().max_element() >= REMOTE)];
        if cluster.is_far {
            cluster.push(index, position);
        }
    }

    /// Moves here the positions of a chunk that follows `before` others.
    pub fn absorb(&mut self, chunk: &mut Self, before: usize) {
        for (ours, theirs) in self.0.iter_mut().zip(std::mem::take(chunk).0).filter(|(ours, _)| ours.is_far) {
            ours.positions.extend(theirs.positions.into_iter().map(|(index, position)| (before + index, position)));
            ours.widen(theirs.min, theirs.max);
        }
    }

    /// Chooses the origin, and makes `positions` relative to it.
    pub fn recenter(self, positions: &mut [Vec3]) -> DVec3 {
        let [near, remote] = self.0;
        let mut all = Cluster::default();
        [&near, &remote].into_iter().for_each(|cluster| all.widen(cluster.min, cluster.max));
        // Exporters write zero for a vertex that they do not have.
        let usable = || positions.iter().filter(|position| !position.is_nan() && **position != Vec3::ZERO).count();
        let is_mostly_remote = || !remote.positions.is_empty() && 2 * remote.positions.len() > usable();
        let Some(origin) = all.origin().or_else(|| remote.origin().filter(|_| is_mostly_remote())) else {
            return DVec3::ZERO;
        };
        positions.iter_mut().for_each(|position| *position = (position.as_dvec3() - origin).as_vec3());
        for (index, precise) in near.positions.into_iter().chain(remote.positions) {
            if !positions[index].is_nan() {
                positions[index] = (precise - origin).as_vec3();
            }
        }
        origin
    }
}

impl Cluster {
    fn push(&mut self, index: usize, position: DVec3) {
        if !position.is_nan() {
            self.positions.push((index, position));
            self.widen(position, position);
        }
    }

    fn widen(&mut self, min: DVec3, max: DVec3) {
        (self.min, self.max) = (self.min.min(min), self.max.max(max));
        let distance = self.min.max(-self.max).max_element();
        if distance < FAR * (self.max - self.min).max_element() {
            (self.is_far, self.positions) = (false, Vec::new());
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
