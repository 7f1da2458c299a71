//! Setting callbacks.

use std::ffi::{c_int, c_uint};
use std::time::Duration;

use web_time::Instant;

use super::state::{Character, callback, with, with_entry};

macro_rules! of_the_window {
    ($($name:ident: $field:ident($($argument:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name(callback: callback!($($argument),*)) {
            with_entry(stringify!($name), |entry| entry.callbacks.$field = callback);
        }
    )*};
}

of_the_window! {
    glutDisplayFunc: display();
    glutReshapeFunc: reshape(c_int, c_int);
    glutPositionFunc: position(c_int, c_int);
    glutKeyboardFunc: keyboard(Character, c_int, c_int);
    glutKeyboardUpFunc: keyboard_up(Character, c_int, c_int);
    glutSpecialFunc: special(c_int, c_int, c_int);
    glutSpecialUpFunc: special_up(c_int, c_int, c_int);
    glutMouseFunc: mouse(c_int, c_int, c_int, c_int);
    glutMouseWheelFunc: wheel(c_int, c_int, c_int, c_int);
    glutMotionFunc: motion(c_int, c_int);
    glutPassiveMotionFunc: passive_motion(c_int, c_int);
    glutEntryFunc: entry(c_int);
    glutVisibilityFunc: visibility(c_int);
    glutWindowStatusFunc: visibility(c_int);
    glutCloseFunc: close();
    glutWMCloseFunc: close();
}

#[unsafe(no_mangle)]
extern "C" fn glutIdleFunc(callback: callback!()) {
    with(|glut| glut.idle = callback);
}

#[unsafe(no_mangle)]
extern "C" fn glutMenuStatusFunc(callback: callback!(c_int, c_int, c_int)) {
    with(|glut| glut.menu_status = callback);
}

#[unsafe(no_mangle)]
extern "C" fn glutMenuStateFunc(callback: callback!(c_int)) {
    with(|glut| glut.menu_state = callback);
}

#[unsafe(no_mangle)]
extern "C" fn glutTimerFunc(milliseconds: c_uint, callback: callback!(c_int), value: c_int) {
    let due = Instant::now() + Duration::from_millis(milliseconds.into());
    if let Some(callback) = callback {
        with(|glut| glut.timers.insert(glut.timers.partition_point(|timer| timer.0 <= due), (due, callback, value)));
    }
}
