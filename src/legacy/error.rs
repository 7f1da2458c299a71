//! Misuse, and failures of the driver.

use std::ops::Deref;
use std::sync::Arc;

use super::MatrixMode;
use crate::gpu::{ADVICE, NEEDED};

/// Misuse of a [`Context`](super::Context), or a failure of the driver or of a window. `window::Error` is the same type.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[doc(alias = "gluErrorString")]
pub enum Error {
    /// `pop_matrix` without a `push_matrix`.
    #[error("pop_matrix on the {0:?} stack has no push_matrix to match")]
    #[doc(alias = "GL_STACK_UNDERFLOW")]
    MatrixStackUnderflow(MatrixMode),
    /// `pop_attrib` without a `push_attrib`.
    #[error("pop_attrib has no push_attrib to match")]
    AttribStackUnderflow,
    /// A stack has grown so deep that a pop must be missing.
    #[error("the {0} stack is too deep; is a pop missing?")]
    #[doc(alias = "GL_STACK_OVERFLOW")]
    StackOverflow(&'static str),
    /// A list would call itself, directly or through others.
    #[error("a display list cannot call itself")]
    RecursiveList,
    /// Lists call lists more than 64 deep.
    #[error("display lists are nested more than 64 deep")]
    NestedTooDeeply,
    /// A list or texture was made by another context.
    #[error("this {0} belongs to another context")]
    ForeignObject(&'static str),
    /// An argument is out of range. [`Context::set_strict`](super::Context::set_strict) says when that is a failure.
    #[error("{0}")]
    #[doc(alias = "GL_INVALID_VALUE")]
    InvalidValue(&'static str),
    /// The call is not allowed in the present state.
    #[error("{0}")]
    #[doc(alias = "GL_INVALID_OPERATION")]
    InvalidOperation(&'static str),
    /// A constant of C's OpenGL means nothing to the call that it was given to.
    #[error("the constant {0:#06x} is not allowed here")]
    #[doc(alias = "GL_INVALID_ENUM")]
    InvalidEnum(u32),
    /// The name stack of selection is empty.
    #[error("pop_name has no push_name to match")]
    NameStackUnderflow,
    /// The driver refused something.
    #[error("OpenGL: {0}")]
    Driver(String),
    /// There is no display to open a window on, or a library that it needs is missing.
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    /// No driver gives an OpenGL 3.3 or OpenGL ES 3.0 context.
    #[error("no {NEEDED} driver was found ({0}).\n{ADVICE}")]
    NoDriver(String),
    /// The program's own code returned this. In a closure such as that of `new_list`, `?` makes it of an `AppResult`.
    #[error(transparent)]
    App(AppError),
    /// The window that a handle names has closed.
    #[error("the window has closed")]
    Closed,
    /// The variable `WAVELIST_GL` has this value, which names no kind of context.
    #[error("WAVELIST_GL is {0:?}, and should be compat, core or es")]
    UnknownProfile(String),
    /// The variable `WAVELIST_SHADING` has this value, which names no shading.
    #[error("WAVELIST_SHADING is {0:?}, and should be flat, smooth or pixel")]
    UnknownShading(String),
}

/// An error of the program's own, which it dereferences to.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct AppError(Arc<dyn std::error::Error + Send + Sync>);

impl Deref for AppError {
    type Target = dyn std::error::Error + Send + Sync;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for AppError {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<Box<dyn std::error::Error + Send + Sync>> for Error {
    fn from(error: Box<dyn std::error::Error + Send + Sync>) -> Self {
        Self::App(AppError(error.into()))
    }
}

impl Error {
    /// Whether it is of a call that OpenGL ignores, and that need not end anything.
    pub(crate) fn is_misuse(&self) -> bool {
        use Error::*;
        matches!(
            self,
            InvalidValue(_)
                | InvalidOperation(_)
                | InvalidEnum(_)
                | StackOverflow(_)
                | MatrixStackUnderflow(_)
                | AttribStackUnderflow
                | NameStackUnderflow
        )
    }
}

/// The first errors of calls that return nothing.
#[derive(Default)]
pub(crate) struct Errors {
    pub failure: Option<Error>,
    pub misuse: Option<Error>,
}

impl Errors {
    pub fn note(&mut self, error: Error) {
        let first = if error.is_misuse() { &mut self.misuse } else { &mut self.failure };
        first.get_or_insert(error);
    }
}

pub(super) const INSIDE_BLOCK: Error = Error::InvalidOperation("this call is not allowed inside a block");

pub(crate) fn ensure(is_valid: bool, rule: &'static str) -> Result<(), Error> {
    if is_valid { Ok(()) } else { Err(Error::InvalidValue(rule)) }
}

/// As [`ensure`], for a rule about the state.
pub(super) fn allow(is_allowed: bool, rule: &'static str) -> Result<(), Error> {
    if is_allowed { Ok(()) } else { Err(Error::InvalidOperation(rule)) }
}
