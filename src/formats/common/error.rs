//! What a load reports to its caller.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::text::printable_path;

/// Something that was skipped or repaired. It displays as `file:line: message`, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) file: PathBuf,
    pub(crate) line: u64,
    pub(crate) message: String,
}

impl Warning {
    /// The OBJ or MTL file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line on which the statement starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The cause, and what was done about it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", printable_path(&self.file), self.line, self.message)
    }
}

/// Why a file could not be loaded at all.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {kind}", printable_path(.file), .line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct LoadError {
    pub(crate) file: PathBuf,
    pub(crate) line: Option<u64>,
    pub(crate) kind: LoadErrorKind,
}

impl LoadError {
    /// The file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, where one is to blame.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The cause.
    pub fn kind(&self) -> &LoadErrorKind {
        &self.kind
    }
}

/// The cause of a [`LoadError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// The file could not be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is something else, which the text describes.
    #[error("not an OBJ file: it is {0}")]
    NotObj(&'static str),
    /// The file is past the limit that the text describes.
    #[error("too large: {0}")]
    TooLarge(String),
    /// The progress callback asked to stop.
    #[error("loading was cancelled")]
    Cancelled,
    /// An STL or PLY file cannot be made sense of, for the reason that the text gives.
    #[error("{0}")]
    Malformed(String),
}

/// A [`LoadError`] that does not know its file yet.
#[derive(Debug)]
pub(crate) struct ReadError {
    pub line: Option<u64>,
    pub kind: LoadErrorKind,
}

impl ReadError {
    pub fn of(self, file: &Path) -> LoadError {
        LoadError { file: file.into(), line: self.line, kind: self.kind }
    }
}

impl From<LoadErrorKind> for ReadError {
    fn from(kind: LoadErrorKind) -> Self {
        Self { line: None, kind }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        let is_past_limit = error.kind() == io::ErrorKind::FileTooLarge;
        if is_past_limit { LoadErrorKind::TooLarge(error.to_string()) } else { error.into() }.into()
    }
}

pub(crate) fn malformed(line: impl Into<Option<u64>>, cause: impl Into<String>) -> ReadError {
    ReadError { line: line.into(), kind: LoadErrorKind::Malformed(cause.into()) }
}
