//! Input, in our own terms, so that programs do not depend on a version of winit.

use std::path::PathBuf;

use glam::Vec2;
use winit::event::{MouseScrollDelta, WindowEvent};

use super::{Key, keyboard};

/// Something that happened to the window. Positions are in pixels from its top left corner.
///
/// On a touch screen, one finger is the left mouse button and two are the middle one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or repeats while held.
    #[doc(alias = "glutKeyboardFunc", alias = "glutSpecialFunc")]
    KeyDown(Key),
    /// A key came up.
    #[doc(alias = "glutKeyboardUpFunc")]
    KeyUp(Key),
    /// Text was typed. It follows the key's own event.
    Text(String),
    /// A mouse button went down.
    #[doc(alias = "glutMouseFunc")]
    MouseDown(MouseButton),
    /// A mouse button came up.
    MouseUp(MouseButton),
    /// The pointer moved to here.
    #[doc(alias = "glutMotionFunc", alias = "glutPassiveMotionFunc")]
    MouseMove(Vec2),
    /// The pointer left the window.
    MouseLeft,
    /// The wheel turned by this many notches; away from the user is positive.
    Wheel(f32),
    /// The window has this size in pixels, and the viewport covers it. It also comes before the first frame.
    #[doc(alias = "glutReshapeFunc")]
    Resized([u32; 2]),
    /// The window lost the keyboard, so keys that were down will not be seen to come up.
    FocusLost,
    /// A file was dropped on the window.
    FileDropped(PathBuf),
    /// A [`Waker`](super::Waker) was used, or the time set by [`Window::wake_after`](super::Window::wake_after) is up.
    #[doc(alias = "glutTimerFunc")]
    Woken,
    /// Two fingers moved apart by this factor, on a touch screen or a Mac's touchpad. Above 1 means closer.
    Pinch(f32),
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

/// Touchpads scroll by distance.
const POINTS_PER_NOTCH: f32 = 50.0;

/// Our events for one of winit's. Resizing is left to the run loop.
pub(super) fn translate(event: WindowEvent, scale_factor: f32) -> Vec<Event> {
    let event = match event {
        // Keys that were down when the window got the focus were meant for another.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let is_down = event.state.is_pressed();
            let text = event.text.filter(|text| is_down && !text.contains(char::is_control));
            let letter = keyboard::place(event.physical_key).filter(char::is_ascii_alphabetic).map(Key::Char);
            let key = keyboard::meaning(&event.logical_key).or(letter).map(if is_down {
                Event::KeyDown
            } else {
                Event::KeyUp
            });
            return key.into_iter().chain(text.map(|text| Event::Text(text.into()))).collect();
        }
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                winit::event::MouseButton::Left => MouseButton::Left,
                winit::event::MouseButton::Middle => MouseButton::Middle,
                winit::event::MouseButton::Right => MouseButton::Right,
                _ => return Vec::new(),
            };
            if state.is_pressed() { Event::MouseDown(button) } else { Event::MouseUp(button) }
        }
        WindowEvent::CursorMoved { position, .. } => Event::MouseMove(Vec2::new(position.x as f32, position.y as f32)),
        WindowEvent::CursorLeft { .. } => Event::MouseLeft,
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => Event::Wheel(notches),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            Event::Wheel(pixels.y as f32 / scale_factor / POINTS_PER_NOTCH)
        }
        WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => Event::Pinch(delta.exp() as f32),
        WindowEvent::Focused(false) => Event::FocusLost,
        WindowEvent::DroppedFile(path) => Event::FileDropped(path),
        _ => return Vec::new(),
    };
    vec![event]
}

#[cfg(test)]
mod tests {
    use winit::event::{DeviceId, TouchPhase};

    use super::*;

    #[test]
    fn a_touchpad_scrolls_by_points_and_pinches_by_a_factor() {
        let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
        let delta = MouseScrollDelta::PixelDelta((0.0, 100.0).into());
        assert_eq!(translate(WindowEvent::MouseWheel { device_id, delta, phase }, 2.0), [Event::Wheel(1.0)]);
        let pinch = |delta| translate(WindowEvent::PinchGesture { device_id, delta, phase }, 2.0);
        assert_eq!(pinch(2.0_f64.ln()), [Event::Pinch(2.0)]);
        assert_eq!(pinch(f64::NAN), []);
    }
}
