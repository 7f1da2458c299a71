//! Reading MTL libraries, and giving a model their materials.

pub(crate) mod grammar;
pub(crate) mod libraries;
pub(crate) mod map;
pub(crate) mod matching;
