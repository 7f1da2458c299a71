//! Looks: lighting equations that take the place of OpenGL's. Maps, translucency and lighting at vertices work in each.

#![cfg_attr(not(feature = "viewer"), allow(dead_code, reason = "only the viewer chooses a look"))]

use glam::Vec4;

/// A lighting equation, numbered as `LOOK` is in `looks.glsl`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Equation {
    Studio = 1,
    Unlit,
    Matcap,
    Normals,
    Zebra,
}

/// Changes to the lighting of every compiled model. The default changes nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Look {
    pub equation: Option<Equation>,
    /// The direction of the key light with the exposure, and then the eye's three axes in the model's coordinates.
    pub parameters: [Vec4; 4],
    /// The shininess to use in place of every material's own.
    pub shininess: Option<f32>,
    /// The grey to use in place of every material's specular colour.
    pub specular: Option<f32>,
}

impl Look {
    /// Whether it sets the highlight, which a physically based material then gives way to.
    pub(super) fn sets_highlight(&self) -> bool {
        self.shininess.or(self.specular).is_some()
    }
}
