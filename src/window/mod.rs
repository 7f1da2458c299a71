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
//!
//! A program that keeps the loop for itself, or draws in several windows from one place, uses `EventLoop`.
#![allow(unsafe_code)]

// `Windows` holds a `TopLevel` for each native window or canvas, and that a `Pane` for the window itself and for each
// sub-window. winit feeds them on a desktop, and a message port in a browser. A pane gives its events to its `App`, or if
// it has none to the queue of an `EventLoop`.
mod app;
mod cursor;
mod error;
mod event;
mod event_loop;
mod geometry;
mod handle;
mod headless;
mod joystick;
mod keyboard;
mod menu;
#[cfg(not(target_family = "wasm"))]
mod native;
mod options;
mod pane;
mod popup;
mod quality;
mod queue;
mod routing;
mod run;
mod subwindows;
mod timers;
mod top_level;
mod touch;
mod waker;
#[cfg(target_family = "wasm")]
mod web;
mod windows;

#[cfg(not(target_family = "wasm"))]
use native as platform;
#[cfg(target_family = "wasm")]
use web as platform;

pub use crate::gpu::Sampling;
pub use app::{App, AppResult, Window, WindowHandle};
pub use cursor::Cursor;
pub use error::Error;
pub use event::{Event, MenuId, MouseButton};
pub use event_loop::EventLoop;
pub use headless::Headless;
pub use joystick::Joystick;
pub use keyboard::{Key, Modifiers};
pub use menu::Menu;
pub use options::{Options, Profile};
pub use quality::{Detail, QualityControl, RealTimeLimits};
pub use run::{run, spawn};
pub use waker::Waker;
