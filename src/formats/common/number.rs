//! Numbers and indices.

use std::borrow::Cow;

use nom::Parser;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, digit1, i32 as exponent, one_of};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::error::quoted;
use super::token::{NO_MATCH, Parsed, at_boundary, blanks, end, words};

/// A corner's position, texture and normal indices as written.
pub(crate) type WrittenCorner = (i64, Option<i64>, Option<i64>);

const POWERS_OF_TEN: [u64; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// A number in any spelling, NaN and infinity included.
///
/// Casting it to `f32` gives the bits that parsing it as `f32` would.
#[inline(always)]
pub(crate) fn number(input: &[u8]) -> Parsed<'_, f64> {
    match input.first_chunk().and_then(plain_decimal) {
        Some((length, value)) => Ok((&input[length..], value)),
        None => other_number(input),
    }
}

/// A number as the nearest `f64`, where [`number`] steps aside from a tie between two `f32`.
pub(crate) fn exact(input: &[u8]) -> Parsed<'_, f64> {
    let (rest, value) = number(input)?;
    Ok((rest, fast_float2::parse(&input[..input.len() - rest.len()]).unwrap_or_else(|_| untied(value))))
}

/// Takes back the step that [`number`] makes from a tie.
pub(crate) fn untied(value: f64) -> f64 {
    [value.next_down(), value.next_up()].into_iter().find(|&near| is_midway_between_f32(near)).unwrap_or(value)
}

/// A number, in full, that is finite as an `f32`.
pub(crate) fn finite(input: &[u8]) -> Parsed<'_, f64> {
    exact.map_opt(|value| (value as f32).is_finite().then_some(value)).parse_complete(input)
}

/// An index as written: one-based, or negative to count back. Its size saturates.
#[inline(always)]
pub(crate) fn index(input: &[u8]) -> Parsed<'_, i64> {
    if let Some(window) = input.first_chunk::<9>() {
        let (count, value) = leading_digits(window, 0);
        if count > 0 && (window[count] <= b' ' || window[count] == b'/') {
            return Ok((&input[count..], value as i64));
        }
    }
    other_index(input)
}

fn other_index(input: &[u8]) -> Parsed<'_, i64> {
    let zero_fraction = preceded(one_of(".,"), take_while(|byte| byte == b'0'));
    let (rest, (sign, digits, _)) = (opt(one_of("+-")), digit1, opt(zero_fraction)).parse_complete(input)?;
    if !at_boundary(rest) && !rest.starts_with(b"/") {
        return index_with_exponent(input);
    }
    let size = digits.iter().fold(0_i64, |size, digit| size.saturating_mul(10).saturating_add((digit - b'0').into()));
    Ok((rest, if sign == Some('-') { -size } else { size }))
}

/// R, MATLAB and NumPy print whole numbers as `1e+05` or `3.000e+00`.
#[cold]
fn index_with_exponent(input: &[u8]) -> Parsed<'_, i64> {
    let (value, length) = fast_float2::parse_partial::<f64, _>(input).map_err(|_| NO_MATCH)?;
    let rest = &input[length..];
    let is_index = value.fract() == 0.0 && (at_boundary(rest) || rest.starts_with(b"/"));
    if is_index { Ok((rest, value as i64)) } else { Err(NO_MATCH) }
}

/// The count and value of the digits, up to eight, that start at `at`: all eight bytes at once in one register.
#[inline(always)]
fn leading_digits(window: &[u8], at: usize) -> (usize, u64) {
    const EACH_BYTE: u64 = u64::MAX / 255;
    let Some(&bytes) = window[at..].first_chunk() else { return (0, 0) };
    let digits = u64::from_le_bytes(bytes) ^ (EACH_BYTE * u64::from(b'0'));
    let above_nine = (digits.wrapping_add(EACH_BYTE * 0x76) | digits) & (EACH_BYTE * 0x80);
    let count = above_nine.trailing_zeros() / 8;
    (count as usize, value_of_digits(digits.unbounded_shl(64 - 8 * count)))
}

/// The value of eight digits from 0 to 9, with the first in the lowest byte.
#[inline(always)]
pub(crate) fn value_of_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The length and value of a number such as `-12.345678`, with at most seven digits before the point and eight after.
///
/// Its digits and its power of ten are then both exact in `f64`, so one division rounds correctly (Clinger, 1990).
#[inline(always)]
fn plain_decimal(window: &[u8; 24]) -> Option<(usize, f64)> {
    let negative = window[0] == b'-';
    let start = usize::from(negative);
    let (whole_count, whole) = match window[start..] {
        [digit @ b'0'..=b'9', b'.', ..] => (1, u64::from(digit - b'0')),
        _ => leading_digits(window, start),
    };
    if !(1..8).contains(&whole_count) {
        return None;
    }
    let point = start + whole_count;
    let has_point = window[point] == b'.';
    let (fraction_count, fraction) = if has_point { leading_digits(window, point + 1) } else { (0, 0) };
    let length = point + usize::from(has_point) + fraction_count;
    let scale = POWERS_OF_TEN[fraction_count];
    let size = (whole * scale + fraction) as i64 as f64 / scale as i64 as f64;
    let value = f64::from_bits(size.to_bits() | u64::from(negative) << 63);
    (window[length] <= b' ' && !is_midway_between_f32(value)).then_some((length, value))
}

/// Rounding such a value again, to `f32`, could go the other way than rounding its text once.
#[inline(always)]
pub(crate) fn is_midway_between_f32(value: f64) -> bool {
    value.to_bits() & 0x1fff_ffff == 0x1000_0000
}

fn other_number(input: &[u8]) -> Parsed<'_, f64> {
    match decimal(input) {
        Some((value, length)) if input.get(length).is_none_or(|&byte| byte <= b' ') => Ok((&input[length..], value)),
        _ => rare_number(input),
    }
}

/// The value and length of the decimal number that `text` starts with.
fn decimal(text: &[u8]) -> Option<(f64, usize)> {
    let (value, length) = fast_float2::parse_partial::<f64, _>(text).ok()?;
    if !is_midway_between_f32(value) && (value == 0.0 || value.abs() >= f32::MIN_POSITIVE.into()) {
        return Some((value, length));
    }
    let single = f64::from(fast_float2::parse::<f32, _>(&text[..length]).ok()?);
    let nudged = if single > value { value.next_up() } else { value.next_down() };
    Some((if single.abs() <= f32::MIN_POSITIVE.into() { single } else { nudged }, length))
}

#[cold]
fn rare_number(input: &[u8]) -> Parsed<'_, f64> {
    let (rest, text) = take_while1(|byte: u8| byte.is_ascii_graphic() && byte != b'#').parse_complete(input)?;
    // Microsoft's C library prints 1.#INF00, -1.#IND00 and 1.#QNAN0, or 1.#J and the like when it rounds them.
    if text.len() <= 3 && text.get(text.len().wrapping_sub(2)..).is_some_and(|end| end == b"1." || end == b"1,") {
        let marker: Parsed<_> = (char('#'), one_of("IJQRS$"), take_while(|byte| byte > b' ')).parse_complete(rest);
        if let Ok((rest, _)) = marker {
            return Ok((rest, f64::NAN));
        }
    }
    let (text, rest) = match text.iter().position(|&byte| byte == b',') {
        // Between numbers that have points, a comma only separates. `1,234.5` and `1.234,5` stay unreadable.
        Some(comma) if text.split(|&byte| byte == b',').take(2).all(|part| part.contains(&b'.')) => {
            (&text[..comma], &input[comma + 1..])
        }
        _ => (text.strip_suffix(b",").unwrap_or(text), rest),
    };
    let value = hexadecimal(text).or_else(|| respelled_decimal(text)).ok_or(NO_MATCH)?;
    Ok((rest, value))
}

/// A decimal with a comma for its point, Fortran's `D` exponent, C's type suffix, or `nan(...)`.
fn respelled_decimal(text: &[u8]) -> Option<f64> {
    let respell = |&byte: &u8| match byte {
        b',' => b'.',
        b'd' | b'D' => b'e',
        other => other,
    };
    let needs_respelling = text.iter().any(|byte| respell(byte) != *byte);
    let text: Cow<[u8]> = if needs_respelling { text.iter().map(respell).collect() } else { text.into() };
    let (value, length) = decimal(&text)?;
    (value.is_nan() || matches!(text[length..], [] | [b'f' | b'F' | b'l' | b'L'])).then_some(value)
}

/// What C prints for `%a`, such as `-0x1.8p+1`.
fn hexadecimal(text: &[u8]) -> Option<f64> {
    let digits = || take_while(|byte: u8| byte.is_ascii_hexdigit());
    let (fraction, power) = (opt(preceded(char('.'), digits())), opt(preceded(one_of("pP"), exponent)));
    let parsed: Parsed<_> =
        (opt(one_of("+-")), char('0'), one_of("xX"), digits(), fraction, power).parse_complete(text);
    let ([] | [b'f' | b'F' | b'l' | b'L'], (sign, _, _, whole, fraction, power)) = parsed.ok()? else { return None };
    let fraction = fraction.unwrap_or_default();
    let digits = whole.iter().chain(fraction).filter_map(|&digit| char::from(digit).to_digit(16));
    let mantissa = digits.map(f64::from).reduce(|value, digit| value * 16.0 + digit)?;
    let size = mantissa * (f64::from(power.unwrap_or(0)) - 4.0 * fraction.len() as f64).exp2();
    Some(if sign == Some('-') { -size } else { size })
}

/// Says what is wrong with a list of numbers.
pub(crate) fn numbers_fault(mut text: &[u8], needed: usize) -> String {
    let mut count = 0;
    while end(text).is_err() {
        text = blanks(text);
        let written = || quoted(words(text).next().unwrap_or(text));
        match number(text) {
            Ok((rest, value)) if (value as f32).is_finite() => (text, count) = (rest, count + 1),
            Ok((_, value)) if value.is_finite() => return format!("has {}, which is too large", written()),
            Ok(_) => return format!("has {}, which is not a finite number", written()),
            Err(_) => return format!("has {} where a number belongs", written()),
        }
    }
    format!("has {count} of the {needed} numbers that it needs")
}
