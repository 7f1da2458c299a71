//! Draws a [`Model`](crate::model::Model) through [`legacy`](crate::legacy): its materials, its maps, and its
//! translucent faces in order.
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
mod images;
mod islands;
mod maps;
mod mipmaps;
mod occlusion;
mod passes;
mod peeling;
mod piece;
mod prepare;
mod shared;
mod sorting;

pub use compiled::{CompiledModel, Paint};
pub use images::MaterialImages;

#[cfg(feature = "gltf")]
pub(crate) use {
    maps::{DrawnMap, by_tile},
    piece::tint,
    prepare::{Coverage, Prepared, Use},
};
