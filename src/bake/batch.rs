//! Indexed vertex arrays, ready for a GPU.

use std::borrow::Cow;

use glam::{Vec2, Vec3, Vec4};

use crate::indexing::Topology;
use crate::mesh::edit::combine::gather;

/// The geometry of one draw call. Each attribute is either empty or as long as the positions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch<'m> {
    pub(crate) topology: Topology,
    pub(crate) material: Option<usize>,
    pub(crate) positions: Cow<'m, [Vec3]>,
    pub(crate) normals: Vec<Vec3>,
    pub(crate) texcoords: Vec<Vec2>,
    pub(crate) colors: Vec<Vec4>,
    pub(crate) tangents: Vec<Vec4>,
    pub(crate) indices: Cow<'m, [u32]>,
    /// For each triangle, bit `n` is set if the edge from corner `n` to the next lies inside its polygon. It is empty
    /// when no edge does.
    pub(crate) inner_edges: Vec<u8>,
    pub(crate) implicit_flat_normals: bool,
    pub(crate) is_back_to_back: bool,
}

impl Batch<'static> {
    /// Geometry of your own, to compile like a model's. `None` if there are no indices, if one is out of range, or
    /// if they do not make whole segments or triangles.
    pub fn new(topology: Topology, positions: Vec<Vec3>, indices: Vec<u32>) -> Option<Self> {
        let is_valid =
            indices.len().is_multiple_of(topology.corners()) && (*indices.iter().max()? as usize) < positions.len();
        is_valid.then(|| Self { topology, positions: positions.into(), indices: indices.into(), ..Self::default() })
    }

    /// As [`new`](Self::new), with each position used once, in order.
    #[cfg(feature = "viewer")]
    pub(crate) fn unindexed(topology: Topology, positions: Vec<Vec3>) -> Option<Self> {
        let indices = (0..positions.len() as u32).collect();
        Self::new(topology, positions, indices)
    }
}

impl Batch<'_> {
    /// The batch with these texture coordinates; `None` unless there is one for each position.
    pub fn with_texcoords(self, texcoords: Vec<Vec2>) -> Option<Self> {
        (texcoords.len() == self.positions.len()).then_some(Self { texcoords, ..self })
    }

    /// What the indices make.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The index in [`Model::materials`](crate::model::Model::materials).
    pub fn material(&self) -> Option<usize> {
        self.material
    }

    /// Positions, relative to the model's origin. Some may be unused.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// Unit normals.
    pub fn normals(&self) -> &[Vec3] {
        &self.normals
    }

    /// Whether the renderer is to derive flat normals; see [`Options`](super::Options::implicit_flat_normals).
    pub fn has_implicit_flat_normals(&self) -> bool {
        self.implicit_flat_normals
    }

    /// Whether its backs are to be culled; see [`Options`](super::Options::split_back_to_back_faces).
    pub fn is_back_to_back(&self) -> bool {
        self.is_back_to_back
    }

    /// Texture coordinates. A corner that has none gets zero.
    pub fn texcoords(&self) -> &[Vec2] {
        &self.texcoords
    }

    /// Colours, with the material's opacity. A vertex that has none gets the material's diffuse colour.
    pub fn colors(&self) -> &[Vec4] {
        &self.colors
    }

    /// Unit tangents along `u`, if they were [asked for](super::Options::tangents). The one along `v` is `w` times
    /// the cross product of the normal and this.
    pub fn tangents(&self) -> &[Vec4] {
        &self.tangents
    }

    /// Indices into the attributes.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The same batch, free of its model.
    pub fn into_owned(self) -> Batch<'static> {
        Batch { positions: self.positions.into_owned().into(), indices: self.indices.into_owned().into(), ..self }
    }

    /// Other triangles, on the vertices at these indices.
    pub(crate) fn remapped(&self, sources: &[u32], indices: Vec<u32>, inner_edges: Vec<u8>) -> Batch<'static> {
        Batch {
            positions: gather(&self.positions, sources).into(),
            normals: gather(&self.normals, sources),
            texcoords: gather(&self.texcoords, sources),
            colors: gather(&self.colors, sources),
            tangents: gather(&self.tangents, sources),
            indices: indices.into(),
            inner_edges,
            ..*self
        }
    }
}
