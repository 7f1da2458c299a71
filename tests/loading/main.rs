//! Text to model to batches, through the public API and without OpenGL.

mod bake;
mod building;
mod cases;
mod extras;
mod files;
mod foreign;
mod freeform;
mod freeform_faults;
mod geometry;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "gltf")]
mod gltf_file;
mod huge_polygons;
mod layers;
mod limits;
mod loose_formats;
mod materials;
mod mutation;
mod normals;
mod precision;
mod progress;
mod reduce;
mod repair;
mod solids;
mod soundness;
mod sources;
mod support;
mod text;
mod toolkit;
mod versus_tobj;
mod writing;
