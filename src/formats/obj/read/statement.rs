//! The OBJ grammar: one function for each statement.

use glam::{DVec3, Vec2, Vec3};
use nom::Parser;
use nom::character::complete::char;
use nom::combinator::opt;
use nom::multi::many0;

use super::chunk::{Chunk, Setting};
use super::freeform;
use super::simd::Shapes;
use crate::formats::common::error::{Fault, LoadErrorKind, ReadError, quoted};
use crate::formats::common::limits::FACE_CORNERS;
use crate::formats::common::number::{WrittenCorner, finite, index, number, numbers_fault};
use crate::formats::common::token::{Parsed, at_boundary, blanks, end, rest_of_line, without_comment, word, words};
use crate::formats::obj::mtl::grammar;
use crate::model::extras::BANNER;
use crate::model::{ElementKind, List};

/// Statements of the format that change nothing in a viewer. `call` and `csh` are not among them: they would add to
/// the model, are never obeyed, and so get a warning.
#[rustfmt::skip]
const IGNORED: [&str; 15] = [
    "bevel", "c_interp", "d_interp", "lod", "maplib", "usemap", "shadow_obj", "trace_obj",
    // The tolerance and the stitching of edges do the work of these.
    "scrv", "sp", "con", "mg", "ctech", "stech", "res",
];

/// Parses whole lines, whose continuations have been joined, into `chunk`.
pub(crate) fn parse_chunk(text: &[u8], chunk: &mut Chunk, shapes: &mut Shapes) {
    let mut at = 0;
    chunk.line = 0;
    while at < text.len() {
        let input = &text[shapes.read(text, at, chunk)..];
        chunk.line += 1;
        let rest = match input {
            [b'f', b' ', ..] => element(&input[1..], ElementKind::Face, chunk),
            [b'v', b' ', ..] => vertex(&input[1..], chunk),
            [b'v', b'n', b' ', ..] => normal(&input[2..], chunk),
            [b'v', b't', b' ', ..] => texcoord(&input[2..], chunk),
            _ => any_statement(input, chunk),
        };
        at = text.len() - rest.len();
    }
}

/// As [`parse_chunk`], and keeps each position in full.
pub(crate) fn parse_chunk_precisely(text: &[u8], chunk: &mut Chunk, shapes: &mut Shapes) {
    chunk.vertices.far.keeps_all = true;
    parse_chunk(text, chunk, shapes);
}

/// As [`parse_chunk_precisely`], and keeps the numbers of each vertex statement in full, and the comments.
pub(crate) fn parse_chunk_exactly(mut input: &[u8], chunk: &mut Chunk, _: &mut Shapes) {
    chunk.vertices.far.keeps_all = true;
    chunk.line = 0;
    while !input.is_empty() {
        chunk.line += 1;
        let (before, painted) = (chunk.vertices.all_counts(), chunk.vertices.painted.len());
        let rest = any_statement(input, chunk);
        let line = input[..input.len() - rest.len()].trim_ascii();
        if line.starts_with(b"#") && painted == chunk.vertices.painted.len() && !line.ends_with(BANNER.as_bytes()) {
            chunk.vertices.comments.push(line.into());
        }
        let lists = [List::Positions, List::Texcoords, List::Normals, List::Parameters];
        if let Some(list) =
            lists.into_iter().find(|&it| chunk.vertices.all_counts()[it as usize] != before[it as usize])
        {
            let row: Parsed<_> = (word, many0(|input| finite(blanks(input))), end).parse_complete(blanks(input));
            let row = row.map(|(_, (_, row, ()))| row).unwrap_or_default();
            let is_understood = !matches!((list, row.len()), (List::Positions, 5 | 8..));
            chunk.vertices.written.push(list, if is_understood { &row } else { &row[..3] });
        }
        input = rest;
    }
}

// Each statement parser below gives the input after its line.

#[inline(never)]
pub(crate) fn any_statement<'a>(input: &'a [u8], chunk: &mut Chunk) -> &'a [u8] {
    let input = blanks(input);
    if let Some(colors) = input.strip_prefix(b"#MRGB") {
        return polypaint(colors, chunk);
    }
    if let Ok((rest, ())) = end(input) {
        return rest;
    }
    let (input, keyword) = word(input).unwrap_or((input, b""));
    let mut lower = [0; 12];
    let lower = lower.get_mut(..keyword.len()).map_or(&[][..], |lower| {
        lower.copy_from_slice(keyword);
        lower.make_ascii_lowercase();
        lower
    });
    match lower {
        b"v" => vertex(input, chunk),
        b"vt" => texcoord(input, chunk),
        b"vn" => normal(input, chunk),
        b"vp" => parameter(input, chunk),
        b"f" | b"fo" => element(input, ElementKind::Face, chunk),
        b"l" => element(input, ElementKind::Line, chunk),
        b"p" => element(input, ElementKind::Point, chunk),
        b"g" | b"group" => {
            let length = memchr::memchr2(b'\n', b'\r', input).unwrap_or(input.len());
            chunk.change(Setting::Groups(input[..length].into()));
            rest_of_line(input).0
        }
        _ => {
            let (rest, text) = rest_of_line(input);
            setting(keyword, lower, text, chunk);
            rest
        }
    }
}

fn setting(keyword: &[u8], lower: &[u8], text: &[u8], chunk: &mut Chunk) {
    let name = || if text == b"#" || text.starts_with(b"# ") { b"" } else { without_comment(text) }.into();
    match lower {
        b"o" => chunk.change(Setting::Object(name())),
        b"usemtl" => chunk.change(Setting::Material(name())),
        b"mtllib" => chunk.change(Setting::Library(name())),
        b"s" => match smoothing_group(text) {
            Some(group) => chunk.change(Setting::SmoothingGroup(group)),
            None => chunk.faults.report(Fault::DamagedSetting, chunk.line, || {
                format!("smoothing group {} is not a number, 'on' or 'off'; skipped", quoted(text))
            }),
        },
        _ if IGNORED.iter().any(|known| known.as_bytes() == lower) => _ = chunk.ignored_line.get_or_insert(chunk.line),
        _ if grammar::is_keyword(keyword) => chunk.change(Setting::Inline([keyword, b" ", text].concat().into())),
        _ if let Some(statement) = freeform::statement(lower, text, corner) => {
            chunk.change(Setting::Freeform(statement.into()));
        }
        _ => chunk.faults.report(Fault::UnknownStatement, chunk.line, || match keyword {
            [] => "line starts with NUL or end-of-file bytes, so part of the file may be lost; skipped".into(),
            _ => format!("unknown statement {}; skipped", quoted(keyword)),
        }),
    }
}

fn smoothing_group(text: &[u8]) -> Option<u32> {
    match words(text).next().filter(|word| !word.starts_with(b"#")) {
        None => Some(0),
        Some(word) if word.eq_ignore_ascii_case(b"off") || word.eq_ignore_ascii_case(b"null") => Some(0),
        Some(word) if word.eq_ignore_ascii_case(b"on") => Some(1),
        // Some exporters print a 32-bit mask as a signed number.
        Some(word) => index(word).ok().map(|(_, group)| u32::try_from(group).unwrap_or(group as u32 | 1 << 31)),
    }
}

/// The numbers up to the end of the statement: how many there are, and the first `N` in `values`.
#[inline(always)]
fn numbers<'a, const N: usize>(mut input: &'a [u8], values: &mut [f64; N]) -> Parsed<'a, usize> {
    let mut count = 0;
    loop {
        if let Ok((rest, ())) = end(input) {
            return Ok((rest, count));
        }
        let value;
        (input, value) = number(blanks(input))?;
        if let Some(slot) = values.get_mut(count) {
            *slot = value;
        }
        count += 1;
    }
}

/// `v x y`, `v x y z`, `v x y z w`, `v x y z r g b` or `v x y z r g b a`
#[inline(always)]
fn vertex<'a>(input: &'a [u8], chunk: &mut Chunk) -> &'a [u8] {
    let mut values = [0.0; 6];
    let parsed = numbers(input, &mut values);
    let position = DVec3::from_slice(&values);
    match parsed {
        Ok((rest, count @ 2..)) if position.as_vec3().is_finite() => {
            chunk.vertices.push_position(position);
            if count != 3 {
                vertex_extras(count, DVec3::from_slice(&values[3..]), chunk);
            }
            rest
        }
        _ => {
            chunk.vertices.push_position(DVec3::NAN);
            damaged_numbers(input, Fault::DamagedVertex, "vertex", 3, chunk)
        }
    }
}

fn vertex_extras(count: usize, extras: DVec3, chunk: &mut Chunk) {
    match count {
        2 => chunk.vertices.flat.push((chunk.vertices.positions.len() - 1, chunk.line)),
        4 if extras.x == 1.0 => {}
        4 => chunk.vertices.weights.push((chunk.vertices.positions.len() - 1, extras.x)),
        6 | 7 if extras.as_vec3().is_finite() => chunk.vertices.push_color(extras.as_vec3()),
        _ => chunk.faults.report(Fault::DamagedVertex, chunk.line, || {
            format!("the {} numbers after this vertex's position are no weight or colour; ignored", count - 3)
        }),
    }
}

/// `vt u [v [w]]`
#[inline(always)]
fn texcoord<'a>(input: &'a [u8], chunk: &mut Chunk) -> &'a [u8] {
    let mut values = [0.0; 2];
    let parsed = numbers(input, &mut values);
    let texcoord = Vec2::from(values.map(|value| value as f32));
    if let Ok((rest, 1..)) = parsed
        && texcoord.is_finite()
    {
        chunk.vertices.texcoords.push(texcoord);
        return rest;
    }
    chunk.vertices.texcoords.push(Vec2::NAN);
    damaged_numbers(input, Fault::DamagedAttribute, "texture coordinate", 1, chunk)
}

/// `vn x y z`
#[inline(always)]
fn normal<'a>(input: &'a [u8], chunk: &mut Chunk) -> &'a [u8] {
    let mut values = [0.0; 3];
    let parsed = numbers(input, &mut values);
    let normal = DVec3::from(values).as_vec3();
    if let Ok((rest, 3..)) = parsed
        && normal.is_finite()
    {
        chunk.vertices.normals.push(normal);
        return rest;
    }
    chunk.vertices.normals.push(Vec3::NAN);
    damaged_numbers(input, Fault::DamagedAttribute, "normal", 3, chunk)
}

/// `vp u [v [w]]`
fn parameter<'a>(input: &'a [u8], chunk: &mut Chunk) -> &'a [u8] {
    let mut values = [0.0, 0.0, 1.0];
    let parsed = numbers(input, &mut values);
    let parameter = DVec3::from(values).as_vec3();
    if let Ok((rest, 1..)) = parsed
        && parameter.is_finite()
    {
        chunk.vertices.parameters.push(parameter);
        return rest;
    }
    chunk.vertices.parameters.push(Vec3::NAN);
    damaged_numbers(input, Fault::DamagedVertex, "parameter vertex", 1, chunk)
}

#[cold]
fn damaged_numbers<'a>(input: &'a [u8], fault: Fault, noun: &str, needed: usize, chunk: &mut Chunk) -> &'a [u8] {
    let (rest, text) = rest_of_line(input);
    chunk.faults.report(fault, chunk.line, || {
        format!("{noun} {}; it keeps its index but is not used", numbers_fault(text, needed))
    });
    rest
}

/// `#MRGB` and eight hexadecimal digits for each vertex: ZBrush's mask and colour.
fn polypaint<'a>(input: &'a [u8], chunk: &mut Chunk) -> &'a [u8] {
    let (rest, text) = rest_of_line(input);
    let digits = words(text).next().unwrap_or_default();
    // Anything else is an ordinary comment, such as the one in which ZBrush explains the block.
    if digits.iter().all(u8::is_ascii_hexdigit) {
        chunk.vertices.painted.extend(digits.as_chunks::<8>().0.iter().map(|entry| {
            let value = entry.iter().fold(0, |value, &digit| value << 4 | char::from(digit).to_digit(16).unwrap_or(0));
            let [_mask, color @ ..] = value.to_be_bytes();
            color
        }));
    }
    rest
}

/// Blanks, and `7`, `7/2`, `7//3` or `7/2/3`, or one of those with its end left off, such as `7//`
#[inline(always)]
fn corner(input: &[u8]) -> Parsed<'_, WrittenCorner> {
    let (input, position) = index(blanks(input))?;
    if !input.starts_with(b"/") {
        return Ok((input, (position, None, None)));
    }
    let (input, texcoord) = attribute(input)?;
    let (input, normal) = opt(attribute).parse_complete(input)?;
    Ok((input, (position, texcoord, normal.flatten())))
}

/// A slash, and the index after it if there is one.
#[inline(always)]
fn attribute(input: &[u8]) -> Parsed<'_, Option<i64>> {
    let (input, _) = char('/').parse_complete(input)?;
    if input.starts_with(b"/") || at_boundary(input) {
        return Ok((input, None));
    }
    index.map(Some).parse_complete(input)
}

/// `f`, `l` or `p`, and its corners.
#[inline(always)]
fn element<'a>(input: &'a [u8], kind: ElementKind, chunk: &mut Chunk) -> &'a [u8] {
    let elements = &mut chunk.elements[kind as usize];
    let (mut rest, mut count) = (input, 0);
    while let Ok((after, (position, texcoord, normal))) = corner(rest) {
        (rest, count) = (after, count + 1);
        elements.push_corner(position, texcoord, normal, &chunk.vertices);
        if let Ok((after, ())) = end(rest) {
            if count < kind.min_corners() || (kind == ElementKind::Face && count > FACE_CORNERS) {
                break;
            }
            elements.close(count, chunk.line);
            return after;
        }
    }
    damaged_element(input, rest, count, kind, chunk)
}

/// Skips an element of which `count` corners, up to `stop`, could be read.
#[cold]
fn damaged_element<'a>(input: &'a [u8], stop: &[u8], count: usize, kind: ElementKind, chunk: &mut Chunk) -> &'a [u8] {
    chunk.elements[kind as usize].abandon();
    if kind == ElementKind::Face && count > FACE_CORNERS {
        let kind = LoadErrorKind::TooLarge(format!("a face has more than {FACE_CORNERS} corners"));
        chunk.error = Some(ReadError { line: Some(chunk.line), kind });
        return &[];
    }
    chunk.faults.report(Fault::DamagedElement, chunk.line, || {
        let noun = kind.noun();
        match word(blanks(stop)) {
            Ok((_, text)) if end(stop).is_err() => {
                format!("{noun} has {} where an index belongs; skipped", quoted(text))
            }
            _ if count >= kind.min_corners() => format!("{noun} runs into NUL bytes; skipped"),
            _ => format!("{noun} has {count} of the {} corners that it needs; skipped", kind.min_corners()),
        }
    });
    rest_of_line(input).0
}
