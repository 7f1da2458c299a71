//! Wavefront OBJ and MTL.

#[doc(hidden)]
pub mod glm_support;
pub(crate) mod mtl;
pub(crate) mod read;
pub(crate) mod save;
pub(crate) mod write;
