//! STL as text.

use std::sync::Arc;

use glam::DVec3;

use crate::formats::common::error::{Fault, ReadError, malformed, quoted};
use crate::formats::common::sink::{ModelSink, ReadModel};
use crate::formats::common::sniff;
use crate::formats::common::sniff::mistaken;
use crate::formats::common::words::Words;
use crate::model::extras::StlExtras;
use crate::model::{Attributes, Corner};

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Solid,
    EndSolid,
    Facet,
    EndFacet,
    /// `outer`, `loop` or `endloop`, which say nothing.
    Loop,
    Vertex,
    /// A comment or a `color`, with the rest of its line.
    Remark,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    /// Among facets that no `solid` has opened.
    Bare,
    InSolid,
    AfterSolid,
}

pub fn read(text: &[u8]) -> Result<ReadModel, ReadError> {
    let (mut words, mut sink, mut state) = (Words::new(text), ModelSink::new(), State::Start);
    // The first vertex of the facet that is open, if one is.
    let mut facet = None;
    while words.has_more() {
        let (mut here, line, next) = (Words::new(words.rest), words.line, sink.model.positions.len());
        match (keyword(&mut words), facet) {
            (Keyword::Vertex, Some(_)) => {
                let mut coordinate = || if words.has_more() { words.number() } else { Err(cut_short(line)) };
                sink.vertex(DVec3::new(coordinate()?, coordinate()?, coordinate()?), line);
            }
            (Keyword::Loop, Some(_)) => {}
            (Keyword::Facet, None) => {
                facet = Some(next);
                state = if state == State::Start { State::Bare } else { state };
                while words.has_more_on_line()
                    && !starts_with(words.rest, "outer")
                    && !starts_with(words.rest, "vertex")
                {
                    words.word();
                }
            }
            (Keyword::EndFacet, Some(first)) => {
                facet = None;
                sink.face((first..next).map(Corner::new), None, line)?;
            }
            (found @ (Keyword::Solid | Keyword::EndSolid), None) => {
                let name = name_of_solid(&mut words, found);
                state = if name.is_some() { State::InSolid } else { State::AfterSolid };
                let object = name.filter(|name| !name.is_empty()).map(|name| sink.labels.object(&name));
                sink.model.start_run(Attributes { object, ..Attributes::default() });
            }
            (Keyword::Remark, _) => {
                sink.unkept_line.get_or_insert(line);
                words.rest_of_line();
            }
            _ if state == State::Start && !has_solid_after_title(text) => return Err(mistaken(text, "an STL")),
            (_, None) if matches!(state, State::Start | State::AfterSolid) => {
                let message = || format!("{} stands outside any solid; the line is skipped", quoted(here.word()));
                sink.faults.report(Fault::UnknownStatement, line, message);
                words.rest_of_line();
            }
            _ if !words.has_more() => return Err(cut_short(line)),
            _ => {
                let expected = if facet.is_some() { "vertex, endloop or endfacet" } else { "facet or endsolid" };
                return Err(malformed(line, format!("{} stands where {expected} belongs", quoted(here.word()))));
            }
        }
    }
    if state == State::Start {
        return Err(mistaken(text, "an STL"));
    } else if facet.is_some() || (state == State::InSolid && sink.model.faces.is_empty()) {
        return Err(cut_short(words.line));
    } else if state == State::InSolid {
        let message = || "there is no endsolid, so the file may be cut short".into();
        sink.faults.report(Fault::WholeFile, words.line, message);
    }
    let mut found = sink.finish(true);
    if let [name] = &found.model.objects[..] {
        found.model.extras.stl = Some(Arc::new(StlExtras::of_text(name.as_bytes())));
    }
    Ok(found)
}

/// `end` may stand apart from what it ends, and a name may follow `solid` with no space.
#[inline]
fn keyword(words: &mut Words) -> Keyword {
    let start = words.rest;
    let word = words.word();
    let is = |keyword: &str| word.eq_ignore_ascii_case(keyword.as_bytes());
    if is("vertex") {
        Keyword::Vertex
    } else if is("outer") || is("loop") || is("endloop") || is("outerloop") {
        Keyword::Loop
    } else if is("facet") || is("facetnormal") {
        Keyword::Facet
    } else if is("color") || sniff::is_comment(word) {
        Keyword::Remark
    } else if starts_with(word, "solid") {
        words.rest = &start["solid".len()..];
        Keyword::Solid
    } else if starts_with(word, "end") {
        let after_word = words.rest;
        let gap = start[3..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'_')).count();
        let rest = &start[3 + gap..];
        let endings = [("facet", Keyword::EndFacet), ("loop", Keyword::Loop), ("solid", Keyword::EndSolid)];
        let ending = endings.into_iter().find(|(ending, _)| starts_with(rest, ending));
        words.rest = ending.map_or(after_word, |(ending, _)| &rest[ending.len()..]);
        ending.map_or(if is("end") { Keyword::EndSolid } else { Keyword::Unknown }, |(_, keyword)| keyword)
    } else {
        Keyword::Unknown
    }
}

/// Reads what follows `solid` or `endsolid`, and gives the name of the solid that is then open. A whole file may be
/// one line, so one solid may start on the line where another ends.
fn name_of_solid(words: &mut Words, after: Keyword) -> Option<Vec<u8>> {
    let mut name = Vec::new();
    while words.has_more_on_line() && !starts_with(words.rest, "facet normal") {
        name.push(words.word());
    }
    if after == Keyword::EndSolid {
        words.has_more_on_line().then_some(())?;
        name.drain(..name.iter().position(|word| word.eq_ignore_ascii_case(b"solid")).map_or(0, |at| at + 1));
    }
    Some(name.join(&b' '))
}

/// Whether the lines before `solid` are only a title, and no file of another kind that quotes an STL.
fn has_solid_after_title(text: &[u8]) -> bool {
    let head = &text[..text.len().min(sniff::HEAD_BYTES as usize)];
    let mut lines = head.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines.any(|line| starts_with(line.trim_ascii_start(), "solid")) && sniff::other_format(head, None).is_none()
}

fn starts_with(text: &[u8], start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start.as_bytes()))
}

fn cut_short(line: u64) -> ReadError {
    malformed(line, "the file is cut short")
}
