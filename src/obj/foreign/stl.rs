//! STL, as text or binary. Its normals say nothing that the corners do not, and are often wrong, so they are left out.

use glam::{DVec3, Vec3};

use super::gathered::Gathered;
use super::words::Words;
use super::{Found, malformed, mistaken};
use crate::model::{Attributes, Corner};
use crate::obj::error::Refusal;
use crate::obj::fault::{Fault, quoted};
use crate::obj::sniff;

const HEADER_BYTES: usize = 84;
const TRIANGLE_BYTES: usize = 50;

fn declared_triangles(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(80..)?.first_chunk()?).into())
}

fn has_declared_size(bytes: &[u8]) -> bool {
    declared_triangles(bytes)
        .is_some_and(|count| bytes.len() as u64 == HEADER_BYTES as u64 + TRIANGLE_BYTES as u64 * count)
}

/// Many binary files start with `solid` too, so that word decides nothing.
pub fn is_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(sniff::HEAD_BYTES as usize)];
    let is_text = |byte: &u8| *byte >= b' ' || byte.is_ascii_whitespace();
    let is_utf16 = matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let is_padded_text = memchr::memmem::find(head, b"endsolid").is_some();
    has_declared_size(bytes) || !(is_utf16 || is_padded_text || head.iter().all(is_text))
}

pub fn read_binary(bytes: &[u8]) -> Result<Found, Refusal> {
    let other = sniff::other_format(&bytes[..bytes.len().min(sniff::HEAD_BYTES as usize)], None);
    if !has_declared_size(bytes) && other.is_some_and(|other| other != sniff::STL) {
        return Err(mistaken(bytes, "an STL"));
    }
    let declared = declared_triangles(bytes).ok_or_else(|| malformed(None, "the file is cut short in its header"))?;
    let (mut gathered, (triangles, odd_bytes)) = (Gathered::new(), bytes[HEADER_BYTES..].as_chunks::<TRIANGLE_BYTES>());
    let present = triangles.len();
    if declared > present as u64 {
        let cause = format!(
            "the file is cut short, or no STL: its header says {declared} triangles, and it has room for {present}"
        );
        return Err(malformed(None, cause));
    }
    // A writer that streams cannot go back to fill in the count.
    let count = if declared == 0 && odd_bytes.is_empty() { present } else { declared as usize };
    if !has_declared_size(bytes) {
        let extra = bytes.len() - HEADER_BYTES - TRIANGLE_BYTES * declared as usize;
        let message =
            || format!("the header says {declared} triangles, and {extra} more bytes follow; {count} are read");
        gathered.faults.report(Fault::DamagedSetting, 1, message);
    }
    // Materialise's header has a colour for the whole, and its facets have red first and a clear bit if theirs counts.
    let whole = memchr::memmem::find(&bytes[..80], b"COLOR=")
        .map(|at| Vec3::from_array([6, 7, 8].map(|it| bytes[at + it].into())) / 255.0);
    let word_of = |triangle: &[u8; TRIANGLE_BYTES]| u16::from_le_bytes([triangle[48], triangle[49]]);
    let has_colors = triangles[..count].iter().any(|triangle| word_of(triangle) != 0);
    // MeshLab writes that header too, with a grey that nobody chose, and sets the bit of each facet that it colours.
    let is_meshlab = whole == Some(Vec3::splat(127.0) / 255.0);
    for triangle in &triangles[..count] {
        let (first, numbers) = (gathered.model.positions.len(), triangle[12..48].as_chunks::<4>().0);
        for corner in numbers.as_chunks::<3>().0 {
            gathered.vertex(Vec3::from_array(corner.map(f32::from_le_bytes)).as_dvec3(), 1);
        }
        let word = word_of(triangle);
        let [low, middle, high] = [0, 5, 10].map(|shift| f32::from(word >> shift & 31) / 31.0);
        let color = match (whole, word >> 15 == 1) {
            (_, is_set) if is_meshlab => is_set.then_some(Vec3::new(low, middle, high)),
            (Some(_), false) if has_colors => Some(Vec3::new(low, middle, high)),
            (None, true) => Some(Vec3::new(high, middle, low)),
            _ => whole,
        };
        gathered.face((first..first + 3).map(Corner::new), color, 1)?;
    }
    Ok(gathered.finish(true))
}

pub fn read_text(text: &[u8]) -> Result<Found, Refusal> {
    let (mut words, mut gathered) = (Words::new(text), Gathered::new());
    // The first vertex of the facet that is open, if one is.
    let (mut facet, mut is_in_solid, mut has_begun) = (None, false, false);
    while words.has_more() {
        let (word, line, next) = (words.word(), words.line, gathered.model.positions.len());
        let is = |keyword: &str| word.eq_ignore_ascii_case(keyword.as_bytes());
        if is("vertex") && facet.is_some() {
            let mut coordinate = || words.has_more().then_some(()).map_or(Err(cut_short(line)), |()| words.number());
            gathered.vertex(DVec3::new(coordinate()?, coordinate()?, coordinate()?), line);
        } else if is("facet") && facet.is_none() {
            facet = Some(next);
            while words.has_more_on_line() && !starts_with(words.rest, "outer") && !starts_with(words.rest, "vertex") {
                words.word();
            }
        } else if let Some(first) = facet.take_if(|_| is("endfacet")) {
            gathered.face((first..next).map(Corner::new), None, line)?;
        } else if (is("solid") || is("endsolid")) && facet.is_none() {
            // A whole file may be one line.
            let mut name = Vec::new();
            while words.has_more_on_line() && !starts_with(words.rest, "facet normal") {
                name.push(words.word());
            }
            is_in_solid = is("solid") || words.has_more_on_line();
            if !is("solid") {
                name.drain(..name.iter().position(|it| it.eq_ignore_ascii_case(b"solid")).map_or(0, |at| at + 1));
            }
            let object = (is_in_solid && !name.is_empty()).then(|| gathered.labels.object(&name.join(&b' ')));
            gathered.switch_to(Attributes { object, ..Attributes::default() });
        } else if !has_begun {
            return Err(mistaken(text, "an STL"));
        } else if is("color") {
            words.rest_of_line();
        } else if !(facet.is_some() && (is("outer") || is("loop") || is("endloop"))) {
            let expected = if facet.is_some() { "vertex, endloop or endfacet" } else { "facet or endsolid" };
            return Err(if words.has_more() {
                malformed(line, format!("{} stands where {expected} belongs", quoted(word)))
            } else {
                cut_short(line)
            });
        }
        has_begun = true;
    }
    if !has_begun {
        return Err(mistaken(text, "an STL"));
    } else if facet.is_some() || (is_in_solid && gathered.model.faces.is_empty()) {
        return Err(cut_short(words.line));
    } else if is_in_solid {
        gathered
            .faults
            .report(Fault::WholeFile, words.line, || "there is no endsolid, so the file may be cut short".into());
    }
    Ok(gathered.finish(true))
}

fn starts_with(text: &[u8], start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start.as_bytes()))
}

fn cut_short(line: u64) -> Refusal {
    malformed(line, "the file is cut short")
}
