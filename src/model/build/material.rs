//! Making and editing a material.

use glam::Vec3;

use super::{BuildError, check_name, require};
use crate::model::{MapKind, Material, OptionValue, Property, Stated, TextureMap};

/// A material in the making. Each method sets what the [`Material`] accessor of the same name gives.
///
/// ```
/// use wavelist::model::Material;
///
/// let paint = Material::builder("paint").diffuse([1.0, 0.0, 0.0]).roughness(0.4).build()?;
/// let tinted_glass = paint.to_builder().name("glass").opacity(0.3).build()?;
/// assert_eq!(tinted_glass.diffuse(), paint.diffuse());
/// # Ok::<(), wavelist::model::BuildError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MaterialBuilder {
    material: Material,
    /// A name that came from a file needs no check.
    has_new_name: bool,
}

impl Material {
    /// Starts a material that states nothing.
    pub fn builder(name: impl AsRef<[u8]>) -> MaterialBuilder {
        Self::default().to_builder().name(name)
    }

    /// Starts from a copy of this material.
    pub fn to_builder(&self) -> MaterialBuilder {
        let has_new_name = !self.defined && self.name.as_bytes().is_empty();
        MaterialBuilder { material: Self { defined: true, ..self.clone() }, has_new_name }
    }
}

macro_rules! setters {
    ($($method:ident: $property:ident $form:ident,)*) => {$(setters!(@$form $method $property);)*};
    (@color $method:ident $property:ident) => {
        #[doc = concat!("Sets [`Material::", stringify!($method), "`].")]
        pub fn $method(self, color: impl Into<Vec3>) -> Self {
            self.with(Property::$property, &color.into().to_array())
        }
    };
    (@scalar $method:ident $property:ident) => {
        #[doc = concat!("Sets [`Material::", stringify!($method), "`].")]
        pub fn $method(self, value: f32) -> Self {
            self.with(Property::$property, &[value])
        }
    };
}

impl MaterialBuilder {
    /// Sets the name.
    pub fn name(mut self, name: impl AsRef<[u8]>) -> Self {
        (self.material.name, self.has_new_name) = (name.as_ref().into(), true);
        self
    }

    setters! {
        ambient: Ambient color,
        diffuse: Diffuse color,
        specular: Specular color,
        emission: Emission color,
        transmission_filter: TransmissionFilter color,
        shininess: Shininess scalar,
        refraction_index: RefractionIndex scalar,
        roughness: Roughness scalar,
        metallic: Metallic scalar,
        sheen: Sheen scalar,
        clearcoat: Clearcoat scalar,
        clearcoat_roughness: ClearcoatRoughness scalar,
        anisotropy: Anisotropy scalar,
        anisotropy_rotation: AnisotropyRotation scalar,
    }

    /// Sets [`Material::opacity`].
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.material.properties.remove(Property::Transparency);
        self.material.ignores_opacity = false;
        self.with(Property::Dissolve, &[opacity])
    }

    /// Sets [`Material::illumination`].
    pub fn illumination(self, model: u32) -> Self {
        self.with(Property::Illumination, &[model as f32])
    }

    /// Adds a map, in place of any of its kind.
    pub fn map(self, map: TextureMap) -> Self {
        let mut builder = self.without_map(map.kind());
        builder.material.maps.push(map);
        builder
    }

    /// Removes the maps of one kind.
    pub fn without_map(mut self, kind: MapKind) -> Self {
        self.material.maps.retain(|map| map.kind() != kind);
        self
    }

    /// The material, if every number is finite and a file could hold its names.
    pub fn build(self) -> Result<Material, BuildError> {
        let Material { name, properties, maps, .. } = &self.material;
        if self.has_new_name {
            check_name("material", name)?;
        }
        let check = |keyword: &str, numbers: &[f64]| {
            let is_finite = numbers.iter().all(|number| number.is_finite());
            require(is_finite, || format!("{keyword} of material '{name}' is not finite"))
        };
        properties.iter().try_for_each(|stated| check(stated.property.keyword(), &stated.numbers))?;
        for map in maps {
            let is_named = !map.file_name().as_bytes().is_empty();
            require(is_named, || format!("the file for {} of material '{name}' has no name", map.keyword()))?;
            for (flag, value) in &map.options {
                if let OptionValue::Numbers(numbers) = value {
                    check(flag, numbers)?;
                }
            }
        }
        Ok(self.material)
    }

    fn with(mut self, property: Property, numbers: &[f32]) -> Self {
        self.material.properties.set(Stated::new(property, numbers));
        self
    }
}
