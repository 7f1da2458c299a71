//! Where each dialect of GLM keeps things in its structs, and how it words a message.

use std::mem::offset_of;

use wavelist::glm;

use crate::glm::layout::*;

/// The C side of a dialect.
pub struct Dialect {
    pub id: glm::Dialect,
    pub triangle_size: usize,
    pub material_size: usize,
    pub shininess_offset: usize,
    /// Where a material has its index into the model's textures, if models have textures.
    pub texture_offset: Option<usize>,
    pub reports_normal_count: bool,
    /// Whether a message starts `GLM: Warning: glmDraw():`, and not `glmDraw() warning:`.
    pub says_severity_first: bool,
}

pub const ROBINS: Dialect = Dialect {
    id: glm::Dialect::Robins,
    triangle_size: size_of::<Triangle>(),
    material_size: size_of::<RobinsMaterial>(),
    shininess_offset: offset_of!(RobinsMaterial, shininess),
    texture_offset: None,
    reports_normal_count: false,
    says_severity_first: false,
};

pub const GLUT37: Dialect = Dialect { id: glm::Dialect::Glut37, reports_normal_count: true, ..ROBINS };

pub const DEVERNAY: Dialect = Dialect {
    id: glm::Dialect::Devernay,
    triangle_size: size_of::<DevernayTriangle>(),
    material_size: size_of::<DevernayMaterial>(),
    shininess_offset: offset_of!(DevernayMaterial, shininess),
    texture_offset: Some(offset_of!(DevernayMaterial, texture)),
    says_severity_first: true,
    ..ROBINS
};

pub const CAREAN: Dialect = Dialect {
    id: glm::Dialect::Carean,
    triangle_size: size_of::<CareanTriangle>(),
    material_size: size_of::<CareanMaterial>(),
    shininess_offset: offset_of!(CareanMaterial, shininess),
    texture_offset: Some(offset_of!(CareanMaterial, texture)),
    ..ROBINS
};
