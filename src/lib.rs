//! Wavefront OBJ in, display lists out.
//!
//! Load a model, compile it to a display list, and call the list in each frame. Dropping the list frees it.
//!
//! ```
//! # #[cfg(feature = "window")] {
//! use wavelist::legacy::{Buffers, Capability, Light};
//! use wavelist::window::{Headless, Options};
//!
//! let model = wavelist::obj::load("media/crate.obj")?.into_model();
//! let mut headless = Headless::new(&Options::new().size(320, 240))?;
//! let gl = headless.gl();
//! let list = gl.compile(&model)?;
//!
//! gl.enable(Capability::DepthTest);
//! gl.enable(Capability::Lighting);
//! gl.enable(Light::L0);
//! gl.clear(Buffers::COLOR | Buffers::DEPTH);
//! gl.rotate(30.0, [1.0, 1.0, 0.0]);
//! gl.call_list(&list)?;
//! assert_ne!(headless.picture()?.pixel(160, 120), [0; 4]);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job | Feature |
//! |---|---|---|
//! | [`source`] | Files in a folder, in memory or in a zip | always |
//! | [`obj`] | OBJ, MTL, STL, PLY and glTF files to a [`Model`](model::Model) | `gltf` for the last |
//! | [`model`] | The model, its builders and its algorithms | always |
//! | [`export`] | A model to STL, PLY or GLB | `gltf` for the last |
//! | [`output`] | Writing a file whole or not at all | always |
//! | [`bake`] | A model to indexed vertex arrays | always |
//! | `image` | Reading textures and writing PNG | `images` |
//! | `material` | The decoded maps of a model's materials | `legacy` or `gltf` |
//! | `legacy` | OpenGL 1.x on shaders | `legacy` |
//! | [`glm`] | Nate Robins' GLM, with its own names and results | `legacy` |
//! | `glu` | Quadrics, the tessellator, NURBS and image scaling | `legacy` |
//! | `glut` | Shapes and text | `legacy` |
//! | `render` | A model as display lists | `legacy` |
//! | `window` | Windows and headless contexts | `window` |
//! | `viewer` | The viewer, for a program to host | `viewer` |
//!
//! `optimize` adds reordered and simplified batches to [`bake`], and needs a C++ compiler. The default feature, `cli`,
//! has all of these and builds the `wavelist` program. `wayland` prefers Wayland to X11.

pub mod bake;
pub mod export;
mod formats;
pub mod glm;
#[cfg(feature = "legacy")]
pub mod glu;
#[cfg(feature = "legacy")]
pub mod glut;
#[cfg(feature = "legacy")]
mod gpu;
mod huge_pages;
#[cfg(feature = "images")]
pub mod image;
mod indexing;
#[cfg(feature = "legacy")]
pub mod legacy;
#[cfg(any(feature = "legacy", feature = "gltf"))]
pub mod material;
mod mesh;
pub mod model;
pub mod obj;
pub mod output;
mod parallel;
#[cfg(feature = "legacy")]
pub mod render;
pub mod source;
mod text;

#[cfg(feature = "viewer")]
pub mod viewer;
#[cfg(feature = "window")]
pub mod window;

/// Compiles the program in the porting guide.
#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../docs/porting-to-rust.md")]
struct PortingGuide;

pub use glam;
#[cfg(feature = "legacy")]
pub use glow;
