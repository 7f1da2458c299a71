//! Wavefront OBJ and MTL.

pub(crate) mod mtl;
pub(crate) mod read;
pub(crate) mod save;
pub(crate) mod statements;
pub(crate) mod write;
