//! Reading the state back.

use glam::Vec4;

use crate::legacy::get::Query;
use crate::legacy::{
    ClipPlane, Context, EvalMap, Face, Hint, HintMode, Light, LightProperties, MapTarget, PixelMap, TexCoord, TexGen,
    TexGenProperties,
};

/// What the [`MaterialParam`](crate::legacy::MaterialParam)s, or colour material, have set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct MaterialProperties {
    pub ambient: Vec4,
    pub diffuse: Vec4,
    pub specular: Vec4,
    pub emission: Vec4,
    pub shininess: f32,
}

/// # Queries
///
/// They answer at once, also while a list is being recorded.
impl Context {
    /// One of the values in [`get`](crate::legacy::get), such as `gl.get(get::LINE_WIDTH)`.
    #[doc(alias = "glGetBooleanv", alias = "glGetIntegerv", alias = "glGetFloatv", alias = "glGetDoublev")]
    #[doc(alias = "glGetString", alias = "glGetTexEnv", alias = "glGetPolygonStipple")]
    pub fn get<T>(&self, query: Query<T>) -> T {
        (query.0)(&self.machine)
    }

    /// A light.
    #[doc(alias = "glGetLight")]
    pub fn get_light(&self, light: Light) -> LightProperties {
        self.machine.state.lighting.lights[light as usize]
    }

    /// The back's material for [`Face::Back`], and else the front's.
    #[doc(alias = "glGetMaterial")]
    pub fn get_material(&self, face: Face) -> MaterialProperties {
        let material = self.machine.state.material(face.sides().start);
        let [ambient, diffuse, specular, emission] = material.colors;
        MaterialProperties { ambient, diffuse, specular, emission, shininess: material.shininess }
    }

    /// A plane, in eye coordinates.
    #[doc(alias = "glGetClipPlane")]
    pub fn get_clip_plane(&self, plane: ClipPlane) -> Vec4 {
        self.machine.state.clip_planes[plane as usize]
    }

    /// A generator of the active unit. An eye plane is in eye coordinates.
    #[doc(alias = "glGetTexGen")]
    pub fn get_tex_gen(&self, axis: TexCoord) -> TexGen {
        self.get_tex_gen_properties(axis).in_use()
    }

    /// Likewise, with the planes of both linear modes.
    pub fn get_tex_gen_properties(&self, axis: TexCoord) -> TexGenProperties {
        self.machine.state.unit().generators[axis as usize]
    }

    /// A curve.
    #[doc(alias = "glGetMap")]
    pub fn get_map1(&self, target: MapTarget) -> &EvalMap {
        &self.machine.maps.0[0][target as usize]
    }

    /// A surface.
    pub fn get_map2(&self, target: MapTarget) -> &EvalMap {
        &self.machine.maps.0[1][target as usize]
    }

    /// A table's entries.
    #[doc(alias = "glGetPixelMap")]
    pub fn get_pixel_map(&self, map: PixelMap) -> &[f32] {
        &self.machine.pixel_maps.0[map as usize]
    }

    /// A wish.
    pub fn get_hint(&self, hint: Hint) -> HintMode {
        self.machine.state.hints[hint as usize]
    }
}
