//! What a [`Material`](crate::model::Material) means, for drawing and for export alike: its colours, its opacity and
//! its decoded maps. No OpenGL is involved.
//!
//! Mipmaps are made here, on the processor, where the texels that faces use are known, and off the drawing thread.

pub(crate) mod colors;
mod images;
mod islands;
mod maps;
mod mipmaps;
mod prepare;

pub(crate) use images::DecodedMap;
pub use images::MaterialImages;
pub(crate) use maps::MapSlot;
pub(crate) use prepare::{AlphaMode, MapImage};
#[cfg(feature = "gltf")]
pub(crate) use {maps::BoundMap, prepare::MapUsage};
