//! Windows and contexts on a desktop, by winit and glutin.

mod context;
mod handle;
mod input;
mod offscreen;
mod run;
mod window;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

pub use context::Lookup;
pub use handle::{Handle, WakeSender};
pub use offscreen::open as offscreen;
pub use run::run;
pub use window::NativeWindow as PlatformWindow;
