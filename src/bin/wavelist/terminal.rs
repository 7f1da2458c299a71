//! Standard output for results, and standard error for everything else. Neither panics when its reader has gone.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;
use wavelist::model::printable;

static IS_OUTPUT_TAKEN: AtomicBool = AtomicBool::new(false);

/// Sends results to standard error from now on, since a file may be on its way through standard output.
pub fn give_up_standard_output() {
    IS_OUTPUT_TAKEN.store(true, Relaxed);
}

/// Prints a result. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    if IS_OUTPUT_TAKEN.load(Relaxed) {
        note(text);
        return Ok(());
    }
    match io::stdout().write_all(format!("{text}\n").as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warning(text: impl Display) {
    note(format_args!("warning: {text}"));
}

pub fn error(error: impl Display) {
    note(format_args!("error: {error:#}"));
}

/// A path as text that cannot drive the terminal.
pub fn shown(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// A count with thousands separators.
pub fn count(count: usize) -> String {
    indicatif::HumanCount(count as u64).to_string()
}
