//! The calls of OpenGL 1.x and GLU, as methods of [`Context`](super::Context).

mod capture;
mod drawing;
mod evaluators;
mod fragments;
mod lighting;
mod lists;
mod matrices;
mod pixels;
mod queries;
mod switches;
mod texturing;

pub use matrices::{project, unproject};
pub use queries::MaterialProperties;
