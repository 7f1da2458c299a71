//! Separates the faces that lie back to back from the others.

use rustc_hash::FxHashSet;

use super::Selection;
use crate::model::Model;

/// In a plain scan of this size the two sides would look alike, and the search would hold up its first picture.
const SEARCH_FACE_LIMIT: usize = 100_000;

pub(super) fn split(model: &Model, selections: Vec<Selection>) -> Vec<Selection> {
    let count: usize = selections.iter().flat_map(|selection| &selection.ranges).map(ExactSizeIterator::len).sum();
    if count >= SEARCH_FACE_LIMIT && selections.len() == 1 && model.faces.texcoords.is_empty() {
        return selections;
    }
    let faces = selections.iter().flat_map(Selection::elements);
    let paired: FxHashSet<usize> = model.back_to_back_faces(faces).into_iter().collect();
    if paired.is_empty() {
        return selections;
    }
    let halves = |selection: &Selection| {
        [false, true].map(|is_back_to_back| {
            let faces = selection.elements().filter(|face| paired.contains(face) == is_back_to_back);
            Selection {
                material: selection.material,
                is_back_to_back,
                ranges: faces.map(|face| face..face + 1).collect(),
            }
        })
    };
    selections.iter().flat_map(halves).filter(|half| !half.ranges.is_empty()).collect()
}
