//! Wavefront OBJ in, display lists out.

pub mod bake;
pub mod model;
pub mod obj;

pub use glam;
