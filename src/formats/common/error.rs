//! What a load reports: the errors that end it, and the faults that it recovers from, with the log that keeps the first
//! few of each kind.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::limits::WARNINGS_PER_KIND;
use crate::text::{printable, printable_path};

/// Something that was skipped or repaired. It displays as `file:line: message`, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) file: PathBuf,
    pub(crate) line: u64,
    pub(crate) message: String,
}

impl Warning {
    /// The model's file, or an MTL file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line on which the statement starts, counted from 1. It is always 1 in glTF.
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
    /// An STL, PLY or glTF file cannot be made sense of, for the reason that the text gives.
    #[error("{0}")]
    Malformed(String),
    /// The file needs what the text names, such as an extension of glTF, and that cannot be read.
    #[error("{0}")]
    Unsupported(String),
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

/// A kind of fault. Each has its own allowance of warnings, so that a flood of one hides no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fault {
    UnknownStatement,
    DamagedVertex,
    DamagedAttribute,
    DamagedElement,
    DamagedSetting,
    SkippedFreeform,
    RepairedFreeform,
    MissingVertex,
    MissingAttribute,
    MissingLibrary,
    MissingMaterial,
    MissingTexture,
    DuplicateMaterial,
    /// Kept for writing, though nothing here knows it.
    UnknownProperty,
    /// A part of glTF that a model has no place for.
    #[cfg(feature = "gltf")]
    Unsupported,
    WholeFile,
}

impl Fault {
    /// Whether saving the model would leave out something that the file has.
    fn loses_data(self) -> bool {
        use Fault::*;
        !matches!(self, MissingLibrary | MissingMaterial | MissingTexture | UnknownProperty | WholeFile)
    }

    fn plural(self) -> &'static str {
        match self {
            Self::UnknownStatement | Self::UnknownProperty => "unknown statements",
            Self::DamagedVertex => "damaged vertices",
            Self::DamagedAttribute => "damaged normals or texture coordinates",
            Self::DamagedElement => "damaged faces, lines or points",
            Self::DamagedSetting => "damaged statements",
            Self::SkippedFreeform => "curves, surfaces or their statements skipped",
            Self::RepairedFreeform => "repairs to curves or surfaces",
            Self::MissingVertex => "elements on missing or damaged vertices",
            Self::MissingAttribute => "elements with a missing normal or texture coordinate",
            Self::MissingLibrary => "material libraries that could not be read",
            Self::MissingMaterial => "undefined materials",
            Self::MissingTexture => "textures that were not found",
            Self::DuplicateMaterial => "materials defined twice",
            #[cfg(feature = "gltf")]
            Self::Unsupported => "parts that are not read as they are meant",
            Self::WholeFile => "faults",
        }
    }
}

#[derive(Debug, Default)]
struct Tally {
    /// One more than the allowance, which gives the count of the rest a line to stand on.
    first: Vec<(u64, String)>,
    total: u64,
}

/// The faults of one file, or of one chunk of it.
#[derive(Debug, Default)]
pub(crate) struct FaultLog(BTreeMap<Fault, Tally>);

impl FaultLog {
    #[cold]
    pub fn report(&mut self, fault: Fault, line: u64, message: impl FnOnce() -> String) {
        let tally = self.0.entry(fault).or_default();
        tally.total += 1;
        if tally.first.len() <= WARNINGS_PER_KIND {
            tally.first.push((line, message()));
        }
    }

    pub fn count(&self, fault: Fault) -> u64 {
        self.0.get(&fault).map_or(0, |tally| tally.total)
    }

    /// The first line that loses data.
    pub fn first_loss(&self) -> Option<u64> {
        self.0.iter().filter(|(fault, _)| fault.loses_data()).map(|(_, tally)| tally.first[0].0).min()
    }

    /// Takes over the log of a chunk that follows `lines_before` lines.
    pub fn absorb(&mut self, chunk: &mut Self, lines_before: u64) {
        for (fault, theirs) in std::mem::take(&mut chunk.0) {
            let ours = self.0.entry(fault).or_default();
            ours.total += theirs.total;
            ours.first.extend(theirs.first.into_iter().map(|(line, message)| (lines_before + line, message)));
            ours.first.truncate(WARNINGS_PER_KIND + 1);
        }
    }

    /// The warnings in line order.
    pub fn into_warnings(self, file: &Path) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for (fault, Tally { mut first, total }) in self.0 {
            if total > first.len() as u64 {
                let rest = total - WARNINGS_PER_KIND as u64;
                first[WARNINGS_PER_KIND].1 = format!("{rest} more {} from here on", fault.plural());
            }
            warnings.extend(first.into_iter().map(|(line, message)| Warning { file: file.into(), line, message }));
        }
        warnings.sort_by_key(Warning::line);
        warnings
    }
}

/// Text from a file, made fit for a message: in quotes, printable and short.
pub(crate) fn quoted(text: &[u8]) -> String {
    const MAX_LENGTH: usize = 120;
    let cut = if text.len() > MAX_LENGTH { "..." } else { "" };
    format!("'{}{cut}'", printable(&text[..text.len().min(MAX_LENGTH)]))
}
