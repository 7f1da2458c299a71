//! The numbers of a PLY file, one row at a time. Room is made only for those that have been read.

use super::header::{Element, Storage};
use crate::formats::common::error::{ReadError, malformed, quoted};
use crate::formats::common::words::Words;
use crate::model::extras::{Column, Scalar};

/// How the rows of a text file lie on its lines.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// One row to a line, as the format has it.
    Lines,
    /// Line breaks are only white space.
    Free,
    /// One row to a line, and then numbers that the header does not declare.
    Padded,
}

pub struct Rows<'a> {
    pub words: Words<'a>,
    storage: Storage,
    layout: Layout,
    numbers: Vec<f64>,
    /// Where each property's numbers start, and where the last one's end.
    starts: Vec<usize>,
    /// How many undeclared numbers the last row had.
    surplus: usize,
    /// The first line where the layout leaves a doubt about what was meant.
    pub doubtful_line: Option<u64>,
    /// For each property of the present element, the column that keeps its values, if any does.
    pub columns: Vec<Option<Column>>,
}

impl<'a> Rows<'a> {
    pub fn new(words: Words<'a>, storage: Storage, layout: Layout) -> Self {
        let (numbers, starts, columns) = Default::default();
        Self { words, storage, layout, numbers, starts, surplus: 0, doubtful_line: None, columns }
    }

    /// Reads the row with this index.
    #[inline]
    pub fn advance(&mut self, element: &Element, index: u64) -> Result<(), ReadError> {
        let is_text = self.storage == Storage::Text;
        let line = is_text.then_some(self.words.line);
        let cut_short = || {
            let (count, name) = (element.count, quoted(element.name));
            malformed(
                line,
                format!("the file is cut short: its header says {count} of {name}, and it ends after {index}"),
            )
        };
        if is_text && !self.has_more() {
            return Err(cut_short());
        }
        let first_line = self.words.line;
        self.numbers.clear();
        self.starts.clear();
        for (place, property) in element.properties.iter().enumerate() {
            self.starts.push(self.numbers.len());
            let length = property.length.map_or(Ok(Some(1.0)), |kind| self.number(kind))?.ok_or_else(cut_short)?;
            if length != f64::from(length as u32) {
                return Err(malformed(
                    line.map(|_| self.words.line),
                    format!("a list cannot have the length {length}"),
                ));
            }
            for _ in 0..length as u32 {
                let before = self.words.rest;
                let number = self.number(property.kind)?.ok_or_else(cut_short)?;
                self.numbers.push(number);
                if let Some(Some(column)) = self.columns.get_mut(place) {
                    let read = &before[..before.len() - self.words.rest.len()];
                    match self.storage {
                        Storage::Text => column.push_text(read, number),
                        order => column.push_bytes(read, order == Storage::BigEndian),
                    }
                }
            }
            if let Some(Some(column)) = self.columns.get_mut(place) {
                column.end_row(length);
            }
        }
        self.starts.push(self.numbers.len());
        if is_text { self.end_line(element, index, first_line) } else { Ok(()) }
    }

    #[inline]
    fn end_line(&mut self, element: &Element, index: u64, first_line: u64) -> Result<(), ReadError> {
        let mut surplus = 0;
        while self.layout == Layout::Padded && self.has_more_on_line() {
            self.words.number()?;
            surplus += 1;
            self.doubtful_line.get_or_insert(first_line);
        }
        // Where only some vertices have a number too many, it may as well stand among their coordinates.
        let is_uneven = std::mem::replace(&mut self.surplus, surplus) != surplus && index > 0 && element.is("vertex");
        let goes_on = self.has_more_on_line();
        if is_uneven || (goes_on && self.layout == Layout::Lines) {
            let cause = format!("the line has more numbers than the header gives {}", quoted(element.name));
            return Err(malformed(self.words.line, cause));
        }
        if goes_on && self.words.line != first_line {
            self.doubtful_line.get_or_insert(first_line);
        }
        Ok(())
    }

    /// Goes to the next word of a text that is in no remark, and says whether there is one.
    #[inline]
    pub fn has_more(&mut self) -> bool {
        while self.words.has_more() {
            if self.has_more_on_line() {
                return true;
            }
        }
        false
    }

    /// The example in the format's description has remarks in braces.
    #[inline]
    fn has_more_on_line(&mut self) -> bool {
        if !self.words.has_more_on_line() {
            return false;
        }
        let is_remark = matches!(self.words.rest[0], b'#' | b'{') || self.words.rest.starts_with(b"comment");
        if is_remark {
            self.words.rest_of_line();
        }
        !is_remark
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
    fn number(&mut self, kind: Scalar) -> Result<Option<f64>, ReadError> {
        Ok(match kind {
            _ if self.storage == Storage::Text => {
                if self.layout == Layout::Free {
                    self.has_more();
                }
                Some(self.words.number()?)
            }
            Scalar::I8 => self.bytes().map(|it| i8::from_le_bytes(it).into()),
            Scalar::U8 => self.bytes().map(|it| u8::from_le_bytes(it).into()),
            Scalar::I16 => self.bytes().map(|it| i16::from_le_bytes(it).into()),
            Scalar::U16 => self.bytes().map(|it| u16::from_le_bytes(it).into()),
            Scalar::I32 => self.bytes().map(|it| i32::from_le_bytes(it).into()),
            Scalar::U32 => self.bytes().map(|it| u32::from_le_bytes(it).into()),
            Scalar::I64 => self.bytes().map(|it| i64::from_le_bytes(it) as f64),
            Scalar::U64 => self.bytes().map(|it| u64::from_le_bytes(it) as f64),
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
