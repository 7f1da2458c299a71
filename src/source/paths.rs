//! Small questions about paths, and the spellings of a file name that mean the same.

use std::path::{Path, PathBuf};

/// The path with these bytes, as nearly as the system can have it.
pub(crate) fn native(name: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into();
    #[cfg(not(unix))]
    as_text(name).into()
}

/// The folder of a bare file name is the empty path, which the system does not take for the current one.
pub(crate) fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

pub(crate) fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'/' | b'\\')
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The upper half of code page 437, which the zip format has for names that are not UTF-8.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// A name as UTF-8, or else as code page 437, in which no two names read the same.
fn as_text(name: &[u8]) -> String {
    let character =
        |&byte: &u8| byte.checked_sub(128).and_then(|at| CP437.chars().nth(at.into())).unwrap_or(byte.into());
    str::from_utf8(name).map_or_else(|_| name.iter().map(character).collect(), String::from)
}

/// The same for each letter case, and for accents that are characters of their own, as macOS writes them.
pub(super) fn folded(name: &[u8]) -> String {
    let lower = as_text(name).to_lowercase();
    if lower.is_ascii() { lower } else { composed(lower) }
}

#[cfg(not(target_family = "wasm"))]
fn composed(text: String) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text.as_str()).collect()
}

/// The browser has the tables, which would be large for a page.
#[cfg(all(target_family = "wasm", feature = "window"))]
fn composed(text: String) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

#[cfg(all(target_family = "wasm", not(feature = "window")))]
fn composed(text: String) -> String {
    text
}
