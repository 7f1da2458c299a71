//! OpenGL 1.1, GLU 1.3, GLUT 3.7 and GLM for C programs. Each function converts its arguments and calls [`wavelist`].
//!
//! A program that is on its way to Rust links this crate in place of the static library. Its Rust functions then borrow
//! the current context with [`with_context`], and [`lend`] it back to the functions that are still in C.
#![allow(non_snake_case, reason = "the functions have their C names")]

mod current;
mod gl;
mod glm;
mod glu;
mod glut;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod glx;
#[cfg(not(all(unix, not(target_vendor = "apple"))))]
mod glx {
    /// With no GLX of ours, nothing stands in the driver's way.
    pub fn as_driver<T>(action: impl FnOnce() -> T) -> T {
        action()
    }
}
mod messages;
#[cfg(target_family = "wasm")]
mod page;
mod system;

pub use current::{lend, with_context};
pub use wavelist;
