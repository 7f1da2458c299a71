//! Asking about GLUT, its devices and its OpenGL.

use std::ffi::{CStr, c_char, c_int, c_void};

use super::constants::*;
use super::joystick;
use super::report::warn;
use super::state::{Glut, STARTED, screen_size, with};
use super::text::utf8;
use crate::gl;

/// The freeglut whose interface this is.
const FREEGLUT_VERSION: c_int = 30400;

/// X servers have long claimed this, whatever the screen.
const PIXELS_PER_MILLIMETRE: f32 = 100.0 / 25.4;

#[unsafe(no_mangle)]
extern "C" fn glutGet(what: c_int) -> c_int {
    let answer = match what {
        ELAPSED_TIME => Some(STARTED.elapsed().as_millis() as c_int),
        SCREEN_WIDTH | SCREEN_HEIGHT => Some(screen_size()[(what - SCREEN_WIDTH) as usize]),
        SCREEN_WIDTH_MM | SCREEN_HEIGHT_MM => {
            Some((screen_size()[(what - SCREEN_WIDTH_MM) as usize] as f32 / PIXELS_PER_MILLIMETRE) as c_int)
        }
        WINDOW_X..=WINDOW_FORMAT_ID | WINDOW_BORDER_WIDTH | WINDOW_HEADER_HEIGHT | FULL_SCREEN => {
            Some(with(|glut| of_window(glut, what)).unwrap_or(0))
        }
        _ => with(|glut| of_choices(glut, what)),
    };
    answer.unwrap_or_else(|| {
        warn(format_args!("glutGet does not know {what}"));
        -1
    })
}

fn of_choices(glut: &Glut, what: c_int) -> Option<c_int> {
    let choices = &glut.choices;
    Some(match what {
        INIT_STATE => glut.is_initialized.into(),
        VERSION => FREEGLUT_VERSION,
        MENU_NUM_ITEMS => glut.menus.get(&glut.menu).map_or(0, |entry| entry.menu.item_count() as c_int),
        DISPLAY_MODE_POSSIBLE => choices.mode.fault().is_none().into(),
        INIT_WINDOW_X | INIT_WINDOW_Y => choices.position[(what - INIT_WINDOW_X) as usize],
        INIT_WINDOW_WIDTH | INIT_WINDOW_HEIGHT => choices.size[(what - INIT_WINDOW_WIDTH) as usize],
        INIT_DISPLAY_MODE => choices.mode.0,
        INIT_MAJOR_VERSION..=INIT_PROFILE => choices.context[(what - INIT_MAJOR_VERSION) as usize],
        ACTION_ON_WINDOW_CLOSE => choices.on_close,
        MULTISAMPLE => choices.samples,
        RENDERING_CONTEXT => CREATE_NEW_CONTEXT,
        DIRECT_RENDERING => TRY_DIRECT_CONTEXT,
        _ => return None,
    })
}

fn of_window(glut: &mut Glut, what: c_int) -> Option<c_int> {
    let entry = glut.windows.get(&glut.window)?;
    let (window, visual) = (glut.event_loop.as_mut()?.window(&entry.handle)?, entry.mode.visual());
    Some(match what {
        WINDOW_X | WINDOW_Y => window.position()[(what - WINDOW_X) as usize],
        WINDOW_WIDTH | WINDOW_HEIGHT => window.size()[(what - WINDOW_WIDTH) as usize] as c_int,
        FULL_SCREEN => (entry.parent == 0 && window.is_fullscreen()).into(),
        WINDOW_BUFFER_SIZE => visual.color_bits.iter().sum::<u32>() as c_int,
        WINDOW_RED_SIZE..=WINDOW_ALPHA_SIZE => visual.color_bits[(what - WINDOW_RED_SIZE) as usize] as c_int,
        WINDOW_DEPTH_SIZE => visual.depth_bits as c_int,
        WINDOW_STENCIL_SIZE => visual.stencil_bits as c_int,
        WINDOW_ACCUM_RED_SIZE..=WINDOW_ACCUM_ALPHA_SIZE => visual.accum_bits as c_int,
        WINDOW_DOUBLEBUFFER => visual.is_double_buffered.into(),
        WINDOW_RGBA => 1,
        WINDOW_NUM_SAMPLES if entry.mode.has(MULTISAMPLE) => glut.choices.samples,
        WINDOW_PARENT => entry.parent,
        WINDOW_NUM_CHILDREN => glut.windows.values().filter(|other| other.parent == glut.window).count() as c_int,
        WINDOW_CURSOR => entry.cursor,
        _ => 0,
    })
}

#[unsafe(no_mangle)]
extern "C" fn glutDeviceGet(what: c_int) -> c_int {
    with(|glut| match what {
        HAS_KEYBOARD | HAS_MOUSE => 1,
        NUM_MOUSE_BUTTONS => 3,
        DEVICE_IGNORE_KEY_REPEAT => glut.entry().is_some_and(|entry| entry.ignores_key_repeat).into(),
        DEVICE_KEY_REPEAT => glut.choices.key_repeat,
        HAS_JOYSTICK | OWNS_JOYSTICK => joystick::device(glut).is_some().into(),
        JOYSTICK_BUTTONS => joystick::device(glut).map_or(0, |joystick| joystick.buttons().len() as c_int),
        JOYSTICK_AXES => joystick::device(glut).map_or(0, |joystick| joystick.axes().len() as c_int),
        JOYSTICK_POLL_RATE => glut.entry().and_then(|entry| entry.joystick_poll).map_or(0, |(interval, _)| interval),
        HAS_SPACEBALL..=NUM_TABLET_BUTTONS => 0,
        _ => -1,
    })
}

#[unsafe(no_mangle)]
extern "C" fn glutGetModifiers() -> c_int {
    with(|glut| glut.modifiers)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutExtensionSupported(name: *const c_char) -> c_int {
    // SAFETY: both are strings, or null.
    let (name, known) = unsafe { (utf8(name), utf8(gl::glGetString(gl::EXTENSIONS).cast())) };
    known.split_whitespace().any(|extension| extension == name).into()
}

#[unsafe(no_mangle)]
extern "C" fn glutReportErrors() {
    /// OpenGL has a flag for each kind.
    const MAX_ERRORS: usize = 8;

    // SAFETY: it takes nothing.
    for code in (0..MAX_ERRORS).map(|_| unsafe { gl::glGetError() }).take_while(|&code| code != gl::NO_ERROR) {
        warn(format_args!("OpenGL has the error {code:#06x}"));
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutGetProcAddress(name: *const c_char) -> *const c_void {
    // SAFETY: it is a string.
    if name.is_null() { std::ptr::null() } else { gl::proc_address(unsafe { CStr::from_ptr(name) }) }
}
