//! Reads runs of lines that differ only in their digits, as most lines of a large file do from the one before.
//!
//! The first line of each [`Shape`] is taken apart once. For the others, a comparison with it replaces all searching and
//! checking. Nothing is decided here: the grammar reads what this declines, and would read the rest with the same result.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[path = "neon.rs"]
mod vector;
#[cfg(target_arch = "x86_64")]
#[path = "sse2.rs"]
mod vector;
#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")
)))]
#[path = "words.rs"]
mod vector;

mod pattern;
mod shape;
#[cfg(test)]
mod tests;

use glam::DVec3;

use super::chunk::Chunk;
use crate::model::ElementKind;
use shape::{Kind, MAX_LINE_LENGTH, Shape, Window};

const TABLE_BITS: u32 = 9;

/// Taking a line apart costs several readings of it, so a file in which no shape returns is tried only this often.
const MAX_PAUSE: u32 = 64;

/// The shapes that a thread has met, by a hash of where their digits are.
#[derive(Default)]
pub(crate) struct Shapes {
    table: Vec<Option<Box<Shape>>>,
    /// How many lines to decline, and how many after the next new shape.
    pause: [u32; 2],
}

impl Shapes {
    /// Reads whole lines from the one at `at`, and gives the place of the first that it declines.
    #[inline]
    pub fn read(&mut self, text: &[u8], mut at: usize, chunk: &mut Chunk) -> usize {
        if self.pause[0] > 0 {
            self.pause[0] -= 1;
            return at;
        }
        while let Some(shape) = Window::at(text, at).and_then(|line| self.find(line)) {
            let lines = read_run(shape, text, at, chunk);
            if lines == 0 {
                break;
            }
            (at, chunk.line) = (at + lines * shape.length, chunk.line + lines as u64);
        }
        at
    }

    fn find(&mut self, window: Window) -> Option<&Shape> {
        let [b'v' | b'f', ..] = window.line() else { return None };
        let length = memchr::memchr(b'\n', window.line()).map_or(MAX_LINE_LENGTH, |ending| ending + 1);
        self.table.resize_with(1 << TABLE_BITS, || None);
        let entry = &mut self.table[(window.hash(length) >> (64 - TABLE_BITS)) as usize];
        if entry.as_ref().is_some_and(|shape| shape.fits(window)) {
            self.pause[1] /= 2;
            return entry.as_deref();
        }
        self.pause = [self.pause[1] / 4, (2 * self.pause[1] + 1).min(4 * MAX_PAUSE)];
        Some(entry.insert(Box::new(Shape::of(&window.line()[..length])?)))
    }
}

/// Reads the lines of one shape, of which the first is at `at`, and gives their number.
fn read_run(shape: &Shape, text: &[u8], at: usize, chunk: &mut Chunk) -> usize {
    let vertices = &mut chunk.vertices;
    match shape.kind {
        Kind::Position => {
            each_line(shape, text, at, |line| shape.numbers(line, 0).map(|position| vertices.push_position(position)))
        }
        Kind::ColoredPosition => each_line(shape, text, at, |line| {
            let (position, color) = shape.numbers(line, 0).zip(shape.numbers(line, 1))?;
            vertices.push_position(position);
            vertices.push_color(color.as_vec3());
            Some(())
        }),
        Kind::Normal => each_line(shape, text, at, |line| {
            shape.numbers(line, 0).map(|normal| vertices.normals.push(normal.as_vec3()))
        }),
        Kind::Texcoord => each_line(shape, text, at, |line| {
            shape.numbers(line, 0).map(DVec3::truncate).map(|texcoord| vertices.texcoords.push(texcoord.as_vec2()))
        }),
        Kind::Face { corners: 3, lists } => faces::<3>(shape, lists, text, at, chunk),
        Kind::Face { lists, .. } => faces::<4>(shape, lists, text, at, chunk),
    }
}

#[inline(always)]
fn each_line(shape: &Shape, text: &[u8], mut at: usize, mut read: impl FnMut(Window) -> Option<()>) -> usize {
    let mut count = 0;
    while Window::at(text, at).filter(|&line| count == 0 || shape.fits(line)).and_then(&mut read).is_some() {
        (at, count) = (at + shape.length, count + 1);
    }
    count
}

fn faces<const N: usize>(shape: &Shape, lists: [bool; 3], text: &[u8], at: usize, chunk: &mut Chunk) -> usize {
    let count = each_line(shape, text, at, |_| Some(()));
    let indices = |list: usize, face: usize| {
        let line = Window::at(text, at + face * shape.length).expect("the line has been found there");
        let indices = shape.integers(line, list);
        std::array::from_fn(|corner| indices[corner])
    };
    chunk.elements[ElementKind::Face as usize].push_run::<N>(count, lists, chunk.line + 1, indices);
    count
}
