//! Files that the caller fetches.

use std::io::{self, Read};

/// Gives a [`Source`](super::Source) its files as they are needed, as from a browser or a server.
///
/// Names are relative, with forward slashes.
pub trait Provider: Send + Sync + 'static {
    /// The files that it can list. Only these are found in another letter case or folder.
    fn names(&self) -> Vec<String>;

    /// Whether it has a file that it does not list. It is asked about the few places where a model's names may lead.
    fn has_unlisted(&self, _name: &str) -> bool {
        false
    }

    /// A file's bytes, and their number.
    fn open(&self, name: &str) -> io::Result<(Box<dyn Read + Send>, u64)>;
}
