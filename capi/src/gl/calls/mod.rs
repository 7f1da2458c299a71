//! One function for each call of OpenGL, which converts its arguments and hands them to `legacy`.
#![allow(clippy::too_many_arguments, reason = "they are OpenGL's")]

mod arrays;
mod buffers;
mod capture;
mod evaluators;
mod fragments;
mod lighting;
mod lists;
mod matrices;
mod pixels;
mod queries;
mod textures;
mod texturing;
mod vertices;

pub use arrays::*;
pub use buffers::*;
pub use capture::*;
pub use evaluators::*;
pub use fragments::*;
pub use lighting::*;
pub use lists::*;
pub use matrices::*;
pub use pixels::*;
pub use queries::*;
pub use textures::*;
pub use texturing::*;
pub use vertices::*;
