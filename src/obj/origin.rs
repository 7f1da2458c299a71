//! Keeps the shape of a model that lies far from zero, as survey data does.

use glam::{DVec3, Vec3};

/// A model is far when it lies this many times its own size from zero. `f32` then has under 16 bits for its shape.
const FAR: f64 = 256.0;

/// Positions in full precision, held only for as long as all of them together are far.
///
/// More positions can only bring the box nearer and make it larger, so a list that is near stays near, and the
/// outcome does not depend on how the file was cut into chunks.
#[derive(Debug)]
pub(super) struct FarPositions {
    positions: Vec<DVec3>,
    min: DVec3,
    max: DVec3,
    is_far: bool,
}

impl Default for FarPositions {
    fn default() -> Self {
        Self { positions: Vec::new(), min: DVec3::INFINITY, max: DVec3::NEG_INFINITY, is_far: true }
    }
}

impl FarPositions {
    #[inline(always)]
    pub fn push(&mut self, position: DVec3) {
        if self.is_far {
            self.push_while_far(position);
        }
    }

    fn push_while_far(&mut self, position: DVec3) {
        self.positions.push(position);
        if !position.is_nan() {
            self.widen(position, position);
        }
    }

    /// Moves the positions of a chunk here.
    pub fn absorb(&mut self, chunk: &mut Self) {
        let chunk = std::mem::take(chunk);
        if self.is_far {
            self.positions.extend(chunk.positions);
            self.widen(chunk.min, chunk.max);
        }
    }

    fn widen(&mut self, min: DVec3, max: DVec3) {
        (self.min, self.max) = (self.min.min(min), self.max.max(max));
        let distance = self.min.max(-self.max).max_element();
        if distance < FAR * (self.max - self.min).max_element() {
            (self.is_far, self.positions) = (false, Vec::new());
        }
    }

    /// Chooses the origin, and makes `positions` relative to it.
    pub fn recenter(self, positions: &mut [Vec3]) -> DVec3 {
        if !self.is_far || (self.max - self.min).max_element() <= 0.0 {
            return DVec3::ZERO;
        }
        // A round origin reads well, and stays the same when the model is written and loaded again.
        let step = 10_f64.powf((self.max - self.min).max_element().log10().floor());
        let origin = (self.min.midpoint(self.max) / step).round() * step;
        for (position, precise) in positions.iter_mut().zip(self.positions).filter(|(position, _)| !position.is_nan()) {
            *position = (precise - origin).as_vec3();
        }
        origin
    }
}
