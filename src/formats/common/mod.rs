//! What the readers and writers of all formats share. STL and PLY have parsers of our own so that they have OBJ's
//! spellings of numbers, and line numbers in their errors.

pub(crate) mod error;
pub(crate) mod format;
pub(crate) mod limits;
pub(crate) mod neighbours;
pub(crate) mod number;
pub(crate) mod origin;
pub(crate) mod outcome;
pub(crate) mod progress;
pub(crate) mod sink;
pub(crate) mod sniff;
pub(crate) mod text;
pub(crate) mod textures;
pub(crate) mod token;
pub(crate) mod words;
