//! From the state in use to a shader program and its uniforms.

use std::collections::hash_map::Entry;
use std::fmt::Write;
use std::rc::Rc;

use glam::{Mat3, Mat4, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::state::State;
use super::{Capability, Comparison, FogMode, PixelFormat, PolygonMode, ShadeModel, TexCoord, TexEnv, TexGen, Texture};
use crate::bake::Topology;
use crate::gpu::{self, Attribute, Device, DriverResult, Mesh, Program};

const LIGHTING: &str = include_str!("../../shaders/lighting.glsl");
const VARYINGS: &str = include_str!("../../shaders/varyings.glsl");
const VERTEX: &str = include_str!("../../shaders/vertex.glsl");
const FRAGMENT: &str = include_str!("../../shaders/fragment.glsl");

/// The maps of an OBJ material, in the order of their samplers and of their bits in `MAPS`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum MapSlot {
    Diffuse,
    Specular,
    Emission,
    Opacity,
    Normal,
}

const SAMPLERS: [&str; 6] =
    ["u_texture", "u_diffuse_map", "u_specular_map", "u_emission_map", "u_opacity_map", "u_normal_map"];

#[derive(Clone, Copy)]
enum Uniform {
    Transform,
    Current,
    Material,
    Light,
    TexgenPlane,
    ClipPlane,
    Fragment,
    MapTransform,
}

const UNIFORMS: [&str; 8] = [
    "u_transform",
    "u_current",
    "u_material",
    "u_light",
    "u_texgen_plane",
    "u_clip_plane",
    "u_fragment",
    "u_map_transform",
];

const OBJECT_LINEAR: u32 = 1;
const EYE_LINEAR: u32 = 2;
const SPHERE_MAP: u32 = 3;

/// The values that the shaders compare their options with.
const CONSTANTS: [(&str, u32); 14] = [
    ("OBJECT_LINEAR", OBJECT_LINEAR),
    ("EYE_LINEAR", EYE_LINEAR),
    ("SPHERE_MAP", SPHERE_MAP),
    ("REPLACE", TexEnv::Replace as u32),
    ("DECAL", TexEnv::Decal as u32),
    ("BLEND", TexEnv::Blend as u32),
    ("ADD", TexEnv::Add as u32),
    ("FOG_LINEAR", FogMode::Linear as u32),
    ("FOG_EXP", FogMode::Exp as u32),
    ("DIFFUSE_MAP", 1 << MapSlot::Diffuse as u32),
    ("SPECULAR_MAP", 1 << MapSlot::Specular as u32),
    ("EMISSION_MAP", 1 << MapSlot::Emission as u32),
    ("OPACITY_MAP", 1 << MapSlot::Opacity as u32),
    ("NORMAL_MAP", 1 << MapSlot::Normal as u32),
];

/// What a compiled model adds to OpenGL 1.x.
#[derive(Clone, Default)]
pub(super) struct Extensions {
    /// For each [`MapSlot`]: a texture, with its scale and offset.
    pub maps: [Option<(Rc<gpu::Texture>, Vec4)>; 5],
    pub normal_strength: f32,
    pub implicit_flat_normals: bool,
}

/// Everything that one draw call's shading depends on.
pub(super) struct Inputs<'a> {
    pub state: &'a State,
    /// Modelview, projection and texture.
    pub matrices: &'a [Mat4; 3],
    pub mesh: &'a Mesh,
    pub extensions: &'a Extensions,
}

const OPTION_COUNT: usize = 28;

/// The programs compiled so far, one for each combination of options.
#[derive(Default)]
pub(super) struct Programs(FxHashMap<[u8; OPTION_COUNT], Program>);

impl Programs {
    /// Binds the program, uniforms and textures for a draw call.
    pub fn bind(&mut self, device: &Rc<Device>, inputs: &Inputs) -> DriverResult<()> {
        let options = inputs.options();
        let program = match self.0.entry(options.map(|(_, value)| value as u8)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(compile(device, &options)?),
        };
        program.bind();
        inputs.set_uniforms(program, device);
        inputs.texture().inspect(|texture| texture.gpu.bind(0));
        for (unit, map) in (1..).zip(&inputs.extensions.maps) {
            map.as_ref().inspect(|(texture, _)| texture.bind(unit));
        }
        Ok(())
    }
}

fn compile(device: &Rc<Device>, options: &[(&str, u32)]) -> DriverResult<Program> {
    let mut header = String::from("#version 330 core\n");
    for (name, value) in CONSTANTS.iter().chain(options) {
        let _ = writeln!(header, "#define {name} {value}");
    }
    let stage = |varying, main| format!("{header}#define VARYING {varying}\n{VARYINGS}{LIGHTING}{main}");
    Program::new(device, [&stage("out", VERTEX), &stage("in", FRAGMENT)], &UNIFORMS, &SAMPLERS)
}

fn bits(flags: impl IntoIterator<Item = bool>) -> u32 {
    flags.into_iter().enumerate().map(|(bit, flag)| u32::from(flag) << bit).sum()
}

impl Inputs<'_> {
    fn texture(&self) -> Option<&Texture> {
        let texturing = &self.state.texturing;
        let texture = texturing.bound.as_ref().filter(|_| self.state.is_enabled(Capability::Texture2d))?;
        // OpenGL defines a decal for these two formats only, and Mesa lets the colour through for the others.
        let is_defined =
            texturing.environment != TexEnv::Decal || matches!(texture.format, PixelFormat::Rgb | PixelFormat::Rgba);
        is_defined.then_some(texture)
    }

    /// The shaders' options. State that has no effect is left out of them, so that it compiles no new program.
    fn options(&self) -> [(&'static str, u32); OPTION_COUNT] {
        let Self { state, mesh, extensions, .. } = self;
        let (lighting, texture) = (&state.lighting, self.texture());
        let is_lit = state.is_enabled(Capability::Lighting);
        let when_lit = |value: u32| if is_lit { value } else { 0 };
        let maps = bits(extensions.maps.iter().map(Option::is_some));
        let two_sided = lighting.two_sided && mesh.topology == Topology::Triangles;
        let per_pixel = state.is_enabled(Capability::PerPixelLighting) || extensions.implicit_flat_normals;
        let tracked = state.tracked_colors();
        let sides_differ = lighting.materials[0] != lighting.materials[1] || tracked >> 4 != tracked & 15;
        let generator = |axis: TexCoord| match state.texturing.generators[axis as usize] {
            _ if !state.is_enabled(Capability::TextureGen(axis)) || (texture.is_none() && maps == 0) => 0,
            TexGen::ObjectLinear(_) => OBJECT_LINEAR,
            TexGen::EyeLinear(_) => EYE_LINEAR,
            TexGen::SphereMap => SPHERE_MAP,
        };
        // The low three bits of these GL constants stand for less, equal and greater.
        let alpha_test =
            if state.is_enabled(Capability::AlphaTest) { state.color.alpha_test.0 } else { Comparison::Always };
        let faces = |is: fn(PolygonMode) -> bool| {
            if mesh.has(Attribute::Outline) { bits(state.polygon.modes.map(is)) } else { 0 }
        };
        [
            ("ARRAYS", bits([Attribute::Normal, Attribute::Color, Attribute::Texcoord].map(|it| mesh.has(it)))),
            ("INHERITS", mesh.has(Attribute::Inherited).into()),
            (
                "DRAWS_POINTS",
                (mesh.topology == Topology::Points || state.polygon.modes.contains(&PolygonMode::Point)).into(),
            ),
            ("FLAT_SHADED", (lighting.shade_model == ShadeModel::Flat).into()),
            ("NORMALIZE", state.is_enabled(Capability::Normalize).into()),
            ("LIGHTING", is_lit.into()),
            ("PER_PIXEL", when_lit(per_pixel.into())),
            ("IMPLICIT_NORMALS", when_lit(extensions.implicit_flat_normals.into())),
            ("TWO_SIDED", when_lit(two_sided.into())),
            ("SIDES_DIFFER", when_lit((two_sided && per_pixel && sides_differ).into())),
            ("LOCAL_VIEWER", when_lit(lighting.local_viewer.into())),
            ("SEPARATE_SPECULAR", when_lit((lighting.separate_specular || maps != 0).into())),
            ("COLOR_MATERIAL", when_lit(tracked)),
            ("LIGHT_COUNT", when_lit(state.active_lights().count() as u32)),
            ("POSITIONAL_LIGHTS", when_lit(bits(state.active_lights().map(|light| light.position.w != 0.0)))),
            ("SPOT_LIGHTS", when_lit(bits(state.active_lights().map(|light| light.spot_cutoff != 180.0)))),
            ("SPECULAR_LIGHTS", when_lit(bits(state.active_lights().map(|it| it.specular.truncate() != Vec3::ZERO)))),
            ("TEXTURE_MODE", texture.map_or(0, |_| state.texturing.environment as u32)),
            ("TEXTURE_HAS_COLOR", texture.is_some_and(|texture| texture.format.has_color()).into()),
            ("TEXTURE_HAS_ALPHA", texture.is_some_and(|texture| texture.format.has_alpha()).into()),
            ("TEXGEN_S", generator(TexCoord::S)),
            ("TEXGEN_T", generator(TexCoord::T)),
            ("MAPS", maps),
            ("FOG_MODE", if state.is_enabled(Capability::Fog) { state.fog.mode as u32 } else { 0 }),
            ("ALPHA_PASSES", alpha_test as u32 & 7),
            ("CLIP_PLANE_COUNT", state.active_clip_planes().count() as u32),
            ("OUTLINED_FACES", faces(|mode| mode != PolygonMode::Fill)),
            ("DOTTED_FACES", faces(|mode| mode == PolygonMode::Point)),
        ]
    }

    fn set_uniforms(&self, program: &mut Program, device: &Device) {
        let Self { state, extensions, matrices: &[modelview, projection, texture], .. } = *self;
        let mut set = |uniform: Uniform, values: &mut dyn Iterator<Item = Vec4>| {
            if program.uses(uniform as usize) {
                let mut packed = [Vec4::ZERO; 48];
                let count = packed.iter_mut().zip(values).map(|(slot, value)| *slot = value).count();
                program.set(uniform as usize, &packed[..count]);
            }
        };
        let columns = |matrix: Mat4| [matrix.x_axis, matrix.y_axis, matrix.z_axis, matrix.w_axis];
        let (point_size, nudge) =
            if device.is_core { self.point_as_sprite() } else { (state.point_size, Mat4::IDENTITY) };
        let matrices = [nudge * projection * modelview, modelview, texture, Mat4::from_mat3(self.normal_matrix())];
        set(Uniform::Transform, &mut matrices.into_iter().flat_map(columns).take(15));

        let ([x, y, z], [s, t]) = (state.current.normal, state.current.texcoord);
        let current = [[x, y, z, point_size * device.scale.get() as f32], state.current.color, [s, t, 0.0, 1.0]];
        set(Uniform::Current, &mut current.into_iter().map(Vec4::from));

        let materials = state.lighting.materials.iter().flat_map(|surface| {
            let [ambient, diffuse, specular, emission] = surface.colors;
            [ambient, diffuse, specular, emission.with_w(surface.shininess)]
        });
        set(Uniform::Material, &mut materials.chain([state.lighting.ambient]));

        let mut lights = state.active_lights().flat_map(|light| {
            let (place, w) = (light.position.truncate(), light.position.w);
            let place = if w == 0.0 { place.normalize_or_zero() } else { place / w };
            let spot = light.spot_direction.normalize_or_zero().extend(light.spot_cutoff.to_radians().cos().max(0.0));
            let falloff = Vec3::from(light.attenuation).extend(light.spot_exponent);
            [light.ambient, light.diffuse, light.specular, place.extend(0.0), spot, falloff]
        });
        set(Uniform::Light, &mut lights);

        let mut planes = state.texturing.generators.iter().map(|generator| match *generator {
            TexGen::ObjectLinear(plane) | TexGen::EyeLinear(plane) => plane.into(),
            TexGen::SphereMap => Vec4::ZERO,
        });
        set(Uniform::TexgenPlane, &mut planes);
        set(Uniform::ClipPlane, &mut state.active_clip_planes());

        let fog = state.fog;
        let fog_scale = if fog.end == fog.start { 1.0 } else { (fog.end - fog.start).recip() };
        let handedness =
            (projection.x_axis.x * projection.y_axis.y - projection.x_axis.y * projection.y_axis.x).signum();
        let fragment = [
            state.texturing.environment_color,
            fog.color,
            Vec4::new(fog.density, fog.end, fog_scale, state.color.alpha_test.1),
            Vec4::new(extensions.normal_strength, handedness, 0.0, 0.0),
        ];
        set(Uniform::Fragment, &mut fragment.into_iter());
        set(Uniform::MapTransform, &mut extensions.maps.iter().map(|map| map.as_ref().map_or(Vec4::ZERO, |map| map.1)));
    }

    /// The size, and the shift in clip space, with which a core profile's sprite covers the pixels of an old point.
    ///
    /// Old points have whole sizes, and one that lies between two pixels, as from `glVertex2i`, takes the later one.
    fn point_as_sprite(&self) -> (f32, Mat4) {
        const SUBPIXEL: f32 = 1.0 / 256.0;
        let draws_points = match self.mesh.topology {
            Topology::Triangles => self.state.polygon.modes == [PolygonMode::Point; 2],
            other => other == Topology::Points,
        };
        let [.., width, height] = self.state.viewport.map(|pixels| 2.0 * SUBPIXEL / pixels.max(1) as f32);
        let shift = if draws_points { Vec3::new(width, height, 0.0) } else { Vec3::ZERO };
        ((self.state.point_size - 0.5).ceil().max(1.0), Mat4::from_translation(shift))
    }

    /// The inverse transpose of the modelview matrix, in `f64` since a determinant cubes the scale.
    fn normal_matrix(&self) -> Mat3 {
        let matrix = Mat3::from_mat4(self.matrices[0]).as_dmat3();
        if matrix.determinant() == 0.0 {
            return Mat3::IDENTITY;
        }
        let normal_matrix = matrix.inverse().transpose();
        let rescales = self.state.is_enabled(Capability::RescaleNormal) || self.state.is_enabled(Capability::Normalize);
        (normal_matrix / if rescales { normal_matrix.z_axis.length() } else { 1.0 }).as_mat3()
    }
}
