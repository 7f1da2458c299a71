//! Standard output for results, as tables or JSON, and standard error for everything else. Neither panics when its reader
//! has gone.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;
use serde_json::Value;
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

pub type Row = (&'static str, String);

pub fn table(rows: Vec<Row>) -> String {
    let line = |(label, value): &Row| {
        format!("{:21}{value}", if label.is_empty() { String::new() } else { format!("{label}:") })
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A measure, to six significant digits.
pub fn rounded(value: f64) -> String {
    let value = format!("{value:.5e}").parse().unwrap_or(value);
    if value != 0.0 && value.abs() < 1e-8 { format!("{value:e}") } else { value.to_string() }
}

/// JSON escapes only the ASCII control characters, and terminals obey some others too.
pub fn json_text(report: &Value) -> String {
    let mut text = String::new();
    for character in format!("{report:#}").chars() {
        match character {
            '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                text += &format!("\\u{:04x}", u32::from(character));
            }
            _ => text.push(character),
        }
    }
    text
}
