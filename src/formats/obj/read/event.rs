//! What a load does that its model does not show, for a caller that must follow the file statement by statement.

use super::chunk::Setting;
use crate::model::Name;

pub(crate) enum Event<'a> {
    /// A statement such as `g` or `usemtl`, even one that no element follows.
    Setting { setting: &'a Setting, line: u64, faces_before: usize, vertices_before: usize },
    /// The faces at these rising indices turned out to be unusable, and later ones move up.
    FacesRemoved(&'a [usize]),
    /// Curves and surfaces were added after all else: the line and the first face of each.
    Tessellated { elements: &'a [(u64, usize)], vertices: usize },
    /// A name after `usemtl` means the material at this index.
    MaterialMatched(&'a Name, usize),
}

pub(crate) type Observer<'a> = &'a mut (dyn FnMut(Event) + Send);
