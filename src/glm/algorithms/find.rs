//! Finding groups and materials by name.

use crate::glm::storage::Storage;
use crate::model::printable;

/// The index of the group with exactly this name, or else of one whose name differs only in the blanks round it.
pub fn find_group(model: &impl Storage, name: &[u8]) -> Option<usize> {
    let exact = model.groups().position(|group| group.name == name);
    exact.or_else(|| model.groups().position(|group| group.name.trim_ascii() == name.trim_ascii()))
}

/// The index of a material; or 0, the default's, with a warning.
pub fn find_material(model: &impl Storage, name: &[u8]) -> u32 {
    let found = model.materials().position(|material| material.name == name);
    if found.is_none() {
        model.warn("glmFindMaterial", format_args!("no material is named '{}'", printable(name)));
    }
    found.unwrap_or(0) as u32
}
