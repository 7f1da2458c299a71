//! What there is none of: colour maps, overlays, video resizing, and the input devices of SGI's time.
//!
//! The queries say so, as on any display that lacks them.

use std::ffi::{c_float, c_int, c_void};

use super::constants::*;
use super::report::warn;

macro_rules! unsupported {
    ($what:literal: $($name:ident($($argument:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($(_: $argument),*) {
            warn(concat!(stringify!($name), " does nothing, as there is no ", $what));
        }
    )*};
}

unsupported! {
    "colour-index mode":
    glutSetColor(c_int, c_float, c_float, c_float);
    glutCopyColormap(c_int);
}

unsupported! {
    "overlay":
    glutEstablishOverlay();
    glutRemoveOverlay();
    glutPostOverlayRedisplay();
    glutPostWindowOverlayRedisplay(c_int);
    glutShowOverlay();
    glutHideOverlay();
    glutOverlayDisplayFunc(*const c_void);
}

unsupported! {
    "video resizing":
    glutSetupVideoResizing();
    glutStopVideoResizing();
    glutVideoResize(c_int, c_int, c_int, c_int);
    glutVideoPan(c_int, c_int, c_int, c_int);
}

/// GLUT lets a program set the callback of a device that is missing, and never calls it.
macro_rules! never_called {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(_: *const c_void) {}
    )*};
}

never_called! {
    glutSpaceballMotionFunc glutSpaceballRotateFunc glutSpaceballButtonFunc glutButtonBoxFunc glutDialsFunc
    glutTabletMotionFunc glutTabletButtonFunc
}

#[unsafe(no_mangle)]
extern "C" fn glutGetColor(_: c_int, _: c_int) -> c_float {
    -1.0
}

#[unsafe(no_mangle)]
extern "C" fn glutUseLayer(layer: c_int) {
    if layer != NORMAL {
        warn("glutUseLayer does nothing, as there is no overlay");
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutLayerGet(what: c_int) -> c_int {
    match what {
        OVERLAY_POSSIBLE | LAYER_IN_USE | HAS_OVERLAY | NORMAL_DAMAGED => 0,
        _ => -1,
    }
}

#[unsafe(no_mangle)]
extern "C" fn glutVideoResizeGet(_: c_int) -> c_int {
    0
}
