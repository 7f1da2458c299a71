//! Misuse, and failures of the driver.

use super::MatrixMode;

/// Misuse of a [`Context`](super::Context), or a failure of the driver.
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
    #[doc(alias = "GL_INVALID_VALUE", alias = "GL_INVALID_OPERATION")]
    InvalidValue(&'static str),
    /// The driver refused something.
    #[error("OpenGL: {0}")]
    Driver(String),
}

/// The first errors of calls that return nothing.
#[derive(Default)]
pub(crate) struct Errors {
    pub failure: Option<Error>,
    /// Of a call that was ignored, as OpenGL would, and that need not end anything.
    pub invalid: Option<Error>,
}

impl Errors {
    pub fn note(&mut self, error: Error) {
        let first = if let Error::InvalidValue(_) = error { &mut self.invalid } else { &mut self.failure };
        first.get_or_insert(error);
    }
}

pub(crate) fn ensure(is_valid: bool, rule: &'static str) -> Result<(), Error> {
    if is_valid { Ok(()) } else { Err(Error::InvalidValue(rule)) }
}
