//! How the vehicle moves in one step of time: as a bicycle that never skids or leaves the ground.

use std::time::Duration;

use wavelist::glam::{DVec2, FloatExt, Mat3, Mat4, Quat, Vec3, dvec2, vec3};

use super::terrain::{Terrain, place_of};

/// At top speed this covers less than the width of a trunk, so that none is jumped.
pub const STEP: Duration = Duration::from_millis(10);

// Metres and seconds.
pub const TOP_SPEED: f32 = 25.0;
const TOP_REVERSE_SPEED: f32 = 7.0;
const ENGINE: f32 = 8.0;
const BRAKES: f32 = 14.0;
const ROLLING_DRAG: f32 = 2.0;
const AIR_DRAG: f32 = 0.008;
const GRAVITY: f32 = 9.8;
const WHEELBASE: f32 = 2.4;

// Radians and seconds.
const FULL_LOCK: f32 = 0.55;
const STEERING_RATE: f32 = 1.8;

/// What the driver does, each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Against the direction of travel, it brakes.
    pub throttle: f32,
    /// Left is positive.
    pub steering: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub place: DVec2,
    /// Radians to the left of +z.
    pub heading: f32,
    /// A heading that lags behind, so that the chase camera shows the vehicle turn.
    pub trailing_heading: f32,
    /// Negative in reverse.
    pub speed: f32,
    /// The angle of the front wheels.
    pub steering: f32,
    /// How far the wheels have rolled.
    pub travelled: f64,
}

impl Motion {
    /// The motion one [`STEP`] later, on ground that rises ahead by the sine `climb`.
    pub fn stepped(self, controls: Controls, climb: f32) -> Self {
        let seconds = STEP.as_secs_f32();
        let lock = FULL_LOCK / (1.0 + (self.speed / 12.0).powi(2));
        let steering = approach(self.steering, controls.steering * lock, STEERING_RATE * seconds);
        let speed = self.next_speed(controls.throttle, climb);

        let distance = speed * seconds * (1.0 - climb * climb).sqrt();
        let heading = self.heading + distance * steering.tan() / WHEELBASE;
        // The rear wheels roll straight, so the middle moves a little into the turn.
        let (x, z) = f64::from(heading + (steering.tan() / 2.0).atan()).sin_cos();
        Self {
            place: self.place + dvec2(x, z) * f64::from(distance),
            heading,
            trailing_heading: FloatExt::lerp(self.trailing_heading, heading, distance.abs() / 5.0),
            speed,
            steering,
            travelled: self.travelled + f64::from(speed * seconds),
        }
    }

    fn next_speed(self, throttle: f32, climb: f32) -> f32 {
        let seconds = STEP.as_secs_f32();
        let push = throttle * if throttle * self.speed < 0.0 { BRAKES } else { ENGINE };
        let drag = ROLLING_DRAG + AIR_DRAG * self.speed * self.speed;
        let speed = approach(self.speed + (push - GRAVITY * climb) * seconds, 0.0, drag * seconds);
        // Once it has stopped, it stays put on any slope.
        let is_parked = throttle == 0.0 && speed * self.speed <= 0.0;
        if is_parked { 0.0 } else { speed.clamp(-TOP_REVERSE_SPEED, TOP_SPEED) }
    }

    /// Stands a vehicle of this size on four points of the ground. The result's x and z are measured from its place.
    pub fn pose(&self, terrain: Terrain, size: Vec3) -> Mat4 {
        let turn = Quat::from_rotation_y(self.heading);
        let reach = (size * vec3(0.4, 0.0, 0.3)).max(Vec3::splat(0.2));
        let [front_left, front_right, rear_left, rear_right] = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(x, z)| {
                let point = turn * (reach * vec3(x, 0.0, z));
                point.with_y(terrain.height(place_of(self.place, point)))
            });
        let forward = (front_left + front_right - rear_left - rear_right).normalize();
        let up = forward.cross(front_left + rear_left - front_right - rear_right).normalize();
        let height = (front_left + front_right + rear_left + rear_right).y / 4.0;
        Mat4::from_translation(Vec3::Y * height) * Mat4::from_mat3(Mat3::from_cols(up.cross(forward), up, forward))
    }

    /// The motion a share of the way to the next.
    pub fn towards(self, next: Self, share: f32) -> Self {
        let between = |from: f32, to: f32| from + (to - from) * share;
        Self {
            place: self.place + (next.place - self.place) * f64::from(share),
            heading: between(self.heading, next.heading),
            trailing_heading: between(self.trailing_heading, next.trailing_heading),
            speed: between(self.speed, next.speed),
            steering: between(self.steering, next.steering),
            travelled: self.travelled + (next.travelled - self.travelled) * f64::from(share),
        }
    }
}

fn approach(from: f32, to: f32, most: f32) -> f32 {
    to.clamp(from - most, from + most)
}
