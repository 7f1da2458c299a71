//! OpenGL 1.1 as a value: matrices, lights, materials, begin and end, and display lists, drawn with shaders.
//!
//! **Supported:** all of OpenGL 1.1 in RGBA mode, with four texture units, a separate specular colour, multisampling
//! and more from later versions; [`get::EXTENSIONS`] lists them.
//!
//! **Missing:** colour-index mode and overlays.
//!
//! **Different:** there are no globals, lists and textures are freed when dropped, and misuse is an [`Error`].
//! `docs/porting-to-rust.md` has the details. Each method is named after its GL call, and searching these pages for
//! the GL name finds it.
//!
//! C's way of making the same calls is here too: [`Context::begin_block`], [`Context::open_list`], objects by number and
//! [`ClientState`]. The blocks, closures and handles of the Rust API sit on that.
//!
//! ```
//! # #[cfg(feature = "window")] {
//! use wavelist::legacy::{Buffers, Primitive};
//!
//! let mut headless = wavelist::window::Headless::new(&wavelist::window::Options::new().size(64, 64))?;
//! let gl = headless.gl();
//! gl.clear(Buffers::COLOR);
//! let mut triangle = gl.begin(Primitive::Triangles);
//! triangle.color([1.0, 0.0, 0.0]);
//! triangle.vertex2([-1.0, -1.0]).vertex2([1.0, -1.0]).vertex2([0.0, 1.0]);
//! triangle.end();
//! assert_eq!(headless.picture()?.pixel(32, 32), [255, 0, 0, 255]);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(not(target_family = "wasm"))]
mod adoption;
mod api;
mod arrays;
mod block;
mod buffer_object;
mod buffers;
mod capability;
mod capture;
mod client;
mod context;
mod error;
mod evaluators;
mod extension;
mod finished;
mod geometry;
pub mod get;
mod lighting;
mod list;
mod machine;
mod masks;
mod numbers;
mod pixels;
#[cfg(feature = "window")]
mod presenting;
mod processor;
mod recorder;
mod scalar;
mod shading;
mod span;
mod state;
mod step;
mod submit;
mod texture;
mod types;
mod vertex;
mod visual;

#[cfg(not(target_family = "wasm"))]
pub use adoption::ShareGroup;
pub use api::{MaterialProperties, Matrix, project, unproject};
pub use arrays::{Array, Arrays};
pub use block::Block;
pub use buffer_object::{BufferContents, BufferObject, BufferTarget};
pub use capability::Capability;
pub use capture::{Captured, FeedbackType, FeedbackVertex, HitRecord, RenderMode, Token};
pub use client::{ArrayPointer, ClientArray, ClientAttribs, ClientState, PixelStore, PixelStores};
pub use context::Context;
pub use error::{AppError, Error};
pub use evaluators::{EvalMap, MapAxis};
pub use lighting::LightProperties;
pub use list::{DisplayList, ListMode};
pub use machine::{Statistics, WindowSize};
pub use masks::{Attribs, Buffers};
pub use pixels::{AccumOp, Channel, Packing, PixelFormat, PixelKind, PixelLayout, PixelMap, PixelTransfer};
pub use scalar::{Scalar, ScalarKind};
pub use texture::{InternalFormat, TexParam, Texture, TextureLevel, TextureParameters, TextureTarget};
pub use types::{
    ClipPlane, ColorMaterial, DrawBuffer, Fog, FogMode, Hint, HintMode, Light, LightModel, LightParam, MapTarget,
    MaterialParam, MatrixMode, Primitive, ReadBuffer, ShadeModel, TexCoord, TexEnv, TexGen, TexGenMode,
    TexGenProperties, TextureUnit,
};
pub use visual::Visual;

pub(crate) use error::ensure;
pub(crate) use shading::{Shading, ShadingKey};

pub use crate::gpu::{
    BlendEquation, BlendFactor, Comparison, Face, Filter, FrontFace, LogicOp, PolygonMode, StencilAction,
    TextureOptions, Wrap,
};
