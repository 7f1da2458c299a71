//! What a file must have meant by its materials, where taking it at its word would show nothing of them.

use crate::formats::common::fault::Fault;
use crate::formats::obj::read::assemble::Assembly;
use crate::model::{MapKind, Material, Model, Property};

/// Gives a model with a library and no `usemtl` the one material that can be meant.
pub(crate) fn choose_material(assembly: &mut Assembly, model: &mut Model) {
    if assembly.chooses_materials || model.runs.is_empty() {
        return;
    }
    let only = |is_fit: &dyn Fn(&Material) -> bool| {
        let mut fit = (0..).zip(&model.materials).filter(|(_, material)| is_fit(material));
        fit.next().filter(|_| fit.next().is_none()).map(|(index, _)| index)
    };
    let is_textured = |material: &Material| material.map(MapKind::Diffuse).is_some();
    let has_look =
        |material: &Material| is_textured(material) || material.properties.color(Property::Diffuse).is_some();
    match only(&|_| true).or_else(|| only(&is_textured).filter(|_| !model.texcoords.is_empty())) {
        Some(material) => model.runs.iter_mut().for_each(|run| run.attributes.material = Some(material)),
        None if model.materials.iter().any(has_look) => {
            assembly.faults.report(Fault::MissingMaterial, assembly.libraries.first().map_or(1, |it| *it.1), || {
                format!(
                    "no usemtl says which of the {} materials is meant; using the default look",
                    model.materials.len()
                )
            });
        }
        None => {}
    }
}

/// Some exporters write `d 0` where they mean `Tr 0`.
pub(crate) fn reveal_if_invisible(assembly: &mut Assembly, model: &mut Model) {
    let mut used: Vec<Option<usize>> = model.parts().map(|part| part.material()).collect();
    if !used.iter().flatten().all(|&material| model.materials[material].opacity() == 0.0) {
        return;
    }
    used.sort_unstable();
    used.dedup();
    // One invisible material beside faces that have none may well be meant.
    if !matches!(used[..], [] | [None] | [None, Some(_)]) {
        for material in used.into_iter().flatten() {
            model.materials[material].ignores_opacity = true;
        }
        assembly.faults.report(Fault::WholeFile, assembly.materials.first().map_or(1, |it| *it.1), || {
            "every material is fully transparent, which would show nothing; they are taken as opaque".into()
        });
    }
}
