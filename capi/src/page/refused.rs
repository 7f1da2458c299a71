//! Calls that the C runtime has, but that would fail in a page without a word.

use std::ffi::{CStr, c_char, c_int};

use crate::messages::warn_once;

const EAGAIN: c_int = 6;

/// Each argument and result is an `int` or a pointer, which are alike here.
macro_rules! refused {
    ($($name:ident($($argument:tt),*) -> $failure:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: c_int),*) -> c_int {
            warn_once(concat!(stringify!($name), " cannot work in a page, and has failed"));
            $failure
        }
    )*};
}

refused! {
    fork() -> -1;
    execve(_, _, _) -> -1;
    popen(_, _) -> 0;
    pthread_create(_, _, _, _) -> EAGAIN;
    socket(_, _, _) -> -1;
    dlopen(_, _) -> 0;
}

unsafe extern "C" {
    safe fn getchar() -> c_int;
    fn puts(line: *const c_char) -> c_int;
}

/// Programs for Windows clear their console and wait for the user this way.
#[unsafe(no_mangle)]
unsafe extern "C" fn system(command: *const c_char) -> c_int {
    if command.is_null() {
        return 0;
    }
    // SAFETY: it is a string.
    match unsafe { CStr::from_ptr(command) }.to_bytes().to_ascii_lowercase().trim_ascii() {
        b"cls" | b"clear" => {}
        b"pause" => {
            // SAFETY: so is this.
            unsafe { puts(c"Press Enter to go on".as_ptr()) };
            while ![-1, b'\n'.into()].contains(&getchar()) {}
        }
        _ => {
            warn_once("system cannot work in a page, and has failed");
            return -1;
        }
    }
    0
}
