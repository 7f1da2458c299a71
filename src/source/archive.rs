//! Reading a zip in place, from several threads at once.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use super::expansion;
use crate::text::printable;

pub(super) trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// Clones are cheap, and each reads at a place of its own.
#[derive(Clone)]
pub(super) struct Archive(ZipArchive<Cursor>);

pub(super) struct Listing {
    pub archive: Archive,
    /// The name and the index of each.
    pub files: Vec<(Vec<u8>, usize)>,
    /// How many bytes they may expand to.
    pub allowance: u64,
}

pub(super) fn open(mut reader: Box<dyn Seekable>, allowance: Option<u64>) -> io::Result<Listing> {
    let length = reader.seek(SeekFrom::End(0))?;
    let allowance = allowance.unwrap_or(expansion::allowance(length));
    let zip = ZipArchive::new(Cursor { shared: Arc::new(Mutex::new(reader)), place: 0, length }).map_err(described)?;
    let (mut files, mut total) = (Vec::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(described)?;
        if entry.is_file() {
            total = total.saturating_add(entry.size());
            files.push((entry.name_raw().to_vec(), index));
        }
    }
    if total > allowance {
        return Err(expansion::too_large());
    }
    Ok(Listing { archive: Archive(zip), files, allowance })
}

impl Archive {
    /// Lends `read` an entry's bytes and their number. The crate fails a read that goes past that.
    pub fn stream<T>(&self, index: usize, read: impl FnOnce(&mut (dyn Read + Send), u64) -> T) -> io::Result<T> {
        let mut zip = self.0.clone();
        let mut entry = zip.by_index(index).map_err(described)?;
        let size = entry.size();
        Ok(read(&mut entry, size))
    }
}

fn described(error: ZipError) -> io::Error {
    let message = match error {
        ZipError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => return error,
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => "the zip needs a password; unpack it first".into(),
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            "the zip is packed in another way than Deflate; unpack it first".into()
        }
        other => format!("not a zip, or one that is damaged or cut short ({})", printable(other.to_string())),
    };
    io::Error::new(io::ErrorKind::InvalidData, message)
}

#[derive(Clone)]
struct Cursor {
    shared: Arc<Mutex<Box<dyn Seekable>>>,
    place: u64,
    length: u64,
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut reader = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        reader.seek(SeekFrom::Start(self.place))?;
        reader.read(buffer).inspect(|&count| self.place += count as u64)
    }
}

impl Seek for Cursor {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.place.checked_add_signed(offset),
        };
        self.place = place.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.place)
    }
}
