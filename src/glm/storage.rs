//! The trait through which GLM's [algorithms](super::algorithms) read and change a model.
//!
//! `glm::Model` implements it with vectors, and the C library with the structs of `glm.h`.

use std::fmt::Display;

use super::dialect::Dialect;
use super::triangle::Triangle;

/// A material, with its name borrowed.
#[derive(Clone, Copy, Debug)]
pub struct MaterialRef<'a> {
    /// Its name in the library.
    pub name: &'a [u8],
    /// The diffuse colour and the opacity.
    pub diffuse: [f32; 4],
    /// The ambient colour.
    pub ambient: [f32; 4],
    /// The specular colour.
    pub specular: [f32; 4],
    /// The specular exponent, on OpenGL's scale.
    pub shininess: f32,
    /// An index into the model's textures, or [`NONE`](super::NONE).
    pub texture: u32,
}

/// A borrowed group.
#[derive(Clone, Copy, Debug)]
pub struct GroupRef<'a> {
    /// Its name, as the dialect keeps it.
    pub name: &'a [u8],
    /// Indices into the model's triangles, from 0.
    pub triangles: &'a [u32],
    /// An index into the model's materials.
    pub material: u32,
}

/// A texture, with its name borrowed.
#[derive(Clone, Copy, Debug)]
pub struct TextureRef<'a> {
    /// Its name in the library.
    pub name: &'a [u8],
    /// Carean's width and height in pixels; or in Devernay's dialect, what coordinates are multiplied by.
    pub size: [f32; 2],
}

/// One of a model's arrays of 3D vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorArray {
    /// The positions.
    Vertices,
    /// The normals of corners.
    Normals,
    /// The normals of triangles.
    FacetNormals,
}

/// The fields of a GLM model, wherever they are kept.
///
/// Vectors and texture coordinates count from 1. An *array* includes the unused entry 0, and its *values* do not. An
/// array that C leaves null is empty. Everything else counts from 0. Any index may be out of range, since programs edit
/// their models: a getter then gives `None` or 0, and a setter does nothing.
pub trait Storage {
    /// The dialect whose rules the model follows.
    fn dialect(&self) -> Dialect;
    /// Where GLUT 3.7's dialect draws the model.
    fn position(&self) -> [f32; 3];
    /// Reports what the GLM function of this name would print.
    fn warn(&self, function: &'static str, text: impl Display);
    /// Reports a warning that would otherwise come in every frame.
    fn warn_once(&self, function: &'static str, text: &'static str);

    /// A whole array of vectors.
    fn array(&self, which: VectorArray) -> &[[f32; 3]];
    /// The values of an array, to change in place.
    fn values_mut(&mut self, which: VectorArray) -> &mut [[f32; 3]];
    /// Replaces the values of an array. With none it becomes empty, except that the vertices keep their entry 0.
    fn set_values(&mut self, which: VectorArray, values: &[[f32; 3]]);
    /// The whole array of texture coordinates.
    fn texcoord_array(&self) -> &[[f32; 2]];
    /// Replaces the values of the texture coordinates. With none the array becomes empty.
    fn set_texcoords(&mut self, values: &[[f32; 2]]);

    /// The number of triangles.
    fn triangle_count(&self) -> usize;
    /// The triangle at an index.
    fn triangle(&self, index: usize) -> Option<&Triangle>;
    /// All triangles in order, to change in place.
    fn triangles_mut(&mut self) -> impl Iterator<Item = &mut Triangle>;
    /// Gives zeroed triangles to a model that has none.
    fn allocate_triangles(&mut self, count: usize);
    /// A triangle's own material, or 0. Only Devernay's dialect has one.
    fn triangle_material(&self, index: usize) -> u32;
    /// Sets a triangle's own material, if the model has room for one.
    fn set_triangle_material(&mut self, index: usize, material: u32);
    /// Sets a triangle's `vecini`, if the model has room for them.
    fn set_neighbors(&mut self, index: usize, neighbors: [u32; 3]);

    /// The name of the material library.
    fn library_name(&self) -> &[u8];
    /// Whether the model has an array of materials.
    fn has_materials(&self) -> bool;
    /// The material at an index.
    fn material(&self, index: u32) -> Option<MaterialRef<'_>>;
    /// Gives materials to a model that has none.
    fn set_materials(&mut self, library_name: &[u8], materials: &[MaterialRef]);
    /// The texture at an index.
    fn texture(&self, index: u32) -> Option<TextureRef<'_>>;

    /// The groups, in the order of GLM's list.
    fn groups(&self) -> impl Iterator<Item = GroupRef<'_>>;
    /// Puts each group in turn at the front of the list.
    fn prepend_groups<'a>(&mut self, groups: impl DoubleEndedIterator<Item = GroupRef<'a>>);

    /// The values of an array.
    fn values(&self, which: VectorArray) -> &[[f32; 3]] {
        self.array(which).get(1..).unwrap_or_default()
    }

    /// All triangles in order.
    fn triangles(&self) -> impl Iterator<Item = &Triangle> {
        (0..self.triangle_count()).filter_map(|index| self.triangle(index))
    }

    /// All materials in order.
    fn materials(&self) -> impl Iterator<Item = MaterialRef<'_>> {
        (0..).map_while(|index| self.material(index))
    }
}
