//! The car's materials: red and cream, to stand out from grass.

use wavelist::model::Material;

use crate::material::{Paint, finished, glossy, matte};

pub static PAINT: Paint = Paint::new(|| finished(glossy("paint", [0.80, 0.10, 0.09]).specular([0.45; 3])));
pub static CREAM: Paint = Paint::new(|| finished(glossy("cream", [0.93, 0.90, 0.80])));
pub static CHROME: Paint = Paint::new(|| finished(glossy("chrome", [0.72, 0.75, 0.79]).specular([0.7; 3])));
pub static GLASS: Paint = Paint::new(|| finished(glossy("glass", [0.35, 0.55, 0.68]).opacity(0.22)));
pub static RUBBER: Paint = Paint::new(|| finished(matte("rubber", [0.11, 0.11, 0.12])));
pub static UNDERSIDE: Paint = Paint::new(|| finished(matte("underside", [0.05, 0.05, 0.05])));
pub static DASHBOARD: Paint = Paint::new(|| finished(matte("dashboard", [0.20, 0.18, 0.18])));
pub static LEATHER: Paint = Paint::new(|| finished(matte("leather", [0.76, 0.53, 0.31])));
pub static WOOD: Paint = Paint::new(|| finished(glossy("wood", [0.50, 0.26, 0.11])));
pub static HEADLAMP: Paint = Paint::new(|| lamp("headlamp", [0.55, 0.53, 0.42]));
pub static TAIL_LAMP: Paint = Paint::new(|| lamp("tail_lamp", [0.45, 0.02, 0.02]));
pub static INDICATOR: Paint = Paint::new(|| lamp("indicator", [0.55, 0.30, 0.03]));

fn lamp(name: &str, colour: [f32; 3]) -> Material {
    finished(glossy(name, colour).emission(colour))
}
