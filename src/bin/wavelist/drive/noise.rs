//! Random numbers that depend only on a seed and a place, so that any part of the world can be made at any time.

use wavelist::glam::{DVec2, FloatExt, IVec2};

#[derive(Clone, Copy)]
pub struct Noise(u64);

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(0).fork(seed.into())
    }

    /// Unrelated noise, one for each number. The mixing is that of SplitMix64.
    pub fn fork(self, number: u64) -> Self {
        let bits = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ bits >> 31)
    }

    /// From 0 to 1, with no relation between one point and the next.
    pub fn at(self, point: IVec2) -> f32 {
        let bits = self.fork(u64::from(point.x as u32) << 32 | u64::from(point.y as u32)).0;
        (bits >> 40) as f32 / (1 << 24) as f32
    }

    /// From 0 to 1, in bumps about one unit wide.
    pub fn smooth(self, point: DVec2) -> f32 {
        blend(point, |corner| self.at(corner))
    }

    /// As [`smooth`](Self::smooth), but the same again every `period` units.
    pub fn repeating(self, point: DVec2, period: i32) -> f32 {
        blend(point, |corner| self.at(corner.rem_euclid(IVec2::splat(period))))
    }
}

fn blend(point: DVec2, value: impl Fn(IVec2) -> f32) -> f32 {
    let (corner, within) = (point.floor().as_ivec2(), point.fract_gl().as_vec2());
    let eased = within * within * (3.0 - 2.0 * within);
    let along = |start: IVec2| FloatExt::lerp(value(start), value(start + IVec2::X), eased.x);
    FloatExt::lerp(along(corner), along(corner + IVec2::Y), eased.y)
}
