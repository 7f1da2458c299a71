//! The order in which a dialect draws a model's triangles, as runs of one material.

use super::find::find_group;
use crate::glm::dialect::TextureRules;
use crate::glm::mode::Mode;
use crate::glm::storage::{GroupRef, Storage};

/// Consecutive triangles of one group that share a material. An empty run still sets that material.
pub(super) struct Run<'a> {
    pub material: u32,
    pub is_blended: bool,
    pub triangles: &'a [u32],
}

/// The runs of all groups, or of the one that is named: first the opaque, and then the blended.
pub(super) fn runs<'a>(model: &'a impl Storage, mode: Mode, only_group: Option<&[u8]>) -> Vec<Run<'a>> {
    let groups: Vec<GroupRef> = match only_group {
        Some(name) => find_group(model, name).and_then(|index| model.groups().nth(index)).into_iter().collect(),
        None => model.groups().collect(),
    };
    let rules = model.dialect().rules();
    let binds_textures = mode.contains(Mode::TEXTURE) && rules.textures != TextureRules::Program;
    // A mode that uses no material does not look at their opacity either.
    let uses_materials = mode.intersects(Mode::MATERIAL | Mode::COLOR) || binds_textures;
    let mut runs = Vec::new();
    for group in groups {
        if uses_materials && rules.material_by_face {
            split_by_material(model, group, &mut runs);
        } else {
            let material = if uses_materials { group.material } else { 0 };
            runs.push(Run { material, is_blended: false, triangles: group.triangles });
        }
    }
    runs.sort_by_key(|run| run.is_blended);
    runs
}

/// Adds the runs of a group in which a triangle's own material holds until another triangle has one.
fn split_by_material<'a>(model: &impl Storage, group: GroupRef<'a>, runs: &mut Vec<Run<'a>>) {
    let own_material = |&triangle: &u32| Some(model.triangle_material(triangle as usize)).filter(|&own| own != 0);
    let mut material = group.material;
    let mut rest = group.triangles;
    while let Some(first) = rest.first() {
        material = own_material(first).unwrap_or(material);
        let change = rest.iter().position(|triangle| own_material(triangle).is_some_and(|own| own != material));
        let (triangles, after) = rest.split_at(change.unwrap_or(rest.len()));
        let is_blended = model.material(material).is_some_and(|material| material.diffuse[3] < 1.0);
        runs.push(Run { material, is_blended, triangles });
        rest = after;
    }
}
