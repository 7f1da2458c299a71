//! The table of formats.

use std::path::Path;

/// A format of models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Wavefront OBJ, as [`obj::save`](crate::obj::save) writes it.
    Obj,
    /// As [`stl`](crate::export::stl()) writes it.
    Stl,
    /// As [`ply`](crate::export::ply()) writes it.
    Ply,
    /// Binary glTF. It is only written, and only with the feature `gltf`.
    Glb,
}

impl Format {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::Obj, Self::Stl, Self::Ply, Self::Glb];

    /// What it is called, which is also its extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Obj => "OBJ",
            Self::Stl => "STL",
            Self::Ply => "PLY",
            Self::Glb => "GLB",
        }
    }

    /// The one that a path's extension names, in any letter case.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.name()))
    }
}
