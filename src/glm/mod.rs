//! Nate Robins' GLM, with its own names and results, so that a port can start exact.
//!
//! ```
//! # #[cfg(feature = "window")] {
//! use wavelist::glm::{self, Mode};
//! # let mut headless = wavelist::window::Headless::new(&Default::default())?;
//! # let gl = headless.gl();
//!
//! let mut model = glm::read_obj("media/crate.obj")?;
//! model.unitize();
//! model.facet_normals();
//! model.vertex_normals(90.0);
//! let list = model.list(gl, Mode::SMOOTH | Mode::MATERIAL)?;
//! gl.call_list(&list)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A new program is better served by [`obj`](crate::obj) and [`model`](crate::model), which keep all that a file says.
//!
//! `Model` keeps its fields in vectors and draws through `legacy`, so it needs that feature. Its methods are the
//! [`algorithms`], which work on any [`storage`]. The C library calls the same ones on the structs of `glm.h`.

pub mod algorithms;
mod dialect;
#[cfg(feature = "legacy")]
mod drawing;
#[cfg(feature = "images")]
mod images;
#[cfg(feature = "legacy")]
mod methods;
mod mode;
#[cfg(feature = "legacy")]
mod model;
pub mod storage;
mod triangle;

pub use dialect::Dialect;
#[cfg(feature = "images")]
pub use images::{TextureSettings, read_ppm};
#[cfg(feature = "legacy")]
pub use methods::{read_obj, weld_vectors};
pub use mode::Mode;
#[cfg(feature = "legacy")]
pub use model::{Group, Material, Model, Texture};
pub use triangle::{NONE, Triangle};
