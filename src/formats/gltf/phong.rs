//! What glTF has no place for of an MTL material. It goes into the material's `extras`, which other programs pass over,
//! so that the file reads back here with the same highlights.

use glam::Vec3;
use serde_json::{Value, json};

use crate::model::{Material, widened};

pub struct Phong {
    pub ambient: Vec3,
    pub specular: Vec3,
    pub shininess: f32,
    pub illumination: u32,
    /// Whether glTF's roughness and metalness were the material's own, and not made from the others.
    pub is_physical: bool,
    /// Whether it only stands in for the lack of a material.
    pub is_placeholder: bool,
}

impl Phong {
    pub fn of(material: &Material, is_physical: bool, is_placeholder: bool) -> Self {
        Self {
            ambient: material.ambient(),
            specular: material.specular(),
            shininess: material.shininess(),
            illumination: material.illumination(),
            is_physical,
            is_placeholder,
        }
    }

    /// Adds it to a material that is complete otherwise.
    pub fn write(&self, material: &mut Value) {
        material["extras"]["wavelist"] = json!({
            "Ka": self.ambient.to_array().map(widened),
            "Ks": self.specular.to_array().map(widened),
            "Ns": widened(self.shininess),
            "illum": self.illumination,
            "physical": self.is_physical,
            "placeholder": self.is_placeholder,
            "writtenWith": factors(material),
        });
    }

    /// `None` also if another program has changed the factors that it was written with, and kept the extras.
    pub fn read(material: &Value) -> Option<Self> {
        let extras = &material["extras"]["wavelist"];
        let number = |value: &Value| value.as_f64().map(|it| it as f32).filter(|it| it.is_finite());
        let color =
            |key: &str| Some(Vec3::new(number(&extras[key][0])?, number(&extras[key][1])?, number(&extras[key][2])?));
        let is_kept =
            |(at, now): (usize, f64)| extras["writtenWith"][at].as_f64().is_some_and(|it| (it - now).abs() < 1e-5);
        let kept: Vec<bool> = factors(material).into_iter().enumerate().map(is_kept).collect();
        let (has_same_surface, has_same_color) = (kept[..2] == [true; 2], kept[2..] == [true; 3]);
        has_same_surface.then_some(Self {
            ambient: color("Ka")?,
            specular: color("Ks")?,
            shininess: number(&extras["Ns"])?,
            illumination: extras["illum"].as_u64()?.try_into().ok()?,
            is_physical: extras["physical"].as_bool()?,
            is_placeholder: extras["placeholder"].as_bool()? && has_same_color,
        })
    }
}

/// Roughness, metalness, red, green and blue.
fn factors(material: &Value) -> [f64; 5] {
    let surface = &material["pbrMetallicRoughness"];
    let color = &surface["baseColorFactor"];
    [&surface["roughnessFactor"], &surface["metallicFactor"], &color[0], &color[1], &color[2]]
        .map(|factor| factor.as_f64().unwrap_or(1.0))
}
