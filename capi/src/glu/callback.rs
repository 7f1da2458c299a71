//! The functions that a program gives to an object.

use std::ffi::c_void;
use std::mem::transmute;

/// `_GLUfuncptr`, which stands for any signature.
pub type Function = Option<unsafe extern "system" fn()>;

/// Six callbacks, and then the same six with a last argument for the program's own data. Those come first if both are set.
#[derive(Clone, Copy)]
pub struct Callbacks {
    /// The constant of the first.
    first: u32,
    functions: [Function; 12],
    data: *mut c_void,
}

/// Defines a method that calls back with these arguments.
macro_rules! caller {
    ($name:ident($($argument:ident: $type:ident),*)) => {
        /// # Safety
        /// The callback must take these arguments.
        #[allow(clippy::useless_transmute, reason = "one of the signatures has no arguments")]
        pub unsafe fn $name<$($type),*>(&self, which: u32, $($argument: $type),*) {
            type Any = unsafe extern "system" fn();
            // SAFETY: the caller's promise.
            unsafe {
                match self.pair(which) {
                    [_, Some(function)] => {
                        transmute::<Any, unsafe extern "system" fn($($type,)* *mut c_void)>(function)($($argument,)* self.data)
                    }
                    [Some(function), None] => transmute::<Any, unsafe extern "system" fn($($type),*)>(function)($($argument),*),
                    [None, None] => {}
                }
            }
        }
    };
}

impl Callbacks {
    pub fn new(first: u32) -> Self {
        Self { first, functions: [None; 12], data: std::ptr::null_mut() }
    }

    pub fn with(mut self, which: u32, function: Function) -> Self {
        self.functions[(which - self.first) as usize] = function;
        self
    }

    pub fn with_data(self, data: *mut c_void) -> Self {
        Self { data, ..self }
    }

    fn pair(&self, which: u32) -> [Function; 2] {
        [0, 6].map(|offset| self.functions[(which - self.first) as usize + offset])
    }

    caller!(call0());
    caller!(call1(a: A));
    caller!(call4(a: A, b: B, c: C, d: D));
}

/// Calls the error callback of a quadric or a NURBS.
///
/// # Safety
/// It must take one `GLenum`.
pub unsafe fn report(function: Function, code: u32) {
    if let Some(function) = function {
        // SAFETY: the caller's promise.
        unsafe { transmute::<unsafe extern "system" fn(), unsafe extern "system" fn(u32)>(function)(code) }
    }
}
