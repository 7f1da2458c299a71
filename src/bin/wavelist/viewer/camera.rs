//! The orbit camera. It works in stage units, in which a model fits a unit sphere at the origin with Y up.

use wavelist::glam::camera::rh::proj::opengl;
use wavelist::glam::{Mat4, Quat, Vec2, Vec3};

/// The vertical field of view, in degrees.
const FIELD_OF_VIEW: f32 = 30.0;

/// How much of the picture a framed model may fill, across or down.
const FILL: f32 = 0.88;

const DISTANCES: std::ops::RangeInclusive<f32> = 1e-4..=1e3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Degrees round the up axis, from +Z towards +X.
    pub azimuth: f32,
    /// Degrees above the horizon.
    pub elevation: f32,
    pub target: Vec3,
    pub distance: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { azimuth: 35.0, elevation: 20.0, target: Vec3::ZERO, distance: 4.0 }
    }
}

/// Half the height of the view, one unit from the eye.
fn spread() -> f32 {
    (FIELD_OF_VIEW / 2.0).to_radians().tan()
}

impl Camera {
    /// From the camera's axes to the stage's.
    fn orientation(&self) -> Quat {
        Quat::from_rotation_y(self.azimuth.to_radians()) * Quat::from_rotation_x(-self.elevation.to_radians())
    }

    pub fn view(&self) -> Mat4 {
        let turn = Mat4::from_quat(self.orientation().inverse());
        Mat4::from_translation(Vec3::NEG_Z * self.distance) * turn * Mat4::from_translation(-self.target)
    }

    /// The depth of the stage's centre.
    pub fn stage_depth(&self) -> f32 {
        -self.view().w_axis.z
    }

    pub fn projection(&self, aspect: f32) -> Mat4 {
        /// Room for what is drawn round the model.
        const STAGE_RADIUS: f32 = 2.5;
        let near = (self.stage_depth() - STAGE_RADIUS).max(0.01 * self.distance);
        let far = (self.stage_depth() + STAGE_RADIUS).max(2.0 * near);
        opengl::perspective(FIELD_OF_VIEW.to_radians(), aspect, near, far)
    }

    /// Aims at the stage's centre, from just far enough to see all the points.
    pub fn frame(&mut self, points: impl Iterator<Item = Vec3>, aspect: f32) {
        let to_camera = Mat4::from_quat(self.orientation().inverse());
        let reach = Vec2::new(aspect, 1.0).recip() / (FILL * spread());
        let needed = points
            .map(|point| to_camera.transform_vector3(point))
            .map(|at| at.z + (at.truncate().abs() * reach).max_element());
        // At least outside the model, even if that is a needle seen end on.
        (self.target, self.distance) = (Vec3::ZERO, needed.fold(1.5, f32::max));
    }

    pub fn orbit(&mut self, degrees: Vec2) {
        self.azimuth = (self.azimuth + degrees.x).rem_euclid(360.0);
        self.elevation = (self.elevation + degrees.y).clamp(-90.0, 90.0);
    }

    /// Moves the model across the picture, right and up, by shares of the picture's height.
    pub fn pan(&mut self, shift: Vec2) {
        self.target -= self.orientation() * (shift * 2.0 * self.distance * spread()).extend(0.0);
    }

    /// Makes the model look `factor` times as large.
    pub fn zoom(&mut self, factor: f32) {
        self.distance = (self.distance / factor).clamp(*DISTANCES.start(), *DISTANCES.end());
    }
}
