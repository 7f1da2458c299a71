//! Where the digits of a plainly written `v`, `vt`, `vn` or `f` line are.

use std::ops::Range;

use glam::DVec3;

use super::pattern::Pattern;
use super::vector;
use crate::formats::common::number::is_midway_between_f32;

pub const MAX_LINE_LENGTH: usize = 128;

/// A run of digits is read as the eight bytes that end with it, which may start before the line.
const BEHIND: usize = 8;

/// The text round a line. It is long enough for eight bytes at any offset that a `u8` holds, so none needs a check.
#[derive(Clone, Copy)]
pub struct Window<'a>(&'a [u8; 256 + 8]);

impl<'a> Window<'a> {
    /// `None` near the ends of the text.
    #[inline(always)]
    pub fn at(text: &'a [u8], line: usize) -> Option<Self> {
        text.get(line.wrapping_sub(BEHIND)..)?.first_chunk().map(Self)
    }

    #[inline(always)]
    pub fn line(self) -> &'a [u8] {
        &self.0[BEHIND..][..MAX_LINE_LENGTH]
    }

    #[inline(always)]
    fn word(self, offset: u8) -> u64 {
        u64::from_le_bytes(self.0[offset.into()..].first_chunk().copied().unwrap_or_default())
    }

    /// It is the same for lines of one shape.
    #[inline(always)]
    pub fn hash(self, length: usize) -> u64 {
        /// Digits have this bit, and nothing that stands between them does.
        const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;

        let word = |at: usize| self.word((BEHIND + 8 * at) as u8) & DIGIT_BITS;
        let folded = (0..length / 8).fold(length as u64, |folded, at| folded.rotate_left(7) ^ word(at));
        folded.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Position,
    ColoredPosition,
    Normal,
    Texcoord,
    /// With three or four corners, and with which of the three indices they have.
    Face {
        corners: usize,
        lists: [bool; 3],
    },
}

/// Four runs of digits: the offsets of the words that hold them, and the bits of those that are their values.
#[derive(Clone, Copy, Default)]
struct Runs {
    offsets: [u8; 4],
    masks: [u64; 4],
}

pub struct Shape {
    pub kind: Kind,
    /// With the line ending.
    pub length: usize,
    patterns: [Pattern; MAX_LINE_LENGTH / 16],
    /// The three lists of a face; or the whole parts and the fractions of three numbers, and of three more.
    runs: [Runs; 4],
    /// A hundred million, with the sign of each number.
    scales: [DVec3; 2],
}

impl Shape {
    /// `None` unless each number has at most seven digits before its point and eight after, or each index at most eight.
    #[cold]
    pub fn of(line: &[u8]) -> Option<Self> {
        let text = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n"))?;
        let mut words = parts(text, 0..text.len(), b" \t").filter(|word| !word.is_empty());
        let (keyword, words) = (&text[words.next()?], words.collect::<Vec<_>>());
        let kind = match (keyword, words.len()) {
            (b"v", 3) => Kind::Position,
            (b"v", 6) => Kind::ColoredPosition,
            (b"vn", 3) => Kind::Normal,
            (b"vt", 2 | 3) => Kind::Texcoord,
            (b"f", corners @ (3 | 4)) => {
                let lists = corner(text, words[0].clone())?.map(|digits| !digits.is_empty());
                Kind::Face { corners, lists }
            }
            _ => return None,
        };
        let mut patterns = [[[0; 16], [u8::MAX; 16]]; _];
        for (at, &byte) in line.iter().enumerate() {
            let [bytes, limits] = &mut patterns[at / 16];
            (bytes[at % 16], limits[at % 16]) = if byte.is_ascii_digit() { (b'0', 9) } else { (byte, 0) };
        }
        let (mut runs, mut scales) = ([Runs::default(); 4], [DVec3::splat(1e8); 2]);
        for (place, word) in words.into_iter().enumerate() {
            if let Kind::Face { lists, .. } = kind {
                for (list, digits) in corner(text, word)?.into_iter().enumerate() {
                    (lists[list] != digits.is_empty()).then_some(())?;
                    runs[list].set_whole(place, digits);
                }
                continue;
            }
            let (is_negative, [triple, place]) = (text[word.start] == b'-', [place / 3, place % 3]);
            let [whole, fraction] = digit_runs(text, word.start + usize::from(is_negative)..word.end, b".")?;
            (1..8).contains(&whole.len()).then_some(())?;
            runs[2 * triple].set_whole(place, whole);
            runs[2 * triple + 1].set_fraction(place, fraction);
            scales[triple][place] *= if is_negative { -1.0 } else { 1.0 };
        }
        Some(Self { kind, length: line.len(), patterns, runs, scales })
    }

    #[inline(always)]
    pub fn fits(&self, window: Window) -> bool {
        let (blocks, patterns) = (window.line().as_chunks().0, &self.patterns);
        match self.length {
            ..=32 => vector::fit(&blocks[..2], patterns),
            33..=48 => vector::fit(&blocks[..3], patterns),
            49..=96 => vector::fit(&blocks[..6], patterns),
            _ => vector::fit(blocks, patterns),
        }
    }

    #[inline(always)]
    pub fn integers(&self, window: Window, which: usize) -> [u32; 4] {
        let Runs { offsets: [a, b, c, d], masks } = self.runs[which];
        vector::eight_digits([window.word(a), window.word(b), window.word(c), window.word(d)], masks)
    }

    /// The first three numbers, or the next three. `None` if one needs the care that `number` takes.
    ///
    /// A hundred million times each is exact in `f64`, so one division rounds correctly.
    #[inline(always)]
    pub fn numbers(&self, window: Window, triple: usize) -> Option<DVec3> {
        let widened = |[x, y, z, _]: [u32; 4]| DVec3::new((x as i32).into(), (y as i32).into(), (z as i32).into());
        let (whole, fraction) = (self.integers(window, 2 * triple), self.integers(window, 2 * triple + 1));
        let values @ DVec3 { x, y, z } = (widened(whole) * 1e8 + widened(fraction)) / self.scales[triple];
        (!(is_midway_between_f32(x) | is_midway_between_f32(y) | is_midway_between_f32(z))).then_some(values)
    }
}

impl Runs {
    const VALUE_BITS: u64 = 0x0f0f_0f0f_0f0f_0f0f;

    fn set_whole(&mut self, place: usize, digits: Range<usize>) {
        self.offsets[place] = (BEHIND + digits.end - 8) as u8;
        self.masks[place] = Self::VALUE_BITS.unbounded_shl(64 - 8 * digits.len() as u32);
    }

    fn set_fraction(&mut self, place: usize, digits: Range<usize>) {
        self.offsets[place] = (BEHIND + digits.start) as u8;
        self.masks[place] = Self::VALUE_BITS.unbounded_shr(64 - 8 * digits.len() as u32);
    }
}

/// `7`, `7/2`, `7//3` or `7/2/3`
fn corner(text: &[u8], word: Range<usize>) -> Option<[Range<usize>; 3]> {
    digit_runs::<3>(text, word, b"/").filter(|[position, ..]| !position.is_empty())
}

/// Up to `N` runs of up to eight digits, with a separator between each two.
fn digit_runs<const N: usize>(text: &[u8], word: Range<usize>, separator: &[u8]) -> Option<[Range<usize>; N]> {
    let mut parts = parts(text, word, separator);
    let runs = std::array::from_fn(|_| parts.next().unwrap_or_default());
    let is_plain = |run: &Range<usize>| run.len() <= 8 && text[run.clone()].iter().all(u8::is_ascii_digit);
    (parts.next().is_none() && runs.iter().all(is_plain)).then_some(runs)
}

fn parts(text: &[u8], within: Range<usize>, separators: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut start = within.start;
    text[within].split(|byte| separators.contains(byte)).map(move |part| {
        let range = start..start + part.len();
        start = range.end + 1;
        range
    })
}
