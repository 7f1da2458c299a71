//! The functions behind `wavelist/glm.h`: `wavelist::glm::algorithms`, on C structs and the caller's OpenGL.
//!
//! The C structs are the only state, and programs edit, copy and free them as they please. So every call looks at
//! them afresh, through [`model::Model`], and everything in them comes from `malloc`. All `unsafe` code here trusts
//! what the original library trusted: that each pointer in a model is null or leads to as many entries as its count.

mod dialect;
mod draw;
mod exports;
mod fallback_loaders;
mod gl;
mod layout;
mod loaders;
mod memory;
mod messages;
mod model;
mod paths;
mod read;
mod storage;
mod texture;
