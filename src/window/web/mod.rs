//! A canvas in a browser.
//!
//! `canvas.js` stays with the page's elements, and `link.js` with the program. They speak only through a message
//! port, so the program may be in a worker, where winit cannot run.

mod canvas;
mod input;
mod link;
mod pump;
mod run;

pub use canvas::{Canvas as PlatformWindow, Lookup, offscreen};
pub use link::{Link as Handle, WakeSender};
pub use pump::Pump;
pub use run::run;
