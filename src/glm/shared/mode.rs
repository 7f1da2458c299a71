//! The `mode` argument of drawing and writing.

use super::store::{Store, Vectors};

/// What a mode asks for, less what the model cannot give.
#[derive(Clone, Copy)]
pub struct Usable {
    pub flat: bool,
    pub smooth: bool,
    pub texture: bool,
    pub color: bool,
    pub material: bool,
    pub two_sided: bool,
}

impl Usable {
    /// Warns, in the name of `function`, about each flag that it drops.
    pub fn new(bits: u32, model: &impl Store, function: &'static str) -> Self {
        let keep = |wanted: bool, possible: bool, why: &'static str| {
            if wanted && !possible {
                model.warn_once(function, why);
            }
            wanted && possible
        };
        let has = |which| !model.slots(which).is_empty();
        let [flat, smooth, texture, color, material, two_sided] = std::array::from_fn(|bit| bits >> bit & 1 != 0);
        let flat = keep(flat, has(Vectors::FacetNormals), "GLM_FLAT needs facet normals; call glmFacetNormals first");
        let smooth = keep(smooth, has(Vectors::Normals), "GLM_SMOOTH needs normals; call glmVertexNormals first");
        let texture = keep(
            texture,
            !model.texcoord_slots().is_empty(),
            "GLM_TEXTURE needs texture coordinates, and the model has none",
        );
        let flat = keep(flat, !smooth, "GLM_FLAT and GLM_SMOOTH exclude each other; using GLM_SMOOTH");
        let color = keep(color, model.has_materials(), "GLM_COLOR needs materials, and the model has none");
        let material = keep(material, model.has_materials(), "GLM_MATERIAL needs materials, and the model has none");
        let color = keep(color, !material, "GLM_COLOR and GLM_MATERIAL exclude each other; using GLM_MATERIAL");
        Self { flat, smooth, texture, color, material, two_sided }
    }
}
