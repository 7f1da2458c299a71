//! Spans: the runs of pending blocks that differ in nothing but their modelview matrix and their materials.
//!
//! Old programs draw many small things, with such a change between each two. One draw call takes them all: each vertex
//! has the number of its span, and the shader reads that row of a table in place of the uniforms. It does the same
//! arithmetic on the same values, so passes over the same faces agree on their depths whether they were merged or not.

use glam::Mat4;

use super::lighting::FaceMaterial;

/// A longer span is worth a draw call of its own, and a longer list a static mesh.
pub(super) const MAX_SPAN_VERTICES: usize = 256;
/// Fewer do not repay the table, or the compiling of a further program.
pub(super) const MIN_MERGED_SPANS: usize = 8;
/// A row each, and every driver has textures as tall as this.
pub(super) const MAX_SPANS: usize = 2048;

/// It starts where the one before it ends.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub vertex_end: usize,
    pub index_end: usize,
    pub modelview: Mat4,
    pub materials: [FaceMaterial; 2],
}
