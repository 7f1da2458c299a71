//! The grammar of a texture map statement: options, a file name, and perhaps more options.

use glam::Vec2;
use nom::Parser;
use nom::multi::many_m_n;

use super::number::finite;
use super::token::{NO_MATCH, Parsed, blanks, unquoted, without_comment, word};
use crate::model::{MapKind, TextureMap};

/// Each map statement in its usual spelling, and what is drawn with it.
const KEYWORDS: [(&str, Option<MapKind>); 29] = [
    ("map_Kd", Some(MapKind::Diffuse)),
    ("map_Ks", Some(MapKind::Specular)),
    ("map_Ke", Some(MapKind::Emission)),
    ("map_emissive", Some(MapKind::Emission)),
    ("map_d", Some(MapKind::Opacity)),
    ("map_opacity", Some(MapKind::Opacity)),
    ("map_Bump", Some(MapKind::Bump)),
    ("bump", Some(MapKind::Bump)),
    ("norm", Some(MapKind::Normal)),
    ("map_norm", Some(MapKind::Normal)),
    ("map_normal", Some(MapKind::Normal)),
    ("map_Kn", Some(MapKind::Normal)),
    ("map_Ka", None),
    ("map_Ns", None),
    ("map_Tr", None),
    ("map_Tf", None),
    ("map_Pr", None),
    ("map_Pm", None),
    ("map_Ps", None),
    ("map_Pc", None),
    ("map_Pcr", None),
    ("map_ao", None),
    ("map_RMA", None),
    ("map_ORM", None),
    ("map_refl", None),
    ("refl", None),
    ("map_disp", None),
    ("disp", None),
    ("decal", None),
];

/// A map with no file or options yet, if `keyword` is that of a map statement.
pub(super) fn for_keyword(keyword: &[u8]) -> Option<TextureMap> {
    let mut known = KEYWORDS.into_iter();
    let (keyword, kind) = known.find(|(known, _)| keyword.eq_ignore_ascii_case(known.as_bytes()))?;
    Some(TextureMap {
        keyword,
        kind,
        file_name: Default::default(),
        path: None,
        scale: Vec2::ONE,
        offset: Vec2::ZERO,
        clamp: false,
        bump_multiplier: 1.0,
        options: Vec::new(),
    })
}

/// Fills in `map` from the text after its keyword. The file name is left empty if there is none.
pub(super) fn parse(text: &[u8], map: &mut TextureMap) {
    // A `#` inside quotes starts no comment.
    let quoted_end = text.iter().rposition(|&byte| byte == b'"').filter(|_| without_comment(text).contains(&b'"'));
    let (inside, outside) = text.split_at(quoted_end.unwrap_or(0));
    let text = &text[..inside.len() + without_comment(outside).len()];
    let mut name = blanks(options(text, map));
    // A dash may also be part of the name, so options after it count only if they run to the end of the line.
    let starts = (1..name.len()).filter(|&at| name[at] == b'-' && name[at - 1].is_ascii_whitespace());
    if let Some(start) = starts.take(32).find(|&start| options(&name[start..], &mut map.clone()).is_empty()) {
        options(&name[start..], map);
        name = name[..start].trim_ascii_end();
    }
    map.file_name = unquoted(name).into();
}

/// Applies the options that `input` starts with, and gives what follows them.
fn options<'a>(mut input: &'a [u8], map: &mut TextureMap) -> &'a [u8] {
    while let Ok((rest, ())) = option(blanks(input), map) {
        input = rest;
    }
    input
}

fn option<'a>(input: &'a [u8], map: &mut TextureMap) -> Parsed<'a, ()> {
    let (input, flag) = word(input)?;
    let flag = flag.to_ascii_lowercase();
    let (rest, written) = match &flag[..] {
        b"-s" | b"-o" | b"-t" | b"-mm" | b"-bm" | b"-boost" | b"-texres" => {
            let most = match &flag[..] {
                b"-s" | b"-o" | b"-t" => 3,
                b"-mm" => 2,
                _ => 1,
            };
            let (rest, values) = many_m_n(1, most, |input| finite(blanks(input))).parse_complete(input)?;
            let pair = |default| Vec2::new(values[0], values.get(1).copied().unwrap_or(default));
            match &flag[..] {
                b"-s" => map.scale = pair(1.0),
                b"-o" => map.offset = pair(0.0),
                b"-bm" => map.bump_multiplier = values[0],
                _ => {}
            }
            (rest, values.iter().map(f32::to_string).collect::<Vec<_>>().join(" ").into_bytes())
        }
        b"-clamp" | b"-blendu" | b"-blendv" | b"-cc" | b"-imfchan" | b"-type" | b"-colorspace" => {
            let (rest, value) = word(blanks(input))?;
            if flag == b"-clamp" {
                map.clamp = value.eq_ignore_ascii_case(b"on") || value == b"1";
            }
            (rest, value.to_vec())
        }
        _ => return Err(NO_MATCH),
    };
    map.options.extend([&flag[..], b" ", &written, b" "].concat());
    Ok((rest, ()))
}
