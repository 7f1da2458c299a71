//! The orbit camera. It works in stage units, in which a model fits a unit sphere at the origin with Y up.
//!
//! A place in the picture runs from -1 to 1 each way, with Y up.

use std::ops::RangeInclusive;

use glam::camera::rh::proj::opengl;
use glam::{Mat4, Quat, Vec2, Vec3};

/// The vertical field of view, in degrees.
const FIELD_OF_VIEW: f32 = 30.0;

/// Room for the model and the guides round it.
const STAGE_RADIUS: f32 = 3.0;

const DISTANCES: RangeInclusive<f32> = 1e-4..=1e3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Degrees round the up axis from +Z towards +X, and degrees above the horizon.
    pub angles: Vec2,
    pub target: Vec3,
    pub distance: f32,
    pub is_orthographic: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { angles: Vec2::ZERO, target: Vec3::ZERO, distance: 4.0, is_orthographic: false }
    }
}

/// Half the height of the view, one unit from the eye.
fn spread() -> f32 {
    (FIELD_OF_VIEW / 2.0).to_radians().tan()
}

/// The turn that takes +Z to the direction of these angles.
pub fn orientation(angles: Vec2) -> Quat {
    Quat::from_rotation_y(angles.x.to_radians()) * Quat::from_rotation_x(-angles.y.to_radians())
}

/// The angles after a turn, which stops at the poles.
pub fn turned(angles: Vec2, degrees: Vec2) -> Vec2 {
    Vec2::new((angles.x + degrees.x + 180.0).rem_euclid(360.0) - 180.0, (angles.y + degrees.y).clamp(-90.0, 90.0))
}

impl Camera {
    pub fn view(&self) -> Mat4 {
        let turn = Mat4::from_quat(orientation(self.angles).inverse());
        Mat4::from_translation(Vec3::NEG_Z * self.distance) * turn * Mat4::from_translation(-self.target)
    }

    /// The depth of the stage's centre.
    pub fn stage_depth(&self) -> f32 {
        -self.view().w_axis.z
    }

    /// Half the width and height of what is seen at the target.
    pub fn half_view(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * self.distance * spread()
    }

    pub fn projection(&self, aspect: f32) -> Mat4 {
        let (near, far) = (self.stage_depth() - STAGE_RADIUS, self.stage_depth() + STAGE_RADIUS);
        if self.is_orthographic {
            let Vec2 { x, y } = self.half_view(aspect);
            return opengl::orthographic(-x, x, -y, y, near, far);
        }
        let near = near.max(0.01 * self.distance);
        opengl::perspective(FIELD_OF_VIEW.to_radians(), aspect, near, far.max(2.0 * near))
    }

    /// The start and direction of the ray through a place in the picture.
    pub fn ray(&self, place: Vec2, aspect: f32) -> (Vec3, Vec3) {
        let (turn, offset) = (orientation(self.angles), place * self.half_view(aspect));
        if self.is_orthographic {
            let behind_stage = self.distance - self.stage_depth() + STAGE_RADIUS;
            (self.target + turn * offset.extend(behind_stage), turn * Vec3::NEG_Z)
        } else {
            (self.target + turn * Vec3::Z * self.distance, turn * offset.extend(-self.distance))
        }
    }

    /// Aims at the stage's centre, from just far enough for the points to `fill` that much across and down.
    pub fn frame(&mut self, points: impl Iterator<Item = Vec3>, aspect: f32, fill: Vec2) {
        let to_camera = Mat4::from_quat(orientation(self.angles).inverse());
        let reach = Vec2::new(aspect, 1.0).recip() / (fill * spread());
        let depth_counts = if self.is_orthographic { 0.0 } else { 1.0 };
        let points = points.map(|point| to_camera.transform_vector3(point));
        let needed = points.map(|point| depth_counts * point.z + (point.truncate().abs() * reach).max_element());
        // At least outside the model, even if that is a needle seen end on.
        (self.target, self.distance) = (Vec3::ZERO, needed.fold(1.5, f32::max));
    }

    /// Moves the model across the picture.
    pub fn pan(&mut self, shift: Vec2, aspect: f32) {
        self.target -= orientation(self.angles) * (shift * self.half_view(aspect)).extend(0.0);
    }

    /// Makes the model look `factor` times as large, about a place in the picture that stays where it is.
    pub fn zoom(&mut self, factor: f32, place: Vec2, aspect: f32) {
        self.pan(-place, aspect);
        self.distance = (self.distance / factor).clamp(*DISTANCES.start(), *DISTANCES.end());
        self.pan(place, aspect);
    }

    /// Keeps the view of a model whose place on the stage changes.
    pub fn follow(&mut self, old_placement: Mat4, new_placement: Mat4) {
        let change = new_placement.as_dmat4() * old_placement.as_dmat4().inverse();
        self.target = change.transform_point3(self.target.as_dvec3()).as_vec3();
        self.distance *= change.x_axis.length() as f32;
    }
}
