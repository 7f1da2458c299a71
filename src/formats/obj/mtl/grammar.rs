//! The MTL grammar.

use nom::Parser;
use nom::multi::many_m_n;
use nom::sequence::terminated;

use super::map;
use crate::formats::common::error::{Fault, FaultLog, quoted};
use crate::formats::common::number::{finite, numbers_fault};
use crate::formats::common::token::{Parsed, blanks, end, rest_of_line, without_comment, word};
use crate::model::{Material, Property, Stated, TextureMap};

/// Statements that are known, from the format or a common extension, and that nothing here reads.
const KEPT: [&str; 8] = ["kt", "km", "kr", "sharpness", "map_aat", "pl", "pds", "ns_min"];

/// A material, with the lines of its `newmtl` and of each of its maps.
pub(crate) struct Definition {
    pub material: Material,
    pub line: u64,
    pub map_lines: Vec<u64>,
}

pub(crate) fn is_keyword(word: &[u8]) -> bool {
    let is_listed = KEPT.iter().chain(&["newmtl"]).any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    is_listed || Property::for_keyword(word).is_some() || TextureMap::for_keyword(word).is_some()
}

/// The statements, with their lines, of a text whose continuation lines have been joined.
pub(crate) fn statements(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> + Clone {
    let lines =
        std::iter::successors(Some(rest_of_line(text)), |&(rest, _)| (!rest.is_empty()).then(|| rest_of_line(rest)));
    (1..).zip(lines.map(|(_, statement)| statement)).filter(|(_, statement)| end(statement).is_err())
}

pub(crate) fn starts_material(statement: &[u8]) -> bool {
    word(statement).is_ok_and(|(_, keyword)| keyword.eq_ignore_ascii_case(b"newmtl"))
}

/// Hands each material to `define` as soon as it is whole.
pub(crate) fn parse<'a>(
    statements: impl Iterator<Item = (u64, &'a [u8])>,
    faults: &mut FaultLog,
    mut define: impl FnMut(Definition, &mut FaultLog),
) {
    let mut current = None;
    for (line, statement) in statements {
        let (text, keyword) = word(statement).unwrap_or((b"", statement));
        let text = blanks(text);
        if starts_material(statement) {
            let material = Material { name: without_comment(text).into(), defined: true, ..Material::default() };
            let finished = current.replace(Definition { material, line, map_lines: Vec::new() });
            if let Some(definition) = finished {
                define(definition, faults);
            }
        } else if let Some(definition) = &mut current {
            if let Err((fault, cause)) = definition.apply(keyword, text, line) {
                let outcome = if fault == Fault::UnknownProperty { "it has no effect" } else { "skipped" };
                faults.report(fault, line, || format!("{cause}; {outcome}"));
            }
        } else {
            faults.report(Fault::UnknownStatement, line, || "statement before the first newmtl; skipped".into());
        }
    }
    if let Some(definition) = current {
        define(definition, faults);
    }
}

impl Definition {
    fn apply(&mut self, keyword: &[u8], text: &[u8], line: u64) -> Result<(), (Fault, String)> {
        if let Some(map) = TextureMap::for_keyword(keyword) {
            return self
                .add_map(map, text, line)
                .ok_or_else(|| (Fault::DamagedSetting, format!("{} names no file", quoted(keyword))));
        }
        let property = Property::for_keyword(keyword);
        match property.map(|property| (property, stated(property, text))) {
            Some((_, Some(stated))) => self.material.properties.set(stated),
            // A spectral curve names a file that has no standard form.
            Some((property, None)) if is_drawn(property) && after_word(text, "spectral").is_none() => {
                let fault = numbers_fault(text, if property.is_color() { 3 } else { 1 });
                return Err((Fault::DamagedSetting, format!("{} {fault}", quoted(keyword))));
            }
            _ => {
                self.material.other_statements.push([keyword, b" ", text].concat().trim_ascii_end().into());
                if !is_keyword(keyword) {
                    return Err((Fault::UnknownProperty, format!("unknown statement {}", quoted(keyword))));
                }
            }
        }
        Ok(())
    }

    /// `None` if the text names no file.
    fn add_map(&mut self, mut map: TextureMap, text: &[u8], line: u64) -> Option<()> {
        map::parse(text, &mut map);
        map.file_name.as_bytes().first()?;
        // A cube reflection has six maps under one keyword. Any other statement replaces its earlier self.
        let is_same = |earlier: &TextureMap| earlier.keyword() == map.keyword() && map.keyword() != "refl";
        if let Some(earlier) = self.material.maps.iter().take(64).position(is_same) {
            self.material.maps.remove(earlier);
            self.map_lines.remove(earlier);
        }
        self.material.maps.push(map);
        self.map_lines.push(line);
        Some(())
    }
}

/// Damage to any other statement changes no picture, and so passes quietly.
fn is_drawn(property: Property) -> bool {
    use Property::*;
    matches!(property, Ambient | Diffuse | Specular | Emission | Shininess | Dissolve | Transparency | Illumination)
}

/// Any prefix, the numbers, and nothing else.
fn stated(property: Property, text: &[u8]) -> Option<Stated> {
    let after_prefix = property.prefix().and_then(|prefix| after_word(text, prefix));
    let most = if property.is_color() { 4 } else { 3 };
    let numbers: Parsed<_> =
        terminated(many_m_n(1, most, |input| finite(blanks(input))), end).parse_complete(after_prefix.unwrap_or(text));
    let stated = Stated { property, has_prefix: after_prefix.is_some(), numbers: numbers.ok()?.1 };
    (!property.is_color() || stated.color().is_some()).then_some(stated)
}

fn after_word<'a>(text: &'a [u8], expected: &str) -> Option<&'a [u8]> {
    let (rest, found) = word(text).ok()?;
    found.eq_ignore_ascii_case(expected.as_bytes()).then_some(rest)
}
