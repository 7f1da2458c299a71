//! The box, in a file's coordinates, that is fitted to the unit sphere of world space.

use glam::{DVec3, Mat4, Quat, Vec3, Vec4};

use crate::viewer::view::choices::Axis;
use crate::viewer::view::section::Section;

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

    pub fn cut(self, origin: DVec3, section: Section) -> Cut {
        Cut { axis: section.axis, level: (self.level_of(section) - origin[section.axis.index()]) as f32 }
    }

    /// Where a section lies, in the file's coordinates.
    pub fn level_of(self, Section { axis, place, level }: Section) -> f64 {
        level.unwrap_or(self.min.lerp(self.max, place.into())[axis.index()])
    }

    /// The same as a share of the box.
    pub fn place_of(self, section: Section) -> f32 {
        let [low, high] = [self.min, self.max].map(|corner| corner[section.axis.index()]);
        let share = |level: f64| if high > low { ((level - low) / (high - low)).clamp(0.0, 1.0) as f32 } else { 0.5 };
        section.level.map_or(section.place, share)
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
