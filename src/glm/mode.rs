//! The `mode` argument of drawing and writing.

use super::storage::{Storage, VectorArray};

bitflags::bitflags! {
    /// What to draw or write besides the vertices. Combine the flags with `|`. Their bits are those of `glm.h`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Mode: u32 {
        /// Only the vertices.
        #[doc(alias = "GLM_NONE")]
        const NONE = 0;
        /// Facet normals.
        #[doc(alias = "GLM_FLAT")]
        const FLAT = 1;
        /// Vertex normals.
        #[doc(alias = "GLM_SMOOTH")]
        const SMOOTH = 2;
        /// Texture coordinates.
        #[doc(alias = "GLM_TEXTURE")]
        const TEXTURE = 4;
        /// Each material's diffuse colour, through colour material.
        #[doc(alias = "GLM_COLOR")]
        const COLOR = 8;
        /// Materials.
        #[doc(alias = "GLM_MATERIAL")]
        const MATERIAL = 16;
        /// Two-sided lighting, in Devernay's dialect.
        #[doc(alias = "GLM_2_SIDED")]
        const TWO_SIDED = 32;
    }
}

impl Mode {
    /// Drops each flag that the model cannot serve, with a warning in the name of `function`.
    pub(super) fn supported_by(self, model: &impl Storage, function: &'static str) -> Self {
        let has_facet_normals = !model.array(VectorArray::FacetNormals).is_empty();
        let has_normals = !model.array(VectorArray::Normals).is_empty();
        let has_texcoords = !model.texcoord_array().is_empty();
        let has_materials = model.has_materials();
        let is_smooth = self.contains(Self::SMOOTH) && has_normals;
        let uses_materials = self.contains(Self::MATERIAL) && has_materials;
        let requirements = [
            (Self::FLAT, has_facet_normals, "GLM_FLAT needs facet normals; call glmFacetNormals first"),
            (Self::SMOOTH, has_normals, "GLM_SMOOTH needs normals; call glmVertexNormals first"),
            (Self::TEXTURE, has_texcoords, "GLM_TEXTURE needs texture coordinates, and the model has none"),
            (Self::FLAT, !is_smooth, "GLM_FLAT and GLM_SMOOTH exclude each other; using GLM_SMOOTH"),
            (Self::COLOR, has_materials, "GLM_COLOR needs materials, and the model has none"),
            (Self::MATERIAL, has_materials, "GLM_MATERIAL needs materials, and the model has none"),
            (Self::COLOR, !uses_materials, "GLM_COLOR and GLM_MATERIAL exclude each other; using GLM_MATERIAL"),
        ];
        let mut mode = self;
        for (flag, is_met, warning) in requirements {
            if mode.contains(flag) && !is_met {
                model.warn_once(function, warning);
                mode.remove(flag);
            }
        }
        mode
    }
}
