//! What the library asks of the program's C runtime. In a page, Rust's own library can do none of it.

use std::ffi::{c_int, c_void};

unsafe extern "C" {
    pub safe fn calloc(count: usize, size: usize) -> *mut c_void;
    pub fn free(block: *mut c_void);
    pub safe fn exit(status: c_int) -> !;
}

#[cfg(target_family = "wasm")]
unsafe extern "C" {
    safe static stderr: *mut c_void;
    fn fwrite(bytes: *const u8, size: usize, count: usize, stream: *mut c_void) -> usize;
}

/// Prints a line to standard error, in one piece.
pub fn print_line(text: impl std::fmt::Display) {
    let line = format!("{text}\n");
    #[cfg(not(target_family = "wasm"))]
    let _ = std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes());
    #[cfg(target_family = "wasm")]
    // SAFETY: the bytes go with their number.
    let _ = unsafe { fwrite(line.as_ptr(), 1, line.len(), stderr) };
}
