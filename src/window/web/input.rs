//! The messages of `canvas.js` and `link.js`, in our terms.

use glam::Vec2;

use super::link::Input;
use crate::window::top_level::TopLevel;
use crate::window::touch::Phase;
use crate::window::{Error, Event, Key, Modifiers, MouseButton};

pub fn handle(top_level: &mut TopLevel, input: &Input) -> Result<(), Error> {
    if let Some(bits) = input.modifiers() {
        let [shift, control, alt, logo] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        top_level.set_modifiers(Modifiers { shift, control, alt, logo });
    }
    let at = || Vec2::new(input.x(), input.y());
    let button = || [MouseButton::Left, MouseButton::Right, MouseButton::Middle][input.id() as usize];
    let mut touch = |phase| top_level.touch(input.id().into(), phase, at());
    match &*input.kind() {
        "pointerdown" => touch(Phase::Started),
        "pointermove" => touch(Phase::Moved),
        "pointerup" => touch(Phase::Ended),
        "pointercancel" => touch(Phase::Cancelled),
        "mousemove" => top_level.move_pointer(at()),
        "mousedown" => top_level.send(Event::MouseDown(button())),
        "mouseup" => top_level.send(Event::MouseUp(button())),
        "mouseleave" => top_level.send(Event::MouseLeft),
        "wheel" => top_level.send(Event::Wheel(input.amount())),
        "pinch" => top_level.send(Event::Pinch(input.amount())),
        kind @ ("keydown" | "keyup") => top_level.press(
            kind == "keydown",
            key_named(&input.key()),
            us_character(&input.code()),
            input.text().as_deref(),
        ),
        "text" => top_level.send(Event::Text(input.text().unwrap_or_default())),
        "composing" => top_level.send(Event::Composing(input.text().unwrap_or_default())),
        "blur" => top_level.send(Event::FocusLost),
        "resize" => {
            top_level.window().redraw();
            top_level.resize(at().as_uvec2().into())
        }
        "frame" => top_level.show(),
        kind @ ("hidden" | "visible") => {
            top_level.is_covered = kind == "hidden";
            Ok(())
        }
        _ => Ok(()),
    }
}

/// The key that has this name of the W3C, or types this character.
fn key_named(name: &str) -> Option<Key> {
    Some(match name {
        "Space" => Key::Char(' '),
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Tab" => Key::Tab,
        "Backspace" => Key::Backspace,
        "Delete" => Key::Delete,
        "Insert" => Key::Insert,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        _ if name.chars().count() == 1 => Key::typing(name)?,
        _ => Key::Function(name.strip_prefix('F')?.parse().ok().filter(|number| (1..=12).contains(number))?),
    })
}

/// What the key with this code types on a US keyboard, for letters and the keys that some layouts give to letters.
fn us_character(code: &str) -> Option<char> {
    const SIGNS: [&str; 9] =
        ["Minus", "Equal", "BracketLeft", "BracketRight", "Semicolon", "Quote", "Comma", "Period", "Slash"];
    match code.strip_prefix("Key").or(code.strip_prefix("Digit")) {
        Some(typed) => typed.to_ascii_lowercase().parse().ok(),
        None => "-=[];',./".chars().nth(SIGNS.iter().position(|&sign| sign == code)?),
    }
}
