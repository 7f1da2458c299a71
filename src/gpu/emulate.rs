//! Makes up for what a driver lacks: wide lines and points, polygon modes, clip planes, depth clamping, a reversed
//! depth range and logic operations.
//!
//! Filled triangles are clipped and clamped for each fragment. Anything else is rebuilt: `shaders/rebuild.glsl` reads
//! whole primitives from a [`Table`], culls and clips them, and draws what is left as thin lines or as triangles.

use std::ops::Range;
use std::rc::Rc;

use glow::HasContext;

use super::mesh::{draw_calls, floats_per_vertex, mode_of};
use super::{Attribute, BlendFactor, Device, DriverResult, LogicOp, PolygonMode, Raster, Texture, VertexArray};
use crate::bake::Topology;

/// What one draw call's shaders must do in the driver's place.
#[derive(Clone, Copy)]
pub(crate) struct Emulation {
    pub rebuilding: Option<Rebuilding>,
    pub clips_fragments: bool,
    pub clamps_depth: bool,
    /// The driver gets the ends of the depth range in rising order, so the shader negates z.
    pub reverses_depth: bool,
    /// The shader does it, with a copy of what lies below each primitive.
    pub logic_op: Option<LogicOp>,
    /// A copy loses the samples, so that drawing twice would not restore them. Blending inverts whole channels instead.
    pub blends_logic: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Rebuilding {
    /// How the front and the back of a primitive are drawn; `None` if culled.
    pub modes: [Option<PolygonMode>; 2],
    pub output: Topology,
    /// The most lines or points that one primitive becomes.
    pub pieces: u32,
}

impl Emulation {
    pub fn of(device: &Device, raster: &Raster, topology: Topology) -> Self {
        use PolygonMode::{Fill, Line, Point};
        let caps = &device.caps;
        let is_culled = |side| raster.cull.is_some_and(|culled| culled.sides().contains(&side));
        let modes = [0, 1].map(|side| match topology {
            Topology::Points => Some(Point),
            Topology::Lines => Some(Line),
            Topology::Triangles => (!is_culled(side)).then_some(raster.polygon_modes[side]),
        });
        let has = |mode| modes.contains(&Some(mode));
        let is_outlined = topology == Topology::Triangles && (has(Line) || has(Point));
        let is_mixed = matches!(modes, [Some(front), Some(back)] if front != back);
        let is_too_wide = has(Line) && raster.line_width > caps.widest_line;
        let clips_fragments = raster.clip_plane_count > 0 && !caps.has_clip_distances;
        let is_rebuilt = is_too_wide
            || (has(Point) && raster.point_size > caps.largest_point)
            // The edges of a rotated triangle would come in another order, which shows where they overlap.
            || (is_outlined && (!caps.has_polygon_mode || caps.first_vertex_provokes))
            || (is_mixed && !caps.has_sided_polygon_mode)
            // A triangle's corners can be rotated, but a line that is turned round ends on other pixels.
            || (topology == Topology::Lines && raster.flat_shaded && caps.first_vertex_provokes)
            // Dropping fragments would end a line on another pixel than clipping does.
            || (has(Line) && clips_fragments);
        let rebuilding = Rebuilding {
            modes,
            output: if is_too_wide || has(Fill) || has(Point) { Topology::Triangles } else { Topology::Lines },
            // Each plane can give a polygon one more edge.
            pieces: if topology == Topology::Triangles { 3 + raster.clip_plane_count } else { 1 },
        };
        let clamps_depth = raster.depth_clamp && !caps.has_depth_clamp;
        let reverses_depth = raster.depth_range[0] > raster.depth_range[1] && !caps.has_reversed_depth_range;
        let logic_op = raster.logic_op.filter(|_| device.logic_op.get().is_none());
        let blends_logic =
            matches!(logic_op, Some(LogicOp::Xor | LogicOp::Equiv | LogicOp::Invert)) && device.is_multisampled();
        let rebuilding = is_rebuilt.then_some(rebuilding);
        Self { rebuilding, clips_fragments, clamps_depth, reverses_depth, logic_op, blends_logic }
    }

    /// The state that is left to the driver.
    pub fn remainder(&self, mut raster: Raster) -> Raster {
        use BlendFactor::{OneMinusDstColor, OneMinusSrcColor};
        if self.blends_logic {
            raster.blend = Some([OneMinusDstColor, OneMinusSrcColor, OneMinusDstColor, OneMinusSrcColor]);
        }
        match self.rebuilding {
            Some(_) => {
                Raster { cull: None, polygon_modes: [PolygonMode::Fill; 2], offset_applies: [false; 3], ..raster }
            }
            None => raster,
        }
    }
}

/// A mesh as a texture: a texel for each primitive, which points to four for each of its vertices, or with the
/// rare attributes to eight.
pub(crate) struct Table {
    device: Rc<Device>,
    pub texture: Texture,
    /// It has no arrays, but a draw call needs one bound.
    array_object: glow::VertexArray,
    corners: usize,
}

impl Table {
    pub(super) fn new(
        device: &Rc<Device>,
        topology: Topology,
        arrays: &[VertexArray],
        indices: &[u32],
        inner_edges: &[u8],
    ) -> DriverResult<Self> {
        let corners = topology.corners();
        let count = indices.len() / corners;
        let has_rare = arrays.iter().any(|array| array.layout[0].0 == Attribute::Rare);
        let stride = if has_rare { 8 } else { 4 };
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
                        Attribute::Outline | Attribute::Shape => unreachable!("these are never rebuilt"),
                        Attribute::Rare => 16,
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
        // SAFETY: see the module.
        let array_object = unsafe { device.gl().create_vertex_array()? };
        Ok(Self { device: device.clone(), texture, array_object, corners })
    }

    /// Draws the primitives in a range of the mesh's indices.
    pub fn draw(&self, indices: Range<usize>, Rebuilding { output, pieces, .. }: Rebuilding) -> DriverResult<()> {
        let each = pieces as usize * if output == Topology::Lines { 2 } else { 6 };
        let [first, end] = [indices.start, indices.end].map(|index| (index / self.corners).checked_mul(each));
        let fitting = |vertex: Option<usize>| vertex.filter(|&vertex| i32::try_from(vertex).is_ok());
        let (first, end) = fitting(first).zip(fitting(end)).ok_or("the mesh has too many edges for this driver")?;
        let gl = self.device.gl();
        // SAFETY: no array is enabled, so none is read.
        unsafe {
            gl.bind_vertex_array(Some(self.array_object));
            for (first, count) in draw_calls(first..end) {
                gl.draw_arrays(mode_of(output), first, count);
            }
        }
        Ok(())
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        // SAFETY: see the module.
        unsafe { self.device.gl().delete_vertex_array(self.array_object) }
    }
}
