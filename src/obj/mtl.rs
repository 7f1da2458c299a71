//! The MTL grammar.

use glam::{Mat3, Vec3};
use nom::Parser;
use nom::multi::many_m_n;
use nom::sequence::terminated;

use super::fault::{Fault, FaultLog, quoted};
use super::map;
use super::number::finite;
use super::statement::numbers_fault;
use super::token::{Parsed, blanks, end, rest_of_line, without_comment, word};
use crate::model::Material;

/// Statements that are known, from the format or a common extension, and change nothing that is drawn.
const KEPT: [&str; 17] = [
    "ni",
    "tf",
    "kt",
    "km",
    "kr",
    "sharpness",
    "map_aat",
    "pr",
    "pm",
    "ps",
    "pc",
    "pcr",
    "aniso",
    "anisor",
    "pl",
    "pds",
    "ns_min",
];

/// A material, with the lines of its `newmtl` and of each of its maps.
pub(super) struct Definition {
    pub material: Material,
    pub line: u64,
    pub map_lines: Vec<u64>,
    transparency: Option<f32>,
}

/// The materials of a library whose continuation lines have been joined.
pub(super) fn parse(mut input: &[u8], faults: &mut FaultLog) -> Vec<Definition> {
    let mut definitions: Vec<Definition> = Vec::new();
    let mut line = 0;
    while !input.is_empty() {
        line += 1;
        let statement;
        (input, statement) = rest_of_line(input);
        if end(statement).is_ok() {
            continue;
        }
        let (text, keyword) = word(statement).unwrap_or((b"", statement));
        let text = blanks(text);
        if keyword.eq_ignore_ascii_case(b"newmtl") {
            let material = Material { name: without_comment(text).into(), defined: true, ..Material::default() };
            definitions.push(Definition { material, line, map_lines: Vec::new(), transparency: None });
        } else if let Some(definition) = definitions.last_mut() {
            if let Err((fault, cause)) = definition.apply(keyword, text, line) {
                faults.report(fault, line, || format!("{cause}; skipped"));
            }
        } else {
            faults.report(Fault::UnknownStatement, line, || "statement before the first newmtl; skipped".into());
        }
    }
    for Definition { material, transparency, .. } in &mut definitions {
        // MeshLab and others write `Tr 1` for opaque, and nobody exports an invisible material.
        let implied = transparency.map(|transparency| if transparency == 1.0 { 1.0 } else { 1.0 - transparency });
        material.opacity = material.dissolve.or(implied).map(|opacity| opacity.clamp(0.0, 1.0));
    }
    definitions
}

impl Definition {
    fn apply(&mut self, keyword: &[u8], text: &[u8], line: u64) -> Result<(), (Fault, String)> {
        let material = &mut self.material;
        let damaged = |needed| (Fault::DamagedSetting, format!("{} {}", quoted(keyword), numbers_fault(text, needed)));
        let scalar = |text| numbers(text, 3).map(|(_, values)| Some(values[0])).map_err(|_| damaged(1));
        let color = || color(text).map(Some).ok_or_else(|| damaged(3));
        let lower = keyword.to_ascii_lowercase();
        let is_kept = KEPT.iter().any(|known| known.as_bytes() == lower);
        match &lower[..] {
            // A spectral curve names a file that has no standard form.
            _ if is_kept || (lower.starts_with(b"k") && after_word(text, "spectral").is_some()) => {
                if lower == b"ni" {
                    material.later_refraction = scalar(text).ok().flatten();
                }
                material.other_statements.push([keyword, b" ", text].concat().trim_ascii_end().into());
            }
            b"ka" => material.ambient = color()?,
            b"kd" => material.diffuse = color()?,
            b"ks" => material.specular = color()?,
            b"ke" => material.emission = color()?,
            b"ns" => (material.shininess, material.later_refraction) = (scalar(text)?, None),
            b"d" => material.dissolve = scalar(after_word(text, "-halo").unwrap_or(text))?,
            b"tr" => self.transparency = scalar(text)?,
            b"illum" => material.illumination = scalar(text)?.map(|model| model as u32),
            _ => {
                let unknown = || (Fault::UnknownStatement, format!("unknown statement {}", quoted(keyword)));
                let mut map = map::for_keyword(keyword).ok_or_else(unknown)?;
                map::parse(text, &mut map);
                if map.file_name.as_bytes().is_empty() {
                    return Err((Fault::DamagedSetting, format!("{} names no file", quoted(keyword))));
                }
                // A cube reflection has six maps under one keyword. Any other statement replaces its earlier self.
                let is_same =
                    |earlier: &crate::model::TextureMap| earlier.keyword == map.keyword && map.keyword != "refl";
                if let Some(earlier) = material.maps.iter().take(64).position(is_same) {
                    material.maps.remove(earlier);
                    self.map_lines.remove(earlier);
                }
                material.maps.push(map);
                self.map_lines.push(line);
            }
        }
        Ok(())
    }
}

/// One to `most` numbers, and nothing else.
fn numbers(text: &[u8], most: usize) -> Parsed<'_, Vec<f32>> {
    terminated(many_m_n(1, most, |input| finite(blanks(input))), end).parse_complete(text)
}

fn after_word<'a>(text: &'a [u8], expected: &str) -> Option<&'a [u8]> {
    let (rest, found) = word(text).ok()?;
    found.eq_ignore_ascii_case(expected.as_bytes()).then_some(rest)
}

/// `r`, `r g b` or `r g b a`, or the first two after `xyz`.
fn color(text: &[u8]) -> Option<Vec3> {
    /// CIE XYZ to the sRGB primaries, by columns.
    const FROM_XYZ: Mat3 =
        Mat3::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570]);

    let xyz = after_word(text, "xyz");
    let color = match numbers(xyz.unwrap_or(text), 4).ok()?.1[..] {
        [grey] => Vec3::splat(grey),
        [red, green, blue, ..] => Vec3::new(red, green, blue),
        _ => return None,
    };
    Some(if xyz.is_some() { (FROM_XYZ * color).max(Vec3::ZERO) } else { color }).filter(|color| color.is_finite())
}
