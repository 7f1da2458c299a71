//! Matches the names after `usemtl` to materials.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use crate::formats::common::fault::{Fault, FaultLog, quoted};
use crate::formats::common::token::{before_hash, unquoted};
use crate::model::{Material, Model, Name};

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
