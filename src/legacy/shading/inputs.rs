//! What the shading of one draw call depends on.

use std::rc::Rc;

use glam::{Mat4, Vec4};

use super::custom::{Shading, ShadingKey};
use crate::gpu::{self, Device, Emulation, Mesh, PrimitiveTable};
use crate::indexing::Topology;
use crate::legacy::span::Span;
use crate::legacy::state::State;
use crate::legacy::texture::Sampled;
use crate::legacy::vertex::UNITS;

/// What the texels of a rectangle of pixels stand for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PictureKind {
    Colors = 1,
    /// The bytes of each, with the least first.
    Depths,
}

/// A rectangle of pixels, which gives fragments their colours or depths.
#[derive(Clone)]
pub(crate) struct PlacedPicture {
    pub texture: Rc<gpu::Texture>,
    pub kind: PictureKind,
    /// Its origin, and its zoom.
    pub place: Vec4,
}

/// The spans of a draw call that takes several.
#[derive(Clone, Copy)]
pub(crate) struct Merged<'a> {
    pub spans: &'a [Span],
    /// Whether their materials differ, and count.
    pub has_materials: bool,
    pub table: &'a gpu::Texture,
}

/// What a draw call has besides the state.
#[derive(Clone, Default)]
pub(crate) struct DrawOptions<'a> {
    pub shading: Option<&'a dyn Shading>,
    /// The vertices have been through the vertex stage already.
    pub is_finished: bool,
    /// Some of the triangles stand for segments.
    pub has_segments: bool,
    /// No two primitives overlap.
    pub is_disjoint: bool,
    /// The triangles stand for smooth shapes of this kind.
    pub smoothed: Option<Topology>,
    pub picture: Option<PlacedPicture>,
    pub merged: Option<Merged<'a>>,
}

impl DrawOptions<'_> {
    pub fn shading_key(&self) -> ShadingKey {
        self.shading.map(Shading::key).unwrap_or_default()
    }
}

/// Everything that one draw call's shading depends on.
pub(in crate::legacy) struct Inputs<'a> {
    pub device: &'a Rc<Device>,
    pub state: &'a State,
    /// Modelview, projection, and each unit's.
    pub matrices: &'a [Mat4; 2 + UNITS],
    pub textures: &'a [Option<Sampled>; UNITS],
    /// A copy of the framebuffer, for a logic operation.
    pub below: Option<&'a gpu::Texture>,
    pub mesh: &'a Mesh,
    pub options: &'a DrawOptions<'a>,
    pub shading: ShadingKey,
    pub emulation: Emulation,
    /// The mesh, if it is rebuilt.
    pub table: Option<&'a PrimitiveTable>,
}

impl Inputs<'_> {
    /// The number of texture units up to the last in use. A custom shading may read the coordinates of the first.
    pub fn unit_count(&self) -> usize {
        self.textures.iter().rposition(Option::is_some).map_or(self.shading.has_textures.into(), |last| last + 1)
    }
}
