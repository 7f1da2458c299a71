//! The structs of `glm.h`, in each dialect's layout.

use std::ffi::{c_char, c_int};

/// Robins' `GLMtriangle`, and the start of the others.
pub use wavelist::glm::Triangle;

/// The start of `GLMmodel`, which all dialects share.
#[repr(C)]
pub struct ModelHead {
    pub pathname: *mut c_char,
    pub mtllibname: *mut c_char,
    pub vertices: CountedArray<[f32; 3]>,
    pub normals: CountedArray<[f32; 3]>,
    pub texcoords: CountedArray<[f32; 2]>,
    pub facetnorms: CountedArray<[f32; 3]>,
    pub triangles: CountedArray<u8>,
    pub materials: CountedArray<u8>,
    pub groups: CountedArray<Group>,
}

/// A count and the pointer that follows it.
#[repr(C)]
pub struct CountedArray<T> {
    pub count: u32,
    pub pointer: *mut T,
}

/// `GLMmodel` in Robins' and GLUT 3.7's dialects.
#[repr(C)]
pub struct PlainModel {
    pub head: ModelHead,
    pub position: [f32; 3],
}

/// `GLMmodel` in Devernay's and Carean's dialects.
#[repr(C)]
pub struct TexturedModel {
    pub head: ModelHead,
    pub textures: CountedArray<Texture>,
    pub position: [f32; 3],
}

#[repr(C)]
pub struct DevernayTriangle {
    pub head: Triangle,
    pub material: u32,
}

#[repr(C)]
pub struct CareanTriangle {
    pub head: Triangle,
    pub vecini: [u32; 3],
    pub visible: u8,
}

/// The start of `GLMmaterial`, which all dialects share.
#[repr(C)]
pub struct MaterialHead {
    pub name: *mut c_char,
    pub diffuse: [f32; 4],
    pub ambient: [f32; 4],
    pub specular: [f32; 4],
}

#[repr(C)]
pub struct RobinsMaterial {
    pub head: MaterialHead,
    pub emmissive: [f32; 4],
    pub shininess: f32,
}

#[repr(C)]
pub struct CareanMaterial {
    pub head: MaterialHead,
    pub emmissive: [f32; 4],
    pub shininess: f32,
    pub texture: u32,
}

#[repr(C)]
pub struct DevernayMaterial {
    pub head: MaterialHead,
    pub shininess: f32,
    pub texture: u32,
}

#[repr(C)]
pub struct Group {
    pub name: *mut c_char,
    pub triangles: CountedArray<u32>,
    pub material: u32,
    pub next: *mut Group,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Texture {
    pub name: *mut c_char,
    pub id: u32,
    pub size: [f32; 2],
}

/// Carean's `struct mycallback`.
#[repr(C)]
pub struct Callback {
    pub report: Option<unsafe extern "C" fn(c_int, *mut c_char)>,
    pub start: c_int,
    pub end: c_int,
    pub text: *mut c_char,
}
