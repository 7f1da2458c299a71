//! What a PLY file says that it holds.

use crate::formats::common::error::{ReadError, malformed, quoted};
use crate::formats::common::sniff::mistaken;
use crate::formats::common::words::Words;
use crate::model::extras::Scalar;

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Text,
    LittleEndian,
    BigEndian,
}

pub struct Property<'a> {
    pub name: &'a [u8],
    /// For a list, the type of its length.
    pub length: Option<Scalar>,
    pub kind: Scalar,
}

impl Property<'_> {
    /// Whether it has one of these names, which spaces part.
    pub fn is(&self, names: &str) -> bool {
        names.split(' ').any(|name| self.name.eq_ignore_ascii_case(name.as_bytes()))
    }
}

pub struct Element<'a> {
    pub name: &'a [u8],
    pub count: u64,
    pub line: u64,
    pub properties: Vec<Property<'a>>,
}

impl Element<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    /// The place of the property that has one of these names, which spaces part.
    pub fn find(&self, names: &str) -> Option<usize> {
        let place = |name: &str| self.properties.iter().position(|it| it.name.eq_ignore_ascii_case(name.as_bytes()));
        names.split(' ').find_map(place)
    }

    /// The places of properties that belong together, if all are there.
    pub fn find_all<const N: usize>(&self, names: [&str; N]) -> Option<[usize; N]> {
        let places = names.map(|names| self.find(names).filter(|&place| self.properties[place].length.is_none()));
        places.iter().all(Option::is_some).then(|| places.map(Option::unwrap_or_default))
    }
}

pub struct Header<'a> {
    pub storage: Storage,
    pub elements: Vec<Element<'a>>,
    /// MeshLab's `TextureFile` comments, with their lines.
    pub textures: Vec<(&'a [u8], u64)>,
    /// Each other line that is no statement, as a comment or `obj_info`.
    pub comments: Vec<Vec<u8>>,
}

/// It leaves `words` at the first value.
pub fn read<'a>(words: &mut Words<'a>) -> Result<Header<'a>, ReadError> {
    let whole = words.rest;
    if !(words.has_more() && words.word().eq_ignore_ascii_case(b"ply")) {
        return Err(mistaken(whole, "a PLY"));
    }
    // Binary data may start with the byte that would complete another kind of line ending.
    words.rest_of_line();
    let ending =
        if words.rest.starts_with(b"\r\n") { &words.rest[..2] } else { words.rest.get(..1).unwrap_or_default() };
    let (mut storage, mut elements, mut textures) = (None, Vec::<Element>::new(), Vec::new());
    let mut comments = Vec::new();
    loop {
        words.has_more().then_some(()).ok_or_else(|| malformed(words.line, "the file is cut short in its header"))?;
        let (line, mut statement) = (words.line, words.clone());
        let wrong =
            |word: &[u8], expected: &str| malformed(line, format!("{} stands where {expected} belongs", quoted(word)));
        let scalar = |word: &[u8]| Scalar::named(word).ok_or_else(|| wrong(word, "a type"));
        match words.word() {
            b"format" => {
                storage = Some(match words.word() {
                    b"ascii" => Storage::Text,
                    b"binary_little_endian" => Storage::LittleEndian,
                    b"binary_big_endian" => Storage::BigEndian,
                    other => return Err(wrong(other, "ascii, binary_little_endian or binary_big_endian")),
                })
            }
            b"element" => {
                let (name, count) = (words.word(), words.word());
                let count =
                    str::from_utf8(count).ok().and_then(|it| it.parse().ok()).ok_or_else(|| wrong(count, "a count"))?;
                elements.push(Element { name, count, line, properties: Vec::new() });
            }
            b"property" => {
                let (length, kind) = match words.word() {
                    b"list" => (Some(scalar(words.word())?), scalar(words.word())?),
                    other => (None, scalar(other)?),
                };
                let element =
                    elements.last_mut().ok_or_else(|| malformed(line, "a property stands before any element"))?;
                element.properties.push(Property { name: words.word(), length, kind });
            }
            b"comment" if words.word().eq_ignore_ascii_case(b"TextureFile") => {
                textures.push((words.rest_of_line(), line))
            }
            b"comment" | b"obj_info" => comments.push(statement.rest_of_line().into()),
            b"end_header" => break,
            word if word.starts_with(b"property") || word.starts_with(b"element") => {
                return Err(wrong(word, "a keyword and a plain space"));
            }
            // Some writers leave out the word `comment`, but a number means that the data has begun.
            word if word[0].is_ascii_alphabetic() || word[0] == b'#' => {
                comments.push([b"comment ", statement.rest_of_line()].concat());
            }
            word => return Err(wrong(word, "end_header")),
        }
        words.rest_of_line();
    }
    let storage = storage.ok_or_else(|| malformed(words.line, "the header has no format line"))?;
    if storage != Storage::Text {
        words.rest_of_line();
        let ends = |ending: &[u8]| words.rest.strip_prefix(ending);
        words.rest = ends(ending).or(ends(b"\r\n")).or(ends(b"\n")).unwrap_or_default();
    }
    Ok(Header { storage, elements, textures, comments })
}
