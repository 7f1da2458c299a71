//! Input, in our own terms, so that programs do not depend on a version of winit.

use std::path::PathBuf;

use glam::Vec2;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, NamedKey};

/// Something that happened to the window. Positions are in pixels from its top left corner.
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
}

/// A key, by what it means in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Key {
    /// A key that types a character, space included. Letters are always lower case.
    Char(char),
    /// F1 is `Function(1)`.
    Function(u8),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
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

/// The modifier keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
}

/// Touchpads scroll by pixels.
const PIXELS_PER_NOTCH: f32 = 50.0;

/// Our events for one of winit's. Resizing is left to the run loop.
pub(super) fn translate(event: WindowEvent) -> Vec<Event> {
    let event = match event {
        // Keys that were down when the window got the focus were meant for another.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let is_down = event.state.is_pressed();
            let text = event.text.filter(|text| is_down && !text.contains(char::is_control));
            let key = key(&event.logical_key).map(if is_down { Event::KeyDown } else { Event::KeyUp });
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
            Event::Wheel(pixels.y as f32 / PIXELS_PER_NOTCH)
        }
        WindowEvent::Focused(false) => Event::FocusLost,
        WindowEvent::DroppedFile(path) => Event::FileDropped(path),
        _ => return Vec::new(),
    };
    vec![event]
}

fn key(key: &keyboard::Key) -> Option<Key> {
    use NamedKey::*;
    let named = match key {
        keyboard::Key::Character(text) => return text.chars().flat_map(char::to_lowercase).next().map(Key::Char),
        keyboard::Key::Named(named) => named,
        _ => return None,
    };
    Some(match named {
        Space => Key::Char(' '),
        ArrowUp => Key::Up,
        ArrowDown => Key::Down,
        ArrowLeft => Key::Left,
        ArrowRight => Key::Right,
        Enter => Key::Enter,
        Escape => Key::Escape,
        Tab => Key::Tab,
        Backspace => Key::Backspace,
        Delete => Key::Delete,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        _ => Key::Function(
            [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12].iter().position(|it| it == named)? as u8 + 1,
        ),
    })
}
