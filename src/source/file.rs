//! One file of a source, and whether it lies outside the [`Boundary`] of the model that named it.

use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use super::expansion::Gunzip;
use super::paths::has_extension;
use super::store::{Entry, Store};
use super::{Boundary, archive};
use crate::text::printable_path;

/// A file on disk, in memory or in a zip. It displays as its path, safe for a terminal.
///
/// Two are equal if they have the same path in the same source.
#[derive(Clone)]
pub struct File {
    pub(super) store: Store,
    pub(super) path: PathBuf,
    /// That of the model which named it, if one did.
    pub(super) boundary: Option<Arc<Boundary>>,
    is_embedded: bool,
}

impl File {
    pub(super) fn new(store: Store, path: PathBuf) -> Self {
        Self { store, path, boundary: None, is_embedded: false }
    }

    /// Bytes from inside a model's file, whose path they continue as those in a zip do. `name` is a plain one.
    #[cfg(feature = "gltf")]
    pub(crate) fn embedded(model: &Path, name: &str, bytes: Vec<u8>) -> Self {
        let store = Store::packed(model.into(), [(name, Entry::Bytes(bytes))].into_iter(), None, None);
        Self { is_embedded: true, ..Self::new(store, model.join(name)) }
    }

    /// Whether it is a part of a model's file, as the textures of a GLB are.
    pub(crate) fn is_embedded(&self) -> bool {
        self.is_embedded
    }

    /// The file at a path on disk, which may lead on into a zip: `downloads/ship.zip/hull.obj`.
    ///
    /// It fails only if such a zip cannot be opened.
    pub fn at(path: impl AsRef<Path>) -> io::Result<Self> {
        let (path, mut store) = (path.as_ref(), Store::disk());
        while let Some(zip) = path.ancestors().skip(1).find(|it| has_extension(it, "zip") && store.is_file(it)) {
            store = Self::new(store, zip.into()).unzipped()?;
        }
        Ok(Self::new(store, path.into()))
    }

    /// Its name in messages. For a file in a zip, that starts with the zip's own path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the system knows it by its [`path`](Self::path).
    pub fn is_on_disk(&self) -> bool {
        matches!(self.store, Store::Disk)
    }

    /// All of its bytes.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream(|reader, _| reader.read_to_end(&mut bytes))??;
        Ok(bytes)
    }

    /// Lends `read` the bytes and, unless they come from a pipe, their number.
    pub(crate) fn stream<T>(&self, read: impl FnOnce(&mut (dyn Read + Send), Option<u64>) -> T) -> io::Result<T> {
        let Store::Packed(packed) = &self.store else {
            // Windows says of a folder only that access is denied.
            let explained = |error| if self.path.is_dir() { io::ErrorKind::IsADirectory.into() } else { error };
            let mut file = fs::File::open(&self.path).map_err(explained)?;
            let metadata = file.metadata()?;
            return Ok(read(&mut file, metadata.is_file().then_some(metadata.len())));
        };
        let unlisted = packed.entry(&self.path).is_none().then(|| packed.unlisted(&self.path).map(Entry::Provided));
        match (unlisted.flatten().as_ref().or(packed.entry(&self.path)), &packed.provider) {
            (Some(Entry::Bytes(bytes)), _) => Ok(read(&mut &bytes[..], Some(bytes.len() as u64))),
            (Some(Entry::Zipped(archive, index)), _) => archive.stream(*index, |reader, size| read(reader, Some(size))),
            (Some(Entry::Provided(name)), Some(provider)) => {
                provider.open(name).map(|(mut reader, size)| read(&mut reader, Some(size)))
            }
            _ => Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file")),
        }
    }

    /// What `stream` lent, unpacked if the name ends in `.gz`.
    pub(crate) fn unpacked<'a>(&self, bytes: impl Read + Send + 'a) -> io::Result<Box<dyn Read + Send + 'a>> {
        if !has_extension(&self.path, "gz") {
            return Ok(Box::new(bytes));
        }
        // A pipe can be read only once.
        if self.store.is_file(&self.path) {
            self.stream(|again, _| Gunzip::new(again, self.inherited_allowance()).probe())??;
        }
        Ok(Box::new(Gunzip::new(bytes, self.inherited_allowance())))
    }

    /// The files inside a zip.
    pub(super) fn unzipped(&self) -> io::Result<Store> {
        let reader: Box<dyn archive::Seekable> = match self.store {
            Store::Disk => Box::new(fs::File::open(&self.path)?),
            Store::Packed(_) => Box::new(io::Cursor::new(self.read()?)),
        };
        Store::zip(&self.path, reader, self.inherited_allowance())
    }

    fn inherited_allowance(&self) -> Option<u64> {
        if let Store::Packed(packed) = &self.store { packed.allowance } else { None }
    }

    /// The same for every spelling of the path.
    pub(crate) fn identity(&self) -> Self {
        Self { path: self.store.identity(&self.path), ..self.clone() }
    }

    /// The path without any `.gz`.
    pub(crate) fn unpacked_path(&self) -> PathBuf {
        if has_extension(&self.path, "gz") { self.path.with_extension("") } else { self.path.clone() }
    }
}

/// The file at a path on disk.
impl From<PathBuf> for File {
    fn from(path: PathBuf) -> Self {
        Self::new(Store::disk(), path)
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.store.address() == other.store.address()
    }
}

impl Eq for File {}

impl Hash for File {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.path, self.store.address()).hash(state);
    }
}

impl fmt::Display for File {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&printable_path(&self.path))
    }
}

impl fmt::Debug for File {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("File").field(&self.path).finish()
    }
}

impl File {
    /// Whether a model named it, and it lies outside that model's folders. Nothing copies such a file into an output.
    ///
    /// Those are the model's own folder, a `textures`, `tex`, `maps` or `materials` folder beside that, and any
    /// [root](crate::obj::Loader::root). All of a zip, or of a source in memory, came with the model and is inside.
    pub fn is_outside(&self) -> bool {
        let is_open_ended = matches!(self.store, Store::Disk) || self.store.has_unlisted();
        is_open_ended && self.boundary.as_ref().is_some_and(|boundary| !boundary.contains(&self.identity().path))
    }

    /// The file as one that a model has named.
    pub(crate) fn bounded_by(self, boundary: &Arc<Boundary>) -> Self {
        Self { boundary: Some(boundary.clone()), ..self }
    }

    /// Whether the model that named it is in this canonical folder.
    pub(crate) fn is_named_from(&self, folder: &Path) -> bool {
        self.boundary.as_ref().is_some_and(|boundary| boundary.homes.iter().any(|home| home == folder))
    }
}

/// The cause inside the [`io::Error`] of a writer that would have had to copy a file that [is outside](File::is_outside).
#[derive(Debug, thiserror::Error)]
#[error("it would hold a copy of {file}, which is outside the model's folders")]
pub struct OutsideError {
    file: File,
}

impl OutsideError {
    /// The library, the buffer or the texture.
    pub fn file(&self) -> &File {
        &self.file
    }

    pub(crate) fn of(file: &File) -> io::Error {
        io::Error::new(io::ErrorKind::PermissionDenied, Self { file: file.clone() })
    }
}
