//! The weighted squared distances from a point to some planes.

use glam::{DMat3, DVec3};

/// It is measured from its own vertex, so it loses no digits far from zero.
#[derive(Clone, Copy)]
pub struct Quadric {
    square: DMat3,
    linear: DVec3,
    constant: f64,
    weight: f64,
}

impl Quadric {
    pub const ZERO: Self = Self { square: DMat3::ZERO, linear: DVec3::ZERO, constant: 0.0, weight: 0.0 };

    /// Adds the plane through the vertex that has this unit normal.
    pub fn add_plane(&mut self, normal: DVec3, weight: f64) {
        self.square += DMat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z) * weight;
        self.weight += weight;
    }

    /// The mean squared distance at an offset from the vertex.
    pub fn error(&self, offset: DVec3) -> f64 {
        if self.weight > 0.0 { self.sum(offset).max(0.0) / self.weight } else { 0.0 }
    }

    /// Adds the planes of a vertex that has moved here by `offset`.
    pub fn absorb(&mut self, other: Self, offset: DVec3) {
        self.square += other.square;
        self.linear += other.linear + other.square * offset;
        self.constant += other.sum(offset);
        self.weight += other.weight;
    }

    fn sum(&self, offset: DVec3) -> f64 {
        offset.dot(self.square * offset + 2.0 * self.linear) + self.constant
    }
}
