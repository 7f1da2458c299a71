//! Vertices as the driver would get them, for the processor to read.

use glam::Vec4;

use crate::gpu::{Attribute, VertexArray, floats_per_vertex};
use crate::indexing::Topology;
use crate::legacy::lighting::FaceMaterial;
use crate::legacy::vertex::{Current, inherited};

/// One attribute's floats from its first on, how far apart its vertices are, and its length.
type Column<'a> = (&'a [f32], usize, usize);

pub(in crate::legacy) struct Source<'a> {
    pub topology: Topology,
    columns: [Option<Column<'a>>; Attribute::Extra as usize + 1],
    pub indices: &'a [u32],
    pub inner_edges: &'a [u8],
    materials: &'a [(usize, [FaceMaterial; 2])],
}

impl<'a> Source<'a> {
    pub fn new(
        topology: Topology,
        arrays: &[VertexArray<'a>],
        indices: &'a [u32],
        inner_edges: &'a [u8],
        materials: &'a [(usize, [FaceMaterial; 2])],
    ) -> Self {
        let mut columns = [None; _];
        for array in arrays {
            let mut start = 0;
            for &(attribute, length) in array.layout {
                columns[attribute as usize] = Some((&array.floats[start..], floats_per_vertex(array.layout), length));
                start += length;
            }
        }
        Self { topology, columns, indices, inner_edges, materials }
    }

    fn floats(&self, attribute: Attribute, index: u32) -> Option<&[f32]> {
        self.columns[attribute as usize].map(|(floats, stride, length)| &floats[stride * index as usize..][..length])
    }

    pub fn position(&self, index: u32) -> Vec4 {
        match self.floats(Attribute::Position, index) {
            Some(&[x, y, z]) => Vec4::new(x, y, z, 1.0),
            floats => floats.map_or(Vec4::W, Vec4::from_slice),
        }
    }

    /// What a vertex lacks or inherits comes from `current`.
    pub fn values(&self, index: u32, current: &Current) -> Current {
        let mut own = Current::INITIAL;
        own.inherited = self.floats(Attribute::Inherited, index).map_or(0, |bits| bits[0] as u8);
        let parts: [(_, &mut [f32], _); 4] = [
            (Attribute::Normal, &mut own.normal, inherited::NORMAL),
            (Attribute::Color, &mut own.color, inherited::COLOR),
            (Attribute::Texcoord, &mut own.texcoord, inherited::TEXCOORD),
            (Attribute::Extra, bytemuck::cast_slice_mut(std::slice::from_mut(&mut own.extra)), inherited::EXTRA),
        ];
        for (attribute, part, bits) in parts {
            match self.floats(attribute, index) {
                Some(floats) => part.copy_from_slice(floats),
                None => own.inherited |= bits,
            }
        }
        let mut values = *current;
        values.follow(&own);
        values
    }

    /// Those of a vertex, unless it has the present ones.
    pub fn materials(&self, index: u32) -> Option<&[FaceMaterial; 2]> {
        let place = self.materials.partition_point(|&(end, _)| end <= index as usize);
        self.materials.get(place).map(|(_, materials)| materials)
    }
}
