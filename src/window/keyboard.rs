//! Keys, by their meaning and by their place.

use winit::keyboard::{self, KeyCode, NamedKey, PhysicalKey};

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

/// The modifier keys that are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    /// Command on a Mac, and the Windows key elsewhere.
    pub logo: bool,
}

pub(super) fn meaning(key: &keyboard::Key) -> Option<Key> {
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

/// What the key in this place types on a US keyboard, for letters and the keys that some layouts give to letters.
pub(super) fn place(key: PhysicalKey) -> Option<char> {
    use KeyCode::*;
    #[rustfmt::skip]
    const CODES: [KeyCode; 45] = [
        Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal,
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight,
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote,
        KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
    ];
    "1234567890-=qwertyuiop[]asdfghjkl;'zxcvbnm,./".chars().nth(CODES.iter().position(|&code| key == code)?)
}

/// The Latin character that a key stands for.
pub(super) fn latin(typed: char, place: Option<char>) -> char {
    match (typed, place) {
        // Greek and Hebrew have punctuation where Q and W are.
        (';' | '/', Some(place @ 'q')) | ('\'', Some(place @ 'w')) => place,
        // French has it where the odd digits are.
        ('&', Some(place @ '1')) | ('"', Some(place @ '3')) | ('(', Some(place @ '5')) => place,
        (_, Some(place)) if !typed.is_ascii() => place,
        _ => typed,
    }
}
