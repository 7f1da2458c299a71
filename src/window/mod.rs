//! Somewhere to draw: a window or a canvas with a small GLUT-like run loop, or a context with no display at all.
//!
//! ```no_run
//! use wavelist::legacy::{Buffers, Context};
//! use wavelist::window::{self, App, AppResult, Options, Window};
//!
//! struct Blue;
//!
//! impl App for Blue {
//!     fn draw(&mut self, gl: &mut Context, _: &mut Window) -> AppResult {
//!         gl.clear_color([0.0, 0.0, 1.0, 1.0]);
//!         gl.clear(Buffers::COLOR);
//!         Ok(())
//!     }
//! }
//!
//! window::spawn(&Options::new().title("Blue"), |_, _| Ok(Blue))?;
//! # Ok::<(), window::Error>(())
//! ```
#![allow(unsafe_code)]

mod app;
mod cursor;
mod error;
mod event;
mod geometry;
mod handle;
mod headless;
mod keyboard;
mod menu;
#[cfg(not(target_family = "wasm"))]
mod native;
mod options;
mod pane;
mod popup;
mod routing;
mod subwindows;
mod timers;
mod top_level;
mod touch;
#[cfg(target_family = "wasm")]
mod web;
mod windows;

#[cfg(not(target_family = "wasm"))]
use native as platform;
#[cfg(target_family = "wasm")]
use web as platform;

pub use crate::gpu::Sampling;
pub use app::{App, AppResult, run, spawn};
pub use cursor::Cursor;
pub use error::Error;
pub use event::{Event, MenuId, MouseButton};
pub use handle::{Waker, Window};
pub use headless::Headless;
pub use keyboard::{Key, Modifiers};
pub use menu::Menu;
pub use options::{Options, Profile};
pub use subwindows::WindowHandle;
