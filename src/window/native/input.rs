//! winit's events, in our terms.

use glam::Vec2;
use winit::event::{KeyEvent, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{Key, PhysicalKey};

use crate::window::event::POINTS_PER_NOTCH;
use crate::window::top_level::Running;
use crate::window::touch::Phase;
use crate::window::{Error, Event, Modifiers, MouseButton};

pub fn handle(running: &mut Running, event: WindowEvent) -> Result<(), Error> {
    match event {
        WindowEvent::CloseRequested | WindowEvent::Destroyed => running.window().close(),
        WindowEvent::RedrawRequested => running.show()?,
        WindowEvent::ScaleFactorChanged { .. } => running.window().redraw(),
        WindowEvent::Resized(size) => running.resize(size.into())?,
        WindowEvent::Occluded(is_covered) => (running.is_covered, running.is_minimized) = (is_covered, false),
        // X11 has no event of its own for minimising.
        WindowEvent::Focused(is_focused) => {
            running.is_minimized = !is_focused && running.window().native.window.is_minimized() == Some(true);
            return if is_focused { Ok(()) } else { running.send(Event::FocusLost) };
        }
        WindowEvent::ModifiersChanged(modifiers) => {
            let down = modifiers.state();
            running.set_modifiers(Modifiers {
                shift: down.shift_key(),
                control: down.control_key(),
                alt: down.alt_key(),
                logo: down.super_key(),
            });
        }
        // Keys that were down when the window got the focus were meant for another.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let [meaning, place] = names(&event);
            running.press(event.state.is_pressed(), &meaning, &place, event.text.as_deref())?;
        }
        WindowEvent::CursorMoved { position, .. } => running.move_pointer(Vec2::from_array(position.into()))?,
        WindowEvent::Touch(Touch { id, phase, location, .. }) => {
            let phase = match phase {
                TouchPhase::Started => Phase::Started,
                TouchPhase::Moved => Phase::Moved,
                TouchPhase::Ended => Phase::Ended,
                TouchPhase::Cancelled => Phase::Cancelled,
            };
            running.touch(id, phase, Vec2::from_array(location.into()))?;
        }
        other => translate(other, running.window().scale_factor()).map_or(Ok(()), |event| running.send(event))?,
    }
    Ok(())
}

/// winit names its keys and codes as the W3C does.
fn names(event: &KeyEvent) -> [String; 2] {
    let meaning = match &event.logical_key {
        Key::Character(text) => text.chars().take(1).collect(),
        Key::Named(named) => format!("{named:?}"),
        _ => String::new(),
    };
    [meaning, if let PhysicalKey::Code(code) = event.physical_key { format!("{code:?}") } else { String::new() }]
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
        WindowEvent::DroppedFile(path) => Event::FileDropped(path),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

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
