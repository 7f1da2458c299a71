//! What the C library needs beyond the model, to read a file just as GLM did.
//!
//! This is not part of the public API. It changes together with `capi/`, and nothing else may rely on it.

use std::path::Path;

use glam::Vec3;

use super::{LoadError, Loaded, Loader};
use crate::model::{Material, Name};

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
}

pub fn load(mut loader: Loader, path: &Path) -> Result<(Loaded, Vec<Mark>), LoadError> {
    loader.keeps_marks = true;
    let mut loaded = loader.load(path)?;
    let marks = std::mem::take(&mut loaded.marks);
    Ok((loaded, marks))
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
    let Material { ambient, diffuse, specular, shininess, dissolve, later_refraction, .. } = *material;
    Stated { ambient, diffuse, specular, shininess, dissolve, later_refraction }
}
