//! A context with no drawable. glutin's would wait for the main thread, which a test or a server may never free.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

use crate::window::Profile;
use crate::window::error::no_driver;
use crate::window::native::context::{self, Opened};

type Object = *mut c_void;

#[link(name = "OpenGL", kind = "framework")]
unsafe extern "C" {
    fn CGLChoosePixelFormat(attributes: *const i32, format: &mut Object, screens: &mut i32) -> i32;
    fn CGLReleasePixelFormat(format: Object);
    fn CGLCreateContext(format: Object, shared: Object, context: &mut Object) -> i32;
    fn CGLReleaseContext(context: Object);
    fn CGLSetCurrentContext(context: Object) -> i32;
    fn dlsym(library: Object, name: *const c_char) -> *const c_void;
}

const ALLOW_OFFLINE_RENDERERS: i32 = 96;
const OPENGL_PROFILE: i32 = 99;
/// It gives the newest core profile that the machine has.
const CORE_3_2: i32 = 0x3200;
const RTLD_DEFAULT: Object = -2_isize as Object;

struct Owned(Object);

impl Owned {
    fn make_current(&self) -> bool {
        // SAFETY: the context lasts as long as this value.
        unsafe { CGLSetCurrentContext(self.0) == 0 }
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: this gives up our one reference. A thread on which it is current holds another.
        unsafe { CGLReleaseContext(self.0) }
    }
}

pub fn open(profiles: &[Profile]) -> Opened {
    if !profiles.contains(&Profile::Core) {
        return Err(no_driver("macOS has only the core profile"));
    }
    let (mut format, mut context) = (null_mut(), null_mut());
    // SAFETY: the list ends in zero, and each object is checked before it is used.
    let code = unsafe {
        match CGLChoosePixelFormat([OPENGL_PROFILE, CORE_3_2, ALLOW_OFFLINE_RENDERERS, 0].as_ptr(), &mut format, &mut 0)
        {
            code if format.is_null() => code,
            _ => {
                let code = CGLCreateContext(format, null_mut(), &mut context);
                CGLReleasePixelFormat(format);
                code
            }
        }
    };
    let owned = (!context.is_null()).then(|| Owned(context)).filter(Owned::make_current);
    let owned = owned.ok_or_else(|| no_driver(format_args!("CGL gives no context; its code is {code}")))?;
    // SAFETY: the name is a string, and the framework is linked in.
    let lookup = |name: &CStr| unsafe { dlsym(RTLD_DEFAULT, name.as_ptr()) };
    Ok((context::device(lookup, move || owned.make_current())?, Box::new(lookup)))
}
