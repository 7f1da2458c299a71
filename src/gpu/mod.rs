//! The only code that calls OpenGL: buffers, programs, textures and offscreen targets, each freed on drop.
//!
//! Every `unsafe` block here rests on the same two facts. [`Device::gl`] hands out the functions only while their
//! context is current, and each object holds the device that made it, so no handle outlives or strays from its context.
#![allow(unsafe_code)]

mod caps;
mod device;
mod emulate;
mod farthest;
mod framebuffer;
mod layer;
mod layer_counter;
mod mesh;
mod program;
mod raster;
mod snapshot;
mod target;
mod texture;

pub(crate) use caps::Caps;
pub(crate) use device::Device;
pub(crate) use emulate::{Emulation, Table};
pub(crate) use farthest::FarthestReader;
pub(crate) use layer::DepthLayer;
pub(crate) use layer_counter::LayerCounter;
pub(crate) use mesh::{Attribute, Layout, Mesh, VertexArray, floats_per_vertex};
pub(crate) use program::{Program, Value};
pub use raster::{BlendFactor, Comparison, Face, FrontFace, LogicOp, PolygonMode, StencilAction};
pub(crate) use raster::{Raster, Rectangle, StencilSide};
pub(crate) use snapshot::{Plane, PlaneReader, Snapshot};
#[cfg(feature = "window")]
pub use target::Sampling;
pub(crate) use target::{Side, Target};
pub(crate) use texture::Texture;
pub use texture::{Filter, TextureOptions, Wrap};

/// Something that the driver refused, in its own words or ours.
pub(crate) type DriverResult<T> = Result<T, String>;
