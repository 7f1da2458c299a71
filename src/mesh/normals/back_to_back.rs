//! Finds the faces that have a reversed copy, as exporters add to give a sheet two sides.

use rustc_hash::FxHashMap;

use crate::mesh::geometry::coincident::Position;
use crate::model::Model;
use crate::parallel;

impl Model {
    /// Those of these faces that another of them covers exactly, wound the other way.
    pub(crate) fn back_to_back_faces(&self, faces: impl Iterator<Item = usize>) -> Vec<usize> {
        match self.all_back_to_back_faces() {
            [] => Vec::new(),
            all => {
                self.find_back_to_back_faces(&faces.filter(|face| all.binary_search(face).is_ok()).collect::<Vec<_>>())
            }
        }
    }

    pub(crate) fn find_back_to_back_faces(&self, faces: &[usize]) -> Vec<usize> {
        // A sum over the edges does not depend on the first corner, and its two values swap with the winding.
        let signature = |&face: &usize| {
            let polygon = &self.faces.positions[self.faces.slots(face)];
            let corner = |&position: &u32| self.positions[position as usize].hash();
            let edge = |from: u64, to: u64| (from.rotate_left(17) ^ to).wrapping_mul(from | 1);
            let (mut sums, mut from) = ([0_u64; 2], corner(&polygon[polygon.len() - 1]));
            for to in polygon.iter().map(corner) {
                sums = [sums[0].wrapping_add(edge(from, to)), sums[1].wrapping_add(edge(to, from))];
                from = to;
            }
            (sums[0].min(sums[1]), sums[0].cmp(&sums[1]) as i8)
        };
        let signatures: Vec<(u64, i8)> = parallel::tabulate(faces.len(), |place| signature(&faces[place]));
        let mut has_reverse: FxHashMap<u64, bool> =
            signatures.iter().filter(|it| it.1 > 0).map(|it| (it.0, false)).collect();
        for (outline, _) in signatures.iter().filter(|(_, winding)| *winding < 0) {
            has_reverse.entry(*outline).and_modify(|found| *found = true);
        }
        has_reverse.retain(|_, found| *found);
        has_reverse.shrink_to_fit();
        let paired = faces.iter().zip(signatures).filter(|(_, (outline, _))| has_reverse.contains_key(outline));
        paired.map(|(&face, _)| face).collect()
    }
}
