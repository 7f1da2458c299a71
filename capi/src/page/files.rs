//! The program's files, for GLM.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use wavelist::glm::algorithms::Fill;
use wavelist::source::Provider;

use super::host;

pub struct Files;

impl Provider for Files {
    fn names(&self) -> Vec<String> {
        host::get().files().names()
    }

    /// The program may have written it since.
    fn has_unlisted(&self, name: &str) -> bool {
        host::get().files().has(name)
    }

    fn open(&self, name: &str) -> io::Result<(Box<dyn Read + Send>, u64)> {
        if !self.has_unlisted(name) {
            return Err(io::ErrorKind::NotFound.into());
        }
        let bytes = host::get().files().read(name);
        let size = bytes.len() as u64;
        Ok((Box::new(Cursor::new(bytes)), size))
    }
}

pub fn from_c(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).replace('\\', "/").into()
}

/// The name among [`Files`] of what `fopen` would find.
pub fn to_read(bytes: &[u8]) -> PathBuf {
    host::get().files().name_of(&String::from_utf8_lossy(bytes)).map_or_else(|| from_c(bytes), PathBuf::from)
}

/// What `fopen` takes for a name among [`Files`].
pub fn to_c(path: &Path) -> Vec<u8> {
    [b"/", path.as_os_str().as_encoded_bytes()].concat()
}

pub fn save(path: &Path, fill: Fill) -> io::Result<()> {
    let mut bytes = Vec::new();
    fill(&mut bytes)?;
    host::get().files().write(&path.to_string_lossy(), &bytes).map_err(|_| io::Error::other("there is no such folder"))
}
