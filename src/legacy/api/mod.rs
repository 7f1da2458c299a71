//! The calls of OpenGL 1.x and GLU, as methods of [`Context`](super::Context).

mod drawing;
mod fragments;
mod lighting;
mod lists;
mod matrices;
mod switches;
mod texturing;

pub use matrices::{project, unproject};
