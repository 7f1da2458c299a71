//! GLUT's shapes and text. Its window and its callbacks are in `window`.
//!
//! A shape sends the faces that freeglut's does, in the same order, and leaves the current normal as it was.
//!
//! ```
//! # #[cfg(feature = "window")] {
//! use wavelist::glut::{self, BitmapFont};
//!
//! # let mut headless = wavelist::window::Headless::new(&wavelist::window::Options::new().size(64, 64))?;
//! # let gl = headless.gl();
//! glut::wire_teapot(gl, 0.5);
//! gl.raster_pos2([-0.9, 0.7]);
//! glut::bitmap_string(gl, BitmapFont::Helvetica12, "Tea");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitmap_text;
mod polyhedra;
mod round;
mod stroke_text;
mod teapot;

pub use bitmap_text::*;
pub use polyhedra::*;
pub use round::*;
pub use stroke_text::*;
pub use teapot::*;
