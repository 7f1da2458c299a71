//! The other formats that a [`Loader`](super::Loader) reads. They share the OBJ reader's numbers and its warnings.

mod colors;
mod gathered;
mod ply;
mod stl;
mod words;

use std::io::Read;
use std::path::Path;

use super::error::Refusal;
use super::fault::FaultLog;
use super::neighbours::Neighbours;
use super::progress::Meter;
use super::text::decoded;
use super::{Encoding, LoadErrorKind, sniff};
use crate::model::Model;

pub(super) struct Found {
    pub model: Model,
    pub faults: FaultLog,
    /// The first line of what saving the model would not give back.
    pub first_loss: Option<u64>,
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Stl,
    Ply,
}

impl Format {
    pub fn of_name(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [("stl", Self::Stl), ("ply", Self::Ply)]
            .into_iter()
            .find(|it| extension.eq_ignore_ascii_case(it.0))
            .map(|it| it.1)
    }

    /// Reads as much as [`of_start`](Self::of_start) needs. UTF-16 has zeros as binary data does, so its mark settles it.
    pub fn read_start(reader: &mut dyn Read, head: &mut Vec<u8>) -> std::io::Result<()> {
        reader.take(2).read_to_end(head)?;
        let is_utf16 = matches!(head[..], [0xff, 0xfe] | [0xfe, 0xff]);
        reader.take(if is_utf16 { 0 } else { sniff::HEAD_BYTES - 2 }).read_to_end(head).map(drop)
    }

    /// For a stream, which has no name to go by.
    pub fn of_start(head: &[u8]) -> Option<Self> {
        match sniff::other_format(head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head), None) {
            Some(sniff::PLY) => Some(Self::Ply),
            Some(sniff::STL) => Some(Self::Stl),
            // A count of triangles has a zero byte.
            None if head.len() >= 134 && head[83] == 0 && head[80..83] != [0; 3] => Some(Self::Stl),
            _ => None,
        }
    }

    /// A texture that the file names is looked for among its `neighbours`.
    pub fn read(
        self,
        reader: &mut dyn Read,
        encoding: Option<Encoding>,
        neighbours: Option<Neighbours>,
        is_exact: bool,
        meter: &Meter,
    ) -> Result<Found, Refusal> {
        let mut bytes = Vec::with_capacity(meter.total.unwrap_or(0).min(1 << 30) as usize);
        while reader.take(4 << 20).read_to_end(&mut bytes)? > 0 {
            meter.proceed().then_some(()).ok_or(LoadErrorKind::Cancelled)?;
        }
        let is_binary = match self {
            Self::Stl => stl::is_binary(&bytes),
            Self::Ply => bytes.starts_with(b"ply"),
        };
        if !is_binary && (encoding.is_some() || bytes.first().is_some_and(|&byte| byte >= 0xef)) {
            let raw = std::mem::take(&mut bytes);
            decoded(&raw[..], encoding).read_to_end(&mut bytes)?;
        }
        match self {
            Self::Stl if is_binary => stl::binary::read(&bytes),
            Self::Stl => stl::text::read(&bytes),
            Self::Ply => ply::read(&bytes, neighbours, is_exact),
        }
    }
}

fn malformed(line: impl Into<Option<u64>>, cause: impl Into<String>) -> Refusal {
    Refusal { line: line.into(), kind: LoadErrorKind::Malformed(cause.into()) }
}

/// Says what a file is, that does not start as its name promises.
fn mistaken(bytes: &[u8], expected: &str) -> Refusal {
    let head = &bytes[..bytes.len().min(sniff::HEAD_BYTES as usize)];
    let has_vertex = head.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"v "));
    let actual = match sniff::other_format(head, Some(bytes.len() as u64)) {
        _ if bytes.trim_ascii().is_empty() => "empty",
        Some(known) => known,
        None if has_vertex => "an OBJ model, which is read from a file whose name ends in .obj",
        None if head.contains(&0) => "binary data",
        None => "text of another kind",
    };
    malformed(None, format!("not {expected} file: it is {actual}"))
}
