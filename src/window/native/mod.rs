//! Windows and contexts on a desktop, by winit and glutin.

mod context;
mod handle;
mod input;
mod menu_windows;
mod offscreen;
mod pump;
mod run;
mod window;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

pub use context::Lookup;
pub use handle::{Handle, WakeSender};
pub use menu_windows::MenuWindows;
pub use offscreen::open as offscreen;
pub use pump::Pump;
pub use run::run;
pub use window::NativeWindow as PlatformWindow;
