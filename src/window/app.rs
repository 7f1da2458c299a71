//! A program in a window, and the ways to start one.

use super::{Error, Event, Key, Options, Window, platform};
use crate::legacy::Context;

/// What a program's callbacks return. An error closes the window, and [`run`] returns it.
pub type AppResult<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A program in a window: GLUT's callbacks, with the program's state as `self`.
pub trait App {
    /// Draws a frame, which is then shown. It is called at the start, after a resize, and after [`Window::redraw`].
    #[doc(alias = "glutDisplayFunc", alias = "glutSwapBuffers")]
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult;

    /// Draws over the frame, with no anti-aliasing, depth or stencil, each time that it is shown. A sub-window has
    /// no overlay.
    fn overlay(&mut self, _gl: &mut Context, _window: &mut Window) -> AppResult {
        Ok(())
    }

    /// Handles input. The default closes the window on Escape.
    fn event(&mut self, event: Event, _gl: &mut Context, window: &mut Window) -> AppResult {
        if event == Event::KeyDown(Key::Escape) {
            window.close();
        }
        Ok(())
    }
}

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
