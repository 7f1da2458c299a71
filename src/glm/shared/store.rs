//! What GLM's methods need of a model's storage.

use std::fmt::Display;

use bytemuck::{Pod, Zeroable};

use super::rules::Rules;

/// An index that names nothing: -1 in C.
pub const NONE: u32 = u32::MAX;

/// The indices of a triangle's corners, each counted from 1.
#[doc(alias = "GLMtriangle")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Triangle {
    /// Into the vertices.
    pub vindices: [u32; 3],
    /// Into the normals.
    pub nindices: [u32; 3],
    /// Into the texture coordinates.
    pub tindices: [u32; 3],
    /// Into the facet normals.
    pub findex: u32,
}

#[derive(Clone, Copy)]
pub struct MaterialRef<'a> {
    pub name: &'a [u8],
    pub diffuse: [f32; 4],
    pub ambient: [f32; 4],
    pub specular: [f32; 4],
    pub shininess: f32,
    pub texture: u32,
}

#[derive(Clone, Copy)]
pub struct GroupRef<'a> {
    pub name: &'a [u8],
    pub triangles: &'a [u32],
    pub material: u32,
}

#[derive(Clone, Copy)]
pub struct TextureRef<'a> {
    pub name: &'a [u8],
    pub size: [f32; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Vectors {
    Vertices,
    Normals,
    FacetNormals,
}

/// Arrays of vectors count from 1. Their *slots* include the unused first, and their *values* do not. An array that
/// does not exist has no slots.
pub trait Store {
    fn rules(&self) -> &'static Rules;
    fn warn(&self, function: &'static str, text: impl Display);
    /// For what would otherwise be said in every frame.
    fn warn_once(&self, function: &'static str, text: &'static str);

    fn slots(&self, which: Vectors) -> &[[f32; 3]];
    fn values_mut(&mut self, which: Vectors) -> &mut [[f32; 3]];
    /// With no values, any array but the vertices ceases to exist.
    fn set_values(&mut self, which: Vectors, values: &[[f32; 3]]);
    fn texcoord_slots(&self) -> &[[f32; 2]];
    fn set_texcoords(&mut self, values: &[[f32; 2]]);

    fn triangle_count(&self) -> usize;
    fn triangle(&self, index: usize) -> Option<&Triangle>;
    fn triangles_mut(&mut self) -> impl Iterator<Item = &mut Triangle>;
    /// Gives zeroed triangles to a model that has none.
    fn make_triangles(&mut self, count: usize);
    /// A triangle's own material; 0, for none, in dialects that have no such thing.
    fn triangle_material(&self, index: usize) -> u32;
    fn set_triangle_material(&mut self, index: usize, material: u32);
    fn set_neighbors(&mut self, index: usize, neighbors: [u32; 3]);

    fn library_name(&self) -> &[u8];
    fn has_materials(&self) -> bool;
    fn material(&self, index: u32) -> Option<MaterialRef<'_>>;
    /// Gives materials to a model that has none.
    fn set_materials(&mut self, library_name: &[u8], materials: &[MaterialRef]);
    fn texture(&self, index: u32) -> Option<TextureRef<'_>>;

    fn groups(&self) -> impl Iterator<Item = GroupRef<'_>>;
    /// Puts each in turn at the front.
    fn prepend_groups<'a>(&mut self, groups: impl DoubleEndedIterator<Item = GroupRef<'a>>);

    fn values(&self, which: Vectors) -> &[[f32; 3]] {
        self.slots(which).get(1..).unwrap_or_default()
    }

    fn triangles(&self) -> impl Iterator<Item = &Triangle> {
        (0..self.triangle_count()).filter_map(|index| self.triangle(index))
    }

    fn materials(&self) -> impl Iterator<Item = MaterialRef<'_>> {
        (0..).map_while(|index| self.material(index))
    }

    /// Names keep the blank after their `g`, and a program may ask with or without it.
    fn group_index(&self, name: &[u8]) -> Option<usize> {
        let nearly = || self.groups().position(|group| group.name.trim_ascii() == name.trim_ascii());
        self.groups().position(|group| group.name == name).or_else(nearly)
    }

    /// Warns if there is none.
    fn material_index(&self, name: &[u8]) -> Option<usize> {
        let found = self.materials().position(|material| material.name == name);
        if found.is_none() {
            self.warn("glmFindMaterial", format_args!("no material is named '{}'", crate::model::printable(name)));
        }
        found
    }
}
