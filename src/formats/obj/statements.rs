//! Loading an OBJ file together with its `g`, `usemtl` and `mtllib` statements, which `glm` replays by GLM's rules.
//!
//! They are gathered from the load's [`Event`]s, so the parser keeps nothing for them.

use std::collections::HashMap;
use std::path::Path;

use super::read::assemble::Event;
use super::read::chunk::Setting;
use crate::formats::common::error::LoadError;
use crate::formats::loader::{Loaded, Loader};
use crate::model::{MapKind, Name};
use crate::source::File;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Group,
    Material,
    Library,
}

/// A `g`, `usemtl` or `mtllib`, even one that no element follows.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub keyword: Keyword,
    /// For a group, all of the line after the keyword, blanks included.
    pub text: Name,
    /// For a `usemtl`, its index among the model's materials, if any element uses it.
    pub material: Option<usize>,
    pub faces_before: usize,
    pub vertices_before: usize,
    line: u64,
}

/// Loads a file as OBJ, whatever its name. It looks for the diffuse maps if asked to, and for no other texture.
pub(crate) fn load(path: &Path, finds_diffuse_maps: bool) -> Result<(Loaded, Vec<Statement>), LoadError> {
    let mut loader = Loader::new();
    loader.is_sought = Some(if finds_diffuse_maps { |map| map.kind() == MapKind::Diffuse } else { |_| false });
    let (mut statements, mut materials) = (Vec::<Statement>::new(), HashMap::new());
    loader.is_always_obj = true;
    let loaded = loader.open_observed(&File::from(path.to_owned()), &mut |event| match event {
        Event::Setting { setting, line, faces_before, vertices_before } => {
            let (keyword, text) = match setting {
                Setting::Groups(text) => (Keyword::Group, text.clone()),
                Setting::Material(name) => (Keyword::Material, name.clone()),
                Setting::Library(text) => (Keyword::Library, text.clone()),
                _ => return,
            };
            statements.push(Statement { keyword, text, material: None, faces_before, vertices_before, line });
        }
        Event::FacesRemoved(faces) => {
            for statement in &mut statements {
                statement.faces_before -= faces.partition_point(|&face| face < statement.faces_before);
            }
        }
        Event::Tessellated { elements, vertices } => repeat_for_free_form(&mut statements, elements, vertices),
        Event::MaterialMatched(name, index) => {
            materials.insert(name.clone(), index);
        }
    })?;
    for statement in statements.iter_mut().filter(|statement| statement.keyword == Keyword::Material) {
        statement.material = materials.get(&statement.text).copied();
    }
    Ok((loaded, statements))
}

/// Repeats the `g` and `usemtl` of each curve or surface before its faces, which come after all others.
fn repeat_for_free_form(statements: &mut Vec<Statement>, elements: &[(u64, usize)], vertices_before: usize) {
    let (mut group, mut material) = (Name::from(&b"default"[..]), Name::default());
    let mut written = statements.clone().into_iter().peekable();
    for &(line, faces_before) in elements {
        while let Some(statement) = written.next_if(|statement| statement.line < line) {
            match statement.keyword {
                Keyword::Group => group = statement.text,
                Keyword::Material => material = statement.text,
                Keyword::Library => {}
            }
        }
        for (keyword, text) in [(Keyword::Group, group.clone()), (Keyword::Material, material.clone())] {
            statements.push(Statement { keyword, text, material: None, faces_before, vertices_before, line });
        }
    }
}
