//! The calls of OpenGL 1.x and GLU, as methods of [`Context`](super::Context).

mod capture;
mod client_arrays;
mod drawing;
mod evaluators;
mod fragments;
mod lighting;
mod lists;
mod matrices;
mod numbered;
mod pixels;
mod queries;
mod switches;
mod texturing;

pub use matrices::{Matrix, project, unproject};
pub use queries::MaterialProperties;
