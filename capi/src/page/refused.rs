//! Calls that the C runtime has, but that would fail in a page without a word.

use std::ffi::c_int;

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
    system(_) -> -1;
    popen(_, _) -> 0;
    pthread_create(_, _, _, _) -> EAGAIN;
    socket(_, _, _) -> -1;
    dlopen(_, _) -> 0;
}
