//! Pictures and animations, from a window or with none.

pub mod export;
pub mod gif;
pub mod picture;
