//! Surface colours, in the terms of an MTL file.

/// Colours are red, green and blue from 0 to 1.
#[derive(Debug, PartialEq)]
pub struct Material {
    pub name: &'static str,
    /// Serves as both the ambient and the diffuse colour.
    pub colour: [f32; 3],
    /// Brightness of the white highlight.
    pub specular: f32,
    pub shininess: f32,
    pub opacity: f32,
    pub emission: Option<[f32; 3]>,
    pub texture_file: Option<&'static str>,
}

impl Material {
    pub const fn matte(name: &'static str, colour: [f32; 3]) -> Self {
        Self { name, colour, specular: 0.06, shininess: 10.0, opacity: 1.0, emission: None, texture_file: None }
    }

    pub const fn glossy(name: &'static str, colour: [f32; 3]) -> Self {
        Self { specular: 0.3, shininess: 40.0, ..Self::matte(name, colour) }
    }
}
