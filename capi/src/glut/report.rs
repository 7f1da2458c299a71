//! Errors and warnings, which a program may ask to be given.

use std::cell::Cell;
use std::ffi::{CString, c_char, c_void};
use std::fmt::Display;
use std::thread::LocalKey;

use crate::messages::warn_once;

/// It takes a format and a `va_list`, which every system passes as a pointer.
type Reporter = Option<unsafe extern "C" fn(*const c_char, *mut c_void)>;

thread_local! {
    static ON_ERROR: Cell<Reporter> = const { Cell::new(None) };
    static ON_WARNING: Cell<Reporter> = const { Cell::new(None) };
}

#[unsafe(no_mangle)]
extern "C" fn glutInitErrorFunc(callback: Reporter) {
    ON_ERROR.set(callback);
}

#[unsafe(no_mangle)]
extern "C" fn glutInitWarningFunc(callback: Reporter) {
    ON_WARNING.set(callback);
}

pub fn warn(text: impl Display) {
    report(&ON_WARNING, text.to_string());
}

/// Ends the program, as GLUT does when it cannot have a display or a window.
pub fn fail(text: impl Display) -> ! {
    report(&ON_ERROR, text.to_string());
    crate::system::exit(1)
}

fn report(reporter: &'static LocalKey<Cell<Reporter>>, text: String) {
    let Some(callback) = reporter.get() else { return warn_once(text) };
    let format = CString::new(text.replace('%', "%%")).unwrap_or_default();
    let mut no_arguments = [0_u64; 4];
    // SAFETY: the format reads no argument, and the list is as large as any system's.
    unsafe { callback(format.as_ptr(), no_arguments.as_mut_ptr().cast()) }
}
