//! The values that [`Context::get`](super::Context::get) gives, under OpenGL's names and each with its own type.
//!
//! Pairs have the front first. Those for textures are of the active unit. The bits of a framebuffer that is not ours
//! are `None`.

use glam::{Mat4, Vec3, Vec4};

use super::capture::Capture;
use super::evaluators::MAX_ORDER;
use super::list::{ListBase, MAX_NESTING};
use super::machine::{Machine, STACK_DEPTH};
use super::*;

/// A question about the state, whose answer is a `T`.
pub struct Query<T>(pub(super) fn(&Machine) -> T);

/// The step of a smooth width that can still be seen.
const SUBPIXEL: f32 = 1.0 / 256.0;

fn known_visual(machine: &Machine) -> Option<Visual> {
    (machine.target.is_some() || machine.window_size.is_some()).then_some(machine.visual)
}

macro_rules! queries {
    (|$machine:ident, $state:ident| $($name:ident: $type:ty = $value:expr;)+) => {$(
        #[doc = concat!("`GL_", stringify!($name), "`")]
        #[allow(unused_variables)]
        pub const $name: Query<$type> = Query(|$machine @ Machine { state: $state, .. }| $value);
    )+};
}

queries! {
    |machine, state|
    CURRENT_COLOR: Vec4 = state.current.color.into();
    CURRENT_NORMAL: Vec3 = state.current.normal.into();
    CURRENT_TEXTURE_COORDS: Vec4 = state.current.texcoord_of(state.texturing.active as usize);
    EDGE_FLAG: bool = state.current.edge_flag();
    CURRENT_RASTER_POSITION: Vec4 = state.raster_pos.window;
    CURRENT_RASTER_POSITION_VALID: bool = state.raster_pos.is_valid;
    CURRENT_RASTER_COLOR: Vec4 = state.raster_pos.vertex.color;
    CURRENT_RASTER_TEXTURE_COORDS: Vec4 = state.raster_pos.vertex.texcoords[state.texturing.active as usize];
    CURRENT_RASTER_DISTANCE: f32 = state.raster_pos.vertex.distance.abs();

    MATRIX_MODE: MatrixMode = state.matrix_mode;
    MODELVIEW_MATRIX: Mat4 = machine.matrices[0];
    PROJECTION_MATRIX: Mat4 = machine.matrices[1];
    TEXTURE_MATRIX: Mat4 = machine.matrices[state.stack(MatrixMode::Texture)];
    MODELVIEW_STACK_DEPTH: usize = machine.matrix_stacks[0].len() + 1;
    PROJECTION_STACK_DEPTH: usize = machine.matrix_stacks[1].len() + 1;
    TEXTURE_STACK_DEPTH: usize = machine.matrix_stacks[state.stack(MatrixMode::Texture)].len() + 1;
    ATTRIB_STACK_DEPTH: usize = machine.attrib_stack.len();
    VIEWPORT: [i32; 4] = state.viewport;
    DEPTH_RANGE: [f32; 2] = state.depth_range.map(|depth| depth.clamp(0.0, 1.0));

    SHADE_MODEL: ShadeModel = state.lighting.shade_model;
    COLOR_MATERIAL_FACE: Face = state.lighting.color_material.0;
    COLOR_MATERIAL_PARAMETER: ColorMaterial = state.lighting.color_material.1;
    LIGHT_MODEL_AMBIENT: Vec4 = state.lighting.ambient;
    LIGHT_MODEL_LOCAL_VIEWER: bool = state.lighting.local_viewer;
    LIGHT_MODEL_TWO_SIDE: bool = state.lighting.two_sided;
    SEPARATE_SPECULAR_COLOR: bool = state.lighting.separate_specular;
    FOG_MODE: FogMode = state.fog.mode;
    FOG_DENSITY: f32 = state.fog.density;
    FOG_START: f32 = state.fog.start;
    FOG_END: f32 = state.fog.end;
    FOG_COLOR: Vec4 = state.fog.color;

    POINT_SIZE: f32 = state.point_size;
    LINE_WIDTH: f32 = state.line_width;
    LINE_STIPPLE_REPEAT: u32 = state.line_stipple.0;
    LINE_STIPPLE_PATTERN: u16 = state.line_stipple.1;
    POLYGON_STIPPLE: [u8; 128] = state.polygon_stipple;
    CULL_FACE_MODE: Face = state.polygon.cull;
    FRONT_FACE: FrontFace = state.polygon.front_face;
    POLYGON_MODE: [PolygonMode; 2] = state.polygon.modes;
    POLYGON_OFFSET_FACTOR: f32 = state.polygon.offset[0];
    POLYGON_OFFSET_UNITS: f32 = state.polygon.offset[1];

    ACTIVE_TEXTURE: TextureUnit = state.texturing.active;
    TEXTURE_ENV_MODE: TexEnv = state.unit().environment;
    TEXTURE_ENV_COLOR: Vec4 = state.unit().environment_color;

    SCISSOR_BOX: [i32; 4] = state.scissor;
    ALPHA_TEST_FUNC: Comparison = state.color.alpha_test.0;
    ALPHA_TEST_REF: f32 = state.color.alpha_test.1;
    STENCIL_FUNC: Comparison = state.stencil.sides[0].test.0;
    STENCIL_REF: u8 = state.stencil.sides[0].test.1;
    STENCIL_VALUE_MASK: u8 = state.stencil.sides[0].test.2;
    STENCIL_FAIL: StencilAction = state.stencil.sides[0].actions[0];
    STENCIL_PASS_DEPTH_FAIL: StencilAction = state.stencil.sides[0].actions[1];
    STENCIL_PASS_DEPTH_PASS: StencilAction = state.stencil.sides[0].actions[2];
    STENCIL_BACK_FAIL: StencilAction = state.stencil.sides[1].actions[0];
    STENCIL_BACK_PASS_DEPTH_FAIL: StencilAction = state.stencil.sides[1].actions[1];
    STENCIL_BACK_PASS_DEPTH_PASS: StencilAction = state.stencil.sides[1].actions[2];
    DEPTH_FUNC: Comparison = state.depth.test;
    BLEND_SRC: BlendFactor = state.color.blend[0];
    BLEND_DST: BlendFactor = state.color.blend[1];
    BLEND_SRC_ALPHA: BlendFactor = state.color.blend[2];
    BLEND_DST_ALPHA: BlendFactor = state.color.blend[3];
    BLEND_EQUATION: BlendEquation = state.color.blend_equations[0];
    BLEND_EQUATION_ALPHA: BlendEquation = state.color.blend_equations[1];
    INDEX_WRITEMASK: u32 = state.color.index_mask;
    INDEX_CLEAR_VALUE: f32 = state.color.clear_index;
    BLEND_COLOR: Vec4 = state.color.blend_color;
    LOGIC_OP_MODE: LogicOp = state.color.logic_op;

    DRAW_BUFFER: DrawBuffer = state.color.draw_buffer;
    READ_BUFFER: ReadBuffer = state.read_buffer;
    COLOR_WRITEMASK: [bool; 4] = state.color.mask;
    DEPTH_WRITEMASK: bool = state.depth.mask;
    STENCIL_WRITEMASK: u8 = state.stencil.mask;
    COLOR_CLEAR_VALUE: Vec4 = state.color.clear.clamp(Vec4::ZERO, Vec4::ONE);
    DEPTH_CLEAR_VALUE: f32 = state.depth.clear.clamp(0.0, 1.0);
    STENCIL_CLEAR_VALUE: u8 = state.stencil.clear;
    ACCUM_CLEAR_VALUE: Vec4 = state.clear_accum;

    ZOOM_X: f32 = state.zoom[0];
    ZOOM_Y: f32 = state.zoom[1];
    RED_SCALE: f32 = state.transfer.scale[0];
    RED_BIAS: f32 = state.transfer.bias[0];
    GREEN_SCALE: f32 = state.transfer.scale[1];
    GREEN_BIAS: f32 = state.transfer.bias[1];
    BLUE_SCALE: f32 = state.transfer.scale[2];
    BLUE_BIAS: f32 = state.transfer.bias[2];
    ALPHA_SCALE: f32 = state.transfer.scale[3];
    ALPHA_BIAS: f32 = state.transfer.bias[3];
    DEPTH_SCALE: f32 = state.transfer.scale[4];
    DEPTH_BIAS: f32 = state.transfer.bias[4];
    INDEX_SHIFT: i32 = state.transfer.index_shift;
    INDEX_OFFSET: i32 = state.transfer.index_offset;
    MAP_COLOR: bool = state.transfer.maps_color;
    MAP_STENCIL: bool = state.transfer.maps_stencil;

    MAP1_GRID_SEGMENTS: u32 = state.grids[0].steps;
    MAP1_GRID_DOMAIN: [f32; 2] = state.grids[0].range;
    MAP2_GRID_SEGMENTS: [u32; 2] = [state.grids[1].steps, state.grids[2].steps];
    MAP2_GRID_DOMAIN: [[f32; 2]; 2] = [state.grids[1].range, state.grids[2].range];
    LIST_BASE: Vec<DisplayList> = if let ListBase::Lists(lists) = &state.list_base { lists.to_vec() } else { Vec::new() };
    LIST_BASE_NUMBER: u32 = if let ListBase::Number(number) = state.list_base { number } else { 0 };
    RENDER_MODE: RenderMode = machine.render_mode();
    NAME_STACK_DEPTH: usize = if let Some(Capture::Select(it)) = &machine.capture { it.names.len() } else { 0 };

    MAX_LIGHTS: usize = Light::ALL.len();
    MAX_CLIP_PLANES: usize = ClipPlane::ALL.len();
    MAX_TEXTURE_UNITS: usize = TextureUnit::ALL.len();
    MAX_TEXTURE_SIZE: u32 = machine.device.caps.max_texture_size;
    MAX_VIEWPORT_DIMS: [u32; 2] = [machine.device.caps.max_texture_size; 2];
    MAX_MODELVIEW_STACK_DEPTH: usize = STACK_DEPTH + 1;
    MAX_PROJECTION_STACK_DEPTH: usize = STACK_DEPTH + 1;
    MAX_TEXTURE_STACK_DEPTH: usize = STACK_DEPTH + 1;
    MAX_ATTRIB_STACK_DEPTH: usize = STACK_DEPTH;
    MAX_NAME_STACK_DEPTH: usize = STACK_DEPTH;
    MAX_LIST_NESTING: usize = MAX_NESTING;
    MAX_EVAL_ORDER: usize = MAX_ORDER;
    POINT_SIZE_RANGE: [f32; 2] = [SUBPIXEL, machine.device.caps.max_texture_size as f32];
    POINT_SIZE_GRANULARITY: f32 = SUBPIXEL;
    LINE_WIDTH_RANGE: [f32; 2] = [SUBPIXEL, machine.device.caps.max_texture_size as f32];
    LINE_WIDTH_GRANULARITY: f32 = SUBPIXEL;
    MAX_PIXEL_MAP_TABLE: usize = 1 << 16;
    VENDOR: &str = "wavelist";
    VERSION: &str = "1.1";
    EXTENSIONS: &str = "GL_ARB_depth_clamp GL_ARB_multisample GL_ARB_multitexture GL_ARB_texture_env_add \
        GL_ARB_texture_mirrored_repeat GL_ARB_texture_non_power_of_two GL_ARB_transpose_matrix \
        GL_ARB_vertex_buffer_object GL_ARB_window_pos GL_EXT_abgr GL_EXT_bgra GL_EXT_blend_color \
        GL_EXT_blend_equation_separate GL_EXT_blend_func_separate GL_EXT_blend_minmax GL_EXT_blend_subtract GL_EXT_compiled_vertex_array \
        GL_EXT_copy_texture \
        GL_EXT_draw_range_elements GL_EXT_multi_draw_arrays GL_EXT_packed_pixels GL_EXT_rescale_normal \
        GL_EXT_separate_specular_color GL_EXT_stencil_wrap GL_EXT_subtexture GL_EXT_texture GL_EXT_texture_edge_clamp \
        GL_EXT_texture_env_add GL_EXT_texture_object GL_EXT_vertex_array GL_SGIS_texture_edge_clamp";
    DOUBLEBUFFER: bool = known_visual(machine).is_some_and(|it| it.is_double_buffered);
    RED_BITS: Option<u32> = known_visual(machine).map(|it| it.color_bits[0]);
    GREEN_BITS: Option<u32> = known_visual(machine).map(|it| it.color_bits[1]);
    BLUE_BITS: Option<u32> = known_visual(machine).map(|it| it.color_bits[2]);
    ALPHA_BITS: Option<u32> = known_visual(machine).map(|it| it.color_bits[3]);
    DEPTH_BITS: Option<u32> = known_visual(machine).map(|it| it.depth_bits);
    STENCIL_BITS: Option<u32> = known_visual(machine).map(|it| it.stencil_bits);
    ACCUM_RED_BITS: u32 = machine.visual.accum_bits;
    ACCUM_GREEN_BITS: u32 = machine.visual.accum_bits;
    ACCUM_BLUE_BITS: u32 = machine.visual.accum_bits;
    ACCUM_ALPHA_BITS: u32 = machine.visual.accum_bits;
    SAMPLE_COVERAGE_VALUE: f32 = state.sample_coverage.0;
    SAMPLE_COVERAGE_INVERT: bool = state.sample_coverage.1;
    SAMPLES: u32 = machine.device.samples();
}
