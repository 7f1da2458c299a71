//! From the state in use to a shader program and its uniforms.

mod key;
mod programs;
mod uniforms;

use std::rc::Rc;

use glam::{Mat4, Vec4};

use super::state::State;
use super::texture::Sampled;
use super::vertex::UNITS;
use crate::bake::Topology;
use crate::gpu::{self, Device, Emulation, Mesh, Table};
pub(super) use programs::Programs;

/// The maps of an OBJ material.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MapSlot {
    Diffuse,
    Specular,
    Emission,
    Opacity,
    Normal,
    Roughness,
    Metallic,
}

#[derive(Clone)]
pub(crate) struct Map {
    pub texture: Rc<gpu::Texture>,
    /// The scale and the offset of its coordinates.
    pub transform: Vec4,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PictureKind {
    Colors = 1,
    /// The bytes of each, with the least first.
    Depths,
}

/// A rectangle of pixels, which gives fragments their colours or depths.
#[derive(Clone)]
pub(crate) struct Placed {
    pub texture: Rc<gpu::Texture>,
    pub kind: PictureKind,
    /// Its origin, and its zoom.
    pub place: Vec4,
}

/// What a draw call has besides the state. A compiled model adds the first five to OpenGL 1.x.
#[derive(Clone, Default)]
pub(crate) struct Extensions {
    /// For each [`MapSlot`].
    pub maps: [Option<Map>; 7],
    /// The roughness and metalness of a physically based material, which only a [`Look`] draws.
    pub physical: Option<[f32; 2]>,
    pub normal_strength: f32,
    pub implicit_flat_normals: bool,
    /// The maps' alpha is holes, whose edges stay sharp however large they are drawn.
    pub is_cutout: bool,
    /// The vertices have been through the vertex stage already.
    pub is_finished: bool,
    /// No two primitives overlap.
    pub is_disjoint: bool,
    /// The triangles stand for smooth shapes of this kind.
    pub smoothed: Option<Topology>,
    pub picture: Option<Placed>,
}

/// What the viewer changes in the lighting of all that is drawn. The default changes nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Look {
    /// GLSL that replaces the lighting equation, and its value of `LOOK`, which is above 0 and tells it from any other.
    pub equation: Option<(&'static str, u8)>,
    /// Its `u_look`.
    pub parameters: [Vec4; 4],
    /// In place of every material's own.
    pub shininess: Option<f32>,
    pub specular: Option<f32>,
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
    /// Modelview, projection, and each unit's.
    pub matrices: &'a [Mat4; 2 + UNITS],
    pub textures: &'a [Option<Sampled>; UNITS],
    /// A copy of the framebuffer, for a logic operation.
    pub below: Option<&'a gpu::Texture>,
    pub mesh: &'a Mesh,
    pub extensions: &'a Extensions,
    pub peel: Option<&'a Peel>,
    pub look: &'a Look,
    pub emulation: Emulation,
    /// The mesh, if it is rebuilt.
    pub table: Option<&'a Table>,
}

impl Inputs<'_> {
    fn has_maps(&self) -> bool {
        self.extensions.maps.iter().any(Option::is_some)
    }

    /// Maps take the coordinates of the first unit.
    fn unit_count(&self) -> usize {
        self.textures.iter().rposition(Option::is_some).map_or(self.has_maps().into(), |last| last + 1)
    }

    fn map(&self, slot: MapSlot) -> Option<&Map> {
        self.extensions.maps[slot as usize].as_ref()
    }
}
