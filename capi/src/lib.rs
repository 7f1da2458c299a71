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
mod messages;

pub use current::{lend, with_context};
pub use wavelist;
