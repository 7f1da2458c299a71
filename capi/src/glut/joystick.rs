//! Polling the joystick.

use std::ffi::{c_int, c_uint};
use std::time::Duration;

use wavelist::window::Joystick;
use web_time::Instant;

use super::state::{Glut, callback, select, with, with_entry};

/// What an axis gives at the end of its travel.
const FULL_SCALE: f32 = 1000.0;

pub fn device(glut: &mut Glut) -> Option<&mut Joystick> {
    glut.joystick.get_or_insert_with(Joystick::first).as_mut()
}

#[unsafe(no_mangle)]
extern "C" fn glutJoystickFunc(callback: callback!(c_uint, c_int, c_int, c_int), milliseconds: c_int) {
    let is_polled = callback.is_some() && milliseconds > 0 && with(|glut| device(glut).is_some());
    with_entry("glutJoystickFunc", |entry| {
        entry.callbacks.joystick = callback;
        entry.joystick_poll = is_polled.then(|| (milliseconds, Instant::now()));
    });
}

#[unsafe(no_mangle)]
extern "C-unwind" fn glutForceJoystickFunc() {
    poll(with(|glut| glut.window));
}

/// Polls for each window whose time has come.
pub fn poll_due(now: Instant) {
    let next = |glut: &mut Glut| {
        glut.windows.iter_mut().find_map(|(&window, entry)| {
            let (milliseconds, due) = entry.joystick_poll.as_mut().filter(|(_, due)| *due <= now)?;
            *due = now + Duration::from_millis(*milliseconds as u64);
            Some(window)
        })
    };
    while let Some(window) = with(next) {
        poll(window);
    }
}

fn poll(window: c_int) {
    let reading = with(|glut| {
        let callback = glut.windows.get(&window)?.callbacks.joystick?;
        let joystick = device(glut)?;
        joystick.poll();
        let buttons = (0..32).zip(joystick.buttons()).map(|(bit, &is_down)| c_uint::from(is_down) << bit).sum();
        let axes = [0, 1, 2].map(|axis| joystick.axes().get(axis).map_or(0, |value| (value * FULL_SCALE) as c_int));
        Some((callback, buttons, axes))
    });
    if let Some((callback, buttons, [x, y, z])) = reading {
        select(window);
        callback(buttons, x, y, z);
    }
}
