//! The mouse: drags change the state, and clicks are handed back.

use std::time::Duration;

use glam::Vec2;
use web_time::Instant;

use super::camera::turned;
use super::choices::Layout;
use super::panes::pane_at;
use super::state::{Change, State, Switch};
use crate::window::{Event, Modifiers, MouseButton};

const DEGREES_PER_POINT: f32 = 0.4;
const ZOOM_PER_NOTCH: f32 = 1.15;
/// A press that moves less than this many points is a click.
const CLICK_SLACK: f32 = 3.0;
/// How many points either side of the divider take hold of it.
const DIVIDER_REACH: f32 = 16.0;
/// In points. A finger is less exact than a mouse.
const DOUBLE_CLICK_REACH: f32 = 16.0;
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Inspect,
    Measure,
    /// With the measuring tool: each two clicks make a pair.
    MeasureAnew,
    Recenter,
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Orbit,
    Pan,
    Light,
    Divider,
}

/// What an event's meaning depends on.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// The pixels that the model is drawn in.
    pub size: [u32; 2],
    pub scale_factor: f32,
    pub modifiers: Modifiers,
    pub now: Instant,
}

#[derive(Default)]
pub struct Mouse {
    pointer: Vec2,
    drag: Option<Drag>,
    /// Where the left button went down, for as long as that may still be a click.
    press: Option<Vec2>,
    last_click: Option<(Instant, Vec2)>,
}

impl Mouse {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn handle(&mut self, event: &Event, state: &mut State, around: Surroundings) -> Option<Click> {
        let pane = pane_at(state, around.size, self.pointer);
        match *event {
            Event::Wheel(notches) => {
                state.take_camera().zoom(ZOOM_PER_NOTCH.powf(notches), pane.place(self.pointer), pane.aspect())
            }
            Event::Pinch(factor) => state.take_camera().zoom(factor, pane.place(self.pointer), pane.aspect()),
            Event::MouseDown(button) => {
                let from_divider = (self.pointer.x - state.divider * around.size[0] as f32).abs() / around.scale_factor;
                self.drag = Some(match button {
                    MouseButton::Left if around.modifiers.control => Drag::Light,
                    MouseButton::Left if around.modifiers.shift => Drag::Pan,
                    MouseButton::Left
                        if state.comparison() == Some(Layout::Divider) && from_divider < DIVIDER_REACH =>
                    {
                        Drag::Divider
                    }
                    MouseButton::Left => Drag::Orbit,
                    _ => Drag::Pan,
                });
                self.press = (button == MouseButton::Left).then_some(self.pointer);
            }
            Event::MouseMove(pointer) => {
                let from = self.press.unwrap_or(self.pointer);
                self.pointer = pointer;
                self.press.take_if(|press| press.distance(pointer) > CLICK_SLACK * around.scale_factor);
                let degrees = (pointer - from) * DEGREES_PER_POINT / around.scale_factor;
                match self.drag.filter(|_| self.press.is_none())? {
                    Drag::Orbit => state.apply(Change::Orbit(degrees * Vec2::new(-1.0, 1.0)), false),
                    Drag::Pan => state.take_camera().pan(pane.place(pointer) - pane.place(from), pane.aspect()),
                    Drag::Light => state.light = turned(state.light, degrees * Vec2::new(1.0, -1.0)),
                    Drag::Divider => state.divider = (pointer.x / around.size[0] as f32).clamp(0.0, 1.0),
                }
            }
            Event::MouseUp(_) => {
                self.drag = None;
                return self.press.take().map(|press| self.click(press, state, around));
            }
            Event::FocusLost => (self.drag, self.press) = (None, None),
            _ => {}
        }
        None
    }

    fn click(&mut self, at: Vec2, state: &State, around: Surroundings) -> Click {
        let is_close = |(then, there): (Instant, Vec2)| {
            around.now - then < DOUBLE_CLICK && there.distance(at) <= DOUBLE_CLICK_REACH * around.scale_factor
        };
        if around.modifiers.shift {
            Click::Measure
        } else if state.is_on(Switch::Measure) {
            Click::MeasureAnew
        } else if self.last_click.take().is_some_and(is_close) {
            Click::Recenter
        } else {
            self.last_click = Some((around.now, at));
            Click::Inspect
        }
    }
}
