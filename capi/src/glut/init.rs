//! Starting GLUT, and the choices for the next window.

use std::ffi::{c_char, c_int, c_uint};

use super::constants::*;
use super::display_mode::DisplayMode;
use super::report::warn;
use super::state::{connect, screen_size, with};
use super::text::utf8;
use super::windows::glutSetCursor;

/// Takes the options of X and of GLUT out of the arguments.
#[unsafe(no_mangle)]
unsafe extern "C" fn glutInit(count: *mut c_int, arguments: *mut *mut c_char) {
    let mut geometry = None;
    // SAFETY: these are what `main` was given.
    unsafe {
        if let Some(count) = count.as_mut().filter(|count| **count > 1 && !arguments.is_null()) {
            let arguments = std::slice::from_raw_parts_mut(arguments, *count as usize);
            let mut kept = vec![arguments[0]];
            let mut rest = arguments[1..].iter().copied();
            while let Some(argument) = rest.next() {
                match &*utf8(argument) {
                    "-display" if cfg!(target_family = "wasm") => _ = rest.next(),
                    "-display" => std::env::set_var("DISPLAY", rest.next().map(|it| utf8(it)).unwrap_or_default()),
                    "-geometry" => geometry = rest.next().map(|it| utf8(it)),
                    "-iconic" => with(|glut| glut.choices.is_iconic = true),
                    "-direct" | "-indirect" | "-gldebug" | "-sync" => {}
                    _ => kept.push(argument),
                }
            }
            // The arguments may be constants, so nothing is written without need.
            if kept.len() < arguments.len() {
                *count = kept.len() as c_int;
                kept.push(std::ptr::null_mut());
                arguments[..kept.len()].copy_from_slice(&kept);
            }
        }
    }
    connect();
    if let Some(geometry) = geometry {
        apply_geometry(geometry.trim_start_matches('='));
    }
}

/// Reads `WIDTHxHEIGHT+X+Y`, of which either half may be missing. A minus sign counts from the far edge.
fn apply_geometry(text: &str) {
    let (size, position) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let screen = screen_size();
    with(|glut| {
        let choices = &mut glut.choices;
        for (length, word) in choices.size.iter_mut().zip(size.split(['x', 'X'])) {
            *length = word.parse().unwrap_or(*length);
        }
        let offsets = position.matches(['+', '-']).zip(position.split(['+', '-']).skip(1));
        for (axis, (sign, word)) in offsets.enumerate().take(2) {
            let offset: c_int = word.parse().unwrap_or(0);
            let from_far_edge = screen[axis].saturating_sub(choices.size[axis]).saturating_sub(offset);
            choices.position[axis] = if sign == "+" { offset } else { from_far_edge };
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn glutInitWindowPosition(x: c_int, y: c_int) {
    with(|glut| glut.choices.position = [x, y]);
}

#[unsafe(no_mangle)]
extern "C" fn glutInitWindowSize(width: c_int, height: c_int) {
    with(|glut| glut.choices.size = [width, height]);
}

#[unsafe(no_mangle)]
extern "C" fn glutInitDisplayMode(mode: c_uint) {
    with(|glut| glut.choices.mode = DisplayMode(mode as c_int));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glutInitDisplayString(text: *const c_char) {
    if text.is_null() {
        return;
    }
    // SAFETY: it is a string.
    let (mode, samples) = DisplayMode::parse(&unsafe { utf8(text) });
    with(|glut| (glut.choices.mode, glut.choices.samples) = (mode, samples.unwrap_or(glut.choices.samples)));
}

#[unsafe(no_mangle)]
extern "C" fn glutInitContextVersion(major: c_int, minor: c_int) {
    if major > 1 {
        warn(format_args!("the program asks for OpenGL {major}.{minor}, and gets 1.1 with extensions"));
    }
    with(|glut| glut.choices.context[..2].copy_from_slice(&[major, minor]));
}

#[unsafe(no_mangle)]
extern "C" fn glutInitContextFlags(flags: c_int) {
    with(|glut| glut.choices.context[2] = flags);
}

#[unsafe(no_mangle)]
extern "C" fn glutInitContextProfile(profile: c_int) {
    with(|glut| glut.choices.context[3] = profile);
}

#[unsafe(no_mangle)]
extern "C" fn glutSetOption(option: c_int, value: c_int) {
    match option {
        INIT_WINDOW_X | INIT_WINDOW_Y => with(|glut| glut.choices.position[(option - INIT_WINDOW_X) as usize] = value),
        INIT_WINDOW_WIDTH | INIT_WINDOW_HEIGHT => {
            with(|glut| glut.choices.size[(option - INIT_WINDOW_WIDTH) as usize] = value);
        }
        INIT_DISPLAY_MODE => with(|glut| glut.choices.mode = DisplayMode(value)),
        ACTION_ON_WINDOW_CLOSE => with(|glut| glut.choices.on_close = value),
        MULTISAMPLE => with(|glut| glut.choices.samples = value),
        WINDOW_CURSOR => glutSetCursor(value),
        DIRECT_RENDERING => {}
        RENDERING_CONTEXT if value == CREATE_NEW_CONTEXT => {}
        RENDERING_CONTEXT => warn("GLUT_USE_CURRENT_CONTEXT is not supported; each window has a context of its own"),
        _ => warn(format_args!("glutSetOption does not know the option {option}")),
    }
}
