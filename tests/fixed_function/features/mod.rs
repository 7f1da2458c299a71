//! A scene for each feature.

pub mod blocks;
pub mod buffers;
pub mod evaluators;
pub mod fragments;
pub mod lighting;
pub mod lists;
pub mod patterns;
pub mod pixels;
pub mod primitives;
pub mod texture_objects;
pub mod texturing;
pub mod transforms;
