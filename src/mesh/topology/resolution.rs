//! How fine a model's coordinates are, and so which widths and gaps are only rounding.

use glam::DVec3;

use crate::mesh::geometry::area::fan_area;
use crate::mesh::geometry::bvh::extent;
use crate::model::{Model, REMOTE};

#[derive(Clone, Copy)]
pub struct Resolution {
    origin: DVec3,
    has_doubles: bool,
    /// The diagonal of the box round the faces.
    size: f64,
    /// The largest coordinate.
    reach: f64,
}

impl Resolution {
    pub fn new(model: &Model, [min, max]: [DVec3; 2]) -> Self {
        let reach = min.abs().max(max.abs()).max_element();
        // The round numbers of a survey may happen to fit floats, and are no less exact for that.
        let has_doubles = model.needs_doubles() || reach >= REMOTE;
        Self { origin: model.origin, has_doubles, size: min.distance(max), reach }
    }

    /// The widest gap that is left over from arithmetic in doubles, as a CAD program's is.
    pub fn noise(self) -> f64 {
        1e-8 * self.size + 8.0 * f64::EPSILON * self.reach
    }

    /// The widest gap that comes of writing a number as a float, or with six digits.
    pub fn rounding(self) -> f64 {
        let step = if self.has_doubles { f64::EPSILON } else { f32::EPSILON.into() };
        // A survey is wide, but is given to the millimetre.
        let digits = if self.reach >= REMOTE { (1e-5 * self.size).min(0.002) } else { 1e-5 * self.size };
        digits + 4.0 * step * self.reach
    }

    /// A new point, with no more digits than the others have.
    pub fn rounded(self, point: DVec3) -> DVec3 {
        if self.has_doubles { point } else { point.as_vec3().as_dvec3() }
    }

    /// Whether a polygon is no wider than one `f32` step of its coordinates. Far from zero such a step is long, so it
    /// must then also be a sliver: by far, if the file has more digits than a float.
    pub fn has_no_area(self, polygon: impl Iterator<Item = DVec3> + Clone) -> bool {
        let [min, max] = extent(polygon.clone());
        let length = min.distance(max);
        let reach = |origin: DVec3| (min - origin).abs().max((max - origin).abs()).max_element();
        let sliver = length * if self.has_doubles { 1e-6 } else { 1e-3 };
        let step = (f64::from(f32::EPSILON) * reach(self.origin)).min(sliver) + 4.0 * f64::EPSILON * reach(DVec3::ZERO);
        2.0 * fan_area(polygon) <= step * length
    }
}
