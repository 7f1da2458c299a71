//! What a program is compiled for. Each field is a `#define` of the same name in capitals.

use std::fmt::Write;

use glam::Vec3;

use super::inputs::{Inputs, PictureKind};
use crate::gpu::Attribute;
use crate::indexing::Topology;
use crate::legacy::lighting::LightProperties;
use crate::legacy::texture::Sampled;
use crate::legacy::{Capability, Comparison, FogMode, InternalFormat, LogicOp, PolygonMode};
use crate::legacy::{ShadeModel, TexCoord, TexEnv, TexGen, TextureTarget};

macro_rules! key {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// State that has no effect is left at its default here, so that it compiles no new program.
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub(super) struct Key {
            $($(#[$doc])* $field: $type,)*
        }

        impl Key {
            pub fn defines(&self) -> String {
                let mut text = String::new();
                for (name, value) in CONSTANTS.into_iter().chain([$((stringify!($field), self.$field.number())),*]) {
                    let _ = writeln!(text, "#define {} {value}", name.to_uppercase());
                }
                text
            }
        }
    };
}

key! {
    has_normals: bool,
    has_colors: bool,
    has_texcoords: bool,
    has_extra: bool,
    finished: bool,
    /// Whether some vertices take attributes from the caller of their list.
    inherits: bool,
    has_spans: bool,
    span_materials: bool,
    draws_points: bool,
    clips_points: bool,
    flat_shaded: bool,
    normalize: bool,
    lighting: bool,
    per_pixel: bool,

    two_sided: bool,
    sides_differ: bool,
    local_viewer: bool,
    separate_specular: bool,
    /// Ambient, diffuse, specular and emission, for the front and then the back.
    color_material: Flags,
    light_count: u32,
    positional_lights: Flags,
    spot_lights: Flags,
    specular_lights: Flags,
    /// Up to the last that is in use. The next seven have four bits for each.
    unit_count: u8,
    texture_modes: u16,
    texture_formats: u16,
    texture_shapes: u16,
    texgen_s: u16,
    texgen_t: u16,
    texgen_r: u16,
    texgen_q: u16,
    /// The variant of a custom shading. The next four are what it needs.
    custom_shading: u32,
    custom_lighting: bool,
    custom_textures: bool,
    derived_normals: bool,
    reads_position: bool,
    fog_mode: Option<FogMode>,
    alpha_test: Option<Comparison>,
    clip_plane_count: u32,
    /// The front, and the back.
    outlined_faces: Flags,
    dotted_faces: Flags,
    stippled_faces: Flags,
    /// The corners of the shape whose coverage is worked out.
    smoothed: u8,
    picture: Option<PictureKind>,
    logic_op: Option<LogicOp>,
    blends_logic: bool,
    draws_front: bool,
    clips_fragments: bool,
    clamps_depth: bool,
    reverses_depth: bool,
    /// Those of each primitive, if the mesh is rebuilt. The fields below count only then.
    corners: u32,
    pieces: u32,
    front_mode: Option<PolygonMode>,
    back_mode: Option<PolygonMode>,
    thin_lines: bool,
    has_segments: bool,
    depth_clamp: bool,
}

/// The values that the shaders compare the fields with.
const CONSTANTS: [(&str, u32); 14] = [
    ("COLORS", PictureKind::Colors as u32),
    ("DEPTHS", PictureKind::Depths as u32),
    ("OBJECT_LINEAR", Generator::ObjectLinear as u32),
    ("EYE_LINEAR", Generator::EyeLinear as u32),
    ("SPHERE_MAP", Generator::SphereMap as u32),
    ("REPLACE", TexEnv::Replace as u32),
    ("DECAL", TexEnv::Decal as u32),
    ("BLEND", TexEnv::Blend as u32),
    ("ADD", TexEnv::Add as u32),
    ("POINT", PolygonMode::Point as u32),
    ("LINE", PolygonMode::Line as u32),
    ("FILL", PolygonMode::Fill as u32),
    ("FOG_LINEAR", FogMode::Linear as u32),
    ("FOG_EXP", FogMode::Exp as u32),
];

enum Generator {
    ObjectLinear = 1,
    EyeLinear,
    SphereMap,
}

/// One bit for each of several things, the first lowest.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Flags(u32);

impl Flags {
    fn of(flags: impl IntoIterator<Item = bool>) -> Self {
        Self(flags.into_iter().enumerate().map(|(bit, flag)| u32::from(flag) << bit).sum())
    }
}

/// A field as the preprocessor sees it. Off is 0.
trait Number {
    fn number(self) -> u32;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            fn number(self) -> u32 {
                self as u32
            }
        }
    )*};
}

numbers!(bool, u8, u16, u32, PictureKind, LogicOp, FogMode, Comparison, PolygonMode);

impl Number for Flags {
    fn number(self) -> u32 {
        self.0
    }
}

impl<T: Number> Number for Option<T> {
    fn number(self) -> u32 {
        self.map_or(0, T::number)
    }
}

impl Key {
    pub fn of(inputs: &Inputs) -> Self {
        let Inputs { state, mesh, options, shading, emulation, .. } = inputs;
        let rebuilding = emulation.rebuilding;
        let units = |bits: &dyn Fn(usize) -> u16| (0..inputs.unit_count()).map(|unit| bits(unit) << (4 * unit)).sum();
        let textures = |bits: fn(&Sampled) -> u16| units(&|unit| inputs.textures[unit].as_ref().map_or(0, bits));
        let generators = |axis: TexCoord| {
            units(&|unit| match state.generator(unit, axis) {
                None => 0,
                Some(TexGen::ObjectLinear(_)) => Generator::ObjectLinear as u16,
                Some(TexGen::EyeLinear(_)) => Generator::EyeLinear as u16,
                Some(TexGen::SphereMap) => Generator::SphereMap as u16,
            })
        };
        let is_stippled = state.is_enabled(Capability::PolygonStipple) && mesh.topology == Topology::Triangles;
        let faces = |is: fn(PolygonMode) -> bool| {
            Flags::of(state.polygon.modes.map(|mode| mesh.has(Attribute::Outline) && is(mode)))
        };
        let alpha_test = state.is_enabled(Capability::AlphaTest).then_some(state.color.alpha_test.0);
        Self {
            has_normals: mesh.has(Attribute::Normal),
            has_colors: mesh.has(Attribute::Color),
            has_texcoords: mesh.has(Attribute::Texcoord),
            inherits: mesh.has(Attribute::Inherited),
            has_spans: options.merged.is_some(),
            span_materials: options.merged.is_some_and(|merged| merged.has_materials),
            draws_points: mesh.topology == Topology::Points || state.polygon.modes.contains(&PolygonMode::Point),
            clips_points: mesh.topology == Topology::Points,
            flat_shaded: state.lighting.shade_model == ShadeModel::Flat,
            normalize: state.is_enabled(Capability::Normalize),
            has_extra: mesh.has(Attribute::Extra),
            finished: options.is_finished,
            unit_count: inputs.unit_count() as u8,
            texture_modes: textures(|it| it.environment as u16),
            texture_formats: textures(|it| {
                let is_intensity = it.format == InternalFormat::Intensity;
                Flags::of([it.format != InternalFormat::Alpha, it.format.has_alpha(), is_intensity]).0 as u16
            }),
            texture_shapes: textures(|it| {
                Flags::of([it.target == TextureTarget::Texture1d, it.frame.is_some()]).0 as u16
            }),
            texgen_s: generators(TexCoord::S),
            texgen_t: generators(TexCoord::T),
            texgen_r: generators(TexCoord::R),
            texgen_q: generators(TexCoord::Q),
            custom_shading: shading.variant,
            custom_textures: shading.has_textures,
            fog_mode: state.is_enabled(Capability::Fog).then_some(state.fog.mode),
            alpha_test: alpha_test.filter(|&test| test != Comparison::Always),
            clip_plane_count: state.active_clip_planes().count() as u32,
            outlined_faces: faces(|mode| mode != PolygonMode::Fill),
            dotted_faces: faces(|mode| mode == PolygonMode::Point),
            stippled_faces: Flags::of(state.polygon.modes.map(|mode| is_stippled && mode == PolygonMode::Fill)),
            smoothed: options.smoothed.map_or(0, |shape| shape.corners() as u8),
            picture: options.picture.as_ref().map(|picture| picture.kind),
            logic_op: emulation.logic_op,
            blends_logic: emulation.blends_logic,
            draws_front: state.color.draw_buffer.sides()[1],
            clips_fragments: emulation.clips_fragments,
            clamps_depth: emulation.clamps_depth,
            reverses_depth: emulation.reverses_depth,
            corners: rebuilding.map_or(0, |_| mesh.topology.corners() as u32),
            pieces: rebuilding.map_or(0, |it| it.pieces),
            front_mode: rebuilding.and_then(|it| it.modes[0]),
            back_mode: rebuilding.and_then(|it| it.modes[1]),
            has_segments: options.has_segments,
            thin_lines: rebuilding.is_some_and(|it| it.output == Topology::Lines),
            depth_clamp: rebuilding.is_some() && state.is_enabled(Capability::DepthClamp),
            ..if state.is_enabled(Capability::Lighting) { Self::lit(inputs) } else { Self::default() }
        }
    }

    /// Whether the fragment stage needs `texturing.glsl`, and `pixels.glsl`.
    pub fn optional_sources(&self) -> [bool; 2] {
        let is_placed = self.picture.is_some() || self.smoothed != 0 || self.stippled_faces.0 != 0;
        [self.texture_modes != 0, is_placed || self.logic_op.is_some()]
    }

    fn lit(Inputs { state, mesh, options, shading, .. }: &Inputs) -> Self {
        if options.is_finished {
            return Self { lighting: true, separate_specular: true, ..Self::default() };
        }
        let (lighting, tracked) = (&state.lighting, state.tracked_colors());
        let two_sided = lighting.two_sided && mesh.topology == Topology::Triangles;
        let per_pixel = state.is_enabled(Capability::PerPixelLighting) || shading.derives_normals;
        let sides_differ = lighting.materials[0] != lighting.materials[1] || tracked >> 4 != tracked & 15;
        let lights = |is: fn(&LightProperties) -> bool| Flags::of(state.active_lights().map(is));
        Self {
            lighting: true,
            per_pixel,
            derived_normals: shading.derives_normals,
            reads_position: shading.reads_position,
            two_sided,
            sides_differ: two_sided && per_pixel && sides_differ,
            local_viewer: lighting.local_viewer,
            separate_specular: lighting.separate_specular || shading.has_textures || shading.has_lighting,
            custom_lighting: shading.has_lighting,
            color_material: Flags(tracked),
            light_count: state.active_lights().count() as u32,
            positional_lights: lights(|light| light.position.w != 0.0),
            spot_lights: lights(|light| light.spot_cutoff != 180.0),
            specular_lights: lights(|light| light.specular.truncate() != Vec3::ZERO),
            ..Self::default()
        }
    }
}
