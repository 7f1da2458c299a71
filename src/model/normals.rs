//! Face normals, and the choice of a normal for each corner.

use std::borrow::Cow;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::smooth::{self, Sharing};
use super::{ABSENT, Model};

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

impl Model {
    /// The unit normal of each face, for the whole polygon. It is zero for a face with no area.
    #[doc(alias = "glmFacetNormals")]
    pub fn face_normals(&self) -> Vec<Vec3> {
        let normal = |face| unit(area_vector(&self.positions, &self.faces.positions[self.faces.slots(face)]));
        (0..self.faces.len()).into_par_iter().with_min_len(1 << 12).map(normal).collect()
    }

    /// With `aligned`, the file's normals are reversed on faces that are wound against them.
    pub(crate) fn corner_normals(&self, normals: Normals, aligned: bool) -> Option<CornerNormals<'_>> {
        match normals {
            Normals::File if aligned && !self.faces.normals.is_empty() => Some(align(self, self.file_normals())),
            Normals::File => Some(self.file_normals()),
            Normals::Flat => Some(self.flat_normals()),
            Normals::Smooth { crease, weighting } => Some(smooth::normals(self, Sharing::All, crease, weighting)),
            Normals::None => None,
        }
    }

    /// Whether [`Normals::File`] comes to the same as [`Normals::Flat`].
    pub(crate) fn is_flat_shaded(&self) -> bool {
        self.faces.normals.is_empty() && !self.has_smoothing_groups()
    }

    fn has_smoothing_groups(&self) -> bool {
        self.members().has_smoothing_groups
    }

    fn flat_normals(&self) -> CornerNormals<'_> {
        let values = self.face_normals().into_iter().map(or_up).collect();
        CornerNormals { values, indices: self.faces.element_of_each_slot().into(), added: None }
    }

    fn file_normals(&self) -> CornerNormals<'_> {
        let mut values: Vec<Vec3> = self.normals.iter().map(|normal| unit(normal.as_dvec3())).collect();
        let given = &self.faces.normals;
        let is_usable = |index: u32| index != ABSENT && values[index as usize] != Vec3::ZERO;
        if !given.is_empty() && given.iter().all(|&index| is_usable(index)) {
            let added = (*given == self.faces.positions).then(Vec::new);
            added.iter().for_each(|_| values.resize(self.positions.len(), Vec3::ZERO));
            return CornerNormals { values, indices: given.into(), added };
        }

        let derived = if self.has_smoothing_groups() {
            smooth::normals(self, Sharing::SmoothingGroups, Normals::DEFAULT_CREASE, Weighting::default())
        } else {
            self.flat_normals()
        };
        if given.is_empty() {
            return derived;
        }
        let choose = |(&given, &derived)| if is_usable(given) { given } else { derived + values.len() as u32 };
        let indices = given.iter().zip(derived.indices.iter()).map(choose).collect();
        values.extend(derived.values);
        CornerNormals { values, indices, added: None }
    }
}

/// Reverses the normals of each face that, taken together, point away from the side it is wound towards.
fn align<'a>(model: &Model, mut normals: CornerNormals<'a>) -> CornerNormals<'a> {
    let face_normals = model.face_normals();
    let is_opposed = |&face: &usize| {
        let corners = normals.indices[model.faces.slots(face)].iter().map(|&at| normals.values[at as usize]);
        opposes(corners, face_normals[face])
    };
    let opposed: Vec<usize> = (0..model.faces.len()).into_par_iter().with_min_len(1 << 12).filter(is_opposed).collect();
    let mut reversed = FxHashMap::default();
    for slot in opposed.into_iter().flat_map(|face| model.faces.slots(face)) {
        let index = &mut normals.indices.to_mut()[slot];
        *index = *reversed.entry(*index).or_insert_with(|| {
            normals.values.push(Vec3::ZERO - normals.values[*index as usize]);
            normals.added.iter_mut().for_each(|added| added.push(model.faces.positions[slot]));
            normals.values.len() as u32 - 1
        });
    }
    normals
}

/// Whether the unit normals of a face's corners point against its own. Slivers in a scan stray past 90 degrees, so
/// only a clear reversal counts.
pub(super) fn opposes(corners: impl Iterator<Item = Vec3>, own: Vec3) -> bool {
    corners.sum::<Vec3>().normalize_or_zero().dot(own) < -0.2
}

/// The polygon's normal times twice its area (Newell's method), in `f64` so that no size of polygon is out of range.
#[inline(always)]
pub(crate) fn area_vector(positions: &[impl Copy + Into<DVec3>], polygon: &[u32]) -> DVec3 {
    let point = |index: u32| -> DVec3 { positions[index as usize].into() };
    let first = point(polygon[0]);
    polygon[1..].windows(2).fold(DVec3::ZERO, |sum, edge| sum + (point(edge[0]) - first).cross(point(edge[1]) - first))
}

#[inline]
pub(super) fn unit(vector: DVec3) -> Vec3 {
    // Adding zero turns -0 into 0, so that equal normals have equal bits.
    vector.normalize_or_zero().as_vec3() + Vec3::ZERO
}

/// Stands in for the normal of a face with no area, since lighting and other readers need a unit vector.
pub(crate) fn or_up(normal: Vec3) -> Vec3 {
    if normal == Vec3::ZERO { Vec3::Y } else { normal }
}
