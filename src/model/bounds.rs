//! Axis-aligned boxes.

use glam::{Vec3, Vec3A};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    min: Vec3,
    max: Vec3,
}

impl Bounds {
    /// The smallest box round the points, passing over NaN; `None` when that leaves nothing.
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let (mut min, mut max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
        for point in points.into_iter().map(Vec3A::from) {
            min = Vec3A::select(point.cmplt(min), point, min);
            max = Vec3A::select(point.cmpgt(max), point, max);
        }
        min.cmple(max).all().then(|| Self { min: min.into(), max: max.into() })
    }

    /// The corner with the lowest coordinates.
    pub fn min(&self) -> Vec3 {
        self.min
    }

    /// The corner with the highest coordinates.
    pub fn max(&self) -> Vec3 {
        self.max
    }

    /// The middle.
    pub fn center(&self) -> Vec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// Width, height and depth.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// The eight corners. Bits 0, 1 and 2 of the index choose the high side in x, y and z.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|bits| {
            Vec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), self.max, self.min)
        })
    }
}
