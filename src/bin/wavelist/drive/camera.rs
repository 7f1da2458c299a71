//! The two views. Angles are in degrees.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use wavelist::glam::{Mat4, Quat, Vec2, Vec3};

use super::motion::Motion;
use super::terrain::Terrain;
use super::vehicle::Vehicle;

pub const ELEVATIONS: RangeInclusive<f32> = -60.0..=85.0;
pub const DISTANCES: RangeInclusive<f32> = 2.5..=30.0;
pub const ZOOM_PER_NOTCH: f32 = 1.0 / 0.9;
/// The least height of the chase camera above the ground.
pub const CLEARANCE: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum View {
    /// From outside, following the vehicle
    #[default]
    Chase,
    /// From the driver's seat
    Driver,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub view: View,
    /// To the left.
    pub azimuth: f32,
    /// Downwards.
    pub elevation: f32,
    pub distance: f32,
}

impl Camera {
    pub const DISTANCE: f32 = 8.0;

    /// Looking ahead.
    pub fn new(view: View) -> Self {
        let elevation = if view == View::Chase { 11.0 } else { 5.0 };
        Self { view, azimuth: 0.0, elevation, distance: Self::DISTANCE }
    }

    pub fn switch_view(&mut self) {
        let view = if self.view == View::Chase { View::Driver } else { View::Chase };
        *self = Self { distance: self.distance, ..Self::new(view) };
    }

    /// Turns to the right and down.
    pub fn turn(&mut self, by: Vec2) {
        self.azimuth = (self.azimuth - by.x) % 360.0;
        self.elevation = (self.elevation + by.y).clamp(*ELEVATIONS.start(), *ELEVATIONS.end());
    }

    pub fn zoom(&mut self, notches: f32) {
        self.distance = (self.distance / ZOOM_PER_NOTCH.powf(notches)).clamp(*DISTANCES.start(), *DISTANCES.end());
    }

    /// The eye, what it looks at, and which way is up, with x and z measured from the vehicle's place.
    pub fn aim(&self, vehicle: &Vehicle, motion: &Motion, terrain: Terrain) -> [Vec3; 3] {
        let pose: Mat4 = motion.pose(terrain, vehicle.size);
        let turn =
            Quat::from_rotation_y(self.azimuth.to_radians()) * Quat::from_rotation_x(self.elevation.to_radians());
        if self.view == View::Driver {
            let eye = pose.transform_point3(vehicle.eye);
            return [eye, eye + pose.transform_vector3(turn * Vec3::Z), pose.y_axis.truncate()];
        }
        let target = pose.w_axis.truncate() + Vec3::Y * (0.5 * vehicle.size.y + 0.5);
        let mut eye = target - Quat::from_rotation_y(motion.trailing_heading) * turn * Vec3::Z * self.distance;
        // The eye rises until the ground neither holds it nor hides the vehicle.
        for share in (1..=16).map(|step| step as f32 / 16.0) {
            eye.y += (CLEARANCE - terrain.clearance(motion.place, target.lerp(eye, share))).max(0.0) / share;
        }
        [eye, target, Vec3::Y]
    }
}
