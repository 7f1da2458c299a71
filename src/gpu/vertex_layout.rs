//! How vertices lie in buffers, and how they are cut into draw calls.

use std::ops::Range;

use crate::indexing::Topology;

/// An input of the vertex shader, numbered by its location there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attribute {
    Position,
    Normal,
    Color,
    Texcoord,
    Inherited,
    Outline,
    /// Up to four vectors, in as many locations.
    Extra,
    /// Likewise two.
    Shape = 10,
    Span = 12,
}

/// The attributes that are interleaved in one buffer, each with its number of floats.
pub(crate) type Layout = &'static [(Attribute, usize)];

/// Firefox refuses a draw call with more. It is a whole number of lines, of triangles and of rebuilt quads.
const MAX_VERTICES_PER_DRAW: usize = 30_000_000;

/// The contents of one vertex buffer.
#[derive(Clone, Copy)]
pub(crate) struct VertexArray<'a> {
    pub layout: Layout,
    pub floats: &'a [f32],
}

pub(crate) fn floats_per_vertex(layout: Layout) -> usize {
    layout.iter().map(|(_, floats)| floats).sum()
}

pub(super) fn mode_of(topology: Topology) -> u32 {
    match topology {
        Topology::Points => glow::POINTS,
        Topology::Lines => glow::LINES,
        Topology::Triangles => glow::TRIANGLES,
    }
}

/// Cuts a range of indices or vertices into draw calls, each as its first and its count. The range must fit an `i32`.
pub(super) fn draw_calls(range: Range<usize>) -> impl Iterator<Item = (i32, i32)> {
    let end = range.end;
    range.step_by(MAX_VERTICES_PER_DRAW).map(move |first| (first as i32, MAX_VERTICES_PER_DRAW.min(end - first) as i32))
}
