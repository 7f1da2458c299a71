//! Somewhere to draw: a window with a small GLUT-like run loop, or a context with no display at all.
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
//! window::run(&Options::new().title("Blue"), |_, _| Ok(Blue))?;
//! # Ok::<(), window::Error>(())
//! ```
#![allow(unsafe_code)]

mod context;
mod error;
mod event;
mod handle;
mod headless;
mod keyboard;
mod offscreen;
mod options;
mod run;
mod surface;
mod touch;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

pub use crate::gpu::Sampling;
pub use error::Error;
pub use event::{Event, MouseButton};
pub use handle::{Waker, Window};
pub use headless::Headless;
pub use keyboard::{Key, Modifiers};
pub use options::{Options, Profile};
pub use run::{App, AppResult, run};
