//! Materials.

pub(crate) mod properties;
pub(crate) mod texture_map;
pub(crate) mod tile;
use std::collections::BTreeSet;

use glam::Vec3;

use super::{MapKind, Model, Name, TextureMap};
use crate::source::File;
use properties::{Properties, Property};

/// A material as its library states it, or as it was [built](Self::builder). The accessors fill in what it leaves out.
///
/// `Material::default()` is the light grey that faces without a material are drawn in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    pub(crate) name: Name,
    pub(crate) defined: bool,
    pub(crate) properties: Properties,
    /// The file made every material invisible.
    pub(crate) ignores_opacity: bool,
    /// Its colour and those of vertices multiply its diffuse map, as glTF says. In MTL that has to be guessed.
    pub(crate) is_literal: bool,
    /// A glTF file says that its backs are not seen. It is only written back.
    #[cfg_attr(not(feature = "gltf"), allow(dead_code))]
    pub(crate) is_single_sided: bool,
    pub(crate) maps: Vec<TextureMap>,
    /// Statements that change nothing here, kept whole so that writing the material loses none.
    pub(crate) other_statements: Vec<Box<[u8]>>,
    pub(crate) outside_library: Option<OutsideLibrary>,
}

/// The library of a material, where that [is outside](File::is_outside) and so must not be copied.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OutsideLibrary {
    pub file: File,
    /// Whether the model has the material's name too. If not, even that is the library's text.
    pub is_named_by_model: bool,
}

impl Model {
    /// The materials that an element has, in their order.
    pub(crate) fn used_materials(&self) -> impl Iterator<Item = &Material> + Clone {
        let used: BTreeSet<usize> = self.parts().filter_map(|part| part.material()).collect();
        Vec::from_iter(used).into_iter().map(|index| &self.materials[index])
    }
}

impl Material {
    /// The name given by `newmtl`.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Whether a library defines it, or it was built. If not, the model only names it, and it looks like the default.
    pub fn is_defined(&self) -> bool {
        self.defined
    }

    /// `Ka`; 0.2 grey if not stated.
    pub fn ambient(&self) -> Vec3 {
        self.properties.color(Property::Ambient).unwrap_or(Vec3::splat(0.2))
    }

    /// `Kd`; if not stated, white under a diffuse map and 0.8 grey otherwise.
    pub fn diffuse(&self) -> Vec3 {
        let unstated = if self.map(MapKind::Diffuse).is_some() { 1.0 } else { 0.8 };
        self.properties.color(Property::Diffuse).unwrap_or(Vec3::splat(unstated))
    }

    /// `Ks`; if not stated, white under a specular map, a faint sheen for the default material, and black otherwise.
    pub fn specular(&self) -> Vec3 {
        let plain = if self.defined { 0.0 } else { 0.15 };
        let unstated = if self.map(MapKind::Specular).is_some() { 1.0 } else { plain };
        self.properties.color(Property::Specular).unwrap_or(Vec3::splat(unstated))
    }

    /// `Ke`; black if not stated.
    pub fn emission(&self) -> Vec3 {
        self.properties.color(Property::Emission).unwrap_or(Vec3::ZERO)
    }

    /// `Ns`, the specular exponent; 32 if not stated.
    pub fn shininess(&self) -> f32 {
        self.properties.scalar(Property::Shininess).unwrap_or(32.0)
    }

    /// From 0, invisible, to 1: `d`, or else what `Tr` implies. It is 1 in a file where all would be 0.
    pub fn opacity(&self) -> f32 {
        // MeshLab and others write `Tr 1` for opaque, and nobody exports an invisible material.
        let transparency = self.properties.scalar(Property::Transparency).filter(|&it| it != 1.0).unwrap_or(0.0);
        let stated = self.properties.scalar(Property::Dissolve).unwrap_or(1.0 - transparency);
        if self.ignores_opacity { 1.0 } else { stated.clamp(0.0, 1.0) }
    }

    /// `illum`, the number of the illumination model; 2, with highlights, if not stated.
    pub fn illumination(&self) -> u32 {
        self.properties.scalar(Property::Illumination).map_or(2, |model| model as u32)
    }

    /// `Ni`, the index of refraction.
    pub fn refraction_index(&self) -> Option<f32> {
        self.properties.scalar(Property::RefractionIndex)
    }

    /// `Tf`, the colour that passes through.
    pub fn transmission_filter(&self) -> Option<Vec3> {
        self.properties.color(Property::TransmissionFilter)
    }

    /// `Pr`
    pub fn roughness(&self) -> Option<f32> {
        self.properties.scalar(Property::Roughness)
    }

    /// The roughness whose highlight is as wide as that of `Ns`.
    #[cfg(any(feature = "legacy", feature = "gltf"))]
    pub(crate) fn implied_roughness(&self) -> f32 {
        (2.0 / (self.shininess().max(0.0) + 2.0)).powf(0.25)
    }

    /// `Pm`
    pub fn metallic(&self) -> Option<f32> {
        self.properties.scalar(Property::Metallic)
    }

    /// `Ps`
    pub fn sheen(&self) -> Option<f32> {
        self.properties.scalar(Property::Sheen)
    }

    /// `Pc`, the thickness of a clear coat.
    pub fn clearcoat(&self) -> Option<f32> {
        self.properties.scalar(Property::Clearcoat)
    }

    /// `Pcr`
    pub fn clearcoat_roughness(&self) -> Option<f32> {
        self.properties.scalar(Property::ClearcoatRoughness)
    }

    /// `aniso`
    pub fn anisotropy(&self) -> Option<f32> {
        self.properties.scalar(Property::Anisotropy)
    }

    /// `anisor`
    pub fn anisotropy_rotation(&self) -> Option<f32> {
        self.properties.scalar(Property::AnisotropyRotation)
    }

    /// The map of one kind.
    pub fn map(&self, kind: MapKind) -> Option<&TextureMap> {
        self.maps.iter().find(|map| map.kind() == kind)
    }

    /// Every map, also those that are not drawn.
    pub fn maps(&self) -> &[TextureMap] {
        &self.maps
    }
}
