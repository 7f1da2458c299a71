//! GLM's structs, in vectors.

use std::cell::RefCell;
use std::fmt::Display;
use std::path::PathBuf;

use indexmap::IndexSet;

use super::dialect::Dialect;
use super::storage::{GroupRef, MaterialRef, Storage, TextureRef, VectorArray};
use super::triangle::{NONE, Triangle};
use crate::legacy;
use crate::model::Name;
use crate::source::File;

/// A model as GLM holds it. Its fields are the program's to change, and an index that leads nowhere is passed over.
///
/// As in C, the four arrays of vectors count from 1, so their first entry is unused. One that C leaves null is empty.
#[doc(alias = "GLMmodel", alias = "glmDelete")]
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Model {
    /// Whose rules it follows.
    pub dialect: Dialect,
    /// Where it was read from.
    pub pathname: PathBuf,
    /// What its last `mtllib` says.
    pub mtllibname: Name,
    /// The positions.
    pub vertices: Vec<[f32; 3]>,
    /// The normals of corners.
    pub normals: Vec<[f32; 3]>,
    /// The texture coordinates.
    pub texcoords: Vec<[f32; 2]>,
    /// The normals of triangles.
    pub facetnorms: Vec<[f32; 3]>,
    /// Each face, cut into a fan.
    pub triangles: Vec<Triangle>,
    /// In Devernay's dialect, each triangle's own material, or 0.
    pub triangle_materials: Vec<u32>,
    /// In Carean's dialect, each triangle's neighbours, or [`NONE`]. [`neighbors`](Self::neighbors) finds them.
    pub vecini: Vec<[u32; 3]>,
    /// The default and then those of the library; none without an `mtllib`.
    pub materials: Vec<Material>,
    /// In the order of GLM's list: the last in the file first.
    pub groups: Vec<Group>,
    /// In Devernay's and Carean's dialects, the diffuse maps. [`load_textures`](Self::load_textures) loads them.
    pub textures: Vec<Texture>,
    /// Where GLUT 3.7's dialect draws it.
    pub position: [f32; 3],
    pub(super) warnings: RefCell<IndexSet<String>>,
}

/// A material. The default is OpenGL's.
#[doc(alias = "GLMmaterial")]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Material {
    pub name: Name,
    pub diffuse: [f32; 4],
    pub ambient: [f32; 4],
    pub specular: [f32; 4],
    pub shininess: f32,
    /// An index into the model's textures, or [`NONE`].
    #[doc(alias = "map_diffuse", alias = "IDTextura")]
    pub texture: u32,
}

impl Default for Material {
    fn default() -> Self {
        let [diffuse, ambient, specular] = [0.8, 0.2, 0.0].map(|grey| [grey, grey, grey, 1.0]);
        Self { name: Name::default(), diffuse, ambient, specular, shininess: 0.0, texture: NONE }
    }
}

/// Triangles that share a name and a material.
#[doc(alias = "GLMgroup")]
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// All that follows its `g`, the blank too; in GLUT 3.7's dialect, the first word.
    pub name: Name,
    /// Indices into the model's triangles, from 0.
    pub triangles: Vec<u32>,
    /// An index into the model's materials.
    pub material: u32,
}

/// A material's diffuse map.
#[doc(alias = "GLMtexture")]
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Texture {
    /// Its name in the library.
    pub name: Name,
    /// The texture, once it is loaded.
    pub id: Option<legacy::Texture>,
    /// Carean's width and height in pixels; or in Devernay's dialect, what coordinates are multiplied by.
    pub size: [f32; 2],
    pub(super) file: Option<File>,
}

impl Model {
    fn vectors_mut(&mut self, which: VectorArray) -> &mut Vec<[f32; 3]> {
        match which {
            VectorArray::Vertices => &mut self.vertices,
            VectorArray::Normals => &mut self.normals,
            VectorArray::FacetNormals => &mut self.facetnorms,
        }
    }
}

/// An array that has these values after an unused entry 0, or is empty if there are none.
pub(super) fn one_based<T: Copy + Default>(values: &[T]) -> Vec<T> {
    if values.is_empty() { Vec::new() } else { [&[T::default()], values].concat() }
}

impl Storage for Model {
    fn dialect(&self) -> Dialect {
        self.dialect
    }

    fn position(&self) -> [f32; 3] {
        self.position
    }

    fn warn(&self, function: &'static str, text: impl Display) {
        self.warnings.borrow_mut().insert(format!("{function}: {text}"));
    }

    fn warn_once(&self, function: &'static str, text: &'static str) {
        self.warn(function, text);
    }

    fn array(&self, which: VectorArray) -> &[[f32; 3]] {
        match which {
            VectorArray::Vertices => &self.vertices,
            VectorArray::Normals => &self.normals,
            VectorArray::FacetNormals => &self.facetnorms,
        }
    }

    fn values_mut(&mut self, which: VectorArray) -> &mut [[f32; 3]] {
        self.vectors_mut(which).get_mut(1..).unwrap_or_default()
    }

    fn set_values(&mut self, which: VectorArray, values: &[[f32; 3]]) {
        *self.vectors_mut(which) = one_based(values);
        if self.vertices.is_empty() {
            self.vertices.push([0.0; 3]);
        }
    }

    fn texcoord_array(&self) -> &[[f32; 2]] {
        &self.texcoords
    }

    fn set_texcoords(&mut self, values: &[[f32; 2]]) {
        self.texcoords = one_based(values);
    }

    fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    fn triangle(&self, index: usize) -> Option<&Triangle> {
        self.triangles.get(index)
    }

    fn triangles_mut(&mut self) -> impl Iterator<Item = &mut Triangle> {
        self.triangles.iter_mut()
    }

    fn allocate_triangles(&mut self, count: usize) {
        self.triangles = vec![Triangle::default(); count];
        match self.dialect {
            Dialect::Devernay => self.triangle_materials = vec![0; count],
            Dialect::Carean => self.vecini = vec![[0; 3]; count],
            Dialect::Robins | Dialect::Glut37 => {}
        }
    }

    fn triangle_material(&self, index: usize) -> u32 {
        self.triangle_materials.get(index).copied().unwrap_or(0)
    }

    fn set_triangle_material(&mut self, index: usize, material: u32) {
        if let Some(own) = self.triangle_materials.get_mut(index) {
            *own = material;
        }
    }

    fn set_neighbors(&mut self, index: usize, neighbors: [u32; 3]) {
        if let Some(own) = self.vecini.get_mut(index) {
            *own = neighbors;
        }
    }

    fn library_name(&self) -> &[u8] {
        self.mtllibname.as_bytes()
    }

    fn has_materials(&self) -> bool {
        !self.materials.is_empty()
    }

    fn material(&self, index: u32) -> Option<MaterialRef<'_>> {
        let &Material { ref name, diffuse, ambient, specular, shininess, texture } =
            self.materials.get(index as usize)?;
        Some(MaterialRef { name: name.as_bytes(), diffuse, ambient, specular, shininess, texture })
    }

    fn set_materials(&mut self, library_name: &[u8], materials: &[MaterialRef]) {
        self.mtllibname = library_name.into();
        for &MaterialRef { name, diffuse, ambient, specular, shininess, texture } in materials {
            self.materials.push(Material { name: name.into(), diffuse, ambient, specular, shininess, texture });
        }
    }

    fn texture(&self, index: u32) -> Option<TextureRef<'_>> {
        self.textures.get(index as usize).map(|it| TextureRef { name: it.name.as_bytes(), size: it.size })
    }

    fn groups(&self) -> impl Iterator<Item = GroupRef<'_>> {
        self.groups.iter().map(|it| GroupRef {
            name: it.name.as_bytes(),
            triangles: &it.triangles,
            material: it.material,
        })
    }

    fn prepend_groups<'a>(&mut self, groups: impl DoubleEndedIterator<Item = GroupRef<'a>>) {
        let own = |it: GroupRef| Group { name: it.name.into(), triangles: it.triangles.into(), material: it.material };
        self.groups.splice(..0, groups.rev().map(own));
    }
}
