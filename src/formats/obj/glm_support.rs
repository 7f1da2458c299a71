//! What the C library needs beyond the model, to read a file just as GLM did.
//!
//! This is not part of the public API. It changes together with `capi/`, and nothing else may rely on it.

use std::collections::HashMap;
use std::path::Path;

use glam::Vec3;

use super::read::chunk::Setting;
use super::read::event::Event;
use crate::formats::common::error::LoadError;
use crate::formats::loader::{Loaded, Loader};
use crate::model::{MapKind, Material, Name, Property};
use crate::source::File;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    Group,
    Material,
    Library,
}

/// A `g`, `usemtl` or `mtllib`, even one that no element follows.
#[derive(Clone, Debug)]
pub struct Mark {
    pub statement: Statement,
    /// For a group, all of the line after the keyword, blanks included.
    pub text: Name,
    /// For a `usemtl`, its index among the model's materials, if any element uses it.
    pub material: Option<usize>,
    pub faces_before: usize,
    pub vertices_before: usize,
    line: u64,
}

/// It looks for no texture, or only for the diffuse ones.
pub fn load(path: &Path, has_textures: bool) -> Result<(Loaded, Vec<Mark>), LoadError> {
    let mut loader = Loader::new();
    loader.is_sought = if has_textures { |map| map.kind() == MapKind::Diffuse } else { |_| false };
    let (mut marks, mut materials) = (Vec::<Mark>::new(), HashMap::new());
    loader.is_always_obj = true;
    let loaded = loader.open_observed(&File::from(path.to_owned()), &mut |event| match event {
        Event::Setting { setting, line, faces_before, vertices_before } => {
            let (statement, text) = match setting {
                Setting::Groups(text) => (Statement::Group, text.clone()),
                Setting::Material(name) => (Statement::Material, name.clone()),
                Setting::Library(text) => (Statement::Library, text.clone()),
                _ => return,
            };
            marks.push(Mark { statement, text, material: None, faces_before, vertices_before, line });
        }
        Event::FacesRemoved(faces) => {
            for it in marks.iter_mut() {
                it.faces_before -= faces.partition_point(|&face| face < it.faces_before);
            }
        }
        Event::Tessellated { elements, vertices } => restate(&mut marks, elements, vertices),
        Event::MaterialMatched(name, index) => _ = materials.insert(name.clone(), index),
    })?;
    for mark in marks.iter_mut().filter(|mark| mark.statement == Statement::Material) {
        mark.material = materials.get(&mark.text).copied();
    }
    Ok((loaded, marks))
}

/// The C library replays `g` and `usemtl`, so those of each curve or surface are said again before its faces.
fn restate(marks: &mut Vec<Mark>, elements: &[(u64, usize)], vertices_before: usize) {
    let (mut group, mut material) = (Name::from(&b"default"[..]), Name::default());
    let mut written = marks.clone().into_iter().peekable();
    for &(line, faces_before) in elements {
        while let Some(mark) = written.next_if(|mark| mark.line < line) {
            match mark.statement {
                Statement::Group => group = mark.text,
                Statement::Material => material = mark.text,
                Statement::Library => {}
            }
        }
        for (statement, text) in [(Statement::Group, group.clone()), (Statement::Material, material.clone())] {
            marks.push(Mark { statement, text, material: None, faces_before, vertices_before, line });
        }
    }
}

/// A material's statements, with no defaults filled in.
pub struct Stated {
    pub ambient: Option<Vec3>,
    pub diffuse: Option<Vec3>,
    pub specular: Option<Vec3>,
    pub shininess: Option<f32>,
    /// `d`, whatever `Tr` says.
    pub dissolve: Option<f32>,
    /// `Ni`, unless an `Ns` follows it.
    pub later_refraction: Option<f32>,
}

pub fn stated(material: &Material) -> Stated {
    use Property::*;
    let properties = &material.properties;
    let last = properties.iter().rfind(|stated| matches!(stated.property, Shininess | RefractionIndex));
    Stated {
        ambient: properties.color(Ambient),
        diffuse: properties.color(Diffuse),
        specular: properties.color(Specular),
        shininess: properties.scalar(Shininess),
        dissolve: properties.scalar(Dissolve),
        later_refraction: material.refraction_index().filter(|_| last.is_some_and(|it| it.property == RefractionIndex)),
    }
}
