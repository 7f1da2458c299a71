//! Keys, by their meaning and by their place.

/// A key, by what it means in the user's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Key {
    /// A key that types a character, space included. Letters are lower case, except in a window with
    /// [`Options::glut`](super::Options::glut).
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
    Insert,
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

impl Key {
    /// The key that types this text.
    pub(super) fn typing(text: &str) -> Option<Self> {
        text.chars().next().map(Self::Char)
    }

    pub(super) fn to_lowercase(self) -> Self {
        if let Self::Char(typed) = self { typed.to_lowercase().next().map_or(self, Self::Char) } else { self }
    }
}

/// What a key sends to a terminal, if that is one character.
pub(super) fn character(key: Key, with_control: bool) -> Option<char> {
    Some(match key {
        Key::Char(typed @ ('@'..='~' | ' ')) if with_control => (typed as u8 & 0x1f).into(),
        Key::Char(typed) => typed,
        Key::Backspace => '\x08',
        Key::Tab => '\t',
        Key::Enter => '\r',
        Key::Escape => '\x1b',
        Key::Delete => '\x7f',
        _ => return None,
    })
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
