//! Game mode, which is a window over the whole screen. The screen's own mode never changes.

use std::ffi::{c_char, c_int};

use super::constants::*;
use super::report::warn;
use super::state::{screen_size, with};
use super::text::utf8;
use super::windows::{create, glutDestroyWindow, glutFullScreen, options};

/// Reads `WIDTHxHEIGHT:DEPTH@RATE`, of which any part may be missing.
#[unsafe(no_mangle)]
unsafe extern "C" fn glutGameModeString(text: *const c_char) {
    // SAFETY: it is a string.
    let text = unsafe { utf8(text) };
    let number = |text: &str| text.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok();
    let after = |sign| number(text.split_once(sign)?.1);
    with(|glut| glut.choices.game_mode = [number(text.trim()), after('x'), after(':'), after('@')]);
}

/// Whether the screen has the size that was asked for. Any depth and rate will do.
fn is_possible() -> bool {
    // A page can have any size, and a program that is refused would give up.
    if cfg!(target_family = "wasm") {
        return true;
    }
    let wanted = with(|glut| glut.choices.game_mode);
    screen_size().into_iter().zip(wanted).all(|(length, wanted)| wanted.is_none_or(|wanted| wanted == length))
}

fn is_active() -> bool {
    with(|glut| glut.windows.get(&glut.game_window).is_some_and(|entry| !entry.is_doomed))
}

#[unsafe(no_mangle)]
extern "C" fn glutEnterGameMode() -> c_int {
    glutLeaveGameMode();
    if !is_possible() {
        warn("game mode cannot change the size of the screen");
        // A program that has no window to go on in is better off with the wrong size.
        if with(|glut| glut.windows.values().any(|entry| !entry.is_doomed)) {
            return 0;
        }
    }
    let window = create(&options(screen_size()).position(0, 0));
    with(|glut| glut.game_window = window);
    glutFullScreen();
    window
}

#[unsafe(no_mangle)]
extern "C" fn glutLeaveGameMode() {
    if is_active() {
        glutDestroyWindow(with(|glut| glut.game_window));
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutGameModeGet(what: c_int) -> c_int {
    let [width, height, depth, rate] = with(|glut| glut.choices.game_mode);
    match what {
        GAME_MODE_ACTIVE => is_active().into(),
        GAME_MODE_POSSIBLE => is_possible().into(),
        GAME_MODE_WIDTH => width.filter(|_| !is_active()).unwrap_or_else(|| screen_size()[0]),
        GAME_MODE_HEIGHT => height.filter(|_| !is_active()).unwrap_or_else(|| screen_size()[1]),
        GAME_MODE_PIXEL_DEPTH => depth.unwrap_or(24),
        GAME_MODE_REFRESH_RATE => rate.unwrap_or(-1),
        GAME_MODE_DISPLAY_CHANGED => 0,
        _ => -1,
    }
}
