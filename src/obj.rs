//! Reading and writing Wavefront OBJ and MTL files. A file whose name ends in `.stl`, `.ply`, `.glb` or `.gltf` is read
//! as that; the last two need the feature `gltf`.
//!
//! ```
//! let loaded = wavelist::obj::load("media/crate.obj")?;
//! for warning in loaded.warnings() {
//!     eprintln!("{warning}");
//! }
//! assert_eq!(loaded.model().faces().len(), 6);
//! # Ok::<(), wavelist::obj::LoadError>(())
//! ```
//!
//! A damaged statement is skipped with a [`Warning`], and only a file that cannot be read at all is a [`LoadError`].
//! Nothing here prints, exits or panics on input. `docs/obj-format.md` lists what is read and repaired.

pub use crate::formats::common::error::{LoadError, LoadErrorKind, Warning};
pub use crate::formats::common::progress::Progress;
pub use crate::formats::common::sniff::has_model_extension;
pub use crate::formats::common::text::{Encoding, UnknownEncoding};
pub use crate::formats::common::textures::left_behind;
pub use crate::formats::loader::{Counts, Loaded, Loader, load, parse};
pub use crate::formats::obj::save::{SaveError, save, save_with_library};
pub use crate::formats::obj::write::{write, write_materials};
