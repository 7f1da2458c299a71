//! A `GLMmodel` of any dialect, seen for the length of one call.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use crate::glm::dialect::Dialect;
use crate::glm::layout::*;
use crate::glm::memory::{allocate, text};
use crate::system;

/// A pointer to a `GLMmodel`, with the dialect that gives its layout.
pub struct Model {
    head: NonNull<ModelHead>,
    pub dialect: &'static Dialect,
}

impl Deref for Model {
    type Target = ModelHead;

    #[inline]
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

impl Group {
    pub fn name(&self) -> &[u8] {
        // SAFETY: see the crate.
        unsafe { text(self.name) }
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

    pub fn position_field(&self) -> [f32; 3] {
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

    pub fn textures_mut(&mut self) -> Option<&mut CountedArray<Texture>> {
        // SAFETY: the dialect says which struct this is.
        self.dialect.texture_offset.map(|_| &mut unsafe { self.head.cast::<TexturedModel>().as_mut() }.textures)
    }

    #[inline]
    pub fn triangle_pointer<T>(&self, index: usize) -> Option<NonNull<T>> {
        let pointer = self.triangles.pointer.wrapping_add(index * self.dialect.triangle_size);
        let is_within = self.triangles.exists() && index < self.triangles.count as usize;
        if is_within { NonNull::new(pointer.cast()) } else { None }
    }

    pub fn material_pointer(&self, index: u32) -> Option<*mut u8> {
        let is_within = self.materials.exists() && index < self.materials.count;
        is_within.then(|| self.materials.pointer.wrapping_add(index as usize * self.dialect.material_size))
    }

    pub fn group_list(&self) -> impl Iterator<Item = &Group> + Clone {
        // SAFETY: see the crate.
        std::iter::successors(unsafe { self.groups.pointer.as_ref() }, |group| unsafe { group.next.as_ref() })
    }

    /// Frees the model and all that it points to.
    pub fn free(mut self) {
        // SAFETY: each of these pointers is null or from `malloc`, and none is used after it is freed.
        unsafe {
            let mut next = self.groups.pointer;
            while let Some(group) = next.as_mut() {
                system::free(group.name.cast());
                group.triangles.free();
                let following = group.next;
                system::free(next.cast());
                next = following;
            }
            let material_names =
                (0..).map_while(|index| self.material_pointer(index)).map(|it| (*it.cast::<MaterialHead>()).name);
            let texture_names = self.textures().iter().map(|texture| texture.name);
            for name in material_names.chain(texture_names).chain([self.pathname, self.mtllibname]) {
                system::free(name.cast());
            }
            if let Some(textures) = self.textures_mut() {
                textures.free();
            }
            self.vertices.free();
            self.normals.free();
            self.texcoords.free();
            self.facetnorms.free();
            self.triangles.free();
            self.materials.free();
            system::free(self.head.as_ptr().cast());
        }
    }
}
