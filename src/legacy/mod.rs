//! OpenGL 1.x as a value: matrices, lights, materials, begin and end, and display lists, drawn with shaders.
//!
//! **Supported:** all ten primitives; display lists; the three matrix stacks and the attribute stack; eight lights
//! and two-sided materials; one 2D texture with its environment and coordinate generation; fog, alpha test and six
//! clip planes; blending, depth, stencil, culling, polygon mode and offset, point size and line width.
//!
//! **Missing:** colour index mode, selection and feedback, evaluators, pixel and bitmap drawing, stipple, smooth
//! points and lines, edge flags, the accumulation buffer, 1D and 3D textures, multitexturing, vertex arrays, and
//! changing the material between `begin` and `end`.
//!
//! **Different:** there are no globals, lists and textures are freed when dropped, and misuse is an [`Error`].
//! `docs/porting-to-rust.md` has the details. Each method is named after its GL call, and searching these pages for
//! the GL name finds it.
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

mod api;
mod block;
mod context;
mod error;
mod geometry;
mod list;
mod machine;
mod masks;
mod recorder;
mod shading;
mod state;
mod texture;
mod types;

pub use api::{project, unproject};
pub use block::Block;
pub use context::{Context, Statistics};
pub use error::Error;
pub use list::DisplayList;
pub use masks::{Attribs, Buffers};
pub use texture::{PixelFormat, Texture};
pub use types::{
    Capability, ClipPlane, ColorMaterial, Fog, FogMode, Light, LightModel, LightParam, MaterialParam, MatrixMode,
    Primitive, ShadeModel, TexCoord, TexEnv, TexGen,
};

pub(crate) use machine::Machine;
pub(crate) use shading::{Extensions, Map, MapSlot, Peel, PeelStep};
pub(crate) use state::Surface;

#[doc(no_inline)]
pub use crate::render::{MaterialImages, Paint};

pub use crate::gpu::{
    BlendFactor, Comparison, Face, Filter, FrontFace, PolygonMode, StencilAction, TextureOptions, Wrap,
};
