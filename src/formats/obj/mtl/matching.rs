//! Matches the names after `usemtl` to materials, and finds what a file must have meant by them where taking it at its
//! word would show nothing.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::formats::common::error::{Fault, FaultLog, quoted};
use crate::formats::common::token::{before_hash, unquoted};
use crate::formats::obj::read::assemble::Assembly;
use crate::model::{MapKind, Material, Model, Name, Property};

/// For each `usemtl` name that some element has, its index among the materials. Undefined ones are added.
pub(crate) fn match_names(
    materials: &mut IndexMap<Name, Material>,
    is_complete: bool,
    names: &IndexMap<Name, u64>,
    model: &Model,
    faults: &mut FaultLog,
) -> Vec<Option<u32>> {
    let used: HashSet<usize> = model.parts().filter_map(|part| part.material()).collect();
    // `paint #note` and `"paint"` mean `paint`, on either side, when nothing has just that name.
    let plain = |name: &Name| Name::from(unquoted(name.as_bytes()));
    let mut second_guesses = HashMap::new();
    let is_any_inexact = names.keys().any(|name| !materials.contains_key(name));
    for (index, name) in materials.keys().enumerate().take_while(|_| is_any_inexact) {
        second_guesses.entry(plain(name)).or_insert(index);
        second_guesses.entry(before_hash(name.as_bytes()).into()).or_insert(index);
    }
    let defined = materials.len();
    let mut index_of = |name: &Name, line: u64| {
        let exact = |name: &[u8]| materials.get_index_of(name).filter(|&index| index < defined);
        let found = exact(name.as_bytes()).or_else(|| second_guesses.get(&plain(name)).copied());
        found.or_else(|| exact(before_hash(name.as_bytes()))).unwrap_or_else(|| {
            // A missing library has had its warning, and explains all of these.
            if is_complete {
                faults.report(Fault::MissingMaterial, line, || {
                    format!("no library defines material {}; using the default look", quoted(name.as_bytes()))
                });
            }
            materials.insert_full(name.clone(), Material { name: name.clone(), ..Material::default() }).0
        })
    };
    let names = names.iter().enumerate();
    names.map(|(place, (name, &line))| used.contains(&place).then(|| index_of(name, line) as u32)).collect()
}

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
