//! The `wavelist` program, run as a user runs it.
#![cfg(feature = "cli")]

mod cli;
mod desktop;
mod picture;
mod support;
mod window;
