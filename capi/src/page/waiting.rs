//! The places where a program waits, and the browser has its turn. Meanwhile the page only queues input.

use std::ffi::{c_int, c_long, c_void};
use std::time::Duration;

use super::host::{self, Scheduler};

#[link(wasm_import_module = "wavelist")]
unsafe extern "C" {
    /// Returns when the wait is over. No JavaScript may lie between, so wasm-bindgen cannot make this call.
    safe fn suspend();
}

unsafe extern "C" {
    safe fn __real_clock() -> c_long;
    safe fn __real_emscripten_thread_sleep(milliseconds: f64);
    fn __real___wasi_fd_read(descriptor: c_int, buffers: *const c_void, count: usize, read: *mut usize) -> u16;
}

/// Says whether it has waited.
fn wait(begin: impl FnOnce(&Scheduler) -> u32) -> bool {
    const SUSPEND: u32 = 1;
    const UNWIND: u32 = 2;

    let next = begin(&host::get().scheduler());
    match next {
        SUSPEND => suspend(),
        // Unlike an exception, a trap runs no destructor of `main`'s locals.
        UNWIND => core::arch::wasm32::unreachable(),
        _ => {}
    }
    next == SUSPEND
}

/// Waits for input for at most this long, or if that is zero for the screen's next frame.
///
/// A browser that cannot suspend leaves `glutMainLoop` here and calls it afresh, so nothing may be borrowed.
pub fn for_events(timeout: Option<Duration>) {
    wait(|scheduler| scheduler.wait_for_events(timeout.map(|timeout| timeout.as_secs_f64() * 1e3)));
}

/// Ends a wait [for events](for_events).
pub fn wake() {
    host::get().scheduler().wake();
}

/// Lets the window's last frame be seen, for a program that animates in a loop of its own.
pub fn to_swap(window: c_int) {
    wait(|scheduler| scheduler.wait_to_swap(window));
}

/// Gives the browser a turn if it has had none for a frame.
pub fn if_overdue() {
    wait(Scheduler::wait_if_overdue);
}

/// Programs watch this in a loop, to leave a picture on the screen for a while.
#[unsafe(no_mangle)]
extern "C" fn __wrap_clock() -> c_long {
    if_overdue();
    __real_clock()
}

/// `sleep`, `usleep` and `nanosleep` all come here.
#[unsafe(no_mangle)]
extern "C" fn __wrap_emscripten_thread_sleep(milliseconds: f64) {
    if !wait(|scheduler| scheduler.sleep(milliseconds)) {
        __real_emscripten_thread_sleep(milliseconds);
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap___wasi_fd_read(
    descriptor: c_int,
    buffers: *const c_void,
    count: usize,
    read: *mut usize,
) -> u16 {
    if descriptor == 0 {
        wait(Scheduler::wait_for_line);
    }
    // SAFETY: these are the C library's own arguments.
    unsafe { __real___wasi_fd_read(descriptor, buffers, count, read) }
}
