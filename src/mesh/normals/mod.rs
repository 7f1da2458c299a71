//! Face normals, and the choice of a normal for each corner.

pub(crate) mod back_to_back;
mod cache;
pub(crate) mod fans;
pub(crate) mod smooth;
mod types;
pub(crate) mod weights;
pub use types::{Normals, Weighting};

pub(crate) use types::CornerNormals;

use super::geometry::area::{area_vector, or_up, unit};
use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::model::{ABSENT, Model};
use crate::parallel;
use smooth::Sharing;

impl Model {
    /// The unit normal of each face, for the whole polygon. It is zero for a face with no area.
    #[doc(alias = "glmFacetNormals")]
    pub fn face_normals(&self) -> Vec<Vec3> {
        let normal = |face| unit(area_vector(&self.positions, &self.faces.positions[self.faces.slots(face)]));
        parallel::tabulate(self.faces.len(), normal)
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
        self.faces.normals.is_empty() && !self.members().has_smoothing_groups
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
            for _ in added.iter() {
                values.resize(self.positions.len(), Vec3::ZERO);
            }
            return CornerNormals { values, indices: given.into(), added };
        }

        let derived = if self.members().has_smoothing_groups {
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
    let is_opposed = |face: usize| {
        let corners = normals.indices[model.faces.slots(face)].iter().map(|&at| normals.values[at as usize]);
        opposes(corners, face_normals[face])
    };
    let opposed = parallel::tabulate(model.faces.len(), is_opposed);
    let mut reversed = FxHashMap::default();
    for slot in (0..opposed.len()).filter(|&face| opposed[face]).flat_map(|face| model.faces.slots(face)) {
        let index = &mut normals.indices.to_mut()[slot];
        *index = *reversed.entry(*index).or_insert_with(|| {
            normals.values.push(Vec3::ZERO - normals.values[*index as usize]);
            for added in normals.added.iter_mut() {
                added.push(model.faces.positions[slot]);
            }
            normals.values.len() as u32 - 1
        });
    }
    normals
}

/// Whether the unit normals of a face's corners point against its own. Slivers in a scan stray past 90 degrees, so
/// only a clear reversal counts.
pub(crate) fn opposes(corners: impl Iterator<Item = Vec3>, own: Vec3) -> bool {
    corners.sum::<Vec3>().normalize_or_zero().dot(own) < -0.2
}
