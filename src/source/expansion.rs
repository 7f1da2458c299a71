//! How far compressed data may expand.

use std::io::{self, Read};

/// Anything may expand to this many bytes.
const ALWAYS_ALLOWED: u64 = 256 << 20;

/// Real models pack to between a third and a tenth of their size, and a bomb to a thousandth.
const LARGEST_RATIO: u64 = 100;

pub(super) fn allowance(packed_bytes: u64) -> u64 {
    packed_bytes.saturating_mul(LARGEST_RATIO).max(ALWAYS_ALLOWED)
}

pub(super) fn too_large() -> io::Error {
    let mebibytes = ALWAYS_ALLOWED >> 20;
    let limit = format!("it expands past the limit of {mebibytes} MiB or {LARGEST_RATIO} times its size");
    io::Error::new(io::ErrorKind::FileTooLarge, limit)
}

/// A reader that fails once it has given too much, where [`Read::take`] would end in silence.
pub(super) struct Bounded<R> {
    reader: R,
    left: u64,
    overrun: fn() -> io::Error,
}

impl<R> Bounded<R> {
    pub fn new(reader: R, most: u64, overrun: fn() -> io::Error) -> Self {
        Self { reader, left: most, overrun }
    }
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.left = self.left.checked_sub(count as u64).ok_or_else(self.overrun)?;
        Ok(count)
    }
}
