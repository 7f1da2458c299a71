//! GLM's methods, on a model in any storage. `glm::Model` and the C library's structs both use them.
//!
//! This is not part of the public API. It changes together with `capi/`, and nothing else may rely on it.
#![allow(missing_docs)]

pub mod corners;
pub mod draw;
pub mod geometry;
#[cfg(feature = "images")]
pub mod images;
pub mod mode;
pub mod normals;
pub mod plan;
pub mod read;
pub mod rules;
pub mod store;
pub mod write;
