//! The dialects of GLM, and the table of how they differ.

use super::triangle::NONE;

/// The copy of GLM that a program was written for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// Nate Robins' own, from his tutors.
    #[default]
    Robins,
    /// The one in GLUT 3.7's `smooth`.
    Glut37,
    /// Frédéric Devernay's, with textures, translucent materials and a material for each triangle.
    Devernay,
    /// Tudor Carean's, with textures and neighbours.
    Carean,
}

impl Dialect {
    pub(super) fn rules(self) -> &'static Rules {
        match self {
            Self::Robins => &ROBINS,
            Self::Glut37 => &GLUT37,
            Self::Devernay => &DEVERNAY,
            Self::Carean => &CAREAN,
        }
    }
}

/// The ways in which the dialects differ.
pub(super) struct Rules {
    pub textures: TextureRules,
    /// Whether each triangle has a material. Drawing then follows it, with a second pass for translucent materials.
    pub material_by_face: bool,
    /// The index of a normal or texture coordinate that the file does not give.
    pub absent_index: u32,
    /// The `findex` of a triangle that has no facet normal yet.
    pub absent_findex: u32,
    pub facet_normals_on_load: bool,
    /// Whether a group is named by the first word after `g`, and not by all of the line.
    pub one_word_group_names: bool,
    pub default_shininess: f32,
    /// The `Ns` that becomes a shininess of 128.
    pub max_ns: f32,
    /// Whether `Ni` is mistaken for `Ns`.
    pub reads_ni_as_ns: bool,
    /// The sphere map's s for a normal with y = 0.
    pub equator: f32,
    pub draws_at_position: bool,
    pub sets_two_sided: bool,
}

/// Whose conventions textures follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TextureRules {
    /// The program binds its own.
    Program,
    Carean,
    Devernay,
}

const ROBINS: Rules = Rules {
    textures: TextureRules::Program,
    material_by_face: false,
    absent_index: 0,
    absent_findex: 0,
    facet_normals_on_load: false,
    one_word_group_names: false,
    default_shininess: 65.0,
    max_ns: 1000.0,
    reads_ni_as_ns: true,
    equator: 0.499_999_9,
    draws_at_position: false,
    sets_two_sided: false,
};

const GLUT37: Rules =
    Rules { one_word_group_names: true, default_shininess: 0.0, equator: 0.5, draws_at_position: true, ..ROBINS };

const DEVERNAY: Rules = Rules {
    textures: TextureRules::Devernay,
    material_by_face: true,
    absent_index: NONE,
    absent_findex: NONE,
    facet_normals_on_load: true,
    max_ns: 100.0,
    reads_ni_as_ns: false,
    sets_two_sided: true,
    ..ROBINS
};

const CAREAN: Rules = Rules { textures: TextureRules::Carean, absent_findex: NONE, reads_ni_as_ns: false, ..ROBINS };
