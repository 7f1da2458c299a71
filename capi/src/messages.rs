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
    pub fn warn(&self, function: &str, text: impl Display) {
        self.say(["Warning", "warning"], function, text);
    }

    /// For a call that gives up and returns.
    pub fn complain(&self, function: &str, text: impl Display) {
        self.say(["Warning", "failed"], function, text);
    }

    /// For what would otherwise be said in every frame.
    pub fn warn_once(&self, function: &'static str, text: &'static str) {
        static SAID: Mutex<BTreeSet<(&str, &str)>> = Mutex::new(BTreeSet::new());
        if SAID.lock().unwrap_or_else(PoisonError::into_inner).insert((function, text)) {
            self.warn(function, text);
        }
    }

    /// Ends the program, as GLM does. Many of its callers never test for null.
    pub fn fail(&self, function: &str, text: impl Display) -> ! {
        self.say(["Fatal Error", "failed"], function, text);
        std::process::exit(1)
    }

    fn say(&self, [before, after]: [&str; 2], function: &str, text: impl Display) {
        match self.says_severity_first {
            true => note(format_args!("GLM: {before}: {function}(): {text}")),
            false => note(format_args!("{function}() {after}: {text}")),
        }
    }
}
