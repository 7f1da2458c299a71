//! Everything that the library prints, which all goes to standard error.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use crate::glm::dialect::Dialect;
use crate::system::{exit, print_line};

impl Dialect {
    pub fn warn(&self, function: &str, text: impl Display) {
        self.print(["Warning", "warning"], function, text);
    }

    /// Reports a call that gives up and returns.
    pub fn report_failure(&self, function: &str, text: impl Display) {
        self.print(["Warning", "failed"], function, text);
    }

    /// Prints a warning that would otherwise come in every frame, the first time only.
    pub fn warn_once(&self, function: &'static str, text: &'static str) {
        static PRINTED: Mutex<BTreeSet<(&str, &str)>> = Mutex::new(BTreeSet::new());
        if PRINTED.lock().unwrap_or_else(PoisonError::into_inner).insert((function, text)) {
            self.warn(function, text);
        }
    }

    /// Ends the program, as GLM does. Many of its callers never test for null.
    pub fn exit_with(&self, function: &str, text: impl Display) -> ! {
        self.print(["Fatal Error", "failed"], function, text);
        exit(1)
    }

    fn print(&self, [severity_first, severity_last]: [&str; 2], function: &str, text: impl Display) {
        if self.says_severity_first {
            print_line(format_args!("GLM: {severity_first}: {function}(): {text}"));
        } else {
            print_line(format_args!("{function}() {severity_last}: {text}"));
        }
    }
}
