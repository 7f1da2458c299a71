//! The numbers of a PLY file, one row at a time. Room is made only for those that have been read.

use super::header::{Element, Scalar, Storage};
use crate::obj::error::Refusal;
use crate::obj::fault::quoted;
use crate::obj::foreign::malformed;
use crate::obj::foreign::words::Words;

pub struct Rows<'a> {
    pub words: Words<'a>,
    storage: Storage,
    numbers: Vec<f64>,
    /// Where each property's numbers start, and where the last one's end.
    starts: Vec<usize>,
}

impl<'a> Rows<'a> {
    pub fn new(words: Words<'a>, storage: Storage) -> Self {
        Self { words, storage, numbers: Vec::new(), starts: Vec::new() }
    }

    /// Reads the row with this index.
    #[inline]
    pub fn advance(&mut self, element: &Element, index: u64) -> Result<(), Refusal> {
        let is_text = self.storage == Storage::Text;
        let line = is_text.then_some(self.words.line);
        let cut_short = || {
            let (count, name) = (element.count, quoted(element.name));
            malformed(
                line,
                format!("the file is cut short: its header says {count} of {name}, and it ends after {index}"),
            )
        };
        if is_text && !self.words.has_more() {
            return Err(cut_short());
        }
        self.numbers.clear();
        self.starts.clear();
        for property in &element.properties {
            self.starts.push(self.numbers.len());
            let length = property.length.map_or(Ok(Some(1.0)), |kind| self.number(kind))?.ok_or_else(cut_short)?;
            if length != f64::from(length as u32) {
                return Err(malformed(
                    line.map(|_| self.words.line),
                    format!("a list cannot have the length {length}"),
                ));
            }
            for _ in 0..length as u32 {
                let number = self.number(property.kind)?.ok_or_else(cut_short)?;
                self.numbers.push(number);
            }
        }
        self.starts.push(self.numbers.len());
        if is_text && self.words.has_more_on_line() {
            return Err(malformed(
                self.words.line,
                format!("the line has more numbers than the header gives {}", quoted(element.name)),
            ));
        }
        Ok(())
    }

    #[inline]
    pub fn list(&self, property: usize) -> &[f64] {
        &self.numbers[self.starts[property]..self.starts[property + 1]]
    }

    /// For properties that are no lists.
    #[inline]
    pub fn values<const N: usize>(&self, properties: [usize; N]) -> [f64; N] {
        properties.map(|property| self.numbers[self.starts[property]])
    }

    /// It is `None` at the end of binary data.
    #[inline]
    fn number(&mut self, kind: Scalar) -> Result<Option<f64>, Refusal> {
        Ok(match kind {
            _ if self.storage == Storage::Text => Some(self.words.number()?),
            Scalar::I8 => self.bytes().map(|it| i8::from_le_bytes(it).into()),
            Scalar::U8 => self.bytes().map(|it| u8::from_le_bytes(it).into()),
            Scalar::I16 => self.bytes().map(|it| i16::from_le_bytes(it).into()),
            Scalar::U16 => self.bytes().map(|it| u16::from_le_bytes(it).into()),
            Scalar::I32 => self.bytes().map(|it| i32::from_le_bytes(it).into()),
            Scalar::U32 => self.bytes().map(|it| u32::from_le_bytes(it).into()),
            Scalar::I64 => self.bytes().map(|it| i64::from_le_bytes(it) as f64),
            Scalar::F32 => self.bytes().map(|it| f32::from_le_bytes(it).into()),
            Scalar::F64 => self.bytes().map(f64::from_le_bytes),
        })
    }

    /// With the least first.
    #[inline]
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (&(mut bytes), rest) = self.words.rest.split_first_chunk()?;
        self.words.rest = rest;
        if self.storage == Storage::BigEndian {
            bytes.reverse();
        }
        Some(bytes)
    }
}
