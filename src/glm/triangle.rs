//! GLM's triangle, which has the same layout in Rust and in C.

/// An index that names nothing: -1 in C.
pub const NONE: u32 = u32::MAX;

/// The indices of a triangle's corners, each counted from 1.
#[doc(alias = "GLMtriangle")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
