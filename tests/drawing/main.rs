//! Pixels against worked-out values, in a headless context.
#![cfg(feature = "window")]

mod materials;
mod models;
mod studio;
