//! winit's events, in our terms.

use glam::Vec2;
use winit::event::{Ime, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{Key as LogicalKey, KeyCode, NamedKey, PhysicalKey};
use winit::window::WindowId;

use crate::window::top_level::TopLevel;
use crate::window::touch::Phase;
use crate::window::windows::Windows;
use crate::window::{Error, Event, Key, Modifiers, MouseButton};

/// Touchpads scroll by distance.
const POINTS_PER_NOTCH: f32 = 50.0;

/// Gives an event to the window that it is for. The windows of contexts that were refused still report their end.
pub(in crate::window) fn route(windows: &mut Windows, id: WindowId, event: WindowEvent) -> Result<(), Error> {
    if let Some(top_level) = windows.find(|native| native.window.id() == id) {
        return handle(top_level, event);
    }
    let mut top_levels = windows.top_levels.iter_mut();
    match (top_levels.find_map(|owner| owner.menu_windows.corner_of(id).map(|corner| (owner, corner))), event) {
        (Some((owner, corner)), WindowEvent::CursorMoved { position, .. }) => {
            owner.move_pointer(corner + Vec2::from_array(position.into()))
        }
        (Some((owner, _)), event @ WindowEvent::MouseInput { .. }) => handle(owner, event),
        _ => Ok(()),
    }
}

fn handle(top_level: &mut TopLevel, event: WindowEvent) -> Result<(), Error> {
    match event {
        WindowEvent::CloseRequested => top_level.request_close()?,
        WindowEvent::Destroyed => top_level.window().close(),
        WindowEvent::RedrawRequested => top_level.expose()?,
        WindowEvent::ScaleFactorChanged { .. } => top_level.window().redraw(),
        WindowEvent::Resized(size) => top_level.resize(size.into())?,
        WindowEvent::Occluded(is_covered) => (top_level.is_covered, top_level.is_minimized) = (is_covered, false),
        // X11 has no event of its own for minimising.
        WindowEvent::Focused(is_focused) => {
            top_level.is_minimized = !is_focused && top_level.window().native.window.is_minimized() == Some(true);
            return if is_focused { Ok(()) } else { top_level.send(Event::FocusLost) };
        }
        WindowEvent::ModifiersChanged(modifiers) => {
            let down = modifiers.state();
            top_level.set_modifiers(Modifiers {
                shift: down.shift_key(),
                control: down.control_key(),
                alt: down.alt_key(),
                logo: down.super_key(),
            });
        }
        // Keys that were down when the window got the focus were meant for another.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let (key, place) = (meaning(&event.logical_key), us_character(event.physical_key));
            top_level.press(event.state.is_pressed(), key, place, event.text.as_deref())?;
        }
        WindowEvent::CursorEntered { .. } => top_level.is_entering = top_level.window().settings.is_glut,
        WindowEvent::CursorMoved { position, .. } => top_level.move_pointer(Vec2::from_array(position.into()))?,
        WindowEvent::Touch(Touch { id, phase, location, .. }) => {
            let phase = match phase {
                TouchPhase::Started => Phase::Started,
                TouchPhase::Moved => Phase::Moved,
                TouchPhase::Ended => Phase::Ended,
                TouchPhase::Cancelled => Phase::Cancelled,
            };
            top_level.touch(id, phase, Vec2::from_array(location.into()))?;
        }
        other => {
            if let Some(event) = translate(other, top_level.window().scale_factor()) {
                top_level.send(event)?;
            }
        }
    }
    Ok(())
}

/// What a key means in the user's layout.
fn meaning(key: &LogicalKey) -> Option<Key> {
    use NamedKey::*;

    let named = match key {
        LogicalKey::Character(text) => return Key::typing(text),
        LogicalKey::Named(named) => named,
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
        Insert => Key::Insert,
        Home => Key::Home,
        End => Key::End,
        PageUp => Key::PageUp,
        PageDown => Key::PageDown,
        _ => {
            let function_keys = [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12];
            Key::Function(function_keys.iter().position(|key| key == named)? as u8 + 1)
        }
    })
}

/// What a key types on a US keyboard, for letters and the keys that some layouts give to letters.
fn us_character(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;

    const ROWS: [(&[KeyCode], &str); 4] = [
        (
            &[Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal],
            "1234567890-=",
        ),
        (&[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight], "qwertyuiop[]"),
        (&[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote], "asdfghjkl;'"),
        (&[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash], "zxcvbnm,./"),
    ];
    ROWS.iter().find_map(|(codes, characters)| characters.chars().nth(codes.iter().position(|&code| key == code)?))
}

fn translate(event: WindowEvent, scale_factor: f32) -> Option<Event> {
    Some(match event {
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                winit::event::MouseButton::Left => MouseButton::Left,
                winit::event::MouseButton::Middle => MouseButton::Middle,
                winit::event::MouseButton::Right => MouseButton::Right,
                _ => return None,
            };
            if state.is_pressed() { Event::MouseDown(button) } else { Event::MouseUp(button) }
        }
        WindowEvent::CursorLeft { .. } => Event::MouseLeft,
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => Event::Wheel(notches),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
            Event::Wheel(pixels.y as f32 / scale_factor / POINTS_PER_NOTCH)
        }
        WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => Event::Pinch(delta.exp() as f32),
        WindowEvent::Ime(Ime::Preedit(text, _)) => Event::Composing(text),
        WindowEvent::Ime(Ime::Commit(text)) => Event::Text(text),
        WindowEvent::DroppedFile(path) => Event::FileDropped(path),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    #[test]
    fn keys_have_a_meaning_and_a_place() {
        let keys = [NamedKey::F12, NamedKey::F13, NamedKey::Space].map(|key| meaning(&key.into()));
        assert_eq!(keys, [Some(Key::Function(12)), None, Some(Key::Char(' '))]);
        assert_eq!(meaning(&LogicalKey::Character("Ж".into())), Some(Key::Char('Ж')));
        assert_eq!(Key::Char('Ж').to_lowercase(), Key::Char('ж'));
        let codes =
            [KeyCode::Equal, KeyCode::BracketRight, KeyCode::Quote, KeyCode::Slash, KeyCode::KeyM, KeyCode::Tab];
        assert_eq!(codes.into_iter().filter_map(|code| us_character(code.into())).collect::<String>(), "=]'/m");
    }

    #[test]
    fn an_input_method_composes_and_then_types() {
        let events = [Ime::Enabled, Ime::Preedit("ni".into(), None), Ime::Commit("你".into())];
        let events: Vec<_> = events.into_iter().filter_map(|event| translate(WindowEvent::Ime(event), 1.0)).collect();
        assert_eq!(events, [Event::Composing("ni".into()), Event::Text("你".into())]);
    }

    #[test]
    fn a_touchpad_scrolls_by_points_and_pinches_by_a_factor() {
        let (device_id, phase) = (DeviceId::dummy(), TouchPhase::Moved);
        let delta = MouseScrollDelta::PixelDelta((0.0, 100.0).into());
        assert_eq!(translate(WindowEvent::MouseWheel { device_id, delta, phase }, 2.0), Some(Event::Wheel(1.0)));
        let pinch = |delta| translate(WindowEvent::PinchGesture { device_id, delta, phase }, 2.0);
        assert_eq!(pinch(2.0_f64.ln()), Some(Event::Pinch(2.0)));
        assert_eq!(pinch(f64::NAN), None);
    }
}
