//! Parts the faces that lie back to back from the others.

use rustc_hash::FxHashSet;

use super::Selection;
use crate::model::Model;

/// In a plain scan of this size the two sides would look alike, and the search would hold up its first picture.
const FEWEST_UNSEARCHED: usize = 100_000;

pub(super) fn split(model: &Model, selections: Vec<Selection>) -> Vec<Selection> {
    let count: usize = selections.iter().flat_map(|selection| &selection.ranges).map(ExactSizeIterator::len).sum();
    if count >= FEWEST_UNSEARCHED && selections.len() == 1 && model.faces.texcoords.is_empty() {
        return selections;
    }
    let faces = selections.iter().flat_map(Selection::elements);
    let backed: FxHashSet<usize> = model.backed_faces(faces).into_iter().collect();
    if backed.is_empty() {
        return selections;
    }
    let halves = |selection: &Selection| {
        [false, true].map(|is_backed| {
            let faces = selection.elements().filter(|face| backed.contains(face) == is_backed);
            Selection { material: selection.material, is_backed, ranges: faces.map(|face| face..face + 1).collect() }
        })
    };
    selections.iter().flat_map(halves).filter(|half| !half.ranges.is_empty()).collect()
}
