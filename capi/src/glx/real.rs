//! The system's GLX. The functions that we have no part in are exported from here.

use std::ffi::{CStr, c_char, c_int, c_ulong, c_void};
use std::sync::LazyLock;

use x11_dl::glx::GLX_VISUAL_ID;
use x11_dl::xlib::XVisualInfo;

use crate::messages::warn_once;

#[allow(dead_code, clippy::undocumented_unsafe_blocks, clippy::missing_safety_doc, clippy::unused_unit)]
mod forwards {
    use super::*;

    include!(concat!(env!("OUT_DIR"), "/forwards.rs"));
}

pub use forwards::*;

/// The address of one of the driver's functions, of GLX or of OpenGL, or 0.
pub fn find(name: &CStr) -> usize {
    type Lookup = unsafe extern "C" fn(*const c_char) -> usize;
    // SAFETY: the library is never closed, and has a function of this type under this name.
    static LOOKUP: LazyLock<Option<Lookup>> = LazyLock::new(|| unsafe {
        let library = libc::dlopen(c"libGLX.so.0".as_ptr(), libc::RTLD_LAZY);
        if library.is_null() {
            warn_once("libGLX.so.0 was not found; it comes with libglvnd");
            return None;
        }
        std::mem::transmute::<*mut c_void, Option<Lookup>>(libc::dlsym(library, c"glXGetProcAddressARB".as_ptr()))
    });
    // SAFETY: the name ends in a zero.
    LOOKUP.map_or(0, |lookup| unsafe { lookup(name.as_ptr()) })
}

/// # Safety
/// The configuration must be one of the display's.
pub unsafe fn attribute(display: *mut c_void, config: *mut c_void, name: c_int) -> u32 {
    let mut value: c_int = 0;
    // SAFETY: the caller's promise, and there is room for the one value.
    unsafe { glXGetFBConfigAttrib(display, config, name, (&raw mut value).cast()) };
    value as u32
}

/// The configuration of a visual, or null.
///
/// # Safety
/// The display must be open.
pub unsafe fn config_of(display: *mut c_void, visual: &XVisualInfo) -> *mut c_void {
    let mut count: c_int = 0;
    // SAFETY: the caller's promise. The list has `count` entries and comes from `malloc`, and they outlast it.
    unsafe {
        let list = glXGetFBConfigs(display, visual.screen, (&raw mut count).cast()).cast::<*mut c_void>();
        let mut configs = (0..count as usize).map(|place| *list.add(place));
        let found = configs.find(|&config| c_ulong::from(attribute(display, config, GLX_VISUAL_ID)) == visual.visualid);
        libc::free(list.cast());
        found.unwrap_or_default()
    }
}
