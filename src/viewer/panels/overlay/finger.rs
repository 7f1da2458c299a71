//! Tells a finger that scrolls a panel from one that works a control.
//!
//! A slider jumps to wherever it is pressed, so the press is held back until the finger shows which way it is going.

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, Pos2, TouchPhase, vec2};

#[derive(Default)]
pub enum Finger {
    /// Events pass as they are.
    #[default]
    Passing,
    /// It came down here, with this event.
    Undecided(Pos2, Event),
    /// It was last here.
    Scrolling(Pos2),
}

impl Finger {
    /// What egui gets in place of an event. `touches_panel` says that the pointer is a finger, and on a panel.
    pub fn filter(&mut self, event: Event, touches_panel: bool) -> Vec<Event> {
        match (std::mem::take(self), &event) {
            (_, &Event::PointerButton { pos, pressed: true, .. }) if touches_panel => {
                *self = Self::Undecided(pos, event);
                Vec::new()
            }
            (Self::Undecided(from, _), &Event::PointerMoved(to)) if (to.y - from.y).abs() > (to.x - from.x).abs() => {
                self.scroll(from, to)
            }
            (Self::Undecided(_, press), _) => vec![press, event],
            (Self::Scrolling(from), &Event::PointerMoved(to)) => self.scroll(from, to),
            (Self::Scrolling(_), Event::PointerButton { pressed: false, .. }) => Vec::new(),
            (state, _) => {
                *self = state;
                vec![event]
            }
        }
    }

    /// The pointer stays where the finger came down, so the same panel scrolls however far it goes.
    fn scroll(&mut self, from: Pos2, to: Pos2) -> Vec<Event> {
        *self = Self::Scrolling(to);
        let wheel = |phase, down| Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, down),
            phase,
            source: MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        };
        // Without a start egui would smooth the move, and the panel would lag behind the finger.
        vec![wheel(TouchPhase::Start, 0.0), wheel(TouchPhase::Move, to.y - from.y)]
    }
}

#[cfg(test)]
mod tests {
    use egui::{PointerButton, pos2};

    use super::*;

    /// A gesture that starts at (50, 50), and what egui gets of it.
    fn gesture(moves: &[Pos2], is_finger: bool) -> (Vec<Event>, Vec<Event>) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let mut events = vec![button(pos2(50.0, 50.0), true)];
        events.extend(moves.iter().copied().map(Event::PointerMoved));
        events.push(button(moves.last().copied().unwrap_or(pos2(50.0, 50.0)), false));
        let mut finger = Finger::default();
        let filtered = events.iter().flat_map(|event| finger.filter(event.clone(), is_finger)).collect();
        assert!(matches!(finger, Finger::Passing));
        (events, filtered)
    }

    #[test]
    fn a_finger_that_starts_upwards_only_scrolls() {
        let (_, events) = gesture(&[pos2(53.0, 40.0), pos2(90.0, 20.0)], true);
        let scrolled = |event: &Event| match event {
            Event::MouseWheel { delta, .. } => delta.y,
            other => panic!("{other:?} could move a slider"),
        };
        assert_eq!(events.iter().map(scrolled).sum::<f32>(), -30.0);
    }

    #[test]
    fn a_tap_a_sideways_drag_and_a_mouse_pass() {
        let (sideways, upwards) = ([pos2(60.0, 52.0), pos2(60.0, 99.0)], [pos2(50.0, 20.0)]);
        for (moves, is_finger) in [(&[][..], true), (&sideways, true), (&upwards, false)] {
            let (given, passed) = gesture(moves, is_finger);
            assert_eq!(given, passed);
        }
    }
}
