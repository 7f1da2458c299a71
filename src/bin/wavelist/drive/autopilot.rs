//! A driver who takes the same route every time, for pictures and the benchmark.

use std::time::Duration;

use super::game::Game;
use super::motion::{Controls, STEP};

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
