//! Reading and writing Wavefront OBJ and MTL files. A file whose name ends in `.stl` or `.ply` is read as that.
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

mod assemble;
mod check;
mod chunk;
mod error;
mod event;
mod fault;
mod foreign;
mod freeform;
#[doc(hidden)]
pub mod glm_support;
mod libraries;
mod limits;
mod loader;
mod map;
mod matching;
mod mtl;
mod neighbours;
mod number;
mod origin;
mod pipeline;
mod progress;
mod repair;
mod save;
mod sniff;
mod statement;
mod text;
mod textures;
mod token;
mod wide;
mod write;

#[cfg(test)]
mod tests;

pub use error::{LoadError, LoadErrorKind, Warning};
pub use loader::{Counts, Loaded, Loader, load, parse};
pub use progress::Progress;
pub use save::{SaveError, save, save_with_library};
pub use sniff::has_model_extension;
pub use text::{Encoding, UnknownEncoding};
pub use textures::left_behind;
pub use write::{write, write_materials};

pub(crate) use textures::TextureNamer;
