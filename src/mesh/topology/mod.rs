//! How faces meet: edges, shells and their orientation.

pub(crate) mod adjacency;
pub(crate) mod connectivity;
pub(crate) mod orientation;
#[cfg(feature = "viewer")]
pub(crate) mod oriented;
pub(crate) mod resolution;
