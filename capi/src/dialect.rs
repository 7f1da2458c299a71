//! The one table of what differs between the dialects of GLM.

use std::mem::offset_of;

use crate::layout::*;

pub struct Dialect {
    pub triangle_size: usize,
    pub material_size: usize,
    pub shininess_offset: usize,
    /// Where a material has its index into the model's textures, if models have textures.
    pub texture_offset: Option<usize>,
    pub textures: Textures,
    /// Triangles have a `material`, and drawing follows it, with a second pass for see-through materials.
    pub material_by_face: bool,
    /// Triangles have `vecini` and `visible`.
    pub has_neighbors: bool,
    /// The index of a normal or texture coordinate that the file does not give.
    pub absent_index: u32,
    /// The `findex` of a triangle that has no facet normal yet.
    pub absent_findex: u32,
    pub facet_normals_on_load: bool,
    /// A group is named by the first word after `g`, not by all of the line.
    pub one_word_group_names: bool,
    pub default_shininess: f32,
    /// The `Ns` that becomes a shininess of 128.
    pub full_ns: f32,
    /// `Ni` is mistaken for `Ns`.
    pub reads_ni_as_ns: bool,
    /// The sphere map's s for a normal with y = 0.
    pub equator: f32,
    pub draws_at_position: bool,
    pub sets_two_sided: bool,
    pub reports_normal_count: bool,
    /// A message starts `GLM: Warning: glmDraw():`, and not `glmDraw() warning:`.
    pub says_severity_first: bool,
}

/// Whose conventions textures follow.
#[derive(Clone, Copy, PartialEq)]
pub enum Textures {
    /// The program binds its own.
    Program,
    Carean,
    Devernay,
}

pub const ROBINS: Dialect = Dialect {
    triangle_size: size_of::<Triangle>(),
    material_size: size_of::<RobinsMaterial>(),
    shininess_offset: offset_of!(RobinsMaterial, shininess),
    texture_offset: None,
    textures: Textures::Program,
    material_by_face: false,
    has_neighbors: false,
    absent_index: 0,
    absent_findex: 0,
    facet_normals_on_load: false,
    one_word_group_names: false,
    default_shininess: 65.0,
    full_ns: 1000.0,
    reads_ni_as_ns: true,
    equator: 0.499_999_9,
    draws_at_position: false,
    sets_two_sided: false,
    reports_normal_count: false,
    says_severity_first: false,
};

pub const GLUT37: Dialect = Dialect {
    one_word_group_names: true,
    default_shininess: 0.0,
    equator: 0.5,
    draws_at_position: true,
    reports_normal_count: true,
    ..ROBINS
};

pub const DEVERNAY: Dialect = Dialect {
    triangle_size: size_of::<DevernayTriangle>(),
    material_size: size_of::<DevernayMaterial>(),
    shininess_offset: offset_of!(DevernayMaterial, shininess),
    texture_offset: Some(offset_of!(DevernayMaterial, texture)),
    textures: Textures::Devernay,
    material_by_face: true,
    absent_index: NONE,
    absent_findex: NONE,
    facet_normals_on_load: true,
    full_ns: 100.0,
    reads_ni_as_ns: false,
    sets_two_sided: true,
    says_severity_first: true,
    ..ROBINS
};

pub const CAREAN: Dialect = Dialect {
    triangle_size: size_of::<CareanTriangle>(),
    material_size: size_of::<CareanMaterial>(),
    shininess_offset: offset_of!(CareanMaterial, shininess),
    texture_offset: Some(offset_of!(CareanMaterial, texture)),
    textures: Textures::Carean,
    has_neighbors: true,
    absent_findex: NONE,
    reads_ni_as_ns: false,
    ..ROBINS
};
