//! Runs a call in the current context, as the specification has it for its kind, and notes its error.
//!
//! With no context a call does nothing. After an error, its result is zero.

use wavelist::legacy::{Context, Error};

use crate::current::{AFTER_FLUSH, borrow, hold, with_context};

pub type Outcome<T = ()> = Result<T, Error>;

const INSIDE_BLOCK: Error = Error::InvalidOperation("this call is not allowed between glBegin and glEnd");

/// What a function of `calls` returns. One that cannot fail has no `Result`.
pub trait IntoResult<T> {
    fn into_result(self) -> Outcome<T>;
}

impl IntoResult<()> for () {
    #[inline]
    fn into_result(self) -> Outcome {
        Ok(())
    }
}

impl<T> IntoResult<T> for Outcome<T> {
    #[inline]
    fn into_result(self) -> Self {
        self
    }
}

/// A vertex or one of its attributes. Most touch nothing that is shared, and so take no lock.
#[inline]
pub fn attribute(call: impl FnOnce(&mut Context) -> Outcome) {
    borrow(|gl, lock| {
        let _held = if gl.is_next_vertex_local() { None } else { hold(gl, lock) };
        if let Err(error) = call(gl) {
            gl.note_error(error);
        }
    });
}

/// Any other call that may stand inside a block.
#[inline]
pub fn in_block(call: impl FnOnce(&mut Context) -> Outcome) {
    with_context(|gl| call(gl).map_err(|error| gl.note_error(error)));
}

/// A call that a list records.
#[inline]
pub fn listed(mut call: impl FnMut(&mut Context) -> Outcome) {
    fn run(call: &mut dyn FnMut(&mut Context) -> Outcome) {
        in_block(|gl| if gl.is_in_block() { Err(INSIDE_BLOCK) } else { call(gl) });
    }
    run(&mut call);
}

/// A call that no list records.
#[inline]
pub fn immediate<T: Default>(mut call: impl FnMut(&mut Context) -> Outcome<T>) -> T {
    fn run(call: &mut dyn FnMut(&mut Context) -> Outcome) {
        with_context(|gl| {
            gl.catch_up();
            let outcome = if gl.is_drawing_block() { Err(INSIDE_BLOCK) } else { call(gl) };
            outcome.map_err(|error| gl.note_error_at_once(error))
        });
    }
    let mut result = T::default();
    run(&mut |gl| call(gl).map(|value| result = value));
    result
}

/// `glFlush` or `glFinish`, after which what is in the front buffer must be on the screen.
pub fn flush(call: impl FnMut(&mut Context) -> Outcome) {
    immediate(call);
    if let Some(show_front) = AFTER_FLUSH.get() {
        show_front();
    }
}

/// A function of a later OpenGL, which a binary has been linked to.
#[cfg(not(windows))]
pub fn missing(name: &str) -> usize {
    crate::messages::warn_once(format!("{name} is not in OpenGL 1.1 or in our extensions, and does nothing"));
    with_context(|gl| gl.note_error_at_once(Error::InvalidOperation("there is no such function")));
    0
}
