//! Everything that the library prints, which all goes to standard error.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use crate::dialect::Dialect;

pub fn note(text: impl Display) {
    let _ = std::io::stderr().write_all(format!("{text}\n").as_bytes());
}

impl Dialect {
    pub fn warn(&self, text: impl Display) {
        note(format_args!("{}{text}", self.prefixes[0]));
    }

    /// For what would otherwise be said in every frame.
    pub fn warn_once(&self, function: &'static str, text: &'static str) {
        static SAID: Mutex<BTreeSet<(&str, &str)>> = Mutex::new(BTreeSet::new());
        if SAID.lock().unwrap_or_else(PoisonError::into_inner).insert((function, text)) {
            self.warn(format_args!("{function}() warning: {text}"));
        }
    }

    /// Ends the program, as GLM does. Many of its callers never test for null.
    pub fn fail(&self, text: impl Display) -> ! {
        note(format_args!("{}{text}", self.prefixes[1]));
        std::process::exit(1)
    }
}
