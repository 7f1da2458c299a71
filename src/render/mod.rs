//! Draws a [`Model`](crate::model::Model) through [`legacy`](crate::legacy): its materials, its maps, and its
//! translucent faces in order.
//!
//! A compiled model has one submesh for each batch, which a solid pass and a translucent pass share. It skips the runs
//! of its triangles that are off screen, and depth peels its translucent faces.
//!
//! [`Context::compile`](crate::legacy::Context::compile) makes one display list of a model. Where several models in
//! a scene are translucent, draw the solid parts of all of them first:
//!
//! ```
//! # #[cfg(feature = "window")] {
//! use wavelist::render::CompiledModel;
//!
//! # let mut headless = wavelist::window::Headless::new(&wavelist::window::Options::new().size(64, 64))?;
//! # let gl = headless.gl();
//! let car = CompiledModel::new(gl, wavelist::obj::load("media/car.obj")?.model())?;
//! for pass in [car.solid(), car.translucent()] {
//!     for depth in [-12.0, -6.0] {
//!         gl.load_identity();
//!         gl.translate([0.0, 0.0, depth]);
//!         gl.call_list(pass)?;
//!     }
//! }
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clusters;
mod compiled;
mod look;
mod passes;
mod peeling;
mod renderer;
mod shading;
mod sorting;
mod submesh;

pub use compiled::CompiledModel;
#[cfg(feature = "viewer")]
pub(crate) use look::{Equation, Look};
pub use submesh::Paint;
