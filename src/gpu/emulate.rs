//! Makes up for what a driver lacks: wide lines and points, polygon modes, clip planes, depth clamping, a reversed
//! depth range and logic operations.
//!
//! Filled triangles are clipped and clamped for each fragment. Anything else is rebuilt: `rebuild.glsl` reads
//! whole primitives from a `PrimitiveTable`, culls and clips them, and draws what is left as thin lines or as
//! triangles. That keeps their order, and needs neither a geometry shader nor work for each frame.

use super::{BlendFactor, Device, LogicOp, PolygonMode, Raster};
use crate::indexing::Topology;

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
    /// With `has_segments`, there are lines among filled triangles, which only a shader can tell apart.
    pub fn of(device: &Device, raster: &Raster, topology: Topology, has_segments: bool) -> Self {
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
        let is_too_wide = has(Line) && raster.line_width > caps.max_line_width;
        let clips_fragments = raster.clip_plane_count > 0 && !caps.has_clip_distances;
        let is_rebuilt = is_too_wide
            || has_segments
            || (has(Point) && raster.point_size > caps.max_point_size)
            // The edges of a rotated triangle would come in another order, which shows where they overlap.
            || (is_outlined && (!caps.has_polygon_mode || caps.first_vertex_provokes))
            || (is_mixed && !caps.has_sided_polygon_mode)
            // A triangle's corners can be rotated, but a line that is turned round ends on other pixels.
            || (topology == Topology::Lines && raster.flat_shaded && caps.first_vertex_provokes)
            // Dropping fragments would end a line on another pixel than clipping does.
            || (has(Line) && clips_fragments);
        let rebuilding = Rebuilding {
            modes,
            output: if is_too_wide || has_segments || has(Fill) || has(Point) {
                Topology::Triangles
            } else {
                Topology::Lines
            },
            // Each plane can give a polygon one more edge.
            pieces: if topology == Topology::Triangles && !has_segments { 3 + raster.clip_plane_count } else { 1 },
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
