//! The ways to start a program in a window.

use super::{App, AppResult, Error, Options, Window, platform};
use crate::legacy::Context;

/// Opens a window, makes a program for it with `create`, and runs that until the window closes.
///
/// Call it once, on the main thread. It sleeps while nothing happens. In a browser it is [`spawn`].
#[cfg(not(target_family = "wasm"))]
#[doc(alias = "glutMainLoop", alias = "glutInit")]
pub fn run<A: App>(
    options: &Options,
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
) -> Result<(), Error> {
    platform::run(options, create)
}

/// Starts a program on a canvas in a browser, and in a window anywhere else.
///
/// A page cannot wait, so there it returns once `create` has, and a later error is shown in the canvas's place.
/// Anywhere else it is [`run`], and returns when the window closes.
pub fn spawn<A: App + 'static>(
    options: &Options,
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
) -> Result<(), Error> {
    platform::run(options, create)
}

#[cfg(target_family = "wasm")]
pub use spawn as run;
