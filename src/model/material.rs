//! Materials and their texture maps.

use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};

use super::Name;

/// A material as its library states it. The accessors fill in what it leaves out.
///
/// `Material::default()` is the light grey that faces without a material are drawn in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    pub(crate) name: Name,
    pub(crate) defined: bool,
    pub(crate) ambient: Option<Vec3>,
    pub(crate) diffuse: Option<Vec3>,
    pub(crate) specular: Option<Vec3>,
    pub(crate) emission: Option<Vec3>,
    pub(crate) shininess: Option<f32>,
    pub(crate) opacity: Option<f32>,
    /// `d` and `Ni` as GLM would see them.
    pub(crate) dissolve: Option<f32>,
    pub(crate) later_refraction: Option<f32>,
    pub(crate) illumination: Option<u32>,
    pub(crate) maps: Vec<TextureMap>,
    /// Known statements that change nothing here, kept whole so that writing the material loses none.
    pub(crate) other_statements: Vec<Box<[u8]>>,
}

impl Material {
    /// The name given by `newmtl`.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Whether a library defines it. If not, the model only names it, and it looks like the default.
    pub fn is_defined(&self) -> bool {
        self.defined
    }

    /// `Ka`; 0.2 grey if not stated.
    pub fn ambient(&self) -> Vec3 {
        self.ambient.unwrap_or(Vec3::splat(0.2))
    }

    /// `Kd`; if not stated, white under a diffuse map and 0.8 grey otherwise.
    pub fn diffuse(&self) -> Vec3 {
        self.diffuse.unwrap_or(if self.map(MapKind::Diffuse).is_some() { Vec3::ONE } else { Vec3::splat(0.8) })
    }

    /// `Ks`; if not stated, white under a specular map, a faint sheen for the default material, and black otherwise.
    pub fn specular(&self) -> Vec3 {
        let plain = if self.defined { 0.0 } else { 0.15 };
        self.specular.unwrap_or(Vec3::splat(if self.map(MapKind::Specular).is_some() { 1.0 } else { plain }))
    }

    /// `Ke`; black if not stated.
    pub fn emission(&self) -> Vec3 {
        self.emission.unwrap_or(Vec3::ZERO)
    }

    /// `Ns`, the specular exponent; 32 if not stated.
    pub fn shininess(&self) -> f32 {
        self.shininess.unwrap_or(32.0)
    }

    /// From 0, invisible, to 1: `d`, or else what `Tr` implies.
    pub fn opacity(&self) -> f32 {
        self.opacity.unwrap_or(1.0)
    }

    /// `illum`, the number of the illumination model; 2, with highlights, if not stated.
    pub fn illumination(&self) -> u32 {
        self.illumination.unwrap_or(2)
    }

    /// The map of one kind.
    pub fn map(&self, kind: MapKind) -> Option<&TextureMap> {
        self.maps.iter().find(|map| map.kind() == Some(kind))
    }

    /// Every map, also those that are not drawn.
    pub fn maps(&self) -> &[TextureMap] {
        &self.maps
    }
}

/// What a texture map changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapKind {
    /// `map_Kd`
    Diffuse,
    /// `map_Ks`
    Specular,
    /// `map_Ke`
    Emission,
    /// `map_d`
    Opacity,
    /// `bump` or `map_bump`
    Bump,
    /// `norm`
    Normal,
}

/// An image that a material names, with its options.
#[derive(Clone, Debug, PartialEq)]
pub struct TextureMap {
    pub(crate) keyword: &'static str,
    pub(crate) kind: Option<MapKind>,
    pub(crate) file_name: Name,
    pub(crate) path: Option<PathBuf>,
    pub(crate) scale: Vec2,
    pub(crate) offset: Vec2,
    pub(crate) clamp: bool,
    pub(crate) bump_multiplier: f32,
    /// All options in plain spelling, for writing.
    pub(crate) options: Vec<u8>,
}

impl TextureMap {
    /// The statement that names it, such as `map_Kd`.
    pub fn keyword(&self) -> &str {
        self.keyword
    }

    /// What it changes; `None` for a map that is not drawn, such as `refl`.
    pub fn kind(&self) -> Option<MapKind> {
        self.kind
    }

    /// The file name as the library has it.
    pub fn file_name(&self) -> &Name {
        &self.file_name
    }

    /// Where the file was found.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// `-s`, which multiplies texture coordinates.
    pub fn scale(&self) -> Vec2 {
        self.scale
    }

    /// `-o`, which is added to texture coordinates after scaling.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    /// `-clamp on`: the image does not repeat.
    pub fn is_clamped(&self) -> bool {
        self.clamp
    }

    /// `-bm`, the strength of a bump map.
    pub fn bump_multiplier(&self) -> f32 {
        self.bump_multiplier
    }
}
