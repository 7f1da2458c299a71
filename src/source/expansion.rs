//! How far compressed data may expand.

use std::io::{self, Read, Take};

use flate2::read::MultiGzDecoder;

/// Anything may expand to this many bytes.
const ALWAYS_ALLOWED: u64 = 256 << 20;

/// Real models pack to between a third and a tenth of their size, and a bomb to a thousandth.
const MAX_RATIO: u64 = 100;

pub(super) fn allowance(packed_bytes: u64) -> u64 {
    packed_bytes.saturating_mul(MAX_RATIO).max(ALWAYS_ALLOWED)
}

pub(super) fn too_large() -> io::Error {
    let mebibytes = ALWAYS_ALLOWED >> 20;
    let limit = format!("it expands past the limit of {mebibytes} MiB or {MAX_RATIO} times its size");
    io::Error::new(io::ErrorKind::FileTooLarge, limit)
}

/// Unpacks gzip, and fails once it has given more than the bytes read so far allow.
pub(crate) struct Gunzip<R> {
    /// The limit only counts.
    decoder: MultiGzDecoder<Take<R>>,
    given: u64,
    most: u64,
}

impl<R: Read> Gunzip<R> {
    pub fn new(packed: R, most: Option<u64>) -> Self {
        Self { decoder: MultiGzDecoder::new(packed.take(u64::MAX)), given: 0, most: most.unwrap_or(u64::MAX) }
    }

    /// Unpacks for as long as the ratio is that of a bomb, which is far quicker than parsing as much would be.
    pub fn probe(mut self) -> io::Result<()> {
        // The decoder reads ahead, so a shorter start says little.
        const MIN_BYTES: u64 = 4 << 20;
        while self.given < MIN_BYTES || self.given / MAX_RATIO > self.taken() / 2 {
            if io::copy(&mut self.by_ref().take(MIN_BYTES), &mut io::sink())? == 0 {
                break;
            }
        }
        Ok(())
    }

    fn taken(&self) -> u64 {
        u64::MAX - self.decoder.get_ref().limit()
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Other => error,
            kind => io::Error::new(kind, format!("not gzip, or damaged or cut short ({error})")),
        })?;
        self.given += count as u64;
        if self.given > allowance(self.taken()).min(self.most) { Err(too_large()) } else { Ok(count) }
    }
}
