//! Binary STL: a header, a count, and for each triangle twelve floats and an attribute.

use std::sync::Arc;

use glam::Vec3;

use crate::formats::common::error::{Fault, ReadError, malformed};
use crate::formats::common::sink::{ModelSink, ReadModel};
use crate::formats::common::sniff;
use crate::formats::common::sniff::mistaken;
use crate::model::Corner;
use crate::model::extras::StlExtras;

const HEADER_BYTES: usize = 84;
const TRIANGLE_BYTES: usize = 50;

type Record = [u8; TRIANGLE_BYTES];

fn declared_triangles(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(80..)?.first_chunk()?) as usize)
}

pub fn has_declared_size(bytes: &[u8]) -> bool {
    declared_triangles(bytes)
        .is_some_and(|count| bytes.len() as u64 == HEADER_BYTES as u64 + TRIANGLE_BYTES as u64 * count as u64)
}

pub fn read(bytes: &[u8]) -> Result<ReadModel, ReadError> {
    let other = sniff::other_format(&bytes[..bytes.len().min(sniff::HEAD_BYTES as usize)], None);
    // A header and its count may look like anything, so whole triangles settle it.
    let has_triangles = || match bytes.get(HEADER_BYTES..).map(<[u8]>::as_chunks) {
        Some((records @ [_, ..], [])) => are_triangles(records),
        _ => false,
    };
    if !has_declared_size(bytes) && other.is_some_and(|other| other != sniff::Content::Stl) && !has_triangles() {
        return Err(mistaken(bytes, "an STL"));
    }
    let declared = declared_triangles(bytes).ok_or_else(|| malformed(None, "the file is cut short in its header"))?;
    let (mut sink, body) = (ModelSink::new(), &bytes[HEADER_BYTES..]);
    let unpacked;
    let records = if has_declared_size(bytes) {
        body.as_chunks().0
    } else if let Some(records) = without_attribute_bytes(body, declared) {
        sink.unkept_line = Some(1);
        unpacked = records;
        &unpacked
    } else {
        let records = miscounted(body, declared)?;
        let (count, room) = (records.len(), body.len() / TRIANGLE_BYTES);
        sink.faults.report(Fault::DamagedSetting, 1, || {
            match body.len().checked_sub(declared.saturating_mul(TRIANGLE_BYTES)) {
                Some(extra) => {
                    format!("the header says {declared} triangles, and {extra} more bytes follow; {count} are read")
                }
                None => {
                    format!("the header says {declared} triangles, and the file ends after {room}; it may be cut short")
                }
            }
        });
        records
    };
    let extras = StlExtras::new(bytes[..80].into(), records.iter().map(attribute).collect());
    for (row, record) in records.iter().enumerate() {
        let first = sink.model.positions.len();
        for corner in &vectors(record)[1..] {
            sink.vertex(corner.as_dvec3(), 1);
        }
        sink.face((first..first + 3).map(Corner::new), extras.color(row), 1)?;
        sink.model.faces.set_rows_from(row, (!extras.attributes.is_empty()).then_some(row));
    }
    sink.model.extras.stl = Some(Arc::new(extras));
    Ok(sink.finish(true))
}

/// The normal and the corners.
#[inline]
fn vectors(record: &Record) -> [Vec3; 4] {
    let numbers = record.as_chunks::<4>().0.as_chunks::<3>().0;
    std::array::from_fn(|place| numbers[place].map(f32::from_le_bytes).into())
}

fn attribute(record: &Record) -> u16 {
    u16::from_le_bytes([record[48], record[49]])
}

/// By the specification the attribute counts further bytes, though nearly all who set it mean a colour. This gives the
/// triangles of a file whose size agrees with that count.
fn without_attribute_bytes(mut rest: &[u8], declared: usize) -> Option<Vec<Record>> {
    let (mut records, mut has_any) = (Vec::new(), false);
    for _ in 0..declared {
        let (&(mut record), after) = rest.split_first_chunk::<TRIANGLE_BYTES>()?;
        rest = after.get(attribute(&record).into()..)?;
        has_any |= attribute(&record) != 0;
        record[48..].fill(0);
        records.push(record);
    }
    (has_any && rest.len() < TRIANGLE_BYTES).then_some(records)
}

/// The triangles of a file whose count and size disagree. Writers leave the count out, or count corners or bytes.
fn miscounted(body: &[u8], declared: usize) -> Result<&[Record], ReadError> {
    let (records, odd_bytes) = body.as_chunks::<TRIANGLE_BYTES>();
    let room = records.len();
    let unlisted = if declared < room { &records[declared..] } else { records };
    if odd_bytes.is_empty() && !unlisted.is_empty() && are_triangles(unlisted) {
        return Ok(records);
    }
    let Some(listed) = records.get(..declared) else {
        let cause = format!(
            "the file is cut short, or no STL: its header says {declared} triangles, and it has room for {room}"
        );
        return Err(malformed(None, cause));
    };
    // With an attribute that counts bytes, each later triangle would be read from the wrong place.
    if listed.iter().any(|record| attribute(record) != 0) && !are_triangles(listed) {
        return Err(malformed(
            None,
            "the file is damaged: its size agrees neither with its count nor with its attributes",
        ));
    }
    Ok(listed)
}

/// Whether the bytes are likely to be triangles, and not padding, text or numbers that are read from the wrong place.
fn are_triangles(records: &[Record]) -> bool {
    let is_usual = |number: f32| number == 0.0 || (1e-30..1e12).contains(&number.abs());
    let is_triangle = |record: &&Record| {
        let [_, a, b, c] = vectors(record);
        (a != b || b != c) && [a, b, c].iter().flat_map(Vec3::to_array).all(is_usual)
    };
    10 * records.iter().filter(is_triangle).count() >= 9 * records.len()
}
