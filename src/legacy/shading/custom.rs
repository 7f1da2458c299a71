//! A shading of the caller's, which adds to OpenGL's.

use crate::gpu::Value;

/// GLSL, with its uniforms and textures, that is linked into the program for a draw call.
///
/// `fragment.glsl` declares the functions that it must define. It may use all that `varyings.glsl` and
/// `lighting.glsl` declare.
pub(crate) trait Shading {
    /// Tells this shading's GLSL from any other, and says what that needs.
    fn key(&self) -> ShadingKey;

    /// The GLSL for both stages, and then that for the fragment stage alone. It is asked for once for each program.
    fn glsl(&self) -> [String; 2];

    /// The number of the uniform with this name, if it is one of the shading's own.
    fn find_uniform(&self, name: &str) -> Option<usize>;

    /// Gives that uniform its value or its texture.
    fn set_uniform(&self, number: usize, value: &mut Value);
}

/// What a program with a [`Shading`] is compiled for. The default stands for no shading.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ShadingKey {
    /// Shadings with the same variant have the same GLSL, and 0 has none.
    pub variant: u32,
    /// It defines `light_side` in place of OpenGL's lighting equation.
    pub has_lighting: bool,
    /// It applies textures at the first unit's coordinates, and adds the emission after them.
    pub has_textures: bool,
    /// It makes each pixel's normal without those of the vertices, so lighting is for each pixel.
    pub derives_normals: bool,
    /// It reads `v_position` where lighting is for each pixel.
    pub reads_position: bool,
}
