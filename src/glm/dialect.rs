//! The choices that a program makes: its copy of GLM, and what to draw or write.

use std::ops::{BitOr, BitOrAssign};

use super::shared::rules::{self, Rules};

/// The copy of GLM that a program was written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Nate Robins' own, from his tutors.
    #[default]
    Robins,
    /// The one in GLUT 3.7's `smooth`.
    Glut37,
    /// Frédéric Devernay's, with textures, see-through materials and a material for each triangle.
    Devernay,
    /// Tudor Carean's, with textures and neighbours.
    Carean,
}

impl Dialect {
    pub(super) fn rules(self) -> &'static Rules {
        match self {
            Self::Robins => &rules::ROBINS,
            Self::Glut37 => &rules::GLUT37,
            Self::Devernay => &rules::DEVERNAY,
            Self::Carean => &rules::CAREAN,
        }
    }
}

/// What to draw or write besides the vertices. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mode(pub(super) u32);

impl Mode {
    /// Only the vertices.
    #[doc(alias = "GLM_NONE")]
    pub const NONE: Self = Self(0);
    /// Facet normals.
    #[doc(alias = "GLM_FLAT")]
    pub const FLAT: Self = Self(1);
    /// Vertex normals.
    #[doc(alias = "GLM_SMOOTH")]
    pub const SMOOTH: Self = Self(2);
    /// Texture coordinates.
    #[doc(alias = "GLM_TEXTURE")]
    pub const TEXTURE: Self = Self(4);
    /// Each material's diffuse colour, through colour material.
    #[doc(alias = "GLM_COLOR")]
    pub const COLOR: Self = Self(8);
    /// Materials.
    #[doc(alias = "GLM_MATERIAL")]
    pub const MATERIAL: Self = Self(16);
    /// Two-sided lighting, in Devernay's dialect.
    #[doc(alias = "GLM_2_SIDED")]
    pub const TWO_SIDED: Self = Self(32);
}

impl BitOr for Mode {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Mode {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
