//! Loading as the command line does it: with a progress bar, and with `--strict`.

use std::io;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::ensure;
use wavelist::obj::{LoadError, Loaded, Loader};
use wavelist::source::Source;

use crate::args::{LoadArgs, is_standard_stream};
use crate::progress::ProgressMeter;
use crate::terminal;

impl LoadArgs {
    pub fn applied_to<'a>(&self, loader: Loader<'a>) -> Loader<'a> {
        loader.encoding(self.encoding).tolerance(self.tolerance)
    }

    /// Loads a file, showing progress on standard error if that takes a while.
    pub fn load(&self, path: &Path) -> Result<Loaded, LoadError> {
        self.load_with(Loader::new(), path)
    }

    pub fn load_with(&self, loader: Loader, path: &Path) -> Result<Loaded, LoadError> {
        let meter = ProgressMeter::new(format!("loading {}", terminal::shown(path)));
        let loader = self.applied_to(loader).progress(|progress| {
            meter.show_bytes(progress.bytes_read(), progress.total_bytes());
            ControlFlow::Continue(())
        });
        match is_standard_stream(path) {
            true => loader.source(Source::folder("")).read(path, io::stdin()),
            false => loader.load(path),
        }
    }

    /// Prints the warnings, and fails if there are any under `--strict`.
    pub fn report(&self, warnings: &[impl std::fmt::Display]) -> anyhow::Result<()> {
        warnings.iter().for_each(terminal::warning);
        ensure!(!self.strict || warnings.is_empty(), "--strict allows no warnings");
        Ok(())
    }
}
