//! The file formats: a folder for each, with its reader beside its writer. `loader` chooses a reader and `staged` a
//! writer. They are public as [`obj`](crate::obj) and [`export`](crate::export).

pub(crate) mod common;
#[cfg(feature = "gltf")]
pub(crate) mod gltf;
pub(crate) mod loader;
pub(crate) mod obj;
pub(crate) mod ply;
pub(crate) mod staged;
pub(crate) mod stl;
