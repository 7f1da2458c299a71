//! Pixels against worked-out values, in a headless context.
#![cfg(feature = "window")]

mod lists;
mod materials;
mod models;
mod studio;
