//! The kinds of normals, and a normal for each corner.

use std::borrow::Cow;

use glam::Vec3;

/// Where the normals of a model come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Normals {
    /// A corner's `vn`; else smooth within the face's `s` group; else one flat normal for the whole polygon.
    #[default]
    #[doc(alias = "GLM_SMOOTH")]
    File,
    /// One normal for each polygon.
    #[doc(alias = "GLM_FLAT")]
    Flat,
    /// The mean over the faces that meet at a position. Vertices with equal coordinates count as one.
    Smooth {
        /// An edge whose faces meet at a greater angle, in degrees, stays sharp. 180 smooths everything.
        crease: f32,
        /// How much each face counts.
        weighting: Weighting,
    },
    /// No normals.
    #[doc(alias = "GLM_NONE")]
    None,
}

impl Normals {
    /// The crease angle that suits most models, in degrees.
    pub const DEFAULT_CREASE: f32 = 60.0;

    /// Smooth up to a crease angle in degrees, with the default weighting.
    pub fn smooth(crease: f32) -> Self {
        Self::Smooth { crease, weighting: Weighting::default() }
    }
}

/// How much a face counts in the smooth normal of a vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Weighting {
    /// Every face the same.
    Uniform,
    /// By its area.
    Area,
    /// By its angle at the vertex, so the result does not depend on how polygons are cut.
    Angle,
    /// By its angle, but less if it is far smaller than another face there. A scan's slivers point anywhere.
    #[default]
    Robust,
}

/// A unit normal for every corner of every face.
pub(crate) struct CornerNormals<'a> {
    pub values: Vec<Vec3>,
    /// An index into `values` for each slot.
    pub indices: Cow<'a, [u32]>,
    /// Only if each value serves one position: the first are those of the positions in order, and the rest of these.
    pub added: Option<Vec<u32>>,
}
