//! The car's materials: red and cream, to stand out from grass.

use crate::material::Material;

pub static PAINT: Material = Material { specular: 0.45, ..Material::glossy("paint", [0.80, 0.10, 0.09]) };
pub static CREAM: Material = Material::glossy("cream", [0.93, 0.90, 0.80]);
pub static CHROME: Material = Material { specular: 0.7, ..Material::glossy("chrome", [0.72, 0.75, 0.79]) };
pub static GLASS: Material = Material { opacity: 0.22, ..Material::glossy("glass", [0.35, 0.55, 0.68]) };
pub static RUBBER: Material = Material::matte("rubber", [0.11, 0.11, 0.12]);
pub static UNDERSIDE: Material = Material::matte("underside", [0.05, 0.05, 0.05]);
pub static DASHBOARD: Material = Material::matte("dashboard", [0.20, 0.18, 0.18]);
pub static LEATHER: Material = Material::matte("leather", [0.76, 0.53, 0.31]);
pub static WOOD: Material = Material::glossy("wood", [0.50, 0.26, 0.11]);
pub static HEADLAMP: Material = lamp("headlamp", [0.55, 0.53, 0.42]);
pub static TAIL_LAMP: Material = lamp("tail_lamp", [0.45, 0.02, 0.02]);
pub static INDICATOR: Material = lamp("indicator", [0.55, 0.30, 0.03]);

const fn lamp(name: &'static str, colour: [f32; 3]) -> Material {
    Material { emission: Some(colour), ..Material::glossy(name, colour) }
}
