//! A scene for each feature.

pub mod fragments;
pub mod lighting;
pub mod lists;
pub mod primitives;
pub mod texturing;
pub mod transforms;
