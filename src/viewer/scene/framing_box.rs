//! The box, in a file's coordinates, that is fitted to the unit sphere of world space.

use glam::{DVec3, Mat4, Quat, Vec3, Vec4};

use crate::viewer::view::choices::Axis;
use crate::viewer::view::state::Section;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FramingBox {
    pub min: DVec3,
    pub max: DVec3,
}

impl FramingBox {
    pub fn center(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// Half its diagonal; 1 if it has no size.
    pub fn radius(self) -> f32 {
        Some((self.min.distance(self.max) / 2.0) as f32).filter(|radius| radius.is_normal()).unwrap_or(1.0)
    }

    /// Whether it would serve for the other too.
    pub fn is_like(self, other: Self) -> bool {
        self.center().distance(other.center()) as f32 + (self.radius() - other.radius()).abs() < 0.5 * self.radius()
    }

    pub fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// From the coordinates of a model with this origin to world space, in which the box fits a unit sphere at zero.
    pub fn placement(self, origin: DVec3, up: Axis) -> Mat4 {
        let turn = Mat4::from_quat(Quat::from_rotation_arc(up.direction(), Vec3::Y));
        turn * Mat4::from_scale(Vec3::splat(self.radius().recip()))
            * Mat4::from_translation((origin - self.center()).as_vec3())
    }

    pub fn cut(self, origin: DVec3, Section { axis, place }: Section) -> Cut {
        let level = (self.min.lerp(self.max, place.into()) - origin)[axis.index()] as f32;
        Cut { axis, level }
    }
}

/// A section, in a model's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    pub axis: Axis,
    pub level: f32,
}

impl Cut {
    /// On its positive side the model is kept.
    pub fn plane(self) -> Vec4 {
        (-self.axis.direction()).extend(self.axis.direction().element_sum() * self.level)
    }
}
