//! Text to model to batches, through the public API and without OpenGL.

mod bake;
mod building;
mod cases;
mod files;
mod foreign;
mod freeform;
mod freeform_faults;
mod geometry;
mod huge_polygons;
mod limits;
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
