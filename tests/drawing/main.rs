//! Pixels against worked-out values, in a headless context.
#![cfg(feature = "window")]

mod drivers;
#[cfg(feature = "optimize")]
mod large;
mod lists;
mod materials;
mod models;
mod real_files;
mod scenes;
mod studio;
