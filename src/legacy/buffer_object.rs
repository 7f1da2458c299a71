//! Vertex buffer objects. Their bytes stay in memory, and are read at each draw like any other array.

use std::cell::RefCell;
use std::rc::Rc;

/// What a buffer holds, and what has been said of it.
#[derive(Default)]
#[non_exhaustive]
pub struct BufferContents {
    /// Its data.
    pub bytes: Vec<u8>,
    /// The GL constant of its usage hint, once one has been given. It has no effect.
    pub usage: Option<u32>,
    /// The GL constant of the access that it is mapped for. Meanwhile nothing can be drawn from it.
    pub mapping: Option<u32>,
}

/// A buffer of vertices or indices. Clones share it.
#[derive(Clone)]
pub struct BufferObject {
    /// The number by which C knows it.
    pub number: u32,
    /// Its data and state.
    pub contents: Rc<RefCell<BufferContents>>,
}

/// What a buffer is bound for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum BufferTarget {
    Array,
    ElementArray,
}
