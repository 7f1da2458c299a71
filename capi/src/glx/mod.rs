//! GLX, for programs that make their own window. The system's `libGLX` does the work; we put a core context beneath
//! each of the program's, and answer `glXGetProcAddress` with our functions.
//!
//! All `unsafe` code here passes on the program's own arguments, or what `libGLX` has given for them.

mod contexts;
mod fonts;
mod real;

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};
use std::ptr::null_mut;

use x11_dl::glx::{self, arb};
use x11_dl::xlib::XVisualInfo;

use crate::current::with_context;
use crate::messages::{guard, warn_once};

type Pointer = *mut c_void;

thread_local! {
    static IS_DRIVER: Cell<bool> = const { Cell::new(false) };
}

/// Runs our own code that opens a window. It loads `libGL.so.1`, which may be this library, and must get the driver.
pub fn as_driver<T>(action: impl FnOnce() -> T) -> T {
    let before = IS_DRIVER.replace(true);
    let result = action();
    IS_DRIVER.set(before);
    result
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXGetProcAddressARB(name: *const c_char) -> *const c_void {
    // SAFETY: see the module.
    unsafe { glXGetProcAddress(name) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXGetProcAddress(name: *const c_char) -> *const c_void {
    macro_rules! ours {
        ($name:expr, $($function:ident)+) => {
            [$((stringify!($function), $function as *const c_void)),+].into_iter().find(|it| it.0.as_bytes() == $name)
        };
    }
    // SAFETY: see the module.
    let (name, real) =
        unsafe { (CStr::from_ptr(name), || real::glXGetProcAddressARB(name.cast_mut().cast()).cast_const()) };
    if IS_DRIVER.get() {
        return real();
    } else if !name.to_bytes().starts_with(b"glX") {
        return crate::gl::proc_address(name);
    }
    let ours = ours!(
        name.to_bytes(), glXCreateContext glXCreateContextAttribsARB glXCreateNewContext glXDestroyContext
        glXGetProcAddress glXGetProcAddressARB glXMakeContextCurrent glXMakeCurrent glXSwapBuffers glXUseXFont glXWaitGL
    );
    ours.map_or_else(real, |(_, address)| address)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXCreateContext(
    display: Pointer,
    visual: *mut XVisualInfo,
    share: Pointer,
    direct: c_int,
) -> Pointer {
    // SAFETY: see the module.
    unsafe {
        match visual.as_ref() {
            Some(visual) if !IS_DRIVER.get() => create(display, real::config_of(display, visual), share),
            _ => real::glXCreateContext(display, visual.cast(), share, direct),
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXCreateNewContext(
    display: Pointer,
    config: Pointer,
    kind: c_int,
    share: Pointer,
    direct: c_int,
) -> Pointer {
    if kind == glx::GLX_COLOR_INDEX_TYPE {
        warn_once("there is no colour-index mode");
        return null_mut();
    }
    // SAFETY: see the module.
    unsafe {
        if IS_DRIVER.get() {
            real::glXCreateNewContext(display, config, kind, share, direct)
        } else {
            create(display, config, share)
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXCreateContextAttribsARB(
    display: Pointer,
    config: Pointer,
    share: Pointer,
    direct: c_int,
    attributes: *mut c_int,
) -> Pointer {
    // SAFETY: see the module. The attributes are pairs of a name and a value, up to a name of 0.
    unsafe {
        if IS_DRIVER.get() {
            return real::glXCreateContextAttribsARB(display, config, share, direct, attributes.cast());
        }
        let names = (0..).step_by(2).take_while(|&at| !attributes.is_null() && *attributes.add(at) != 0);
        let is_modern =
            names.map(|at| (*attributes.add(at), *attributes.add(at + 1))).any(|(name, value)| match name {
                arb::GLX_CONTEXT_MAJOR_VERSION_ARB => value > 2,
                arb::GLX_CONTEXT_PROFILE_MASK_ARB => value > arb::GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB,
                _ => false,
            });
        if is_modern {
            warn_once("the program asks for OpenGL 3 or ES, and this is OpenGL 1.1");
            return null_mut();
        }
        create(display, config, share)
    }
}

unsafe fn create(display: Pointer, config: Pointer, share: Pointer) -> Pointer {
    // SAFETY: see the module.
    guard(|| unsafe { contexts::create(display, config, share) }).unwrap_or_default()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXDestroyContext(display: Pointer, context: Pointer) {
    if guard(|| contexts::destroy(context)) == Some(false) {
        // SAFETY: see the module.
        unsafe { real::glXDestroyContext(display, context) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXMakeCurrent(display: Pointer, drawable: c_ulong, context: Pointer) -> c_int {
    // SAFETY: see the module.
    let switch = || unsafe { real::glXMakeCurrent(display, drawable, context) };
    guard(|| contexts::make_current(context, switch)).unwrap_or(0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXMakeContextCurrent(display: Pointer, drawn: c_ulong, read: c_ulong, context: Pointer) -> c_int {
    // SAFETY: see the module.
    let switch = || unsafe { real::glXMakeContextCurrent(display, drawn, read, context) };
    guard(|| contexts::make_current(context, switch)).unwrap_or(0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXSwapBuffers(display: Pointer, drawable: c_ulong) {
    contexts::flush();
    // SAFETY: see the module.
    unsafe { real::glXSwapBuffers(display, drawable) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXWaitGL() {
    contexts::flush();
    // SAFETY: see the module.
    unsafe { real::glXWaitGL() }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn glXUseXFont(font: c_ulong, first: c_int, count: c_int, first_list: c_int) {
    with_context(|gl| {
        // SAFETY: see the module.
        let made = unsafe { fonts::make_lists(gl, font, first..first.saturating_add(count), first_list as u32) };
        made.map_err(|error| gl.note_error_at_once(error))
    });
}
