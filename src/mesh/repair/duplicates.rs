//! Which copies of a face can go without opening a solid.

use rustc_hash::FxHashMap;

use crate::mesh::geometry::disjoint_sets::DisjointSets;
use crate::mesh::topology::connectivity::Connectivity;
use crate::model::Model;

/// What the faces round a patch of copied faces say about it.
#[derive(Clone, Copy, Default)]
struct Patch {
    /// It has an edge with no other face.
    has_free_edge: bool,
    /// It has an edge with other faces, and an odd number of them: without it, the surface would be open there.
    is_needed: bool,
    /// It has an edge with an even number of other faces.
    is_attached: bool,
}

/// For each face, whether it is to be dropped.
///
/// Most copies are slips, and the first stays. But where two solids touch, each has the wall: all of its copies go if
/// they are of one object and group, or if `joins_objects`, and else none. A fin with two sides keeps both.
pub fn surplus(model: &Model, connectivity: &Connectivity, joins_objects: bool) -> Vec<bool> {
    let copies = connectivity.copies();
    let set_of: FxHashMap<usize, usize> =
        copies.iter().enumerate().flat_map(|(set, faces)| faces.iter().map(move |&face| (face, set))).collect();
    let set_at = |slot: u32| set_of.get(&connectivity.face_of(slot)).copied();

    let (mut joined, mut patches) = (DisjointSets::new(copies.len()), vec![Patch::default(); copies.len()]);
    for slots in &connectivity.non_manifold {
        let sets: Vec<usize> = slots.iter().filter_map(|&slot| set_at(slot)).collect();
        let Some(&first) = sets.first() else { continue };
        let others = slots.len() - sets.len();
        patches[first].has_free_edge |= others == 0 && sets.iter().all(|&set| set == first);
        patches[first].is_needed |= others % 2 == 1;
        patches[first].is_attached |= others > 0;
        for set in sets {
            joined.join(first, set);
        }
    }
    for (set, faces) in copies.iter().enumerate() {
        let is_alone = |slot: usize| connectivity.vertices.get(connectivity.twins[slot] as usize).is_some();
        let (own, whole) = (patches[set], &mut patches[joined.find(set)]);
        whole.has_free_edge |= own.has_free_edge || model.faces.slots(faces[0]).any(is_alone);
        whole.is_needed |= own.is_needed;
        whole.is_attached |= own.is_attached;
    }

    let owner = |face: usize| model.part_of_face(face).map(|part| (part.object(), part.groups()));
    let mut is_dropped = vec![false; model.faces.len()];
    for (set, faces) in copies.iter().enumerate() {
        let patch = patches[joined.find(set)];
        let reversed = faces.iter().find(|&&face| connectivity.is_reverse(faces[0], face));
        let kept = if patch.is_needed || !patch.is_attached {
            [Some(faces[0]), None]
        } else if patch.has_free_edge {
            [Some(faces[0]), reversed.copied()]
        } else {
            let stranger = faces.iter().find(|&&face| !joins_objects && owner(face) != owner(faces[0]));
            [stranger.map(|_| faces[0]), stranger.copied()]
        };
        for &face in faces {
            is_dropped[face] = !kept.contains(&Some(face));
        }
    }
    is_dropped
}
