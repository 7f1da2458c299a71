//! What a model adds to OpenGL's shading: maps, flat normals, a look and depth peeling.

use std::rc::Rc;

use glam::{Mat4, Vec4};

use super::look::Look;
use crate::gpu::{Texture, Value};
use crate::legacy::{Shading, ShadingKey};
use crate::material::MapSlot;

const LOOKS: &str = include_str!("../../shaders/render/looks.glsl");
const MATERIAL: &str = include_str!("../../shaders/render/material.glsl");
const PEELING: &str = include_str!("../../shaders/render/peeling.glsl");

/// The name in GLSL of each [`MapSlot`].
const MAP_NAMES: [&str; 7] = ["diffuse", "specular", "emission", "opacity", "normal", "roughness", "metallic"];

/// A map on the GPU.
pub(super) struct Map {
    pub texture: Rc<Texture>,
    /// The scale and the offset of its coordinates.
    pub transform: Vec4,
}

/// The parts of a material that OpenGL has no state for.
#[derive(Default)]
pub(super) struct MaterialInputs {
    /// The map in each [`MapSlot`].
    pub maps: [Option<Map>; MAP_NAMES.len()],
    /// The roughness and metalness of a physically based material, which only a [`Look`] draws.
    pub physical: Option<[f32; 2]>,
    pub normal_strength: f32,
    pub implicit_flat_normals: bool,
    /// The maps' alpha is holes, whose edges stay sharp however large they are drawn.
    pub is_cutout: bool,
}

/// Which fragments a pass of depth peeling keeps, numbered as `PEEL` is in `peeling.glsl`.
#[derive(Clone, Copy)]
pub(super) enum PeelStep {
    /// Those behind the nearer layer.
    Find = 1,
    /// Those that are closer to this layer than to the nearer or the farther one.
    Draw,
}

/// One pass of depth peeling.
pub(super) struct Peel<'a> {
    pub step: PeelStep,
    /// The depths of the nearer layer, of this one and of the farther. Any texture stands for one that is not there.
    pub layers: [&'a Texture; 3],
    pub has_nearer: bool,
    pub has_farther: bool,
}

/// The shading of one draw call of a model.
pub(super) struct ModelShading<'a> {
    pub material: &'a MaterialInputs,
    pub is_lit: bool,
    pub look: Look,
    pub peel: Option<&'a Peel<'a>>,
    pub projection: Mat4,
}

type Supplier = fn(&ModelShading, &mut Value);

/// The uniforms besides each map's sampler and transform, which are numbered after these.
const UNIFORMS: [(&str, Supplier); 9] = [
    ("u_look", |it, value| value.set(it.look.parameters)),
    ("u_physical", |it, value| value.set(it.material.physical)),
    ("u_normal_strength", |it, value| value.set([it.material.normal_strength])),
    ("u_handedness", |it, value| value.set([it.handedness()])),
    ("u_nearer_layer", |it, value| value.sample(it.peel.map(|peel| peel.layers[0]))),
    ("u_own_layer", |it, value| value.sample(it.peel.map(|peel| peel.layers[1]))),
    ("u_farther_layer", |it, value| value.sample(it.peel.map(|peel| peel.layers[2]))),
    ("u_has_nearer", |it, value| value.set(it.peel.map(|peel| f32::from(peel.has_nearer)))),
    ("u_has_farther", |it, value| value.set(it.peel.map(|peel| f32::from(peel.has_farther)))),
];

impl ModelShading<'_> {
    /// The `#define`s besides those of the maps. Each value is below 8.
    fn defines(&self) -> [(&'static str, u32); 4] {
        let Self { material, look, peel, .. } = self;
        [
            ("LOOK", look.equation.map_or(0, |equation| equation as u32)),
            ("PHYSICAL", (look.equation.is_some() && material.physical.is_some() && !look.sets_highlight()).into()),
            ("CUTOUT", material.is_cutout.into()),
            ("PEEL", peel.map_or(0, |peel| peel.step as u32)),
        ]
    }

    /// -1 if the projection mirrors, and 1 if not.
    fn handedness(&self) -> f32 {
        let Mat4 { x_axis, y_axis, .. } = self.projection;
        (x_axis.x * y_axis.y - x_axis.y * y_axis.x).signum()
    }
}

impl Shading for ModelShading<'_> {
    fn key(&self) -> ShadingKey {
        let MaterialInputs { maps, implicit_flat_normals, .. } = self.material;
        let map_bits = maps.iter().fold(0, |bits, map| bits << 1 | u32::from(map.is_some()));
        let define_bits = self.defines().iter().fold(map_bits, |bits, (_, value)| bits << 3 | value);
        ShadingKey {
            variant: define_bits << 1 | u32::from(*implicit_flat_normals && self.is_lit),
            has_lighting: self.look.equation.is_some(),
            has_textures: map_bits != 0,
            derives_normals: *implicit_flat_normals,
            reads_position: *implicit_flat_normals || maps[MapSlot::Normal as usize].is_some(),
        }
    }

    fn glsl(&self) -> [String; 2] {
        let mut common = String::new();
        for (name, value) in self.defines() {
            common += &format!("#define {name} {value}\n");
        }
        for (name, map) in MAP_NAMES.iter().zip(&self.material.maps) {
            common += &format!("#define {}_MAP {}\n", name.to_ascii_uppercase(), u8::from(map.is_some()));
        }
        if self.look.equation.is_some() {
            common += LOOKS;
        }
        [common, [MATERIAL, PEELING].concat()]
    }

    fn find_uniform(&self, name: &str) -> Option<usize> {
        let of_maps = MAP_NAMES.iter().flat_map(|map| [format!("u_{map}_map"), format!("u_{map}_transform")]);
        UNIFORMS.iter().map(|(known, _)| known.to_string()).chain(of_maps).position(|known| known == name)
    }

    fn set_uniform(&self, number: usize, value: &mut Value) {
        let Some(number) = number.checked_sub(UNIFORMS.len()) else { return UNIFORMS[number].1(self, value) };
        let map = self.material.maps[number / 2].as_ref();
        match number % 2 {
            0 => value.sample(map.map(|map| &*map.texture)),
            _ => value.set(map.map(|map| map.transform)),
        }
    }
}
