//! The mouse: drags change the state, and clicks are handed back.

use std::time::Duration;

use glam::{Vec2, Vec3};
use web_time::Instant;

use crate::viewer::view::camera::turned;
use crate::viewer::view::choices::Channel;
use crate::viewer::view::panes::{Pane, pane_at};
use crate::viewer::view::state::{Change, State, Switch};
use crate::window::{Event, Modifiers, MouseButton};

const DEGREES_PER_POINT: f32 = 0.4;
const ZOOM_PER_NOTCH: f32 = 1.15;
/// In the model's radii.
const FLOWN_PER_NOTCH: f32 = 0.06;
/// A press that moves less than this many points is a click.
const CLICK_SLACK: f32 = 3.0;
/// How many points either side of the divider take hold of it.
const DIVIDER_REACH: f32 = 16.0;
/// In points. A finger is less exact than a mouse.
const DOUBLE_CLICK_REACH: f32 = 16.0;
const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// What a click asks for, once the point under it is known.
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
pub struct MouseContext {
    /// The pixels that the model is drawn in.
    pub size: [u32; 2],
    pub scale_factor: f32,
    pub modifiers: Modifiers,
    pub now: Instant,
    /// For the wheel and a pinch: the point in world space that is seen under the pointer, if it is known.
    pub pointed: Option<Vec3>,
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

    pub fn handle(&mut self, event: &Event, state: &mut State, context: MouseContext) -> Option<Click> {
        let pane = pane_at(state, context.size, self.pointer);
        match *event {
            Event::Wheel(notches) => self.zoom(ZOOM_PER_NOTCH.powf(notches), state, pane, context),
            Event::Pinch(factor) => self.zoom(factor, state, pane, context),
            Event::MouseDown(button) => {
                let from_divider =
                    (self.pointer.x - state.divider * context.size[0] as f32).abs() / context.scale_factor;
                self.drag = Some(match button {
                    MouseButton::Left if context.modifiers.control => Drag::Light,
                    MouseButton::Left if context.modifiers.shift => Drag::Pan,
                    MouseButton::Left if state.has_divider() && from_divider < DIVIDER_REACH => Drag::Divider,
                    MouseButton::Left if state.channel != Channel::UvLayout => Drag::Orbit,
                    _ => Drag::Pan,
                });
                self.press = (button == MouseButton::Left).then_some(self.pointer);
            }
            Event::MouseMove(pointer) => {
                let from = self.press.unwrap_or(self.pointer);
                self.pointer = pointer;
                self.press.take_if(|press| press.distance(pointer) > CLICK_SLACK * context.scale_factor);
                let degrees = (pointer - from) * DEGREES_PER_POINT / context.scale_factor;
                match self.drag.filter(|_| self.press.is_none())? {
                    Drag::Orbit if state.is_on(Switch::Fly) => {
                        let degrees = (pointer - from) / pane.size().y * state.camera.field_of_view.max(60.0);
                        state.take_camera().look_around(degrees * Vec2::new(-1.0, 1.0));
                    }
                    Drag::Pan if state.is_on(Switch::Fly) => {
                        state.fly((pane.place(from) - pane.place(pointer)).extend(0.0) * 0.3);
                    }
                    Drag::Orbit => state.apply(Change::Orbit(degrees * Vec2::new(-1.0, 1.0)), false),
                    Drag::Pan => state.take_camera().pan(pane.place(pointer) - pane.place(from), pane.aspect()),
                    Drag::Light => state.light = turned(state.light, degrees * Vec2::new(1.0, -1.0)),
                    Drag::Divider => state.divider = (pointer.x / context.size[0] as f32).clamp(0.0, 1.0),
                }
            }
            Event::MouseUp(_) => {
                self.drag = None;
                return self.press.take().map(|press| self.click(press, state, context));
            }
            Event::FocusLost => (self.drag, self.press) = (None, None),
            _ => {}
        }
        None
    }

    fn zoom(&self, factor: f32, state: &mut State, pane: Pane, context: MouseContext) {
        let (place, is_flying, speed) = (pane.place(self.pointer), state.is_on(Switch::Fly), state.fly_speed);
        let camera = state.take_camera();
        if is_flying && !camera.is_orthographic {
            let heading = camera.ray(place, pane.aspect()).1.normalize_or_zero();
            camera.target += heading * speed * FLOWN_PER_NOTCH * factor.clamp(1e-3, 1e3).log(ZOOM_PER_NOTCH);
        } else {
            if let Some(point) = context.pointed {
                camera.move_target_back_to(point);
            }
            camera.zoom(factor, place, pane.aspect());
        }
    }

    fn click(&mut self, at: Vec2, state: &State, context: MouseContext) -> Click {
        let is_close = |(then, there): (Instant, Vec2)| {
            context.now - then < DOUBLE_CLICK && there.distance(at) <= DOUBLE_CLICK_REACH * context.scale_factor
        };
        if context.modifiers.shift {
            Click::Measure
        } else if state.is_on(Switch::Measure) {
            Click::MeasureAnew
        } else if self.last_click.take().is_some_and(is_close) {
            Click::Recenter
        } else {
            self.last_click = Some((context.now, at));
            Click::Inspect
        }
    }
}
