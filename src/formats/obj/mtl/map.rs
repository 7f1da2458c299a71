//! The grammar of a texture map statement: options, a file name, and perhaps more options.

use nom::Parser;
use nom::multi::many_m_n;

use crate::formats::common::number::finite;
use crate::formats::common::token::{NO_MATCH, Parsed, blanks, unquoted, without_comment, word};
use crate::model::{OptionValue, TextureMap};

/// Each option, and how many numbers it may take. With none, it takes a word.
#[rustfmt::skip]
const OPTIONS: [(&str, usize); 14] = [
    ("-s", 3), ("-o", 3), ("-t", 3), ("-mm", 2), ("-bm", 1), ("-boost", 1), ("-texres", 1),
    ("-clamp", 0), ("-blendu", 0), ("-blendv", 0), ("-cc", 0), ("-imfchan", 0), ("-type", 0), ("-colorspace", 0),
];

/// Fills in `map` from the text after its keyword. The file name is left empty if there is none.
pub(crate) fn parse(text: &[u8], map: &mut TextureMap) {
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
    let known = OPTIONS.into_iter().find(|(known, _)| flag.eq_ignore_ascii_case(known.as_bytes()));
    let (flag, most) = known.ok_or(NO_MATCH)?;
    let (rest, value) = match most {
        0 => word.map(|word| OptionValue::Word(word.into())).parse_complete(blanks(input))?,
        _ => many_m_n(1, most, |input| finite(blanks(input))).map(OptionValue::Numbers).parse_complete(input)?,
    };
    map.set_option(flag, value);
    Ok((rest, ()))
}
