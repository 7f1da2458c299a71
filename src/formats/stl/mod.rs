//! STL, as text or binary. Its normals say nothing that the corners do not, and are often wrong, so they are left out.

pub mod binary;
pub mod text;
pub(crate) mod write;

use super::common::sniff;

/// Many binary files start with `solid` too, so that word decides nothing.
pub fn is_binary(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(sniff::HEAD_BYTES as usize)];
    // NULs pad the name of a solid, or the whole file.
    let head = bytes.iter().filter(|&&byte| byte != 0 && byte != 0x1a).take(sniff::HEAD_BYTES as usize);
    let head: Vec<u8> = head.map(u8::to_ascii_lowercase).collect();
    let has = |word: &str| memchr::memmem::find(&head, word.as_bytes()).is_some();
    let is_text = head.iter().all(|byte| *byte >= b' ' || byte.is_ascii_whitespace());
    let is_utf16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let has_facets = has("vertex") && has("loop");
    binary::has_declared_size(bytes)
        || !(is_utf16 || has_facets || (is_text && (has("endsolid") || !start.contains(&0))))
}
