//! GLU: quadrics, the polygon tessellator, NURBS, and scaling images.
//!
//! Its objects are plain values, so nothing is deleted, and an error is returned where GLU would call back. Its matrix
//! calls are methods of [`Context`](crate::legacy::Context), and [`ViewTransform`] projects in double precision.
//!
//! ```
//! # #[cfg(feature = "window")] {
//! use wavelist::glu::{DrawStyle, Quadric};
//!
//! # let mut headless = wavelist::window::Headless::new(&wavelist::window::Options::new().size(64, 64))?;
//! # let gl = headless.gl();
//! Quadric::new().draw_style(DrawStyle::Line).sphere(gl, 0.75, 15, 10)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod images;
mod nurbs;
mod projection;
mod quadric;
mod tessellator;

pub use images::{build_mipmap_levels, build_mipmaps, scale_image};
pub use nurbs::{DisplayMode, KnotFault, Knots, Nurbs, NurbsMap, NurbsMesh, NurbsVertex, SamplingMethod, TrimCurve};
pub use projection::{ViewTransform, look_at_matrix, perspective_matrix};
pub use quadric::{DrawStyle, Orientation, Quadric, QuadricNormals, QuadricShape};
pub use tessellator::{Tessellation, Tessellator, WindingRule};
