//! Writing a model as STL, PLY or binary glTF. [`obj`](crate::obj) writes OBJ, and reads them all.
//!
//! Each function gives what the format could not hold of that model, as phrases such as `texture coordinates`.
//!
//! ```
//! let cube = wavelist::obj::load("media/crate.obj")?.into_model();
//! let mut stl = Vec::new();
//! let left_out = wavelist::export::stl(&cube, &mut stl)?;
//! assert!(stl.len() == 84 + 12 * 50 && left_out.contains(&"textures"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::formats::common::format::Format;
pub use crate::formats::common::outcome::left_out_of_obj;
#[cfg(feature = "gltf")]
pub use crate::formats::gltf::write::glb;
pub use crate::formats::ply::write::ply;
pub use crate::formats::staged::{Staged, stage};
pub use crate::formats::stl::write::stl;
