//! The numbers that a material states, as they were written.

use glam::{Mat3, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Property {
    Ambient,
    Diffuse,
    Specular,
    Emission,
    TransmissionFilter,
    Shininess,
    Dissolve,
    Transparency,
    Illumination,
    RefractionIndex,
    Roughness,
    Metallic,
    Sheen,
    Clearcoat,
    ClearcoatRoughness,
    Anisotropy,
    AnisotropyRotation,
}

impl Property {
    const KEYWORDS: [(Self, &str); 17] = [
        (Self::Ambient, "Ka"),
        (Self::Diffuse, "Kd"),
        (Self::Specular, "Ks"),
        (Self::Emission, "Ke"),
        (Self::TransmissionFilter, "Tf"),
        (Self::Shininess, "Ns"),
        (Self::Dissolve, "d"),
        (Self::Transparency, "Tr"),
        (Self::Illumination, "illum"),
        (Self::RefractionIndex, "Ni"),
        (Self::Roughness, "Pr"),
        (Self::Metallic, "Pm"),
        (Self::Sheen, "Ps"),
        (Self::Clearcoat, "Pc"),
        (Self::ClearcoatRoughness, "Pcr"),
        (Self::Anisotropy, "aniso"),
        (Self::AnisotropyRotation, "anisor"),
    ];

    pub fn for_keyword(keyword: &[u8]) -> Option<Self> {
        Some(Self::KEYWORDS.iter().find(|(_, known)| keyword.eq_ignore_ascii_case(known.as_bytes()))?.0)
    }

    pub fn keyword(self) -> &'static str {
        Self::KEYWORDS[self as usize].1
    }

    pub fn is_color(self) -> bool {
        matches!(self, Self::Ambient | Self::Diffuse | Self::Specular | Self::Emission | Self::TransmissionFilter)
    }

    /// The word that may stand before its numbers.
    pub fn prefix(self) -> Option<&'static str> {
        if self == Self::Dissolve { Some("-halo") } else { self.is_color().then_some("xyz") }
    }
}

/// One statement.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stated {
    pub property: Property,
    pub has_prefix: bool,
    /// At least one.
    pub numbers: Vec<f64>,
}

impl Stated {
    pub fn new(property: Property, numbers: &[f32]) -> Self {
        Self { property, has_prefix: false, numbers: numbers.iter().copied().map(crate::model::widened).collect() }
    }

    /// `r`, `r g b` or `r g b a`, or the first two after `xyz`.
    pub fn color(&self) -> Option<Vec3> {
        /// CIE XYZ to the sRGB primaries, by columns.
        const FROM_XYZ: Mat3 =
            Mat3::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570]);

        let color = match self.numbers[..] {
            [grey] => Vec3::splat(grey as f32),
            [red, green, blue, ..] => Vec3::new(red as f32, green as f32, blue as f32),
            _ => return None,
        };
        Some(if self.has_prefix { (FROM_XYZ * color).max(Vec3::ZERO) } else { color }).filter(|color| color.is_finite())
    }
}

/// The last statement of each property, in the order of the file. The order does not count in a comparison.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Vec<Stated>);

impl Properties {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Stated> {
        self.0.iter()
    }

    pub fn set(&mut self, stated: Stated) {
        self.remove(stated.property);
        self.0.push(stated);
    }

    pub fn remove(&mut self, property: Property) {
        self.0.retain(|stated| stated.property != property);
    }

    pub fn scalar(&self, property: Property) -> Option<f32> {
        self.get(property).map(|stated| stated.numbers[0] as f32)
    }

    pub fn color(&self, property: Property) -> Option<Vec3> {
        self.get(property)?.color()
    }

    fn get(&self, property: Property) -> Option<&Stated> {
        self.iter().find(|stated| stated.property == property)
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.iter().all(|stated| other.0.contains(stated))
    }
}
