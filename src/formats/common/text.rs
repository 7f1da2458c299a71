//! From a byte stream to chunks of whole statements.

use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr2, memrchr2};

use super::limits::LINE_BYTES;
use crate::model::printable;

/// A text encoding, parsed from a label such as `latin1`, `gbk` or `shift_jis`.
///
/// The labels are those of the WHATWG Encoding Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A label that names no [`Encoding`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("'{0}' names no encoding; some that do are latin1, windows-1251, gbk, big5, shift_jis, euc-kr and utf-16le")]
pub struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(label: &str) -> Result<Self, UnknownEncoding> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        encoding.map(Self).ok_or_else(|| UnknownEncoding(printable(label)))
    }
}

/// Decodes to UTF-8 by the byte order mark, or else by `encoding`. With neither, bytes pass unchanged.
pub(crate) fn decoded(source: impl Read, encoding: Option<Encoding>) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding.map(|encoding| encoding.0))
        .bom_override(true)
        // Passing through would also let `encoding` win over a UTF-8 mark.
        .utf8_passthru(encoding.is_none())
        .strip_bom(true)
        .build(source)
}

/// Cuts a stream into chunks that end where a statement does.
pub(crate) struct Chunks<R> {
    source: R,
    size: usize,
    /// What was read beyond the end of the last chunk.
    rest: Vec<u8>,
    exhausted: bool,
}

pub(crate) enum ChunkError {
    Io(io::Error),
    LineTooLong,
}

impl<R: Read> Chunks<R> {
    pub fn new(source: R, size: usize) -> Self {
        Self { source, size, rest: Vec::new(), exhausted: false }
    }

    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    /// Reads the next chunk into the front of `buffer`, and gives its length.
    ///
    /// The buffer keeps its own length from call to call, so that it is zeroed only once.
    pub fn next(&mut self, buffer: &mut Vec<u8>) -> Result<usize, ChunkError> {
        let mut filled = self.rest.len();
        let mut wanted = filled + self.size;
        buffer.resize(buffer.len().max(wanted), 0);
        buffer[..filled].copy_from_slice(&self.rest);
        self.rest.clear();
        loop {
            while filled < wanted {
                match self.source.read(&mut buffer[filled..wanted]) {
                    Ok(0) => {
                        self.exhausted = true;
                        return Ok(filled);
                    }
                    Ok(count) => filled += count,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => return Err(ChunkError::Io(error)),
                }
            }
            if let Some(end) = last_statement_end(&buffer[..filled]) {
                self.rest.extend_from_slice(&buffer[end..filled]);
                return Ok(end);
            }
            if filled > LINE_BYTES {
                return Err(ChunkError::LineTooLong);
            }
            wanted = (2 * filled).min(LINE_BYTES + 1);
            buffer.resize(buffer.len().max(wanted), 0);
        }
    }
}

/// The place just after the last line ending that no backslash stands before.
fn last_statement_end(text: &[u8]) -> Option<usize> {
    // A final CR may be half of a CRLF.
    let mut text = text.strip_suffix(b"\r").unwrap_or(text);
    loop {
        let ending = memrchr2(b'\n', b'\r', text)?;
        let line = text[..ending].trim_ascii_end();
        if !line.ends_with(b"\\") {
            return Some(ending + 1);
        }
        text = line;
    }
}

/// Joins continuation lines in place, so that the grammar need not know of them.
///
/// The line endings taken out of a statement are put back after it, which keeps every line number.
pub(crate) fn join_continuations(text: &mut [u8]) {
    let mut from = 0;
    while let Some(found) = memchr(b'\\', &text[from..]) {
        let start = memrchr2(b'\n', b'\r', &text[from..from + found]).map_or(from, |ending| from + ending + 1);
        from = join_statement(text, start);
    }
}

/// Joins the statement at `start`, and gives the place after it.
fn join_statement(text: &mut [u8], start: usize) -> usize {
    let is_comment = text[start..].iter().find(|byte| !matches!(byte, b' ' | b'\t')) == Some(&b'#');
    let (mut read, mut write, mut joined) = (start, start, 0);
    loop {
        let end = memchr2(b'\n', b'\r', &text[read..]).map_or(text.len(), |length| read + length);
        let next = (end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 }).min(text.len());
        let kept = continued_length(&text[read..end]).filter(|_| !is_comment);
        if kept.is_none() && joined == 0 {
            return next;
        }
        let length = kept.unwrap_or(end - read);
        text.copy_within(read..read + length, write);
        write += length;
        if kept.is_none() || next == end {
            let endings = joined + usize::from(next > end);
            text[write..next - endings].fill(b' ');
            text[next - endings..next].fill(b'\n');
            return next;
        }
        text[write] = b' ';
        (read, write, joined) = (next, write + 1, joined + 1);
    }
}

/// The length of a line before its final backslash, if that continues it.
///
/// In a comment it does not, nor straight after a byte above 127, where it is half of a double-byte character.
fn continued_length(line: &[u8]) -> Option<usize> {
    let before = line.trim_ascii_end().strip_suffix(b"\\")?;
    let in_comment = before.windows(2).any(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#');
    (!in_comment && before.last().is_none_or(u8::is_ascii)).then_some(before.len())
}
