//! Whether a file lies outside the [`Boundary`] of the model that named it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::store::Store;
use super::{Boundary, File};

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
