//! The state of lights and materials.

use glam::{Vec3, Vec4};

use super::{ColorMaterial, Face, MaterialParam, ShadeModel};

/// The state that `Attribs::LIGHTING` saves.
#[derive(Clone, Copy)]
pub(crate) struct Lighting {
    pub lights: [LightProperties; 8],
    pub ambient: Vec4,
    pub two_sided: bool,
    pub local_viewer: bool,
    pub separate_specular: bool,
    /// Front and back. While colour material is enabled, the properties that it replaces are out of date here.
    pub materials: [FaceMaterial; 2],
    pub color_material: (Face, ColorMaterial),
    pub shade_model: ShadeModel,
}

/// What the [`LightParam`](crate::legacy::LightParam)s have set, with places in eye coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct LightProperties {
    pub ambient: Vec4,
    pub diffuse: Vec4,
    pub specular: Vec4,
    pub position: Vec4,
    pub spot_direction: Vec3,
    pub spot_exponent: f32,
    pub spot_cutoff: f32,
    /// Constant, linear and quadratic.
    pub attenuation: [f32; 3],
}

impl LightProperties {
    /// Its position, or the unit vector towards one that is infinitely far away.
    pub(super) fn place(&self) -> Vec3 {
        let (place, w) = (self.position.truncate(), self.position.w);
        if w == 0.0 { place.normalize_or_zero() } else { place / w }
    }

    pub(super) fn spot_cosine(&self) -> f32 {
        self.spot_cutoff.to_radians().cos().max(0.0)
    }
}

/// The material of one side.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FaceMaterial {
    /// Ambient, diffuse, specular and emission.
    pub colors: [Vec4; 4],
    pub shininess: f32,
}

impl FaceMaterial {
    pub fn set(&mut self, param: MaterialParam) {
        use MaterialParam::*;
        match param {
            Ambient(color) | Diffuse(color) | AmbientAndDiffuse(color) | Specular(color) | Emission(color) => {
                self.colors[param.colors()].fill(color.into());
            }
            Shininess(exponent) => self.shininess = exponent,
        }
    }

    /// With the colours that have a bit in `tracked` replaced.
    pub fn tracking(mut self, tracked: u32, color: Vec4) -> Self {
        for place in (0..4).filter(|place| tracked >> place & 1 != 0) {
            self.colors[place] = color;
        }
        self
    }
}
