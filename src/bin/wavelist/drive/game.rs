//! The whole simulation, its clock, and the autopilot.

use std::time::Duration;

use wavelist::glam::Mat4;

use super::camera::Camera;
use super::motion::{Controls, Motion, STEP};
use super::obstacles::Obstacles;
use super::terrain::Terrain;
use super::vehicle::Vehicle;

pub struct Game {
    pub terrain: Terrain,
    pub obstacles: Obstacles,
    pub vehicle: Vehicle,
    pub camera: Camera,
    pub controls: Controls,
    pub has_shadow: bool,
    /// After the last step but one, and after the last.
    motions: [Motion; 2],
    /// Time that has passed but is less than a step.
    unspent: Duration,
}

impl Game {
    pub fn new(vehicle: Vehicle, seed: u32, camera: Camera) -> Self {
        let terrain = Terrain::new(seed);
        let obstacles = Obstacles::new(terrain);
        Self {
            terrain,
            obstacles,
            vehicle,
            camera,
            controls: Controls::default(),
            has_shadow: true,
            motions: Default::default(),
            unspent: Duration::ZERO,
        }
    }

    /// Lets time pass in whole steps, so that the result does not depend on how it is cut into frames.
    pub fn advance(&mut self, elapsed: Duration) {
        self.unspent += elapsed;
        while self.unspent >= STEP {
            self.unspent -= STEP;
            self.step();
        }
    }

    fn step(&mut self) {
        let now = self.motions[1];
        let next = now.stepped(self.controls, self.pose(&now).z_axis.y);
        let is_blocked = self.obstacles.touch(next.place, self.pose(&next), self.vehicle.size);
        self.motions = [now, if is_blocked { Motion { speed: 0.0, steering: next.steering, ..now } } else { next }];
    }

    /// The motion to show. It lies between the last two steps, or uneven frames would judder.
    pub fn motion(&self) -> Motion {
        self.motions[0].towards(self.motions[1], self.unspent.div_duration_f32(STEP))
    }

    pub fn pose(&self, motion: &Motion) -> Mat4 {
        motion.pose(self.terrain, self.vehicle.size)
    }

    /// Whether time changes nothing.
    pub fn is_at_rest(&self) -> bool {
        let [before, now] = self.motions;
        self.controls == Controls::default() && before == now && now.speed == 0.0 && now.steering == 0.0
    }

    #[cfg(test)]
    pub fn put(&mut self, motion: Motion) {
        self.motions = [motion; 2];
    }
}

/// A driver who takes the same route every time, for pictures and the benchmark.
///
/// It weaves at full throttle, and backs away from what it hits.
#[derive(Default)]
pub struct Autopilot {
    steps: u32,
    reverses_until: u32,
}

impl Autopilot {
    pub fn drive(&mut self, game: &mut Game, time: Duration) {
        for _ in 0..time.as_micros() / STEP.as_micros() {
            self.steps += 1;
            // It takes a moment to get going, at the start and after reversing.
            if game.motion().speed == 0.0 && self.steps > self.reverses_until + 100 {
                self.reverses_until = self.steps + 120;
            }
            game.controls = if self.steps < self.reverses_until {
                Controls { throttle: -1.0, steering: if self.reverses_until - self.steps < 80 { 1.0 } else { 0.0 } }
            } else {
                Controls { throttle: 1.0, steering: 0.6 * (self.steps as f32 / 110.0).sin() }
            };
            game.advance(STEP);
        }
        game.controls = Controls::default();
    }
}
