//! All of OpenGL's state but the matrices, with its initial values, in the groups that `push_attrib` saves.

use glam::{Vec3, Vec4};

use super::geometry::Vertex;
use super::{
    Attribs, BlendFactor, Capability, ClipPlane, ColorMaterial, Comparison, Face, FogMode, FrontFace, Light,
    MatrixMode, PolygonMode, ShadeModel, StencilAction, TexCoord, TexEnv, TexGen, Texture,
};
use crate::gpu::{Raster, Rectangle, StencilSide};

const BLACK: Vec4 = Vec4::W;

#[derive(Clone)]
pub(crate) struct State {
    pub enabled: [bool; CAPABILITY_COUNT],
    pub current: Vertex,
    pub lighting: Lighting,
    pub texturing: Texturing,
    pub fog: FogState,
    pub matrix_mode: MatrixMode,
    /// In eye coordinates.
    pub clip_planes: [Vec4; 6],
    pub color: ColorBuffer,
    pub depth: DepthBuffer,
    pub stencil: StencilBuffer,
    pub polygon: Polygons,
    pub point_size: f32,
    pub line_width: f32,
    pub viewport: Rectangle,
    pub depth_range: [f32; 2],
    pub scissor: Rectangle,
}

#[derive(Clone, Copy)]
pub(crate) struct Lighting {
    pub lights: [LightSource; 8],
    pub ambient: Vec4,
    pub two_sided: bool,
    pub local_viewer: bool,
    pub separate_specular: bool,
    /// Front and back. While colour material is enabled, the properties that it replaces are out of date here.
    pub materials: [Surface; 2],
    pub color_material: (Face, ColorMaterial),
    pub shade_model: ShadeModel,
}

/// A light, placed in eye coordinates.
#[derive(Clone, Copy)]
pub(crate) struct LightSource {
    pub ambient: Vec4,
    pub diffuse: Vec4,
    pub specular: Vec4,
    pub position: Vec4,
    pub spot_direction: Vec3,
    pub spot_exponent: f32,
    pub spot_cutoff: f32,
    pub attenuation: [f32; 3],
}

/// The material of one side.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Surface {
    /// Ambient, diffuse, specular and emission.
    pub colors: [Vec4; 4],
    pub shininess: f32,
}

#[derive(Clone)]
pub(crate) struct Texturing {
    pub bound: Option<Texture>,
    pub environment: TexEnv,
    pub environment_color: Vec4,
    /// For s and t. An eye plane is in eye coordinates.
    pub generators: [TexGen; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct FogState {
    pub mode: FogMode,
    pub density: f32,
    pub start: f32,
    pub end: f32,
    pub color: Vec4,
}

#[derive(Clone, Copy)]
pub(crate) struct ColorBuffer {
    pub alpha_test: (Comparison, f32),
    pub blend: [BlendFactor; 4],
    pub mask: [bool; 4],
    pub clear: Vec4,
}

#[derive(Clone, Copy)]
pub(crate) struct DepthBuffer {
    pub test: Comparison,
    pub mask: bool,
    pub clear: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct StencilBuffer {
    pub sides: [StencilSide; 2],
    pub mask: u8,
    pub clear: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Polygons {
    pub cull: Face,
    pub front_face: FrontFace,
    pub modes: [PolygonMode; 2],
    pub offset: [f32; 2],
}

impl State {
    pub fn new(viewport: Rectangle) -> Self {
        let light = |color| LightSource {
            ambient: BLACK,
            diffuse: color,
            specular: color,
            position: Vec4::Z,
            spot_direction: Vec3::NEG_Z,
            spot_exponent: 0.0,
            spot_cutoff: 180.0,
            attenuation: [1.0, 0.0, 0.0],
        };
        let grey = |level| Vec3::splat(level).extend(1.0);
        let stencil = StencilSide { test: (Comparison::Always, 0, u8::MAX), actions: [StencilAction::Keep; 3] };
        Self {
            enabled: std::array::from_fn(|index| index == Capability::Multisample.index()),
            current: Vertex::INITIAL,
            lighting: Lighting {
                lights: std::array::from_fn(|index| light(if index == 0 { Vec4::ONE } else { BLACK })),
                ambient: grey(0.2),
                two_sided: false,
                local_viewer: false,
                separate_specular: false,
                materials: [Surface { colors: [grey(0.2), grey(0.8), BLACK, BLACK], shininess: 0.0 }; 2],
                color_material: (Face::FrontAndBack, ColorMaterial::AmbientAndDiffuse),
                shade_model: ShadeModel::Smooth,
            },
            texturing: Texturing {
                bound: None,
                environment: TexEnv::Modulate,
                environment_color: Vec4::ZERO,
                generators: [Vec4::X, Vec4::Y].map(|plane| TexGen::EyeLinear(plane.into())),
            },
            fog: FogState { mode: FogMode::Exp, density: 1.0, start: 0.0, end: 1.0, color: Vec4::ZERO },
            matrix_mode: MatrixMode::Modelview,
            clip_planes: [Vec4::ZERO; 6],
            color: ColorBuffer {
                alpha_test: (Comparison::Always, 0.0),
                blend: [BlendFactor::One, BlendFactor::Zero, BlendFactor::One, BlendFactor::Zero],
                mask: [true; 4],
                clear: Vec4::ZERO,
            },
            depth: DepthBuffer { test: Comparison::Less, mask: true, clear: 1.0 },
            stencil: StencilBuffer { sides: [stencil; 2], mask: u8::MAX, clear: 0 },
            polygon: Polygons {
                cull: Face::Back,
                front_face: FrontFace::CounterClockwise,
                modes: [PolygonMode::Fill; 2],
                offset: [0.0; 2],
            },
            point_size: 1.0,
            line_width: 1.0,
            viewport,
            depth_range: [0.0, 1.0],
            scissor: viewport,
        }
    }

    #[inline]
    pub fn is_enabled(&self, capability: impl Into<Capability>) -> bool {
        self.enabled[capability.into().index()]
    }

    #[inline]
    pub fn switch(&mut self, capability: Capability) -> &mut bool {
        &mut self.enabled[capability.index()]
    }

    /// Four bits for each side, set for the material colours that now follow the current colour.
    pub fn tracked_colors(&self) -> u32 {
        let (face, properties) = self.lighting.color_material;
        let bits = face.sides().map(|side| (properties as u32) << (4 * side)).sum();
        if self.is_enabled(Capability::ColorMaterial) { bits } else { 0 }
    }

    /// Writes the current colour into the material colours that follow it, as is due before they stop.
    pub fn settle_tracked_colors(&mut self) {
        let tracked = self.tracked_colors();
        let colors = self.lighting.materials.iter_mut().flat_map(|surface| &mut surface.colors);
        for (_, color) in colors.enumerate().filter(|(bit, _)| tracked >> bit & 1 != 0) {
            *color = self.current.color.into();
        }
    }

    pub fn active_clip_planes(&self) -> impl Iterator<Item = Vec4> {
        ClipPlane::ALL.into_iter().filter(|&plane| self.is_enabled(plane)).map(|plane| self.clip_planes[plane as usize])
    }

    pub fn active_lights(&self) -> impl Iterator<Item = &LightSource> {
        Light::ALL
            .into_iter()
            .filter(|&light| self.is_enabled(light))
            .map(|light| &self.lighting.lights[light as usize])
    }

    pub fn raster(&self) -> Raster {
        use Capability::*;
        Raster {
            viewport: self.viewport,
            depth_range: self.depth_range,
            scissor: self.is_enabled(ScissorTest).then_some(self.scissor),
            blend: self.is_enabled(Blend).then_some(self.color.blend),
            depth_test: self.is_enabled(DepthTest).then_some(self.depth.test),
            stencil: self.is_enabled(StencilTest).then_some(self.stencil.sides),
            color_mask: self.color.mask,
            depth_mask: self.depth.mask,
            stencil_mask: self.stencil.mask,
            cull: self.is_enabled(CullFace).then_some(self.polygon.cull),
            front_face: self.polygon.front_face,
            polygon_modes: self.polygon.modes,
            polygon_offset: self.polygon.offset,
            offset_applies: [PolygonOffsetPoint, PolygonOffsetLine, PolygonOffsetFill].map(|it| self.is_enabled(it)),
            line_width: self.line_width,
            point_size: self.point_size,
            clip_plane_count: self.active_clip_planes().count() as u32,
            multisample: self.is_enabled(Multisample),
            depth_clamp: self.is_enabled(DepthClamp),
        }
    }

    /// Takes `groups` back from a saved state.
    pub fn restore(&mut self, saved: Self, groups: Attribs) {
        self.settle_tracked_colors();
        for capability in Capability::all().filter(|capability| groups.intersects(capability.group() | Attribs::ENABLE))
        {
            *self.switch(capability) = saved.is_enabled(capability);
        }
        macro_rules! restore {
            ($($group:ident: $($field:ident),+;)+) => {
                $(if groups.intersects(Attribs::$group) { $(self.$field = saved.$field;)+ })+
            };
        }
        restore! {
            CURRENT: current;
            LIGHTING: lighting;
            TEXTURE: texturing;
            FOG: fog;
            TRANSFORM: matrix_mode, clip_planes;
            COLOR_BUFFER: color;
            DEPTH_BUFFER: depth;
            STENCIL_BUFFER: stencil;
            POLYGON: polygon;
            POINT: point_size;
            LINE: line_width;
            VIEWPORT: viewport, depth_range;
            SCISSOR: scissor;
        }
    }
}

const CAPABILITY_COUNT: usize = 34;

impl Capability {
    /// Its place in [`State::enabled`].
    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Light(light) => light as usize,
            Self::ClipPlane(plane) => 8 + plane as usize,
            Self::TextureGen(axis) => 14 + axis as usize,
            Self::AlphaTest => 16,
            Self::Blend => 17,
            Self::ColorMaterial => 18,
            Self::CullFace => 19,
            Self::DepthClamp => 20,
            Self::DepthTest => 21,
            Self::Fog => 22,
            Self::Lighting => 23,
            Self::Multisample => 24,
            Self::Normalize => 25,
            Self::PerPixelLighting => 26,
            Self::PolygonOffsetFill => 27,
            Self::PolygonOffsetLine => 28,
            Self::PolygonOffsetPoint => 29,
            Self::RescaleNormal => 30,
            Self::ScissorTest => 31,
            Self::StencilTest => 32,
            Self::Texture2d => 33,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        use Capability::*;
        let plain = [
            AlphaTest,
            Blend,
            ColorMaterial,
            CullFace,
            DepthClamp,
            DepthTest,
            Fog,
            Lighting,
            Multisample,
            Normalize,
            PerPixelLighting,
            PolygonOffsetFill,
            PolygonOffsetLine,
            PolygonOffsetPoint,
            RescaleNormal,
            ScissorTest,
            StencilTest,
            Texture2d,
        ];
        let lights = super::Light::ALL.map(Light).into_iter();
        lights
            .chain(super::ClipPlane::ALL.map(ClipPlane))
            .chain([TexCoord::S, TexCoord::T].map(TextureGen))
            .chain(plain)
    }

    /// The group that saves it, besides [`Attribs::ENABLE`].
    fn group(self) -> Attribs {
        use Capability::*;
        match self {
            Light(_) | Lighting | ColorMaterial | PerPixelLighting => Attribs::LIGHTING,
            ClipPlane(_) | Normalize | RescaleNormal | DepthClamp => Attribs::TRANSFORM,
            TextureGen(_) | Texture2d => Attribs::TEXTURE,
            AlphaTest | Blend => Attribs::COLOR_BUFFER,
            CullFace | PolygonOffsetFill | PolygonOffsetLine | PolygonOffsetPoint => Attribs::POLYGON,
            DepthTest => Attribs::DEPTH_BUFFER,
            Fog => Attribs::FOG,
            ScissorTest => Attribs::SCISSOR,
            StencilTest => Attribs::STENCIL_BUFFER,
            Multisample => Attribs::ENABLE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_capability_has_a_place_of_its_own() {
        assert!(Capability::all().map(Capability::index).eq(0..CAPABILITY_COUNT));
    }
}
