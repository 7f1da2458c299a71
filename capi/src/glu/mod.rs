//! GLU.
