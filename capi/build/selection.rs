//! Chooses from the registry what the library has.

use std::collections::{BTreeMap, BTreeSet};

use crate::registry::{Command, Registry};

const VERSIONS: [&str; 2] = ["GL_VERSION_1_0", "GL_VERSION_1_1"];

/// The same as `legacy::get::EXTENSIONS`, which a test holds it to.
const EXTENSIONS: &str = "GL_ARB_depth_clamp GL_ARB_multisample GL_ARB_multitexture GL_ARB_texture_env_add
    GL_ARB_texture_mirrored_repeat GL_ARB_texture_non_power_of_two GL_ARB_transpose_matrix GL_ARB_vertex_buffer_object
    GL_ARB_window_pos GL_EXT_abgr GL_EXT_bgra GL_EXT_blend_color GL_EXT_blend_equation_separate
    GL_EXT_blend_func_separate GL_EXT_blend_minmax
    GL_EXT_blend_subtract GL_EXT_compiled_vertex_array GL_EXT_copy_texture
    GL_EXT_draw_range_elements GL_EXT_multi_draw_arrays
    GL_EXT_packed_pixels GL_EXT_rescale_normal GL_EXT_separate_specular_color GL_EXT_stencil_wrap GL_EXT_subtexture
    GL_EXT_texture GL_EXT_texture_edge_clamp GL_EXT_texture_env_add GL_EXT_texture_object GL_EXT_vertex_array
    GL_SGIS_texture_edge_clamp";

/// What is understood of later versions, besides those extensions.
const LATER_CONSTANTS: &str = "GL_ALIASED_LINE_WIDTH_RANGE GL_ALIASED_POINT_SIZE_RANGE GL_GENERATE_MIPMAP
    GL_COMPRESSED_ALPHA GL_COMPRESSED_INTENSITY GL_COMPRESSED_LUMINANCE GL_COMPRESSED_LUMINANCE_ALPHA GL_COMPRESSED_RGB
    GL_COMPRESSED_RGBA GL_DEPTH_STENCIL GL_RGB_SCALE GL_TEXTURE_DEPTH_SIZE GL_TEXTURE_STENCIL_SIZE
    GL_UNSIGNED_BYTE_2_3_3_REV GL_UNSIGNED_SHORT_5_6_5 GL_UNSIGNED_SHORT_5_6_5_REV GL_UNSIGNED_SHORT_4_4_4_4_REV
    GL_UNSIGNED_SHORT_1_5_5_5_REV GL_UNSIGNED_INT_8_8_8_8_REV GL_UNSIGNED_INT_2_10_10_10_REV";

/// An old binary may name these functions without ever calling them, and then must still load.
const LINKABLE: &str = "GL_VERSION_1_2 GL_VERSION_1_3 GL_VERSION_1_4 GL_VERSION_1_5 GL_VERSION_2_0 GL_VERSION_2_1
    GL_ARB_imaging GL_ARB_point_parameters GL_ARB_shader_objects GL_ARB_texture_compression GL_EXT_convolution
    GL_EXT_copy_texture GL_EXT_fog_coord GL_EXT_framebuffer_object GL_EXT_histogram GL_EXT_paletted_texture
    GL_EXT_point_parameters GL_EXT_polygon_offset GL_EXT_secondary_color GL_EXT_texture3D GL_SGIS_point_parameters
    GL_SGI_color_table";

pub struct Selection<'a> {
    pub versions_and_extensions: Vec<&'static str>,
    pub constants: BTreeMap<&'a str, &'a str>,
    pub commands: BTreeMap<&'a str, &'a Command>,
    /// Functions that only report that they are missing.
    pub missing: BTreeSet<&'a str>,
}

/// A name of an extension as the core has it.
pub fn core_name(name: &str) -> &str {
    let stem = ["ARB", "EXT", "SGIS"].iter().find_map(|vendor| name.strip_suffix(vendor));
    stem.map_or(name, |stem| stem.trim_end_matches('_'))
}

impl<'a> Selection<'a> {
    pub fn new(registry: &'a Registry) -> Self {
        let versions_and_extensions: Vec<_> = VERSIONS.into_iter().chain(EXTENSIONS.split_whitespace()).collect();
        // The registry lacks an entry for an extension that repeats another.
        let features = || versions_and_extensions.iter().filter_map(|&name| registry.features.get(name));
        let both_names = |name: &'a String| [name.as_str(), core_name(name)];
        let constants = features().flat_map(|it| &it.constants).flat_map(both_names);
        let constants = constants.chain(LATER_CONSTANTS.split_whitespace());
        let commands = features().flat_map(|it| &it.commands).flat_map(both_names);
        // An extension has its 3D calls only where there are 3D textures.
        let commands = commands.filter(|name| !name.contains("3D"));
        let commands: BTreeMap<_, _> = commands.filter_map(|name| Some((name, registry.commands.get(name)?))).collect();
        let linkable = LINKABLE.split_whitespace().flat_map(|name| &registry.features[name].commands);
        Self {
            constants: constants.filter_map(|name| Some((name, registry.constants.get(name)?.as_str()))).collect(),
            missing: linkable.map(String::as_str).filter(|name| !commands.contains_key(name)).collect(),
            commands,
            versions_and_extensions,
        }
    }
}
