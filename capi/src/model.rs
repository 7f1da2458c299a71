//! A `GLMmodel` of any dialect, seen for the length of one call.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use crate::dialect::Dialect;
use crate::layout::*;
use crate::memory::{self, allocate, text};

pub struct Model {
    head: NonNull<ModelHead>,
    pub dialect: &'static Dialect,
}

impl Deref for Model {
    type Target = ModelHead;

    fn deref(&self) -> &ModelHead {
        // SAFETY: the promise made to `new`.
        unsafe { self.head.as_ref() }
    }
}

impl DerefMut for Model {
    fn deref_mut(&mut self) -> &mut ModelHead {
        // SAFETY: the promise made to `new`.
        unsafe { self.head.as_mut() }
    }
}

/// A material's fields, wherever its dialect has them.
#[derive(Clone, Copy)]
pub struct Material<'a> {
    pub name: &'a [u8],
    pub diffuse: [f32; 4],
    pub ambient: [f32; 4],
    pub specular: [f32; 4],
    pub shininess: f32,
    pub texture: u32,
}

impl Group {
    pub fn name(&self) -> &[u8] {
        // SAFETY: see the crate.
        unsafe { text(self.name) }
    }

    /// Names keep the blank after their `g`, and a program may ask with or without it.
    pub fn is_nearly_named(&self, name: &[u8]) -> bool {
        self.name().trim_ascii() == name.trim_ascii()
    }
}

impl Texture {
    pub fn name(&self) -> &[u8] {
        // SAFETY: see the crate.
        unsafe { text(self.name) }
    }
}

impl Model {
    /// # Safety
    /// The pointer must be null, or lead to a model of this dialect that nothing else uses while the result lasts.
    pub unsafe fn new(head: *mut ModelHead, dialect: &'static Dialect) -> Option<Self> {
        NonNull::new(head).map(|head| Self { head, dialect })
    }

    /// A new model with nothing in it.
    pub fn allocate(dialect: &'static Dialect) -> Self {
        let size = if dialect.texture_offset.is_some() { size_of::<TexturedModel>() } else { size_of::<PlainModel>() };
        Self { head: NonNull::new(allocate(1, size)).expect("`allocate` never gives null"), dialect }
    }

    pub fn into_pointer(self) -> *mut ModelHead {
        self.head.as_ptr()
    }

    pub fn library_name(&self) -> &[u8] {
        // SAFETY: see the crate.
        unsafe { text(self.mtllibname) }
    }

    pub fn position(&self) -> [f32; 3] {
        // SAFETY: the dialect says which struct this is.
        unsafe {
            match self.dialect.texture_offset {
                Some(_) => self.head.cast::<TexturedModel>().as_ref().position,
                None => self.head.cast::<PlainModel>().as_ref().position,
            }
        }
    }

    pub fn textures(&self) -> &[Texture] {
        // SAFETY: the dialect says which struct this is.
        self.dialect
            .texture_offset
            .map_or(&[], |_| unsafe { self.head.cast::<TexturedModel>().as_ref() }.textures.entries())
    }

    pub fn textures_mut(&mut self) -> Option<&mut Counted<Texture>> {
        // SAFETY: the dialect says which struct this is.
        self.dialect.texture_offset.map(|_| &mut unsafe { self.head.cast::<TexturedModel>().as_mut() }.textures)
    }

    pub fn triangle_count(&self) -> usize {
        if self.triangles.exists() { self.triangles.count as usize } else { 0 }
    }

    /// All triangles as 32-bit words, in chunks of the dialect's size.
    pub fn triangle_words(&self) -> &[u32] {
        let words = self.triangle_count() * self.dialect.triangle_size / 4;
        // SAFETY: see the crate. The array came from `calloc`, so its padding is initialised too.
        if words == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.triangles.pointer.cast(), words) } }
    }

    #[inline]
    fn triangle_pointer<T>(&self, index: usize) -> Option<NonNull<T>> {
        let pointer = self.triangles.pointer.wrapping_add(index * self.dialect.triangle_size);
        NonNull::new(pointer.cast()).filter(|_| index < self.triangle_count())
    }

    #[inline]
    pub fn triangle(&self, index: usize) -> Option<&Triangle> {
        // SAFETY: it is within the array, and every dialect's triangle starts with this.
        self.triangle_pointer(index).map(|pointer| unsafe { pointer.as_ref() })
    }

    pub fn triangles(&self) -> impl Iterator<Item = &Triangle> {
        (0..self.triangle_count()).filter_map(|index| self.triangle(index))
    }

    pub fn triangles_mut(&mut self) -> impl Iterator<Item = &mut Triangle> {
        // SAFETY: as in `triangle`, and each is lent once.
        (0..self.triangle_count()).filter_map(|index| self.triangle_pointer(index).map(|mut it| unsafe { it.as_mut() }))
    }

    /// A triangle's own material; 0, for none, in dialects that have no such thing.
    #[inline]
    pub fn triangle_material(&self, index: usize) -> u32 {
        let pointer = self.triangle_pointer::<DevernayTriangle>(index).filter(|_| self.dialect.material_by_face);
        // SAFETY: the dialect says which struct this is.
        pointer.map_or(0, |pointer| unsafe { pointer.as_ref() }.material)
    }

    pub fn set_triangle_material(&mut self, index: usize, material: u32) {
        if let Some(mut pointer) =
            self.triangle_pointer::<DevernayTriangle>(index).filter(|_| self.dialect.material_by_face)
        {
            // SAFETY: the dialect says which struct this is.
            unsafe { pointer.as_mut() }.material = material;
        }
    }

    pub fn set_neighbors(&mut self, index: usize, neighbors: [u32; 3]) {
        if let Some(mut pointer) = self.triangle_pointer::<CareanTriangle>(index).filter(|_| self.dialect.has_neighbors)
        {
            // SAFETY: the dialect says which struct this is.
            unsafe { pointer.as_mut() }.vecini = neighbors;
        }
    }

    fn material_pointer(&self, index: u32) -> Option<*mut u8> {
        let is_within = self.materials.exists() && index < self.materials.count;
        is_within.then(|| self.materials.pointer.wrapping_add(index as usize * self.dialect.material_size))
    }

    pub fn material(&self, index: u32) -> Option<Material<'_>> {
        let start = self.material_pointer(index)?;
        // SAFETY: it is within the array, and the offsets are those of the dialect's struct.
        unsafe {
            let MaterialHead { name, diffuse, ambient, specular } = *start.cast();
            let shininess = *start.add(self.dialect.shininess_offset).cast();
            let texture = self.dialect.texture_offset.map_or(NONE, |offset| *start.add(offset).cast());
            Some(Material { name: text(name), diffuse, ambient, specular, shininess, texture })
        }
    }

    pub fn materials(&self) -> impl Iterator<Item = Material<'_>> {
        (0..self.materials.count).map_while(|index| self.material(index))
    }

    /// Gives materials to a model that has none.
    pub fn set_materials(&mut self, materials: &[Material]) {
        self.materials =
            Counted { count: materials.len() as u32, pointer: allocate(materials.len(), self.dialect.material_size) };
        for (start, material) in (0..).map_while(|index| self.material_pointer(index)).zip(materials) {
            let Material { name, diffuse, ambient, specular, shininess, texture } = *material;
            // SAFETY: as in `material`.
            unsafe {
                *start.cast() = MaterialHead { name: memory::string(name), diffuse, ambient, specular };
                *start.add(self.dialect.shininess_offset).cast() = shininess;
                self.dialect.texture_offset.inspect(|&offset| *start.add(offset).cast() = texture);
            }
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> + Clone {
        // SAFETY: see the crate.
        std::iter::successors(unsafe { self.groups.pointer.as_ref() }, |group| unsafe { group.next.as_ref() })
    }

    pub fn find_group(&self, name: &[u8]) -> Option<&Group> {
        self.groups()
            .find(|group| group.name() == name)
            .or_else(|| self.groups().find(|group| group.is_nearly_named(name)))
    }

    /// Puts a new group at the front of the list.
    pub fn prepend_group(&mut self, name: &[u8], triangles: &[u32], material: u32) -> *mut Group {
        let (name, triangles, next) = (memory::string(name), Counted::from_entries(triangles), self.groups.pointer);
        let group = allocate::<Group>(1, size_of::<Group>());
        // SAFETY: the block is new, and of the right size.
        unsafe { group.write(Group { name, triangles, material, next }) };
        self.groups = Counted { count: self.groups.count + 1, pointer: group };
        group
    }

    /// Frees the model and all that it points to.
    pub fn free(mut self) {
        // SAFETY: each of these pointers is null or from `malloc`, and none is used after it is freed.
        unsafe {
            let mut next = self.groups.pointer;
            while let Some(group) = next.as_mut() {
                libc::free(group.name.cast());
                group.triangles.free();
                let following = group.next;
                libc::free(std::mem::replace(&mut next, following).cast());
            }
            let material_names =
                (0..).map_while(|index| self.material_pointer(index)).map(|it| (*it.cast::<MaterialHead>()).name);
            let texture_names = self.textures().iter().map(|texture| texture.name);
            material_names
                .chain(texture_names)
                .chain([self.pathname, self.mtllibname])
                .for_each(|name| libc::free(name.cast()));
            self.textures_mut().map(Counted::free);
            self.vertices.free();
            self.normals.free();
            self.texcoords.free();
            self.facetnorms.free();
            self.triangles.free();
            self.materials.free();
            libc::free(self.head.as_ptr().cast());
        }
    }
}
