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

/// The key that has this name, or types this character.
pub(super) fn meaning(name: &str) -> Option<Key> {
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
        _ if name.chars().count() == 1 => Key::Char(name.to_lowercase().chars().next()?),
        _ => Key::Function(name.strip_prefix('F')?.parse().ok().filter(|number| (1..=12).contains(number))?),
    })
}

/// What the key with this code types on a US keyboard, for letters and the keys that some layouts give to letters.
pub(super) fn place(code: &str) -> Option<char> {
    const SIGNS: [&str; 9] =
        ["Minus", "Equal", "BracketLeft", "BracketRight", "Semicolon", "Quote", "Comma", "Period", "Slash"];
    match code.strip_prefix("Key").or(code.strip_prefix("Digit")) {
        Some(typed) => typed.to_ascii_lowercase().parse().ok(),
        None => "-=[];',./".chars().nth(SIGNS.iter().position(|&sign| sign == code)?),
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
