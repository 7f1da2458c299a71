//! The one table of how the dialects of GLM behave.

use super::store::NONE;

#[derive(Debug)]
pub struct Rules {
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
}

/// Whose conventions textures follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Textures {
    /// The program binds its own.
    Program,
    Carean,
    Devernay,
}

pub const ROBINS: Rules = Rules {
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
};

pub const GLUT37: Rules =
    Rules { one_word_group_names: true, default_shininess: 0.0, equator: 0.5, draws_at_position: true, ..ROBINS };

pub const DEVERNAY: Rules = Rules {
    textures: Textures::Devernay,
    material_by_face: true,
    absent_index: NONE,
    absent_findex: NONE,
    facet_normals_on_load: true,
    full_ns: 100.0,
    reads_ni_as_ns: false,
    sets_two_sided: true,
    ..ROBINS
};

pub const CAREAN: Rules =
    Rules { textures: Textures::Carean, has_neighbors: true, absent_findex: NONE, reads_ni_as_ns: false, ..ROBINS };
