//! Where files come from: a folder, memory, a zip or a [`Provider`].
//!
//! A model finds its libraries and textures in the same way in each.
//!
//! A [`File`] is a path in a store: the disk, or a sorted map of names. The store answers a few questions, so a name is
//! found in the same way everywhere, and a path in memory or in a zip cannot lead out of it. A texture map holds its
//! file, so a model keeps its source alive and needs nothing else to be drawn.
//!
//! ```
//! use wavelist::source::Source;
//!
//! let source = Source::memory([
//!     ("tile.obj", "mtllib Paint\\RED.MTL\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"),
//!     ("paint/red.mtl", "newmtl red\nKd 1 0 0"),
//! ]);
//! let loaded = wavelist::obj::Loader::new().open(&source.file("tile.obj"))?;
//! assert_eq!(loaded.model().materials()[0].diffuse().x, 1.0);
//! # Ok::<(), wavelist::obj::LoadError>(())
//! ```

mod archive;
mod boundary;
mod expansion;
mod file;
mod find;
mod models;
mod paths;
mod store;

pub use file::{File, OutsideError};
pub use store::Provider;

pub(crate) use boundary::Boundary;
pub(crate) use expansion::Gunzip;
pub(crate) use find::Finder;
#[cfg(feature = "legacy")]
pub(crate) use paths::native;
pub(crate) use paths::{is_separator, or_current};

use std::fmt;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use store::{Entry, Store};

/// A folder of files, on disk, in memory or in a zip. Clones share the files.
#[derive(Clone)]
pub struct Source {
    store: Store,
    folder: PathBuf,
}

impl Source {
    /// A folder on disk. The empty path is the current folder.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self { store: Store::disk(), folder: path.into() }
    }

    /// Files in memory, each with a name such as `textures/wood.png`. Nothing that they name is looked for on disk.
    pub fn memory(files: impl IntoIterator<Item = (impl AsRef<[u8]>, impl Into<Vec<u8>>)>) -> Self {
        let entries = files.into_iter().map(|(name, bytes)| (name, Entry::Bytes(bytes.into())));
        Self { store: Store::packed(PathBuf::new(), entries, None, None), folder: PathBuf::new() }
    }

    /// The files of a zip, each unpacked in memory when it is read. Their paths start with `name`.
    ///
    /// It fails at once for a zip that would expand to more than 256 MiB and to more than 100 times its size.
    pub fn zip(name: impl Into<PathBuf>, reader: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        let folder = name.into();
        Ok(Self { store: Store::zip(&folder, Box::new(reader), None)?, folder })
    }

    /// Files that are read only when they are needed.
    pub fn provided(provider: impl Provider) -> Self {
        let entries = provider.names().into_iter().map(|name| (name.clone(), Entry::Provided(name)));
        Self { store: Store::packed(PathBuf::new(), entries, None, Some(Box::new(provider))), folder: PathBuf::new() }
    }

    /// Has every path on disk lead into these files instead, for a program that is built into a page. Only the first
    /// call counts.
    pub fn stand_in_for_disk(self) {
        store::STAND_IN.get_or_init(|| self.store);
    }

    /// The start of the path of each file.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// The file with just this name, whether or not there is one.
    pub fn file(&self, name: impl AsRef<Path>) -> File {
        File::new(self.store.clone(), self.folder.join(name))
    }

    /// The file that a name from another machine means: in any letter case, with backslashes, or in another folder.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<File> {
        self.finder(None).find(name.as_ref(), &[&self.folder])
    }

    /// Every file at any depth, in the order of their paths. A link to a folder is not followed.
    pub fn files(&self) -> Vec<File> {
        let paths = self.store.files_under(&self.folder, usize::MAX);
        paths.into_iter().map(|path| File::new(self.store.clone(), path)).collect()
    }

    /// `encoding` is that of names which are not UTF-8.
    pub(crate) fn finder(&self, encoding: Option<&'static encoding_rs::Encoding>) -> Finder {
        Finder::new(self.store.clone(), encoding)
    }

    pub(crate) fn boundary(&self, homes: &[&Path], roots: &[PathBuf]) -> Arc<Boundary> {
        Boundary::new(&self.store, &self.folder, homes, roots)
    }
}

impl File {
    /// Bytes under a name, with no other file beside them.
    pub fn from_bytes(name: impl AsRef<[u8]>, bytes: impl Into<Vec<u8>>) -> Self {
        let source = Source::memory([(name.as_ref(), bytes)]);
        source.files().pop().unwrap_or_else(|| source.file(""))
    }

    /// The folder that it is in.
    pub fn folder(&self) -> Source {
        Source { store: self.store.clone(), folder: self.path.parent().unwrap_or(&self.path).into() }
    }

    /// The files inside a zip.
    fn as_folder(&self) -> io::Result<Source> {
        Ok(Source { store: self.unzipped()?, folder: self.path.clone() })
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Source").field(&self.folder).finish()
    }
}
