//! A model's triangles as the skin of a solid, for sections and signed distances.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::connectivity::Connectivity;
use super::orientation::Orientation;
use crate::mesh::triangulate::Triangulator;
use crate::model::{Model, Part};

/// Equal vertices are one, and flipped faces are turned.
pub(crate) struct OrientedMesh {
    /// In full, relative to the model's origin.
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, in order.
    pub faces: Vec<u32>,
    /// For each triangle.
    pub components: Vec<u32>,
    /// For each component, whether it encloses a volume.
    pub is_closed: Vec<bool>,
}

impl OrientedMesh {
    pub fn new(model: &Model) -> Self {
        let connectivity = Connectivity::new(model);
        let orientation = Orientation::new(model, &connectivity);
        // The two sides of a face must be cut into the same triangles, to be seen as such.
        let copies = connectivity.copies();
        let originals: FxHashMap<usize, usize> =
            copies.iter().flat_map(|faces| faces.iter().map(|&face| (face, faces[0]))).collect();
        let (mut triangles, mut faces, mut triangulator) = (Vec::new(), Vec::new(), Triangulator::default());
        for face in (0..model.faces.len()).filter(|&face| orientation.shell_of(face).is_some()) {
            let original = originals.get(&face).copied().unwrap_or(face);
            let is_turned =
                orientation.is_flipped(face) != (original != face && connectivity.is_reverse(original, face));
            let polygon = connectivity.polygon(original);
            for cut in triangulator.cut(&connectivity.points, polygon).iter().filter(|cut| cut[0] != cut[1]) {
                let [a, b, c] = cut.map(|corner| polygon[corner as usize]);
                triangles.push(if is_turned { [a, c, b] } else { [a, b, c] });
                faces.push(face as u32);
            }
        }
        let mut has_volume = vec![false; orientation.shells.len()];
        for (shell, &component) in orientation.shells.iter().zip(&orientation.components) {
            has_volume[component] |= !shell.is_flat();
        }
        let is_open = orientation.components_on(&connectivity, connectivity.odd_edges());
        Self {
            points: model.precise_positions().iter().map(|position| position - model.origin).collect(),
            triangles,
            components: faces.iter().map(|&face| orientation.component_of(face as usize).unwrap_or(0) as u32).collect(),
            faces,
            is_closed: is_open
                .into_iter()
                .zip(has_volume)
                .map(|(is_open, has_volume)| has_volume && !is_open)
                .collect(),
        }
    }

    /// The indices of the triangles of some parts of its model.
    pub fn triangles_of(&self, parts: &[Part]) -> impl Iterator<Item = usize> {
        let first_of = |face: usize| self.faces.partition_point(|&owner| (owner as usize) < face);
        parts.iter().flat_map(move |part| first_of(part.faces().start)..first_of(part.faces().end))
    }
}
