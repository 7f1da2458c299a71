//! Nate Robins' GLM, with its own names and results, so that a port can start exact. It needs the `legacy` feature.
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

#[cfg(feature = "legacy")]
mod dialect;
#[cfg(feature = "legacy")]
mod drawing;
#[cfg(feature = "legacy")]
mod methods;
#[cfg(feature = "legacy")]
mod model;
#[doc(hidden)]
pub mod shared;

#[cfg(feature = "legacy")]
pub use dialect::{Dialect, Mode};
#[cfg(feature = "legacy")]
pub use methods::{read_obj, read_ppm, weld_vectors};
#[cfg(feature = "legacy")]
pub use model::{Group, Material, Model, Texture};
#[cfg(feature = "legacy")]
pub use shared::images::TextureSettings;
#[cfg(feature = "legacy")]
pub use shared::store::{NONE, Triangle};
