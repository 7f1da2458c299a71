//! Text from a file, made safe to show.

use std::fmt::Write;
use std::path::Path;

/// Text that is safe to show in a terminal.
///
/// Control characters, direction overrides and bytes that are not UTF-8 become `\xNN`.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    fn escape(bytes: &[u8], text: &mut String) {
        for byte in bytes {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }

    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
                escape(character.encode_utf8(&mut [0; 4]).as_bytes(), &mut text);
            } else {
                text.push(character);
            }
        }
        escape(chunk.invalid(), &mut text);
    }
    text
}

/// The bytes that [`printable`] shows as this text.
#[cfg(feature = "viewer")]
pub(crate) fn unprinted(text: &str) -> Vec<u8> {
    let mut pieces = text.split("\\x");
    let mut bytes: Vec<u8> = pieces.next().unwrap_or_default().into();
    for piece in pieces {
        let Some(byte) = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) else { break };
        bytes.extend([byte].into_iter().chain(piece[2..].bytes()));
    }
    if printable(&bytes) == text { bytes } else { text.into() }
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}
