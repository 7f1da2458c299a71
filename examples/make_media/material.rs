//! The two finishes that all materials start from. A colour serves as both the ambient and the diffuse one.

use std::sync::LazyLock;

use wavelist::model::{Material, MaterialBuilder};

pub type Paint = LazyLock<Material>;

pub fn matte(name: &str, colour: [f32; 3]) -> MaterialBuilder {
    Material::builder(name).ambient(colour).diffuse(colour).specular([0.06; 3]).shininess(10.0)
}

pub fn glossy(name: &str, colour: [f32; 3]) -> MaterialBuilder {
    matte(name, colour).specular([0.3; 3]).shininess(40.0)
}

pub fn finished(material: MaterialBuilder) -> Material {
    material.build().expect("the palettes are valid")
}
