//! The C structs, as GLM's algorithms see them.

use std::fmt::Display;

use wavelist::glm::storage::{GroupRef, MaterialRef, Storage, TextureRef, VectorArray};
use wavelist::glm::{Dialect, NONE};

use crate::glm::layout::*;
use crate::glm::memory::{self, allocate, text};
use crate::glm::model::Model;

impl Model {
    fn vectors_mut(&mut self, which: VectorArray) -> &mut CountedArray<[f32; 3]> {
        match which {
            VectorArray::Vertices => &mut self.vertices,
            VectorArray::Normals => &mut self.normals,
            VectorArray::FacetNormals => &mut self.facetnorms,
        }
    }
}

impl Storage for Model {
    fn dialect(&self) -> Dialect {
        self.dialect.id
    }

    fn position(&self) -> [f32; 3] {
        self.position_field()
    }

    fn warn(&self, function: &'static str, text: impl Display) {
        self.dialect.warn(function, text);
    }

    fn warn_once(&self, function: &'static str, text: &'static str) {
        self.dialect.warn_once(function, text);
    }

    fn array(&self, which: VectorArray) -> &[[f32; 3]] {
        match which {
            VectorArray::Vertices => self.vertices.one_based_entries(),
            VectorArray::Normals => self.normals.one_based_entries(),
            VectorArray::FacetNormals => self.facetnorms.one_based_entries(),
        }
    }

    fn values_mut(&mut self, which: VectorArray) -> &mut [[f32; 3]] {
        self.vectors_mut(which).values_mut()
    }

    fn set_values(&mut self, which: VectorArray, values: &[[f32; 3]]) {
        self.vectors_mut(which).set_values(values);
        if !self.vertices.exists() && which == VectorArray::Vertices {
            self.vertices = CountedArray::from_values(&[]);
        }
    }

    fn texcoord_array(&self) -> &[[f32; 2]] {
        self.texcoords.one_based_entries()
    }

    fn set_texcoords(&mut self, values: &[[f32; 2]]) {
        self.texcoords.set_values(values);
    }

    #[inline]
    fn triangle_count(&self) -> usize {
        if self.triangles.exists() { self.triangles.count as usize } else { 0 }
    }

    #[inline]
    fn triangle(&self, index: usize) -> Option<&Triangle> {
        // SAFETY: it is within the array, and every dialect's triangle starts with this.
        self.triangle_pointer(index).map(|pointer| unsafe { pointer.as_ref() })
    }

    fn allocate_triangles(&mut self, count: usize) {
        self.triangles = CountedArray { count: count as u32, pointer: allocate(count, self.dialect.triangle_size) };
    }

    fn triangles_mut(&mut self) -> impl Iterator<Item = &mut Triangle> {
        // SAFETY: as in `triangle`, and each is lent once.
        (0..self.triangle_count()).filter_map(|index| self.triangle_pointer(index).map(|mut it| unsafe { it.as_mut() }))
    }

    #[inline]
    fn triangle_material(&self, index: usize) -> u32 {
        let pointer = self.triangle_pointer::<DevernayTriangle>(index).filter(|_| self.dialect.id == Dialect::Devernay);
        // SAFETY: the dialect says which struct this is.
        pointer.map_or(0, |pointer| unsafe { pointer.as_ref() }.material)
    }

    fn set_triangle_material(&mut self, index: usize, material: u32) {
        if let Some(mut pointer) =
            self.triangle_pointer::<DevernayTriangle>(index).filter(|_| self.dialect.id == Dialect::Devernay)
        {
            // SAFETY: the dialect says which struct this is.
            unsafe { pointer.as_mut() }.material = material;
        }
    }

    fn set_neighbors(&mut self, index: usize, neighbors: [u32; 3]) {
        if let Some(mut pointer) =
            self.triangle_pointer::<CareanTriangle>(index).filter(|_| self.dialect.id == Dialect::Carean)
        {
            // SAFETY: the dialect says which struct this is.
            unsafe { pointer.as_mut() }.vecini = neighbors;
        }
    }

    fn library_name(&self) -> &[u8] {
        // SAFETY: see the crate.
        unsafe { text(self.mtllibname) }
    }

    fn has_materials(&self) -> bool {
        self.materials.exists()
    }

    fn material(&self, index: u32) -> Option<MaterialRef<'_>> {
        let start = self.material_pointer(index)?;
        // SAFETY: it is within the array, and the offsets are those of the dialect's struct.
        unsafe {
            let MaterialHead { name, diffuse, ambient, specular } = *start.cast();
            let shininess = *start.add(self.dialect.shininess_offset).cast();
            let texture = self.dialect.texture_offset.map_or(NONE, |offset| *start.add(offset).cast());
            Some(MaterialRef { name: text(name), diffuse, ambient, specular, shininess, texture })
        }
    }

    fn set_materials(&mut self, library_name: &[u8], materials: &[MaterialRef]) {
        self.mtllibname = memory::string(library_name);
        self.materials = CountedArray {
            count: materials.len() as u32,
            pointer: allocate(materials.len(), self.dialect.material_size),
        };
        for (start, material) in (0..).map_while(|index| self.material_pointer(index)).zip(materials) {
            let MaterialRef { name, diffuse, ambient, specular, shininess, texture } = *material;
            // SAFETY: as in `material`.
            unsafe {
                *start.cast() = MaterialHead { name: memory::string(name), diffuse, ambient, specular };
                *start.add(self.dialect.shininess_offset).cast() = shininess;
                if let Some(offset) = self.dialect.texture_offset {
                    *start.add(offset).cast() = texture;
                }
            }
        }
    }

    fn texture(&self, index: u32) -> Option<TextureRef<'_>> {
        self.textures().get(index as usize).map(|texture| TextureRef { name: texture.name(), size: texture.size })
    }

    fn groups(&self) -> impl Iterator<Item = GroupRef<'_>> {
        self.group_list().map(|it| GroupRef {
            name: it.name(),
            triangles: it.triangles.entries(),
            material: it.material,
        })
    }

    fn prepend_groups<'a>(&mut self, groups: impl DoubleEndedIterator<Item = GroupRef<'a>>) {
        for GroupRef { name, triangles, material } in groups {
            let (name, triangles, next) =
                (memory::string(name), CountedArray::from_entries(triangles), self.groups.pointer);
            let group = allocate::<Group>(1, size_of::<Group>());
            // SAFETY: the block is new, and of the right size.
            unsafe { group.write(Group { name, triangles, material, next }) };
            self.groups = CountedArray { count: self.groups.count + 1, pointer: group };
        }
    }
}
