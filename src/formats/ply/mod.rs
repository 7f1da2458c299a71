//! PLY, which is read as text or binary and written as binary.

pub(crate) mod read;
pub(crate) mod write;
