//! Text as words, with the line that each is on.

use super::error::{ReadError, malformed, quoted};
use super::number::{exact, is_midway_between_f32, number};

#[derive(Clone)]
pub struct Words<'a> {
    pub rest: &'a [u8],
    pub line: u64,
}

/// NULs and the DOS end-of-file byte pad some files.
fn is_blank(byte: &u8) -> bool {
    *byte <= b' '
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, line: 1 }
    }

    /// Goes to the next word or the end of the line, and says whether it is a word.
    #[inline]
    pub fn has_more_on_line(&mut self) -> bool {
        while let [byte, rest @ ..] = self.rest {
            if !is_blank(byte) || matches!(byte, b'\n' | b'\r') {
                return !is_blank(byte);
            }
            self.rest = rest;
        }
        false
    }

    /// Goes to the next word on any line, and says whether there is one.
    #[inline]
    pub fn has_more(&mut self) -> bool {
        while !self.has_more_on_line() {
            let ([b'\r', b'\n', rest @ ..] | [_, rest @ ..]) = self.rest else { return false };
            (self.rest, self.line) = (rest, self.line + 1);
        }
        true
    }

    /// It is empty at the end of the line.
    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        self.has_more_on_line();
        self.take_until(is_blank)
    }

    pub fn rest_of_line(&mut self) -> &'a [u8] {
        self.take_until(|byte| matches!(byte, b'\n' | b'\r')).trim_ascii()
    }

    #[inline]
    fn take_until(&mut self, is_end: fn(&u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.iter().position(is_end).unwrap_or(self.rest.len()));
        taken
    }

    /// The next word of the line.
    #[inline]
    pub fn number(&mut self) -> Result<f64, ReadError> {
        self.has_more_on_line();
        match number(self.rest) {
            Ok((rest, value)) if rest.first().is_none_or(is_blank) => {
                // That steps aside from a tie between two floats, and the file may mean a double or an integer.
                let is_beside_tie = is_midway_between_f32(value.next_up()) || is_midway_between_f32(value.next_down());
                let text = std::mem::replace(&mut self.rest, rest);
                Ok(if is_beside_tie { exact(text).map_or(value, |(_, exact)| exact) } else { value })
            }
            _ => Err(match self.word() {
                [] if self.rest.trim_ascii().is_empty() => malformed(self.line, "the file is cut short"),
                [] => malformed(self.line, "the line has too few numbers"),
                word => malformed(self.line, format!("{} stands where a number belongs", quoted(word))),
            }),
        }
    }
}
