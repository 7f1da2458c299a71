//! What moves while no event comes: the turntable, and flight by keys that are held.

use glam::Vec3;
use web_time::Instant;

use crate::viewer::view::state::{State, Switch};
use crate::window::{Event, Key, Window};

const SECONDS_FOR_A_TURN: f32 = 8.0;
/// In the model's radii.
const FLOWN_IN_A_SECOND: f32 = 0.5;
const SHIFT_SPEED_FACTOR: f32 = 4.0;
/// A tap counts as this many seconds, even if it comes and goes within one frame.
const MIN_PRESS_SECONDS: f32 = 0.04;
/// After a hold-up, things go on from where they were.
const MAX_STEP: f32 = 0.5;

/// The flight keys that are held, and the clock of the animation.
#[derive(Default)]
pub struct Motion {
    /// The directions whose keys are down, in the camera's axes.
    held: Vec<Vec3>,
    last_step: Option<Instant>,
}

impl Motion {
    /// Says whether the event was a key that flies.
    pub fn steer(&mut self, event: &Event, window: &Window, state: &mut State) -> bool {
        match *event {
            Event::KeyDown(key) if state.is_on(Switch::Fly) && window.shortcut(key).is_some() => {
                let Some(direction) = direction(window.key_by_place(key)) else { return false };
                if !self.held.contains(&direction) {
                    self.held.push(direction);
                    state.fly(direction * FLOWN_IN_A_SECOND * MIN_PRESS_SECONDS);
                }
                return true;
            }
            Event::KeyUp(key) => self.held.retain(|&held| Some(held) != direction(window.key_by_place(key))),
            Event::FocusLost => self.held.clear(),
            _ => {}
        }
        false
    }

    /// Moves on to the present, and says whether anything is moving.
    pub fn step(&mut self, state: &mut State, is_hasty: bool, now: Instant) -> bool {
        let is_flying = state.is_on(Switch::Fly) && !self.held.is_empty();
        let is_moving = is_flying || state.turntable.is_some();
        let last = std::mem::replace(&mut self.last_step, is_moving.then_some(now));
        let seconds = last.map_or(0.0, |last| (now - last).as_secs_f32().min(MAX_STEP));
        if is_flying {
            let speed = FLOWN_IN_A_SECOND * if is_hasty { SHIFT_SPEED_FACTOR } else { 1.0 };
            state.fly(self.held.iter().sum::<Vec3>().normalize_or_zero() * speed * seconds);
        }
        state.seek((state.phase + seconds / SECONDS_FOR_A_TURN).fract());
        is_moving
    }
}

fn direction(key: Key) -> Option<Vec3> {
    Some(match key {
        Key::Char('w') | Key::Up => Vec3::NEG_Z,
        Key::Char('s') | Key::Down => Vec3::Z,
        Key::Char('a') | Key::Left => Vec3::NEG_X,
        Key::Char('d') | Key::Right => Vec3::X,
        Key::Char('q') => Vec3::NEG_Y,
        Key::Char('e') => Vec3::Y,
        _ => return None,
    })
}
