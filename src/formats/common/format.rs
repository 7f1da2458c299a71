//! The table of formats.

use std::path::Path;

use glam::Vec3;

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
    /// Binary glTF. It needs the feature `gltf`.
    Glb,
    /// glTF as JSON text. It is only read, and needs the feature `gltf`.
    Gltf,
}

impl Format {
    /// Each of them.
    pub const ALL: [Self; 5] = [Self::Obj, Self::Stl, Self::Ply, Self::Glb, Self::Gltf];

    /// What it is called, which is also its extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Obj => "OBJ",
            Self::Stl => "STL",
            Self::Ply => "PLY",
            Self::Glb => "GLB",
            Self::Gltf => "glTF",
        }
    }

    /// The axis that usually points up in it: Z in STL, as slicers have it, and Y in the others.
    pub fn up(self) -> Vec3 {
        if self == Self::Stl { Vec3::Z } else { Vec3::Y }
    }

    /// The one that a path's extension names, in any letter case.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?;
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.name()))
    }
}
