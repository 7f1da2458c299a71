//! Pixels against worked-out values, in a headless context.
#![cfg(feature = "window")]

mod buffers;
mod capture;
mod drivers;
#[cfg(feature = "optimize")]
mod large;
mod lists;
mod materials;
mod merging;
mod misuse;
mod models;
mod real_files;
mod scenes;
mod studio;
mod unmatched;
mod webgl;
