//! The blanks, words and line ends that OBJ and MTL share.
//!
//! Here and in `number`, a parser tries the usual spelling inline and leaves all others to a cold function.

use memchr::memchr2;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while1};
use nom::combinator::eof;
use nom::multi::many0_count;
use nom::{IResult, Parser};

/// The error carries nothing, which keeps results in registers. A failed statement is read again for its message.
pub(crate) type Parsed<'a, T> = IResult<&'a [u8], T, ()>;

pub(crate) const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// Skips any blanks.
#[inline(always)]
pub(crate) fn blanks(input: &[u8]) -> &[u8] {
    match input {
        [b' ', b'!'..=b'~', ..] => &input[1..],
        [b'!'..=b'~' | b'\n' | b'\r', ..] => input,
        _ => other_blanks(input),
    }
}

/// Also the no-break spaces of text pasted from a page, and the byte order marks inside files that were joined.
fn other_blanks(input: &[u8]) -> &[u8] {
    let ascii = take_while1(|byte| matches!(byte, b' ' | b'\t' | 0x0b | 0x0c));
    let skipped: Parsed<usize> = many0_count(alt((ascii, tag("\u{a0}"), tag("\u{feff}")))).parse_complete(input);
    skipped.map_or(input, |(rest, _)| rest)
}

/// Whether a number or index may end here.
pub(crate) fn at_boundary(input: &[u8]) -> bool {
    matches!(input, [] | [..=b' ' | b'#', ..] | [0xc2, 0xa0, ..])
}

/// Everything up to the next blank.
pub(crate) fn word(input: &[u8]) -> Parsed<'_, &[u8]> {
    let (_, mut word) = take_till1(|byte| matches!(byte, b'\t'..=b'\r' | b' ' | 0 | DOS_END)).parse_complete(input)?;
    if let Some(space) = word.windows(2).skip(1).position(|pair| pair == "\u{a0}".as_bytes()) {
        word = &word[..=space];
    }
    Ok((&input[word.len()..], word))
}

/// The end of a statement: blanks, any comment, and the line ending.
#[inline(always)]
pub(crate) fn end(input: &[u8]) -> Parsed<'_, ()> {
    match input {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [b' ', b'\n', rest @ ..] => Ok((rest, ())),
        [b' ', b'$'..=b'~', ..] => Err(NO_MATCH),
        _ => other_end(input),
    }
}

const DOS_END: u8 = 0x1a;

fn other_end(input: &[u8]) -> Parsed<'_, ()> {
    let input = blanks(input);
    if input.starts_with(b"#") {
        return Ok((rest_of_line(input).0, ()));
    }
    let padding = input.iter().take_while(|&&byte| matches!(byte, 0 | DOS_END)).count();
    line_ending(&input[padding..])
}

fn line_ending(input: &[u8]) -> Parsed<'_, ()> {
    alt((tag("\r\n"), tag("\n"), tag("\r"), eof)).map(drop).parse_complete(input)
}

/// What follows the line, and the line's remaining text with no blanks round it.
pub(crate) fn rest_of_line(input: &[u8]) -> (&[u8], &[u8]) {
    let input = blanks(input);
    let (mut text, ending) = input.split_at(memchr2(b'\n', b'\r', input).unwrap_or(input.len()));
    while let [kept @ .., b' ' | b'\t' | 0x0b | 0x0c | 0 | DOS_END] | [kept @ .., 0xc2, 0xa0] = text {
        text = kept;
    }
    (line_ending(ending).map_or(ending, |(rest, ())| rest), text)
}

/// The words of one line.
pub(crate) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// A name without the comment after it.
///
/// Names such as `Material #25` and `color #ff8800` are common, so a comment here is a `#` that stands alone and has
/// no bare number after it.
pub(crate) fn without_comment(name: &[u8]) -> &[u8] {
    let is_blank = |at: usize| name.get(at).is_none_or(u8::is_ascii_whitespace);
    let Some(hash) = (1..name.len()).find(|&at| name[at] == b'#' && is_blank(at - 1) && is_blank(at + 1)) else {
        return name;
    };
    let after = name[hash + 1..].trim_ascii();
    if !after.is_empty() && after.iter().all(u8::is_ascii_digit) { name } else { name[..hash].trim_ascii_end() }
}

/// A name up to any `#` that follows a blank: the second guess, when the whole name leads nowhere.
pub(crate) fn before_hash(name: &[u8]) -> &[u8] {
    let hash = name.windows(2).position(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#');
    hash.map_or(name, |at| name[..at].trim_ascii_end())
}

/// A name without the quotes round it.
pub(crate) fn unquoted(name: &[u8]) -> &[u8] {
    match name {
        [b'"', inner @ .., b'"'] if !inner.contains(&b'"') => inner,
        [b'\'', inner @ .., b'\''] if !inner.contains(&b'\'') => inner,
        _ => name,
    }
}
