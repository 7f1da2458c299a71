//! A material's colours, read as its exporter meant them.

use glam::Vec3;

use crate::model::{Material, Property};

/// The diffuse colour, or the tint of a diffuse map that has this mean colour.
pub(crate) fn diffuse(material: &Material, map_mean: Option<Vec3>) -> Vec3 {
    map_mean.filter(|_| !material.is_literal).map_or(material.diffuse(), |mean| tint(material, mean))
}

/// The emitted colour, which multiplies the emission map if there is one.
pub(crate) fn emission(material: &Material, has_map: bool) -> Vec3 {
    under_map(material.emission(), has_map)
}

/// The colour of the highlight, which multiplies the specular map if there is one.
#[cfg(feature = "legacy")]
pub(crate) fn specular(material: &Material, has_map: bool) -> Vec3 {
    // An exponent near zero would spread the highlight over the whole surface and bleach it.
    let has_highlight = material.illumination() >= 2 && material.shininess() > 1.0;
    if has_highlight { under_map(material.specular(), has_map) } else { Vec3::ZERO }
}

/// Maya and others write black where a map supplies the colour.
fn under_map(color: Vec3, has_map: bool) -> Vec3 {
    if color == Vec3::ZERO && has_map { Vec3::ONE } else { color }
}

/// What a diffuse map with this mean colour is multiplied by. Many exporters write a `Kd` that the map replaces.
fn tint(material: &Material, mean: Vec3) -> Vec3 {
    /// The greys that Maya, 3ds Max, Meshroom, Blender (two) and MeshLab write when nobody has chosen a colour.
    const UNCHOSEN: [f32; 6] = [0.0, 0.588, 0.6, 0.64, 0.8, 0.753];

    let is_unchosen = |color: Vec3| UNCHOSEN.iter().any(|&grey| color.abs_diff_eq(Vec3::splat(grey), 0.003));
    // SketchUp writes the mean of the image.
    let is_tint = |&color: &Vec3| !is_unchosen(color) && !color.abs_diff_eq(mean, 0.05);
    material.properties.color(Property::Diffuse).filter(is_tint).unwrap_or(Vec3::ONE)
}
