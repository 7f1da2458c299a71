//! The only code that calls OpenGL: buffers, programs, textures and offscreen targets, each freed on drop.
//!
//! It takes plain slices, and knows nothing of models. `caps` says what the driver has, and `emulate` makes up the
//! rest. On ES it uses nothing that WebGL2 lacks. `software` has the tricks that pay only on a software renderer.
//!
//! Every `unsafe` block here rests on the same two facts. [`Device::gl`] hands out the functions only while their
//! context is current, and each object holds the device that made it, so no handle outlives or strays from its context.
#![allow(unsafe_code)]

mod array_object;
mod caps;
mod device;
mod emulate;
mod framebuffer;
mod layer;
mod layer_counter;
mod mesh;
mod primitive_table;
mod program;
mod raster;
mod raster_state;
mod snapshot;
pub(crate) mod software;
mod target;
mod texture;
mod vertex_layout;

pub(crate) use caps::{ADVICE, Caps, NEEDED};
pub(crate) use device::Device;
pub(crate) use emulate::Emulation;
pub(crate) use layer::DepthLayer;
pub(crate) use layer_counter::LayerCounter;
pub(crate) use mesh::Mesh;
pub(crate) use primitive_table::PrimitiveTable;
pub(crate) use program::{Program, Value};
pub use raster::{BlendEquation, BlendFactor, Comparison, Face, FrontFace, LogicOp, PolygonMode, StencilAction};
pub(crate) use raster::{Raster, Rectangle, StencilSide, overlap};
pub(crate) use snapshot::{Plane, PlaneReader, Snapshot};
#[cfg(feature = "window")]
pub use target::Sampling;
pub(crate) use target::{Side, Target};
pub(crate) use texture::Texture;
pub use texture::{Filter, TextureOptions, Wrap};
pub(crate) use vertex_layout::{Attribute, Layout, VertexArray, floats_per_vertex};

/// Something that the driver refused, in its own words or ours.
pub(crate) type DriverResult<T> = Result<T, String>;
