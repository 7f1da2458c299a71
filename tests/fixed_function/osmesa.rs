//! A context with an accumulation buffer, which Mesa gives only to a window or through OSMesa.

use std::ffi::{CStr, c_char, c_void};
use std::mem::transmute;
use std::ptr::null_mut;

use wavelist::glow;

use crate::scene::SIDE;

type Pointer = *mut c_void;

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: i32) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
}

/// It runs on a thread of its own, where it is the only context.
pub fn with_context<T: Send>(action: impl FnOnce(&dyn Fn(&CStr) -> *const c_void) -> T + Send) -> T {
    const LAZY: i32 = 1;
    // SAFETY: these are the signatures in `osmesa.h`, and the pixels outlive the context.
    let run = || unsafe {
        let library = dlopen(c"libOSMesa.so.8".as_ptr(), LAZY);
        assert!(!library.is_null(), "OSMesa is missing; scripts/test installs it");
        let symbol = |name: &CStr| dlsym(library, name.as_ptr());
        let create = transmute::<Pointer, extern "C" fn(u32, i32, i32, i32, Pointer) -> Pointer>(symbol(
            c"OSMesaCreateContextExt",
        ));
        let bind =
            transmute::<Pointer, extern "C" fn(Pointer, *mut u32, u32, i32, i32) -> bool>(symbol(c"OSMesaMakeCurrent"));
        let lookup =
            transmute::<Pointer, extern "C" fn(*const c_char) -> *const c_void>(symbol(c"OSMesaGetProcAddress"));
        let destroy = transmute::<Pointer, extern "C" fn(Pointer)>(symbol(c"OSMesaDestroyContext"));
        let (context, mut pixels) = (create(glow::RGBA, 24, 8, 16, null_mut()), vec![0; usize::from(SIDE).pow(2)]);
        assert!(bind(context, pixels.as_mut_ptr(), glow::UNSIGNED_BYTE, SIDE.into(), SIDE.into()));
        let result = action(&|name| lookup(name.as_ptr()));
        bind(null_mut(), null_mut(), 0, 0, 0);
        destroy(context);
        result
    };
    // It shares the buffers of one size among all its contexts.
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    std::thread::scope(|scope| scope.spawn(run).join().unwrap())
}
