//! Vertices from `begin` and `end`, gathered into indexed points, lines or triangles.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};

use super::Primitive;
use crate::bake::Topology;
use crate::gpu::{Attribute, Device, DriverResult, Mesh, VertexArray};
use crate::triangles::VertexSet;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: [f32; 4],
    pub normal: [f32; 3],
    pub color: [f32; 4],
    pub texcoord: [f32; 2],
}

impl Vertex {
    pub const INITIAL: Self = Self { position: [0.0; 4], normal: [0.0, 0.0, 1.0], color: [1.0; 4], texcoord: [0.0; 2] };

    pub const LAYOUT: &[(Attribute, usize)] =
        &[(Attribute::Position, 4), (Attribute::Normal, 3), (Attribute::Color, 4), (Attribute::Texcoord, 2)];

    pub fn array(vertices: &[Self]) -> VertexArray<'_> {
        VertexArray { layout: Self::LAYOUT, floats: bytemuck::cast_slice(vertices) }
    }
}

/// Bits for the attributes that a display list has not set, and so takes from its caller.
pub(super) mod inherited {
    pub const NORMAL: u8 = 1;
    pub const COLOR: u8 = 2;
    pub const TEXCOORD: u8 = 4;
    pub const ALL: u8 = 7;
}

impl Primitive {
    pub(super) fn topology(self) -> Topology {
        match self {
            Self::Points => Topology::Points,
            Self::Lines | Self::LineStrip | Self::LineLoop => Topology::Lines,
            _ => Topology::Triangles,
        }
    }
}

/// Consecutive blocks of one topology, which make one draw call.
#[derive(Default)]
pub(super) struct Geometry {
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    /// For each vertex of a display list, its [`inherited`] bits.
    pub inherited: Vec<u8>,
    pub indices: Vec<u32>,
    /// As in [`Batch`](crate::bake::Batch).
    pub inner_edges: Vec<u8>,
}

impl Geometry {
    /// Makes primitives of the vertices from `first` on.
    ///
    /// Flat shading takes a triangle's last vertex, so each ends on the vertex that OpenGL names for its primitive.
    pub fn connect(&mut self, primitive: Primitive, first: usize) {
        let (first, end) = (first as u32, self.vertices.len() as u32);
        // The first vertex of each whole primitive of `size` vertices.
        let starts = |size: u32, step: usize| (first..(end + 1).saturating_sub(size)).step_by(step);
        match primitive {
            Primitive::Points => self.indices.extend(first..end),
            Primitive::Lines => self.indices.extend(first..end - (end - first) % 2),
            Primitive::LineStrip | Primitive::LineLoop => {
                self.indices.extend(starts(2, 1).flat_map(|at| [at, at + 1]));
                if primitive == Primitive::LineLoop && end - first >= 2 {
                    self.indices.extend([end - 1, first]);
                }
            }
            Primitive::Triangles => starts(3, 3).for_each(|at| self.triangle([at, at + 1, at + 2], 0)),
            Primitive::TriangleStrip => starts(3, 1).for_each(|at| {
                let odd = (at - first) % 2;
                self.triangle([at + odd, at + 1 - odd, at + 2], 0);
            }),
            Primitive::TriangleFan => starts(3, 1).for_each(|at| self.triangle([first, at + 1, at + 2], 0)),
            Primitive::Quads => starts(4, 4).for_each(|at| self.quad([at, at + 1, at + 2, at + 3])),
            Primitive::QuadStrip => starts(4, 2).for_each(|at| self.quad([at + 2, at, at + 1, at + 3])),
            Primitive::Polygon => starts(3, 1).for_each(|at| {
                self.triangle([at + 1, at + 2, first], u8::from(at + 3 != end) << 1 | u8::from(at != first) << 2);
            }),
        }
    }

    #[inline]
    fn quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend_from_slice(&[a, b, d, b, c, d]);
        self.inner_edges.extend_from_slice(&[0b010, 0b100]);
    }

    #[inline]
    fn triangle(&mut self, corners: [u32; 3], inner_edges: u8) {
        self.indices.extend_from_slice(&corners);
        self.inner_edges.push(inner_edges);
    }

    pub fn clear(&mut self) {
        self.vertices.clear();
        self.inherited.clear();
        self.indices.clear();
        self.inner_edges.clear();
    }

    /// A static mesh in which equal vertices are one.
    pub fn to_mesh(&self, device: &Rc<Device>) -> DriverResult<Mesh> {
        let mut set = VertexSet::<([u32; 13], u8)>::new(self.vertices.len());
        let share = |&at: &u32| set.index_of((bytemuck::cast(self.vertices[at as usize]), self.inherited[at as usize]));
        let indices: Vec<u32> = self.indices.iter().map(share).collect();
        let (vertices, inherited): (Vec<_>, Vec<_>) = set.vertices().map(|(it, bits)| (it, f32::from(bits))).unzip();
        let mut arrays = vec![VertexArray { layout: Vertex::LAYOUT, floats: bytemuck::cast_slice(&vertices) }];
        if inherited.iter().any(|&bits| bits != 0.0) {
            arrays.push(VertexArray { layout: &[(Attribute::Inherited, 1)], floats: &inherited });
        }
        Mesh::new(device, self.topology, &arrays, &indices, &self.inner_edges)
    }
}
