//! What the library prints, which all goes to standard error, and the barrier that keeps a panic out of C.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError};

use crate::system::print_line;

/// Prints a line the first time only, since most causes come again in every frame.
pub fn warn_once(text: impl Into<String>) {
    static PRINTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let text = text.into();
    if PRINTED.lock().unwrap_or_else(PoisonError::into_inner).insert(text.clone()) {
        print_line(format_args!("wavelist: {text}"));
    }
}

/// Runs the body of a C function. After a panic, which has printed its own message, the result is `None`.
#[inline]
pub fn guard<T>(body: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(body)).ok()
}
