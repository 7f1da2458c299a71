//! Faults that a load recovers from, and the log that keeps the first few of each kind.

use std::collections::BTreeMap;
use std::path::Path;

use super::error::Warning;
use super::limits::WARNINGS_PER_KIND;
use crate::model::printable;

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
