//! The folders whose files may be copied into an output along with a model.
//!
//! A model can name any file of the user's. Drawing it shows the file only to them, but an output is passed on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths::{has_extension, or_current};
use super::store::Store;

/// The folders beside a model's own that count as part of its download.
const SIBLINGS: [&str; 4] = ["textures", "tex", "maps", "materials"];

/// Its paths have their links resolved, so a link that leads out is outside.
#[derive(Debug)]
pub(crate) struct Boundary {
    /// The model's folder and, if the model is a link, that of the real file.
    pub(super) homes: Vec<PathBuf>,
    roots: Vec<PathBuf>,
}

impl Boundary {
    pub(super) fn new(store: &Store, folder: &Path, homes: &[&Path], roots: &[PathBuf]) -> Arc<Self> {
        let real = |folder: &Path| store.identity(or_current(folder));
        let mut roots: Vec<_> = roots.iter().map(|root| real(root)).collect();
        // A saved page keeps the files of a zip under their old paths.
        if store.has_unlisted() {
            roots.extend(folder.ancestors().find(|folder| has_extension(folder, "zip")).map(real));
        }
        Arc::new(Self { homes: homes.iter().map(|home| real(home)).collect(), roots })
    }

    pub(super) fn contains(&self, real: &Path) -> bool {
        let is_beside = |home: &PathBuf| {
            let folder = home.parent().and_then(|parent| real.parent()?.strip_prefix(parent).ok()?.iter().next());
            folder.is_some_and(|folder| SIBLINGS.iter().any(|sibling| folder.eq_ignore_ascii_case(sibling)))
        };
        self.homes.iter().chain(&self.roots).any(|folder| real.starts_with(folder)) || self.homes.iter().any(is_beside)
    }
}
