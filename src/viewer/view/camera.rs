//! The camera, which orbits a target or flies. It works in world space, in which a model fits a unit sphere at the origin with Y up.
//!
//! A place in the picture runs from -1 to 1 each way, with Y up.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::camera::rh::proj::opengl;
use glam::{Mat4, Quat, Vec2, Vec3};

/// Room for the model and the guides round it.
const WORLD_RADIUS: f32 = 3.0;

const DISTANCES: RangeInclusive<f32> = 1e-4..=1e3;

/// Within the model, a nearer plane than this would leave the far side too few steps of depth.
const NEAREST: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Degrees round the up axis from +Z towards +X, and degrees above the horizon.
    pub angles: Vec2,
    pub target: Vec3,
    pub distance: f32,
    pub is_orthographic: bool,
    /// From bottom to top, in degrees.
    pub field_of_view: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { angles: Vec2::ZERO, target: Vec3::ZERO, distance: 4.0, is_orthographic: false, field_of_view: 30.0 }
    }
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
    /// Half the height of the view, one unit from the eye.
    fn tan_half_fov(&self) -> f32 {
        (self.field_of_view / 2.0).to_radians().tan()
    }

    pub fn eye(&self) -> Vec3 {
        self.target + orientation(self.angles) * Vec3::Z * self.distance
    }

    pub fn view(&self) -> Mat4 {
        let turn = Mat4::from_quat(orientation(self.angles).inverse());
        Mat4::from_translation(Vec3::NEG_Z * self.distance) * turn * Mat4::from_translation(-self.target)
    }

    /// The depth of the origin.
    pub fn origin_depth(&self) -> f32 {
        -self.view().w_axis.z
    }

    /// Half the width and height of what is seen at the target.
    pub fn half_view(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * self.distance * self.tan_half_fov()
    }

    pub fn projection(&self, aspect: f32) -> Mat4 {
        let (near, far) = (self.origin_depth() - WORLD_RADIUS, self.origin_depth() + WORLD_RADIUS);
        if self.is_orthographic {
            let Vec2 { x, y } = self.half_view(aspect);
            return opengl::orthographic(-x, x, -y, y, near, far);
        }
        let is_outside = self.eye().length() > 1.2 && self.distance < 2.0 * self.eye().length();
        let near = near.max(if is_outside { 0.01 * self.distance } else { NEAREST.min(0.5 * self.distance) });
        opengl::perspective(self.field_of_view.to_radians(), aspect, near, far.max(2.0 * near))
    }

    /// The start and direction of the ray through a place in the picture.
    pub fn ray(&self, place: Vec2, aspect: f32) -> (Vec3, Vec3) {
        let (turn, offset) = (orientation(self.angles), place * self.half_view(aspect));
        if self.is_orthographic {
            let behind_world = self.distance - self.origin_depth() + WORLD_RADIUS;
            (self.target + turn * offset.extend(behind_world), turn * Vec3::NEG_Z)
        } else {
            (self.eye(), turn * offset.extend(-self.distance))
        }
    }

    /// Aims at the origin, from just far enough for the points to `fill` that much across and down.
    pub fn frame(&mut self, points: impl Iterator<Item = Vec3>, aspect: f32, fill: Vec2) {
        let to_camera = Mat4::from_quat(orientation(self.angles).inverse());
        let reach = Vec2::new(aspect, 1.0).recip() / (fill * self.tan_half_fov());
        let depth_counts = if self.is_orthographic { 0.0 } else { 1.0 };
        let points = points.map(|point| to_camera.transform_vector3(point));
        let needed = points.map(|point| depth_counts * point.z + (point.truncate().abs() * reach).max_element());
        // At least outside the model, even if that is a needle seen end on.
        (self.target, self.distance) = (Vec3::ZERO, needed.fold(1.5, f32::max));
    }

    /// As `frame`, for the points wherever a turn about the vertical takes them.
    pub fn frame_turning(&mut self, points: impl Iterator<Item = Vec3>, aspect: f32, fill: Vec2) {
        const SLICES: f32 = 64.0;

        // The widest point at each height sweeps a ring, which is the same from every side.
        let mut widest: BTreeMap<i32, f32> = BTreeMap::new();
        for point in points {
            let radius = widest.entry((point.y * SLICES).round() as i32).or_default();
            *radius = radius.max(point.x.hypot(point.z));
        }
        let ring = |(slice, radius): (i32, f32)| {
            let start = Vec3::new(radius, slice as f32 / SLICES, 0.0);
            (0..72).map(move |step| start.rotate_y((5.0 * step as f32).to_radians()))
        };
        let around = std::mem::take(&mut self.angles.x);
        self.frame(widest.into_iter().flat_map(ring), aspect, fill);
        self.angles.x = around;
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

    /// Looks from one point at another. Straight up or down, the top of the picture stays where it is.
    pub fn aim(&mut self, eye: Vec3, target: Vec3) {
        let Some(back) = (eye - target).try_normalize() else { return self.target += eye - self.eye() };
        let level = back.x.hypot(back.z);
        let around = if level > 2e-4 { back.x.atan2(back.z).to_degrees() } else { self.angles.x };
        self.angles = Vec2::new(around, back.y.atan2(level).to_degrees());
        self.distance = eye.distance(target).clamp(*DISTANCES.start(), *DISTANCES.end());
        self.target = eye - back * self.distance;
    }

    /// Turns on the spot.
    pub fn look_around(&mut self, degrees: Vec2) {
        let eye = self.eye();
        self.angles = turned(self.angles, degrees);
        self.target += eye - self.eye();
    }

    /// Keeps the picture, and moves the target back to a point that lies well behind it. Zooming slows down towards
    /// the target, and so would never reach that point.
    pub fn move_target_back_to(&mut self, point: Vec3) {
        let (eye, depth) = (self.eye(), -self.view().transform_point3(point).z);
        if depth > 2.0 * self.distance && !self.is_orthographic {
            self.distance = depth;
            self.target += eye - self.eye();
        }
    }

    /// Keeps the view of a model whose place in world space changes.
    pub fn follow(&mut self, old_placement: Mat4, new_placement: Mat4) {
        let change = new_placement.as_dmat4() * old_placement.as_dmat4().inverse();
        self.target = change.transform_point3(self.target.as_dvec3()).as_vec3();
        self.distance *= change.x_axis.length() as f32;
    }
}
