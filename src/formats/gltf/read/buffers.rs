//! The bytes of a document: in its own binary chunk, in `data:` URIs, or in files beside it.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::Index;
use gltf::json::buffer::View;
use indexmap::IndexSet;
use percent_encoding::percent_decode_str;

use super::document::{Document, entry};
use crate::formats::common::error::{ReadError, malformed, quoted};
use crate::formats::common::neighbours::Neighbours;
use crate::source::File;

pub struct Buffers<'a> {
    pub document: &'a Document<'a>,
    /// A buffer that cannot be had is an error only once it is used, as one may hold nothing but animations.
    places: Vec<Result<Place<'a>, String>>,
    pub files: IndexSet<File>,
    /// Those of `files`.
    contents: Vec<Vec<u8>>,
    /// The size of the model's file and of those together.
    pub total_bytes: u64,
}

enum Place<'a> {
    Inside(Cow<'a, [u8]>),
    File(usize),
}

impl<'a> Buffers<'a> {
    pub fn load(document: &'a Document<'a>, own_bytes: usize, mut neighbours: Option<&mut Neighbours>) -> Self {
        let described = &document.root.buffers;
        let longest = described.iter().map(|buffer| buffer.byte_length.0).max().unwrap_or(0);
        let (mut files, mut identities, mut contents) = (IndexSet::new(), IndexSet::new(), Vec::new());
        let mut place = |number: usize, uri: Option<&str>| {
            let Some(uri) = uri else {
                let chunk = document.binary.as_deref().filter(|_| number == 0);
                return chunk.map(|bytes| Place::Inside(bytes.into())).ok_or(format!("buffer {number} has no data"));
            };
            if let Some(bytes) = data_of(uri) {
                return bytes.map(|it| Place::Inside(it.into())).map_err(|cause| format!("buffer {number} {cause}"));
            }
            let Some(file) = find(uri, neighbours.as_deref_mut()) else {
                let name = decoded(uri);
                let places = neighbours.as_ref().map(|it| format!("; {}", it.where_we_looked(&name, None)));
                return Err(format!("its buffer {} was not found{}", quoted(&name), places.unwrap_or_default()));
            };
            // Many names for one file cost its memory once.
            if let Some(known) = identities.get_index_of(&file.identity()) {
                return Ok(Place::File(known));
            }
            let mut bytes = Vec::new();
            let read = file.stream(|reader, _| reader.take(longest).read_to_end(&mut bytes)).flatten();
            read.map_err(|error| format!("cannot read its buffer {file}: {error}"))?;
            identities.insert(file.identity());
            files.insert(file);
            contents.push(bytes);
            Ok(Place::File(contents.len() - 1))
        };
        let places =
            described.iter().enumerate().map(|(number, buffer)| place(number, buffer.uri.as_deref())).collect();
        let total_bytes = own_bytes as u64 + contents.iter().map(|bytes| bytes.len() as u64).sum::<u64>();
        Self { document, places, files, contents, total_bytes }
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub fn view(&self, index: Index<View>) -> Result<(&[u8], Option<usize>), ReadError> {
        let root = &self.document.root;
        let view = entry(&root.buffer_views, index, "buffer view")?;
        entry(&root.buffers, view.buffer, "buffer")?;
        let (bytes, name) = match &self.places[view.buffer.value()] {
            Ok(Place::Inside(bytes)) => (&bytes[..], None),
            Ok(Place::File(file)) => (&self.contents[*file][..], Some(&self.files[*file])),
            Err(cause) => return Err(malformed(None, cause)),
        };
        let (start, length) = (view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0);
        let Some(viewed) = range(bytes, start, length) else {
            let name = name.map_or_else(|| format!("buffer {}", view.buffer.value()), File::to_string);
            let (number, end, size) = (index.value(), start.saturating_add(length), bytes.len());
            let cause = format!("{name} is cut short: it has {size} bytes, and buffer view {number} needs {end}");
            return Err(malformed(None, cause));
        };
        Ok((viewed, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }
}

pub fn range(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(start.try_into().ok()?..)?.get(..length.try_into().ok()?)
}

/// The bytes of a `data:` URI, or what is wrong with it; `None` for any other URI.
pub fn data_of(uri: &str) -> Option<Result<Vec<u8>, &'static str>> {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );

    uri.get(..5).filter(|scheme| scheme.eq_ignore_ascii_case("data:"))?;
    let Some((kind, data)) = uri.split_once(',') else { return Some(Err("has a data URI with no data")) };
    if !kind.to_ascii_lowercase().ends_with(";base64") {
        return Some(Ok(decoded(data)));
    }
    let unwrapped = || decoded(data).into_iter().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>();
    Some(BASE64.decode(data).or_else(|_| BASE64.decode(unwrapped())).map_err(|_| "has damaged base64"))
}

pub fn decoded(uri: &str) -> Vec<u8> {
    percent_decode_str(uri).collect()
}

/// The file that a URI means. Nothing is fetched, and some exporters leave a `%` in a name as it is.
pub fn find(uri: &str, neighbours: Option<&mut Neighbours>) -> Option<File> {
    let (neighbours, name) = (neighbours?, decoded(uri));
    neighbours.find(&name, None).or_else(|| (name != uri.as_bytes()).then(|| neighbours.find(uri.as_bytes(), None))?)
}
