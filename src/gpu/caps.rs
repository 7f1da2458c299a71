//! What the driver has. All other code asks this, and never the kind of context or its maker.

use glow::HasContext;

use super::DriverResult;

const DESKTOP_HEADER: &str = "#version 330 core\n";
const EMBEDDED_HEADER: &str = "#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
";

/// The least that will do, and how to get it.
pub(crate) const NEEDED: &str = if cfg!(target_family = "wasm") { "WebGL2" } else { "OpenGL 3.3 or OpenGL ES 3.0" };

pub(crate) const ADVICE: &str = if cfg!(target_family = "wasm") {
    "Switch on graphics acceleration in the browser's settings, or use a newer browser."
} else if cfg!(windows) {
    "Install the driver from the maker of your graphics card. Without a GPU, as in a virtual machine, put Mesa's \
     opengl32.dll beside the program."
} else if cfg!(target_vendor = "apple") {
    "macOS has its own, which needs a user who is logged in at the screen."
} else {
    "Install your graphics card's driver, or Mesa, which needs no GPU:\n  \
     Debian, Ubuntu:  apt install libegl1 libgl1 libgl1-mesa-dri\n  \
     Fedora:          dnf install mesa-libEGL mesa-libGL mesa-dri-drivers\n  \
     Arch:            pacman -S mesa"
};

const UNMASKED_RENDERER_WEBGL: u32 = 0x9246;

/// An ES driver is held to what WebGL2 promises, so that all of them draw alike.
pub(crate) struct Caps {
    pub renderer: String,
    /// The processor does the drawing.
    pub is_software: bool,
    /// Four samples are known to lie in Direct3D's pattern, which OpenGL does not promise.
    pub has_standard_samples: bool,
    pub max_texture_size: u32,
    /// The first lines of every shader.
    pub shader_header: &'static str,
    pub max_line_width: f32,
    pub max_point_size: f32,
    /// Points have whole sizes and sit on the pixel grid, where a sprite may have any size.
    pub has_old_points: bool,
    pub has_polygon_mode: bool,
    /// The front and the back may have different polygon modes.
    pub has_sided_polygon_mode: bool,
    pub has_clip_distances: bool,
    pub has_depth_clamp: bool,
    /// The near end of the depth range may be greater than the far end.
    pub has_reversed_depth_range: bool,
    /// A flat varying takes its value from a primitive's first vertex, and not from its last.
    pub first_vertex_provokes: bool,
    /// Multisampling and a shader's point size can be switched. Otherwise both are always on.
    pub has_switches: bool,
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    pub has_logic_op: bool,
    pub reads_depths: bool,
    /// A query's result can be waited for. WebGL gives none until the frame is over.
    pub waits_for_queries: bool,
    /// Buffers can be mapped, and `glFinish` waits. A browser allows neither.
    pub is_synchronous: bool,
}

impl Caps {
    /// # Safety
    /// The context of `gl` must be current.
    pub unsafe fn of(gl: &glow::Context) -> DriverResult<Self> {
        let &glow::Version { major, minor, is_embedded, .. } = gl.version();
        let (is_desktop, is_web) = (!is_embedded, cfg!(target_family = "wasm"));
        // WebGL2 has the version 2.0.
        if (major, minor) < if is_desktop { (3, 3) } else { (3 - u32::from(is_web), 0) } {
            let kind = if is_desktop { "" } else { " ES" };
            return Err(format!("OpenGL 3.3 or OpenGL ES 3.0 is needed, and this is OpenGL{kind} {major}.{minor}"));
        }
        // SAFETY: the context is current, and each range is two numbers.
        unsafe {
            let has_bit = |name, bit| is_desktop && gl.get_parameter_i32(name) as u32 & bit != 0;
            let top = |name| {
                let mut range = [1.0; 2];
                gl.get_parameter_f32_slice(name, &mut range);
                range[1]
            };
            // macOS gives such a context whatever is asked for. A wide line is an error there, whatever the range says.
            let is_forward = has_bit(glow::CONTEXT_FLAGS, glow::CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT);
            let is_old = has_bit(glow::CONTEXT_PROFILE_MASK, glow::CONTEXT_COMPATIBILITY_PROFILE_BIT) && !is_forward;
            let mut renderer = gl.get_parameter_string(glow::RENDERER);
            if renderer == "WebKit WebGL" && gl.supported_extensions().contains("WEBGL_debug_renderer_info") {
                renderer = gl.get_parameter_string(UNMASKED_RENDERER_WEBGL);
            }
            let can_choose_provoking_vertex =
                is_desktop || gl.supported_extensions().contains("WEBGL_provoking_vertex");
            let software = ["llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"];
            Ok(Self {
                is_software: software.iter().any(|name| renderer.contains(name)),
                has_standard_samples: renderer.contains("llvmpipe"),
                renderer,
                max_texture_size: gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as u32,
                shader_header: if is_desktop { DESKTOP_HEADER } else { EMBEDDED_HEADER },
                max_line_width: if is_desktop && !is_forward { top(glow::ALIASED_LINE_WIDTH_RANGE) } else { 1.0 },
                max_point_size: top(if is_desktop { glow::POINT_SIZE_RANGE } else { glow::ALIASED_POINT_SIZE_RANGE }),
                has_old_points: is_old,
                has_polygon_mode: is_desktop,
                has_sided_polygon_mode: is_old,
                has_clip_distances: is_desktop,
                has_depth_clamp: is_desktop,
                has_reversed_depth_range: is_desktop,
                first_vertex_provokes: can_choose_provoking_vertex
                    && gl.get_parameter_i32(glow::PROVOKING_VERTEX) as u32 == glow::FIRST_VERTEX_CONVENTION,
                has_switches: is_desktop,
                has_logic_op: is_desktop,
                reads_depths: is_desktop,
                waits_for_queries: is_desktop,
                is_synchronous: !is_web,
            })
        }
    }
}
