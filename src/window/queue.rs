//! Events that wait for a program which keeps the loop for itself.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use glam::Vec2;

use super::{Event, Modifiers, MouseButton};

/// The keyboard and the pointer, as they were at an event.
#[derive(Clone, Copy, Default)]
pub(super) struct InputState {
    pub pointer: Vec2,
    pub button: Option<MouseButton>,
    /// The pointer was last moved by a finger.
    pub is_touch: bool,
    pub modifiers: Modifiers,
    /// What a US keyboard has in the place of the last key.
    pub key_place: Option<char>,
    /// What that key typed, in its own case.
    pub typed: Option<char>,
}

/// Events in their order, each with the window that it is for.
pub(super) type Queue<W> = Rc<RefCell<VecDeque<(W, Event, InputState)>>>;
