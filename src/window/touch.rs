//! Fingers on a screen, as a mouse that can also pinch.

use std::time::Duration;

use glam::Vec2;
use web_time::Instant;

use super::Event::{self, *};
use super::MouseButton::{self, Left, Middle, Right};

/// A finger that moves less than this many points is a tap.
const TAP_SLACK: f32 = 8.0;

/// A finger that rests for this long presses the right button, in a window that asks for that.
const LONG_PRESS: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Started,
    Moved,
    Ended,
    Cancelled,
}

#[derive(Default)]
pub(super) struct TouchTracker {
    /// The first two, in order.
    down: Vec<(u64, Vec2)>,
    /// A lone finger presses nothing until it moves, as a second may follow.
    may_tap: bool,
    pressed: Option<MouseButton>,
    long_press: Option<Instant>,
    /// The finger of a long press has not moved yet. Its trembling would choose from the menu that it has opened.
    is_resting: bool,
}

impl TouchTracker {
    pub fn are_down(&self) -> bool {
        !self.down.is_empty()
    }

    /// Has the finger that has just come down press the right button if it stays where it is.
    pub fn allow_long_press(&mut self, now: Instant) {
        self.long_press = Some(now + LONG_PRESS);
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.long_press.filter(|_| self.may_tap)
    }

    pub fn take_due(&mut self, now: Instant) -> Option<Event> {
        self.next_due().filter(|&due| due <= now)?;
        (self.may_tap, self.is_resting, self.pressed) = (false, true, Some(Right));
        Some(MouseDown(Right))
    }

    pub fn handle(&mut self, id: u64, phase: Phase, at: Vec2, scale_factor: f32) -> Vec<Event> {
        let known = self.down.iter().position(|&(known, _)| known == id);
        match (phase, known, &self.down[..]) {
            (Phase::Started, None, []) => {
                *self = Self { down: vec![(id, at)], may_tap: true, ..Self::default() };
                vec![MouseMove(at)]
            }
            (Phase::Started, None, &[(_, other)]) => {
                self.down.push((id, at));
                self.may_tap = false;
                let released = self.pressed.replace(Middle).map(MouseUp);
                released.into_iter().chain([MouseMove(at.midpoint(other)), MouseDown(Middle)]).collect()
            }
            (Phase::Moved, Some(_), &[(_, start)]) if self.may_tap => {
                self.may_tap = start.distance(at) < TAP_SLACK * scale_factor;
                self.pressed = (!self.may_tap).then_some(Left);
                self.pressed.into_iter().flat_map(|button| [MouseDown(button), MouseMove(at)]).collect()
            }
            (Phase::Moved, Some(_), &[(_, last)]) => {
                self.is_resting &= last.distance(at) < TAP_SLACK * scale_factor;
                if self.is_resting {
                    return Vec::new();
                }
                self.down[0].1 = at;
                vec![MouseMove(at)]
            }
            (Phase::Moved, Some(place), _) => {
                let (before, other) = (std::mem::replace(&mut self.down[place].1, at), self.down[1 - place].1);
                vec![
                    MouseMove(at.midpoint(other)),
                    Pinch(at.distance(other).max(1.0) / before.distance(other).max(1.0)),
                ]
            }
            (Phase::Ended | Phase::Cancelled, Some(place), _) => {
                self.down.remove(place);
                match std::mem::take(&mut self.may_tap) && phase == Phase::Ended {
                    true => vec![MouseDown(Left), MouseUp(Left)],
                    false => self.pressed.take().map(MouseUp).into_iter().collect(),
                }
            }
            _ => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use Phase::*;

    use super::*;

    fn play(steps: &[(u64, Phase, f32)]) -> Vec<Event> {
        let mut touches = TouchTracker::default();
        steps.iter().flat_map(|&(id, phase, x)| touches.handle(id, phase, Vec2::new(x, 0.0), 1.0)).collect()
    }

    fn to(x: f32) -> Event {
        MouseMove(Vec2::new(x, 0.0))
    }

    #[test]
    fn one_finger_clicks_or_drags() {
        assert_eq!(
            play(&[(1, Started, 5.0), (1, Moved, 7.0), (1, Ended, 7.0)]),
            [to(5.0), MouseDown(Left), MouseUp(Left)]
        );
        assert_eq!(
            play(&[(1, Started, 5.0), (1, Moved, 30.0), (1, Ended, 30.0)]),
            [to(5.0), MouseDown(Left), to(30.0), MouseUp(Left)]
        );
        assert_eq!(play(&[(1, Started, 5.0), (1, Cancelled, 5.0)]), [to(5.0)]);
    }

    #[test]
    fn a_finger_that_rests_is_the_right_button_and_one_that_drags_is_not() {
        let (mut touches, start) = (TouchTracker::default(), Instant::now());
        let step = |touches: &mut TouchTracker, phase, x| touches.handle(1, phase, Vec2::new(x, 0.0), 1.0);
        step(&mut touches, Started, 5.0);
        touches.allow_long_press(start);
        assert_eq!(touches.take_due(start + LONG_PRESS / 2), None);
        assert_eq!(touches.take_due(start + LONG_PRESS), Some(MouseDown(Right)));
        assert_eq!(touches.next_due(), None);
        assert_eq!(step(&mut touches, Moved, 11.0), []);
        assert_eq!(step(&mut touches, Moved, 30.0), [to(30.0)]);
        assert_eq!(step(&mut touches, Ended, 30.0), [MouseUp(Right)]);

        step(&mut touches, Started, 5.0);
        touches.allow_long_press(start);
        step(&mut touches, Moved, 30.0);
        assert_eq!(touches.take_due(start + LONG_PRESS), None);
    }

    #[test]
    fn two_fingers_pan_and_pinch_and_never_click() {
        let steps = [
            (1, Started, 0.0),
            (2, Started, 20.0),
            (3, Started, 99.0),
            (2, Moved, 60.0),
            (1, Ended, 0.0),
            (2, Ended, 60.0),
        ];
        assert_eq!(play(&steps), [to(0.0), to(10.0), MouseDown(Middle), to(30.0), Pinch(3.0), MouseUp(Middle)]);
    }
}
