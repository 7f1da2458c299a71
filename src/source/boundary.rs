//! The folders whose files may be copied into an output along with a model.
//!
//! A model can name any file of the user's. Drawing it shows the file only to them, but an output is passed on.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::has_extension;
use super::store::{Store, or_current};
use super::{File, Source};

/// The folders beside a model's own that count as part of its download.
const SIBLINGS: [&str; 4] = ["textures", "tex", "maps", "materials"];

/// Its paths have their links resolved, so a link that leads out is outside.
#[derive(Debug)]
pub(crate) struct Boundary {
    /// The model's folder and, if the model is a link, that of the real file.
    homes: Vec<PathBuf>,
    roots: Vec<PathBuf>,
}

impl Boundary {
    pub fn new(source: &Source, homes: &[&Path], roots: &[PathBuf]) -> Arc<Self> {
        let real = |folder: &Path| source.store.identity(or_current(folder));
        let mut roots: Vec<_> = roots.iter().map(|root| real(root)).collect();
        // A saved page keeps the files of a zip under their old paths.
        if source.store.has_unlisted() {
            roots.extend(source.folder.ancestors().find(|folder| has_extension(folder, "zip")).map(real));
        }
        Arc::new(Self { homes: homes.iter().map(|home| real(home)).collect(), roots })
    }

    fn contains(&self, real: &Path) -> bool {
        let is_beside = |home: &PathBuf| {
            let folder = home.parent().and_then(|parent| real.parent()?.strip_prefix(parent).ok()?.iter().next());
            folder.is_some_and(|folder| SIBLINGS.iter().any(|sibling| folder.eq_ignore_ascii_case(sibling)))
        };
        self.homes.iter().chain(&self.roots).any(|folder| real.starts_with(folder)) || self.homes.iter().any(is_beside)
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
    /// The library or the texture.
    pub fn file(&self) -> &File {
        &self.file
    }

    pub(crate) fn of(file: &File) -> io::Error {
        io::Error::new(io::ErrorKind::PermissionDenied, Self { file: file.clone() })
    }
}
