//! Making, choosing and changing windows.

use std::ffi::{c_char, c_int, c_void};
use std::sync::PoisonError;

use wavelist::window::{Cursor, EventLoop, Options, Window};

use super::constants::*;
use super::report::{fail, warn};
use super::state::{Callbacks, WAKER, connect, select, with, with_entry, with_loop, with_window};
use super::text::utf8;
use crate::current;

/// The options of the display mode, for a window of this size.
pub fn options(size: [c_int; 2]) -> Options {
    connect();
    let (mode, samples) = with(|glut| Some((glut.choices.mode, glut.choices.samples))).unwrap_or_else(|| fail(BUSY));
    if let Some(fault) = mode.fault() {
        fail(fault);
    }
    let options = Options::glut().visual(mode.visual()).samples(if mode.has(MULTISAMPLE) { samples as u32 } else { 1 });
    if size.iter().all(|&length| length > 0) { options.size(size[0] as u32, size[1] as u32) } else { options }
}

const BUSY: &str = "a window cannot be made from a signal handler";

/// Opens a top-level window, and makes it current.
pub fn create(options: &Options) -> c_int {
    current::AFTER_FLUSH.get_or_init(|| show_front);
    let handle = with_loop(|event_loop| event_loop.open(options)).unwrap_or_else(|| fail("cannot open a window"));
    let window = with(|glut| glut.add_window(handle, 0));
    select(window);
    window
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutCreateWindow(title: *const c_char) -> c_int {
    let ([x, y], size) = with(|glut| (glut.choices.position, glut.choices.size));
    // SAFETY: it is a string.
    let options = options(size).title(unsafe { utf8(title) });
    let window = create(&if x >= 0 && y >= 0 { options.position(x, y) } else { options });
    if with(|glut| std::mem::take(&mut glut.choices.is_iconic)) {
        glutIconifyWindow();
    }
    window
}

#[unsafe(no_mangle)]
extern "C" fn glutCreateSubWindow(parent: c_int, x: c_int, y: c_int, width: c_int, height: c_int) -> c_int {
    let Some(outer) = with(|glut| glut.windows.get(&parent).map(|entry| entry.handle.clone())) else {
        warn(format_args!("glutCreateSubWindow: there is no window {parent}"));
        return 0;
    };
    let options = options([width, height].map(|length| length.max(1))).position(x, y);
    let Some(handle) = with_loop(|event_loop| event_loop.open_sub(&outer, &options)) else { return 0 };
    let window = with(|glut| glut.add_window(handle, parent));
    select(window);
    window
}

#[unsafe(no_mangle)]
pub extern "C" fn glutDestroyWindow(window: c_int) {
    let is_current_lost = with(|glut| {
        if let Some(window) = glut.window_of(window) {
            window.set_visible(false);
        }
        // A sub-window has a higher number than its parent.
        let mut doomed = Vec::new();
        for (&number, entry) in glut.windows.range_mut(window..) {
            if number == window || doomed.contains(&entry.parent) {
                entry.callbacks = Callbacks { close: entry.callbacks.close, ..Callbacks::default() };
                entry.is_doomed = true;
                doomed.push(number);
            }
        }
        doomed.contains(&glut.window)
    });
    if is_current_lost {
        select(0);
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutSetWindow(window: c_int) {
    if with(|glut| glut.windows.contains_key(&window)) {
        select(window);
    } else {
        warn(format_args!("glutSetWindow: there is no window {window}"));
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutGetWindow() -> c_int {
    with(|glut| glut.window)
}

#[unsafe(no_mangle)]
extern "C" fn glutPostRedisplay() {
    if with(|glut| glut.event_loop.is_some()) {
        with_window("glutPostRedisplay", Window::redraw);
    } else if let Some(waker) = &*WAKER.lock().unwrap_or_else(PoisonError::into_inner) {
        // This is another thread, which GLUT does not allow for but programs get away with.
        waker.wake();
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutPostWindowRedisplay(window: c_int) {
    with(|glut| glut.window_of(window).map(Window::redraw));
}

/// Whether a context is current and not borrowed, so that another may be bound for a while.
fn is_context_free() -> bool {
    current::borrow(|_, _| ()).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn glutSwapBuffers() {
    let handle = with_entry("glutSwapBuffers", |entry| Some(entry.handle.clone()));
    if let Some(handle) = handle.filter(|_| is_context_free()) {
        #[cfg(target_family = "wasm")]
        crate::page::waiting::to_swap(glutGetWindow());
        with_loop(|event_loop| event_loop.swap_buffers(&handle));
    }
}

/// Shows what has been drawn in a front buffer, if GLUT has a current window.
pub fn show_front() {
    if with(|glut| glut.window != 0) && is_context_free() {
        with_loop(EventLoop::show_front);
        #[cfg(target_family = "wasm")]
        crate::page::waiting::if_overdue();
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutSetWindowTitle(title: *const c_char) {
    // SAFETY: it is a string.
    let title = unsafe { utf8(title) };
    if is_top_level() {
        with_window("glutSetWindowTitle", |window| window.set_title(&title));
    }
}

/// Desktops label an icon with the window's title.
#[unsafe(no_mangle)]
extern "C" fn glutSetIconTitle(_: *const c_char) {}

fn is_top_level() -> bool {
    with(|glut| glut.entry().is_none_or(|entry| entry.parent == 0))
}

#[unsafe(no_mangle)]
extern "C" fn glutReshapeWindow(width: c_int, height: c_int) {
    with_window("glutReshapeWindow", |window| window.set_size([width, height].map(|length| length.max(1) as u32)));
}

#[unsafe(no_mangle)]
extern "C" fn glutPositionWindow(x: c_int, y: c_int) {
    glutLeaveFullScreen();
    with_window("glutPositionWindow", |window| window.set_position([x, y]));
}

#[unsafe(no_mangle)]
extern "C" fn glutShowWindow() {
    with_window("glutShowWindow", |window| {
        window.set_visible(true);
        window.redraw();
    });
}

#[unsafe(no_mangle)]
extern "C" fn glutHideWindow() {
    with_window("glutHideWindow", |window| window.set_visible(false));
}

#[unsafe(no_mangle)]
extern "C" fn glutIconifyWindow() {
    with_window("glutIconifyWindow", Window::minimize);
}

#[unsafe(no_mangle)]
extern "C" fn glutPushWindow() {
    with_window("glutPushWindow", Window::lower);
}

#[unsafe(no_mangle)]
extern "C" fn glutPopWindow() {
    with_window("glutPopWindow", Window::raise);
}

fn set_fullscreen(name: &str, choose: impl FnOnce(bool) -> bool) {
    if is_top_level() {
        with_window(name, |window| {
            let is_wanted = choose(window.is_fullscreen());
            if is_wanted != window.is_fullscreen() {
                window.set_fullscreen(is_wanted);
            }
        });
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn glutFullScreen() {
    set_fullscreen("glutFullScreen", |_| true);
}

#[unsafe(no_mangle)]
extern "C" fn glutLeaveFullScreen() {
    set_fullscreen("glutLeaveFullScreen", |_| false);
}

#[unsafe(no_mangle)]
extern "C" fn glutFullScreenToggle() {
    set_fullscreen("glutFullScreenToggle", |is_fullscreen| !is_fullscreen);
}

#[unsafe(no_mangle)]
pub extern "C" fn glutSetCursor(shape: c_int) {
    let cursor = match shape {
        CURSOR_INHERIT => None,
        CURSOR_NONE => Some(Cursor::None),
        CURSOR_INFO => Some(Cursor::Info),
        CURSOR_DESTROY => Some(Cursor::Destroy),
        CURSOR_HELP => Some(Cursor::Help),
        CURSOR_CYCLE => Some(Cursor::Cycle),
        CURSOR_SPRAY => Some(Cursor::Spray),
        CURSOR_WAIT => Some(Cursor::Wait),
        CURSOR_TEXT => Some(Cursor::Text),
        CURSOR_CROSSHAIR | CURSOR_FULL_CROSSHAIR => Some(Cursor::Crosshair),
        CURSOR_UP_DOWN | CURSOR_TOP_SIDE | CURSOR_BOTTOM_SIDE => Some(Cursor::UpDown),
        CURSOR_LEFT_RIGHT | CURSOR_LEFT_SIDE | CURSOR_RIGHT_SIDE => Some(Cursor::LeftRight),
        CURSOR_TOP_LEFT_CORNER | CURSOR_BOTTOM_RIGHT_CORNER => Some(Cursor::FallingDiagonal),
        CURSOR_TOP_RIGHT_CORNER | CURSOR_BOTTOM_LEFT_CORNER => Some(Cursor::RisingDiagonal),
        _ => Some(Cursor::Arrow),
    };
    with_entry("glutSetCursor", |entry| entry.cursor = shape);
    with_window("glutSetCursor", |window| window.set_cursor(cursor));
}

#[unsafe(no_mangle)]
extern "C" fn glutWarpPointer(x: c_int, y: c_int) {
    if !with_window("glutWarpPointer", |window| window.warp_pointer([x as f32, y as f32])) {
        warn("glutWarpPointer does nothing, as only the user may move the pointer here");
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutIgnoreKeyRepeat(ignore: c_int) {
    with_entry("glutIgnoreKeyRepeat", |entry| entry.ignores_key_repeat = ignore != 0);
    with(|glut| glut.apply_key_repeat());
}

/// It holds for this program's windows, and leaves the system's setting alone.
#[unsafe(no_mangle)]
extern "C" fn glutSetKeyRepeat(mode: c_int) {
    with(|glut| {
        glut.choices.key_repeat = if mode == KEY_REPEAT_OFF { mode } else { KEY_REPEAT_ON };
        glut.apply_key_repeat();
    });
}

#[unsafe(no_mangle)]
extern "C" fn glutSetWindowData(data: *mut c_void) {
    with_entry("glutSetWindowData", |entry| entry.data = data);
}

#[unsafe(no_mangle)]
extern "C" fn glutGetWindowData() -> *mut c_void {
    with_entry("glutGetWindowData", |entry| entry.data)
}
