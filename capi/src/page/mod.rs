//! The library in a web page, linked with the program and Emscripten's C runtime. `web/c/page` is the other side.

mod allocator;
pub mod files;
mod host;
mod refused;
pub mod waiting;

use std::ffi::{c_char, c_int, c_void};

use wasm_bindgen::prelude::*;
use wavelist::source::Source;

use crate::system::print_line;

unsafe extern "C" {
    safe static stdout: *mut c_void;
    fn setvbuf(stream: *mut c_void, buffer: *mut c_char, mode: c_int, size: usize) -> c_int;
}

/// The page calls this before any of the program runs.
#[wasm_bindgen]
pub fn prepare(host: host::Host) {
    const UNBUFFERED: c_int = 2;

    host::set(host);
    std::panic::set_hook(Box::new(|panic| print_line(panic)));
    Source::provided(files::Files).stand_in_for_disk();
    // As in a console of Windows, a prompt shows though its line has no end.
    // SAFETY: nothing has used the stream yet.
    unsafe { setvbuf(stdout, std::ptr::null_mut(), UNBUFFERED, 0) };
}
