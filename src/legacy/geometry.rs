//! Vertices from `begin` and `end`, gathered into indexed points, lines or triangles.

use std::rc::Rc;

use glam::Vec4;

use super::Primitive;
use super::lighting::FaceMaterial;
use super::span::{MAX_SPAN_VERTICES, Span};
use super::vertex::{Current, Extra, Vertex, inherited};
use crate::gpu::{Attribute, Device, DriverResult, Layout, Mesh, VertexArray};
use crate::indexing::Topology;
use crate::indexing::VertexSet;

/// In a primitive's `inner_edges`: it goes on from the one before, and so does the line stipple.
pub(super) const CONTINUES: u8 = 8;
/// Likewise: it is part of a strip or a fan, which have no edge flags.
pub(super) const IGNORES_FLAGS: u8 = 16;
/// Likewise: it is a segment among triangles, with its end twice. `rebuild.glsl` knows this bit.
const IS_SEGMENT: u8 = 32;

const SHAPE_LAYOUT: Layout = &[(Attribute::Shape, 6)];

impl Primitive {
    /// The vertices of each, if it shares none with the next.
    pub(super) fn separate_size(self) -> Option<usize> {
        match self {
            Self::Points => Some(1),
            Self::Lines => Some(2),
            Self::Triangles => Some(3),
            Self::Quads => Some(4),
            _ => None,
        }
    }

    pub(super) fn topology(self) -> Topology {
        match self {
            Self::Points => Topology::Points,
            Self::Lines | Self::LineStrip | Self::LineLoop => Topology::Lines,
            _ => Topology::Triangles,
        }
    }
}

/// A block that has begun, and the place of its first vertex.
#[derive(Clone, Copy)]
pub(super) struct OpenBlock {
    pub primitive: Primitive,
    pub first: usize,
}

/// The blocks of a display list.
pub(super) enum Baked {
    Static(Box<Mesh>),
    Small(SmallList),
}

/// Blocks so few that each call copies them to the pending ones, to share their draw call.
pub(super) struct SmallList {
    pub topology: Topology,
    vertices: Box<[Vertex]>,
    inherited: Box<[u8]>,
    indices: Box<[u32]>,
    inner_edges: Box<[u8]>,
}

/// Consecutive blocks of one topology, which make one draw call.
#[derive(Default)]
pub(super) struct Geometry {
    pub topology: Topology,
    /// The triangles have segments among them.
    pub has_segments: bool,
    /// Separate quads have the diagonal that flat shading cannot use.
    pub splits_quads_from_first: bool,
    pub vertices: Vec<Vertex>,
    /// For the vertices up to the last that has any.
    pub extra: Vec<Extra>,
    /// For each vertex of a display list, its [`inherited`] bits.
    pub inherited: Vec<u8>,
    /// For each vertex of a smooth shape, what `pixels.glsl` needs to know of that.
    pub shapes: Vec<[f32; 6]>,
    /// The materials that have been replaced inside a block, each with the end of the vertices that have it.
    pub materials: Vec<(usize, [FaceMaterial; 2])>,
    /// If there are any, the indices of the blocks before that one, which is the last.
    pub earlier_indices: usize,
    /// Of pending blocks, those from before the last change of the modelview matrix or of a material.
    pub spans: Vec<Span>,
    /// For each vertex, if the spans are drawn at once.
    pub span_numbers: Vec<f32>,
    pub indices: Vec<u32>,
    /// As in [`Mesh::inner_edges`], with two more bits, and for segments too.
    pub inner_edges: Vec<u8>,
}

impl Geometry {
    /// The blocks so far must have the same topology, or be [mixed](Self::mix).
    #[inline]
    pub fn open(&mut self, primitive: Primitive) -> OpenBlock {
        if !self.has_segments {
            self.topology = primitive.topology();
        }
        OpenBlock { primitive, first: self.vertices.len() }
    }

    /// Lets lines and triangles follow one another. It must not have points.
    pub fn mix(&mut self) {
        if std::mem::replace(&mut self.topology, Topology::Triangles) == Topology::Lines {
            self.indices = self.indices.as_chunks().0.iter().flat_map(|&[start, end]| [start, end, end]).collect();
            self.inner_edges.fill(IS_SEGMENT);
        }
        self.has_segments = true;
    }

    #[inline]
    pub fn push(&mut self, position: Vec4, current: &Current) {
        if current.has_extra {
            self.fill_extra();
            self.extra.push(current.extra);
        }
        let Current { normal, color, texcoord, .. } = *current;
        self.vertices.push(Vertex { position: position.into(), normal, color, texcoord });
    }

    /// Adds a list's blocks, which have no extra attributes. What they inherit comes from `current`.
    pub fn append(&mut self, list: &SmallList, current: &Current) {
        if current.has_extra {
            self.fill_extra();
            let own = Extra { r_and_q: Extra::INITIAL.r_and_q, ..current.extra };
            let extra = |bits: &u8| if bits & inherited::TEXCOORD != 0 { current.extra } else { own };
            self.extra.extend(list.inherited.iter().map(extra));
        }
        let first = self.vertices.len();
        self.vertices.extend_from_slice(&list.vertices);
        for (vertex, bits) in self.vertices[first..].iter_mut().zip(&list.inherited) {
            if bits & inherited::NORMAL != 0 {
                vertex.normal = current.normal;
            }
            if bits & inherited::COLOR != 0 {
                vertex.color = current.color;
            }
            if bits & inherited::TEXCOORD != 0 {
                vertex.texcoord = current.texcoord;
            }
        }
        self.indices.extend(list.indices.iter().map(|index| first as u32 + index));
        self.inner_edges.extend_from_slice(&list.inner_edges);
        self.topology = list.topology;
    }

    /// Gives each vertex the number of its span.
    pub fn number_spans(&mut self) {
        for (number, span) in self.spans.iter().enumerate() {
            self.span_numbers.resize(span.vertex_end, number as f32);
        }
        self.span_numbers.resize(self.vertices.len(), 0.0);
    }

    /// Gives the extra attributes to the vertices that lack them.
    pub fn fill_extra(&mut self) {
        self.extra.resize(self.vertices.len(), Extra::INITIAL);
    }

    /// Takes back a list's vertices from `first` on, each with the values that it had.
    pub fn take_back(&mut self, first: usize) -> Vec<(Vec4, Current)> {
        let mut extra = self.extra.split_off(first.min(self.extra.len())).into_iter();
        let restored = |(Vertex { position, normal, color, texcoord }, inherited)| {
            let (has_extra, extra) = extra.next().map_or((false, Extra::INITIAL), |extra| (true, extra));
            (position.into(), Current { normal, color, texcoord, extra, has_extra, inherited })
        };
        self.vertices.drain(first..).zip(self.inherited.drain(first..)).map(restored).collect()
    }

    pub fn arrays(&self) -> impl Iterator<Item = VertexArray<'_>> {
        let arrays = [
            VertexArray { layout: Vertex::LAYOUT, floats: bytemuck::cast_slice(&self.vertices) },
            VertexArray { layout: Extra::LAYOUT, floats: bytemuck::cast_slice(&self.extra) },
            VertexArray { layout: SHAPE_LAYOUT, floats: self.shapes.as_flattened() },
            VertexArray { layout: &[(Attribute::Span, 1)], floats: &self.span_numbers },
        ];
        arrays.into_iter().filter(|array| !array.floats.is_empty())
    }

    /// Makes primitives of the vertices from `first` on.
    #[inline]
    pub fn connect(&mut self, primitive: Primitive, first: usize) {
        self.connect_range(primitive, first as u32, self.vertices.len() as u32);
    }

    /// Makes primitives of the vertices at these places.
    pub fn connect_indexed(&mut self, primitive: Primitive, count: usize, place: impl Fn(usize) -> usize) {
        let start = self.indices.len();
        self.connect_range(primitive, 0, count as u32);
        for index in &mut self.indices[start..] {
            *index = place(*index as usize) as u32;
        }
    }

    /// Flat shading takes a triangle's last vertex, so each ends on the vertex that OpenGL names for its primitive.
    fn connect_range(&mut self, primitive: Primitive, first: u32, end: u32) {
        // The first vertex of each whole primitive of `size` vertices.
        let starts = |size: u32, step: usize| (first..(end + 1).saturating_sub(size)).step_by(step);
        match primitive {
            Primitive::Points => self.indices.extend(first..end),
            Primitive::Lines => starts(2, 2).for_each(|at| self.segment([at, at + 1], false)),
            Primitive::LineStrip | Primitive::LineLoop => {
                for at in starts(2, 1) {
                    self.segment([at, at + 1], at != first);
                }
                if primitive == Primitive::LineLoop && end - first >= 2 {
                    self.segment([end - 1, first], true);
                }
            }
            Primitive::Triangles => starts(3, 3).for_each(|at| self.triangle([at, at + 1, at + 2], 0)),
            Primitive::TriangleStrip => starts(3, 1).for_each(|at| {
                let odd = (at - first) % 2;
                self.triangle([at + odd, at + 1 - odd, at + 2], IGNORES_FLAGS);
            }),
            Primitive::TriangleFan => starts(3, 1).for_each(|at| self.triangle([first, at + 1, at + 2], IGNORES_FLAGS)),
            Primitive::Quads if self.splits_quads_from_first => {
                starts(4, 4).for_each(|at| self.quad([at + 1, at + 2, at + 3, at], 0))
            }
            Primitive::Quads => starts(4, 4).for_each(|at| self.quad([at, at + 1, at + 2, at + 3], 0)),
            Primitive::QuadStrip => starts(4, 2).for_each(|at| self.quad([at + 2, at, at + 1, at + 3], IGNORES_FLAGS)),
            Primitive::Polygon => starts(3, 1).for_each(|at| {
                let from_last = if at == first { 0 } else { 0b100 | CONTINUES };
                self.triangle([at + 1, at + 2, first], u8::from(at + 3 != end) << 1 | from_last);
            }),
        }
    }

    #[inline]
    fn segment(&mut self, ends: [u32; 2], continues: bool) {
        if self.has_segments {
            return self.triangle([ends[0], ends[1], ends[1]], IS_SEGMENT);
        }
        self.indices.extend_from_slice(&ends);
        self.inner_edges.push(if continues { CONTINUES } else { 0 });
    }

    #[inline]
    fn quad(&mut self, [a, b, c, d]: [u32; 4], bits: u8) {
        self.indices.extend_from_slice(&[a, b, d, b, c, d]);
        self.inner_edges.extend_from_slice(&[0b010 | bits, 0b100 | CONTINUES | bits]);
    }

    #[inline]
    fn triangle(&mut self, corners: [u32; 3], inner_edges: u8) {
        self.indices.extend_from_slice(&corners);
        self.inner_edges.push(inner_edges);
    }

    pub fn clear(&mut self) {
        self.has_segments = false;
        self.vertices.clear();
        self.extra.clear();
        self.inherited.clear();
        self.shapes.clear();
        self.materials.clear();
        self.spans.clear();
        self.span_numbers.clear();
        self.indices.clear();
        self.inner_edges.clear();
    }

    /// What a list keeps of its blocks. Equal vertices are one, unless there are extra attributes.
    pub fn bake(&mut self, device: &Rc<Device>) -> DriverResult<Baked> {
        if self.extra.is_empty() {
            self.share_vertices();
            if self.vertices.len() <= MAX_SPAN_VERTICES && self.indices.len() <= 6 * MAX_SPAN_VERTICES {
                return Ok(Baked::Small(SmallList {
                    topology: self.topology,
                    vertices: self.vertices[..].into(),
                    inherited: self.inherited[..].into(),
                    indices: self.indices[..].into(),
                    inner_edges: self.inner_edges[..].into(),
                }));
            }
        } else {
            self.fill_extra();
        }
        let mut arrays: Vec<_> = self.arrays().collect();
        let inherited: Vec<f32> = self.inherited.iter().map(|&bits| bits.into()).collect();
        if !self.extra.is_empty() || self.inherited.iter().any(|bits| bits & inherited::USUAL != 0) {
            arrays.push(VertexArray { layout: &[(Attribute::Inherited, 1)], floats: &inherited });
        }
        Mesh::new(device, self.topology, &arrays, &self.indices, &self.inner_edges)
            .map(|mesh| Baked::Static(mesh.into()))
    }

    fn share_vertices(&mut self) {
        let mut set = VertexSet::<([u32; 13], u8)>::new(self.vertices.len());
        for at in &mut self.indices {
            *at = set.index_of((bytemuck::cast(self.vertices[*at as usize]), self.inherited[*at as usize]));
        }
        (self.vertices, self.inherited) =
            set.vertices().map(|(it, bits)| (bytemuck::cast::<_, Vertex>(it), bits)).unzip();
    }
}
