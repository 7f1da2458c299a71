//! Loading as the command line does it: with a progress bar, and with `--strict`.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use wavelist::obj::{LoadError, Loaded, Loader, Progress};
use wavelist::source::Source;

use crate::args::{LoadArgs, is_standard_stream};
use crate::terminal;

/// A load that is quicker than this shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);

impl LoadArgs {
    pub fn applied_to<'a>(&self, loader: Loader<'a>) -> Loader<'a> {
        loader.encoding(self.encoding).tolerance(self.tolerance)
    }

    /// Loads a file, showing progress on standard error if that takes a while.
    pub fn load(&self, path: &Path) -> Result<Loaded, LoadError> {
        self.load_with(Loader::new(), path)
    }

    pub fn load_with(&self, loader: Loader, path: &Path) -> Result<Loaded, LoadError> {
        let mut meter = Meter { path, due: Instant::now() + PATIENCE, bar: None };
        let loader = self.applied_to(loader).progress(|progress| meter.show(progress));
        let loaded = match is_standard_stream(path) {
            true => loader.source(Source::folder("")).read(path, io::stdin()),
            false => loader.load(path),
        };
        meter.bar.inspect(ProgressBar::finish_and_clear);
        loaded
    }

    /// Prints the warnings, and fails if there are any under `--strict`.
    pub fn report(&self, warnings: &[impl std::fmt::Display]) -> anyhow::Result<()> {
        warnings.iter().for_each(terminal::warning);
        ensure!(!self.strict || warnings.is_empty(), "--strict allows no warnings");
        Ok(())
    }
}

struct Meter<'a> {
    path: &'a Path,
    due: Instant,
    bar: Option<ProgressBar>,
}

impl Meter<'_> {
    fn show(&mut self, progress: Progress) -> ControlFlow<()> {
        if Instant::now() < self.due {
            return ControlFlow::Continue(());
        }
        let (name, done, total) = (terminal::shown(self.path), progress.bytes_read(), progress.total_bytes());
        if io::stderr().is_terminal() {
            let template = if total.is_some() { "{msg} {wide_bar} {bytes} of {total_bytes}" } else { "{msg} {bytes}" };
            let style = || ProgressStyle::with_template(template).expect("the template is valid");
            let new_bar =
                || ProgressBar::new(total.unwrap_or(0)).with_style(style()).with_message(format!("loading {name}"));
            self.bar.get_or_insert_with(new_bar).set_position(done);
        } else {
            // A log gets a plain line now and then.
            let of_total = total.map(|total| format!(" of {}", HumanBytes(total))).unwrap_or_default();
            terminal::note(format_args!("loading {name}: {}{of_total}", HumanBytes(done)));
            self.due = Instant::now() + 2 * PATIENCE;
        }
        ControlFlow::Continue(())
    }
}
