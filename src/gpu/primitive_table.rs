//! A mesh in a texture, from which the vertex shader rebuilds the primitives that the driver cannot draw.

use std::ops::Range;
use std::rc::Rc;

use glow::HasContext;

use super::array_object::ArrayObject;
use super::emulate::Rebuilding;
use super::vertex_layout::{Attribute, VertexArray, draw_calls, floats_per_vertex, mode_of};
use super::{Device, DriverResult, Texture};
use crate::indexing::Topology;

/// A mesh as a texture: a texel for each primitive, which points to four for each of its vertices, or with the
/// extra attributes to eight.
pub(crate) struct PrimitiveTable {
    device: Rc<Device>,
    pub texture: Texture,
    /// It has no arrays, but a draw call needs one bound.
    array_object: ArrayObject,
    corners: usize,
}

impl PrimitiveTable {
    pub(super) fn new(
        device: &Rc<Device>,
        topology: Topology,
        arrays: &[VertexArray],
        indices: &[u32],
        inner_edges: &[u8],
    ) -> DriverResult<Self> {
        let corners = topology.corners();
        let count = indices.len() / corners;
        let has_extra = arrays.iter().any(|array| array.layout[0].0 == Attribute::Extra);
        let stride = if has_extra { 8 } else { 4 };
        // With w = 1, for positions that come without it.
        let mut vertices =
            vec![[0.0, 0.0, 0.0, 1.0]; stride * arrays[0].floats.len() / floats_per_vertex(arrays[0].layout)];
        for VertexArray { layout, floats } in arrays {
            for (vertex, mut given) in vertices.chunks_mut(stride).zip(floats.chunks_exact(floats_per_vertex(layout))) {
                for &(attribute, length) in *layout {
                    let start = match attribute {
                        Attribute::Position => 0,
                        Attribute::Normal => 4,
                        Attribute::Color => 8,
                        Attribute::Texcoord => 12,
                        Attribute::Inherited => 14,
                        Attribute::Outline | Attribute::Shape | Attribute::Span => {
                            unreachable!("these are never rebuilt")
                        }
                        Attribute::Extra => 16,
                    };
                    let values = given.split_off(..length).unwrap_or_default();
                    vertex.as_flattened_mut()[start..][..length].copy_from_slice(values);
                }
            }
        }
        let primitives = indices.chunks_exact(corners).enumerate().map(|(place, indices)| {
            let [a, b, c] = [0, 1, 2].map(|corner| count as u32 + stride as u32 * indices[corner.min(corners - 1)]);
            [a, b, c, inner_edges.get(place).map_or(0, |&bits| bits.into())]
        });
        let texels = primitives.chain(bytemuck::cast_slice(&vertices).iter().copied()).collect();
        let texture = Texture::of_words(device, texels)?;
        Ok(Self { device: device.clone(), texture, array_object: ArrayObject::new(device), corners })
    }

    /// Draws the primitives in a range of the mesh's indices.
    pub fn draw(&self, indices: Range<usize>, Rebuilding { output, pieces, .. }: Rebuilding) -> DriverResult<()> {
        let each = pieces as usize * if output == Topology::Lines { 2 } else { 6 };
        let [first, end] = [indices.start, indices.end].map(|index| (index / self.corners).checked_mul(each));
        let fitting = |vertex: Option<usize>| vertex.filter(|&vertex| i32::try_from(vertex).is_ok());
        let (first, end) = fitting(first).zip(fitting(end)).ok_or("the mesh has too many edges for this driver")?;
        let gl = self.device.gl();
        self.array_object.bind(|| ())?;
        // SAFETY: no array is enabled, so none is read.
        unsafe {
            for (first, count) in draw_calls(first..end) {
                gl.draw_arrays(mode_of(output), first, count);
            }
        }
        Ok(())
    }
}
