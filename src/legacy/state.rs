//! All of OpenGL's state but the matrices, with its initial values, in the groups that `push_attrib` saves.

use glam::{Mat3, Mat4, Vec3, Vec4};

use super::capability::{self, Switches};
use super::evaluators::Grid;
use super::finished::RasterPos;
use super::lighting::{FaceMaterial, LightProperties, Lighting};
use super::list::ListBase;
use super::pixels::Transfer;
use super::vertex::{Current, UNITS};
use super::{
    Attribs, BlendEquation, BlendFactor, Capability, ClipPlane, ColorMaterial, Comparison, DrawBuffer, Face, FogMode,
    FrontFace, HintMode, Light, LogicOp, MatrixMode, PolygonMode, ReadBuffer, ShadeModel, StencilAction, TexCoord,
    TexEnv, TexGen, TexGenMode, TexGenProperties, Texture, TextureUnit,
};
use crate::gpu::{Raster, Rectangle, StencilSide};

const BLACK: Vec4 = Vec4::W;

#[derive(Clone)]
pub(crate) struct State {
    pub enabled: Switches,
    pub current: Current,
    pub raster_pos: RasterPos,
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
    /// The factor, and the pattern.
    pub line_stipple: (u32, u16),
    pub polygon_stipple: [u8; 128],
    pub viewport: Rectangle,
    pub depth_range: [f32; 2],
    pub scissor: Rectangle,
    pub transfer: Transfer,
    pub zoom: [f32; 2],
    pub read_buffer: ReadBuffer,
    pub clear_accum: Vec4,
    /// For curves, and then for u and v of surfaces.
    pub grids: [Grid; 3],
    pub list_base: ListBase,
    pub hints: [HintMode; 5],
    /// The share of the samples, and whether the others are meant.
    pub sample_coverage: (f32, bool),
}

#[derive(Clone)]
pub(crate) struct Texturing {
    pub units: [Unit; UNITS],
    pub active: TextureUnit,
}

#[derive(Clone)]
pub(crate) struct Unit {
    /// For each target. `None` stands for its default texture.
    pub bound: [Option<Texture>; 2],
    pub environment: TexEnv,
    pub environment_color: Vec4,
    /// For s, t, r and q.
    pub generators: [TexGenProperties; 4],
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
    /// For colour, and for alpha.
    pub blend_equations: [BlendEquation; 2],
    pub blend_color: Vec4,
    pub logic_op: LogicOp,
    pub draw_buffer: DrawBuffer,
    pub mask: [bool; 4],
    pub clear: Vec4,
    /// These two are of colour-index mode, and have no effect.
    pub index_mask: u32,
    pub clear_index: f32,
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
        let light = |color| LightProperties {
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
            enabled: capability::initial(),
            current: Current::INITIAL,
            raster_pos: RasterPos::INITIAL,
            lighting: Lighting {
                lights: std::array::from_fn(|index| light(if index == 0 { Vec4::ONE } else { BLACK })),
                ambient: grey(0.2),
                two_sided: false,
                local_viewer: false,
                separate_specular: false,
                materials: [FaceMaterial { colors: [grey(0.2), grey(0.8), BLACK, BLACK], shininess: 0.0 }; 2],
                color_material: (Face::FrontAndBack, ColorMaterial::AmbientAndDiffuse),
                shade_model: ShadeModel::Smooth,
            },
            texturing: Texturing {
                units: std::array::from_fn(|_| Unit {
                    bound: [None, None],
                    environment: TexEnv::Modulate,
                    environment_color: Vec4::ZERO,
                    generators: [Vec4::X, Vec4::Y, Vec4::ZERO, Vec4::ZERO].map(|plane| TexGenProperties {
                        mode: TexGenMode::EyeLinear,
                        object_plane: plane,
                        eye_plane: plane,
                    }),
                }),
                active: TextureUnit::T0,
            },
            fog: FogState { mode: FogMode::Exp, density: 1.0, start: 0.0, end: 1.0, color: Vec4::ZERO },
            matrix_mode: MatrixMode::Modelview,
            clip_planes: [Vec4::ZERO; 6],
            color: ColorBuffer {
                alpha_test: (Comparison::Always, 0.0),
                blend: [BlendFactor::One, BlendFactor::Zero, BlendFactor::One, BlendFactor::Zero],
                blend_equations: [BlendEquation::Add; 2],
                index_mask: u32::MAX,
                clear_index: 0.0,
                blend_color: Vec4::ZERO,
                logic_op: LogicOp::Copy,
                draw_buffer: DrawBuffer::Back,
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
            line_stipple: (1, u16::MAX),
            polygon_stipple: [u8::MAX; 128],
            viewport,
            depth_range: [0.0, 1.0],
            scissor: viewport,
            transfer: Transfer::NONE,
            zoom: [1.0; 2],
            read_buffer: ReadBuffer::Back,
            clear_accum: Vec4::ZERO,
            grids: [Grid { steps: 1, range: [0.0, 1.0] }; 3],
            list_base: ListBase::Number(0),
            hints: [HintMode::DontCare; 5],
            sample_coverage: (1.0, false),
        }
    }

    /// For a capability of a texture unit, on the active one.
    #[inline]
    pub fn is_enabled(&self, capability: impl Into<Capability>) -> bool {
        self.enabled[capability.into().index(self.texturing.active as usize)]
    }

    #[inline]
    pub fn switch(&mut self, capability: Capability) -> &mut bool {
        &mut self.enabled[capability.index(self.texturing.active as usize)]
    }

    pub fn unit(&self) -> &Unit {
        &self.texturing.units[self.texturing.active as usize]
    }

    pub fn unit_mut(&mut self) -> &mut Unit {
        &mut self.texturing.units[self.texturing.active as usize]
    }

    pub fn generator(&self, unit: usize, axis: TexCoord) -> Option<TexGen> {
        let is_enabled = self.enabled[Capability::TextureGen(axis).index(unit)];
        is_enabled.then_some(self.texturing.units[unit].generators[axis as usize].in_use())
    }

    /// The place of a stack among modelview, projection, and each unit's.
    pub fn stack(&self, mode: MatrixMode) -> usize {
        mode as usize + if mode == MatrixMode::Texture { self.texturing.active as usize } else { 0 }
    }

    /// The inverse transpose of the modelview matrix, in `f64` since a determinant cubes the scale.
    pub fn normal_matrix(&self, modelview: Mat4) -> Mat3 {
        let matrix = Mat3::from_mat4(modelview).as_dmat3();
        if matrix.determinant() == 0.0 {
            return Mat3::IDENTITY;
        }
        let normal_matrix = matrix.inverse().transpose();
        let rescales = self.is_enabled(Capability::RescaleNormal) || self.is_enabled(Capability::Normalize);
        (normal_matrix / if rescales { normal_matrix.z_axis.length() } else { 1.0 }).as_mat3()
    }

    /// Four bits for each side, set for the material colours that now follow the current colour.
    pub fn tracked_colors(&self) -> u32 {
        let (face, properties) = self.lighting.color_material;
        let bits = face.sides().map(|side| (properties as u32) << (4 * side)).sum();
        if self.is_enabled(Capability::ColorMaterial) { bits } else { 0 }
    }

    /// Writes the current colour into the material colours that follow it, as is due before they stop.
    pub fn settle_tracked_colors(&mut self) {
        self.lighting.materials = [0, 1].map(|side| self.material(side));
    }

    pub fn material(&self, side: usize) -> FaceMaterial {
        self.lighting.materials[side].tracking(self.tracked_colors() >> (4 * side), self.current.color.into())
    }

    pub fn active_clip_planes(&self) -> impl Iterator<Item = Vec4> {
        ClipPlane::ALL.into_iter().filter(|&plane| self.is_enabled(plane)).map(|plane| self.clip_planes[plane as usize])
    }

    pub fn active_lights(&self) -> impl Iterator<Item = &LightProperties> {
        Light::ALL
            .into_iter()
            .filter(|&light| self.is_enabled(light))
            .map(|light| &self.lighting.lights[light as usize])
    }

    pub fn raster(&self) -> Raster {
        use Capability::*;
        let logic_op = self.is_enabled(ColorLogicOp).then_some(self.color.logic_op);
        Raster {
            viewport: self.viewport,
            depth_range: self.depth_range.map(|depth| depth.clamp(0.0, 1.0)),
            scissor: self.is_enabled(ScissorTest).then_some(self.scissor),
            blend: (self.is_enabled(Blend) && logic_op.is_none()).then_some(self.color.blend),
            blend_equations: if logic_op.is_none() { self.color.blend_equations } else { [BlendEquation::Add; 2] },
            blend_color: self.color.blend_color.into(),
            logic_op: logic_op.filter(|&operation| operation != LogicOp::Copy),
            depth_test: self.is_enabled(DepthTest).then_some(self.depth.test),
            stencil: self.is_enabled(StencilTest).then_some(self.stencil.sides),
            color_mask: if self.color.draw_buffer == DrawBuffer::None { [false; 4] } else { self.color.mask },
            depth_mask: self.depth.mask,
            stencil_mask: self.stencil.mask,
            cull: self.is_enabled(CullFace).then_some(self.polygon.cull),
            front_face: self.polygon.front_face,
            polygon_modes: self.polygon.modes,
            polygon_offset: self.polygon.offset,
            offset_applies: [PolygonOffsetPoint, PolygonOffsetLine, PolygonOffsetFill].map(|it| self.is_enabled(it)),
            line_width: self.line_width,
            point_size: self.point_size,
            flat_shaded: self.lighting.shade_model == ShadeModel::Flat,
            clip_plane_count: self.active_clip_planes().count() as u32,
            multisample: self.is_enabled(Multisample),
            alpha_to_coverage: self.is_enabled(SampleAlphaToCoverage),
            alpha_to_one: self.is_enabled(SampleAlphaToOne),
            sample_coverage: self.is_enabled(SampleCoverage).then_some(self.sample_coverage),
            depth_clamp: self.is_enabled(DepthClamp),
        }
    }

    /// Takes `groups` back from a saved state.
    pub fn restore(&mut self, saved: Self, groups: Attribs) {
        self.settle_tracked_colors();
        capability::restore(&mut self.enabled, &saved.enabled, groups);
        macro_rules! restore {
            ($($group:ident: $($field:ident),+;)+) => {
                $(if groups.intersects(Attribs::$group) { $(self.$field = saved.$field;)+ })+
            };
        }
        restore! {
            CURRENT: current, raster_pos;
            LIGHTING: lighting;
            TEXTURE: texturing;
            FOG: fog;
            TRANSFORM: matrix_mode, clip_planes;
            COLOR_BUFFER: color;
            DEPTH_BUFFER: depth;
            STENCIL_BUFFER: stencil;
            POLYGON: polygon;
            POINT: point_size;
            LINE: line_width, line_stipple;
            POLYGON_STIPPLE: polygon_stipple;
            VIEWPORT: viewport, depth_range;
            SCISSOR: scissor;
            PIXEL_MODE: transfer, zoom, read_buffer;
            ACCUM_BUFFER: clear_accum;
            EVAL: grids;
            LIST: list_base;
            HINT: hints;
            MULTISAMPLE: sample_coverage;
        }
    }
}
