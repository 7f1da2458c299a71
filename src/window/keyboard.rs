//! Keys, by their meaning and by their place.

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
        text.chars().next()?.to_lowercase().next().map(Self::Char)
    }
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
