//! From the state in use to a shader program and its uniforms.

mod key;
mod uniforms;

use std::collections::hash_map::Entry;
use std::rc::Rc;

use glam::{Mat4, Vec4};
use rustc_hash::FxHashMap;

use super::state::State;
use super::{Capability, PixelFormat, TexEnv, Texture};
use crate::gpu::{self, Device, DriverResult, Emulation, Mesh, Program, Table};
use key::Key;

const LIGHTING: &str = include_str!("../../../shaders/lighting.glsl");
const VARYINGS: &str = include_str!("../../../shaders/varyings.glsl");
const VERTEX: &str = include_str!("../../../shaders/vertex.glsl");
const WHOLE: &str = include_str!("../../../shaders/whole.glsl");
const REBUILD: &str = include_str!("../../../shaders/rebuild.glsl");
const FRAGMENT: &str = include_str!("../../../shaders/fragment.glsl");

/// The maps of an OBJ material.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MapSlot {
    Diffuse,
    Specular,
    Emission,
    Opacity,
    Normal,
}

#[derive(Clone)]
pub(crate) struct Map {
    pub texture: Rc<gpu::Texture>,
    /// The scale and the offset of its coordinates.
    pub transform: Vec4,
}

/// What a compiled model adds to OpenGL 1.x.
#[derive(Clone, Default)]
pub(crate) struct Extensions {
    /// For each [`MapSlot`].
    pub maps: [Option<Map>; 5],
    pub normal_strength: f32,
    pub implicit_flat_normals: bool,
    /// The maps' alpha is holes, whose edges stay sharp however large they are drawn.
    pub is_cutout: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PeelStep {
    /// Keeps the fragments behind the nearer layer.
    Find = 1,
    /// Keeps those that are closer to this layer than to the nearer or the farther one.
    Draw,
}

/// One pass of depth peeling.
pub(crate) struct Peel {
    pub step: PeelStep,
    /// The depths of the nearer layer, of this one and of the farther. Any texture stands for one that is not there.
    pub layers: [Rc<gpu::Texture>; 3],
    pub has_nearer: bool,
    pub has_farther: bool,
}

/// Everything that one draw call's shading depends on.
pub(super) struct Inputs<'a> {
    pub device: &'a Rc<Device>,
    pub state: &'a State,
    /// Modelview, projection and texture.
    pub matrices: &'a [Mat4; 3],
    pub mesh: &'a Mesh,
    pub extensions: &'a Extensions,
    pub peel: Option<&'a Peel>,
    pub emulation: Emulation,
    /// The mesh, if it is rebuilt.
    pub table: Option<&'a Table>,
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

    fn map(&self, slot: MapSlot) -> Option<&Map> {
        self.extensions.maps[slot as usize].as_ref()
    }
}

/// The programs compiled so far, one for each key.
#[derive(Default)]
pub(super) struct Programs(FxHashMap<Key, Program<uniforms::Supplier>>);

impl Programs {
    /// Binds the program, uniforms and textures for a draw call.
    pub fn bind(&mut self, inputs: &Inputs) -> DriverResult<()> {
        let program = match self.0.entry(Key::of(inputs)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let header = inputs.device.caps.shader_header.to_owned() + &new.key().defines();
                let start = if inputs.table.is_some() { REBUILD } else { WHOLE };
                let stage = |varying, main| format!("{header}#define VARYING {varying}\n{VARYINGS}{LIGHTING}{main}");
                new.insert(Program::new(
                    inputs.device,
                    [&(stage("out", VERTEX) + start), &stage("in", FRAGMENT)],
                    uniforms::supplier,
                )?)
            }
        };
        program.bind(|supply, value| supply(inputs, value));
        Ok(())
    }
}
