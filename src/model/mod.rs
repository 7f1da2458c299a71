//! A polygon model, as a file or a [builder](Model::builder) describes it, and the algorithms that work on one.
//!
//! A [`Model`] keeps vertex order, unsplit polygons and separate position, texture and normal indices. Every index
//! in it is zero-based and in range. Faces wind counter-clockwise, and angles are in degrees.
//!
//! Elements are flat arrays, and an attribute that the file lacks costs no memory. Groups, objects, materials and
//! smoothing groups are runs over the elements. Names are bytes, since a file does not say what encoding it is in.
//!
//! Free-form curves and surfaces are there as lines and triangles. Those, with their positions, texture coordinates
//! and normals, come after all that the file itself lists.

mod assign;
mod bounds;
pub(crate) mod build;
mod cache;
mod elements;
pub(crate) mod extras;
mod material;
mod name;
mod parts;
mod precision;

pub use bounds::Bounds;
pub use build::{BuildError, MaterialBuilder, ModelBuilder};
pub use elements::{Corner, Element, Elements};
pub use material::Material;
pub use material::texture_map::{MapKind, TextureMap};
pub use name::Name;
pub use parts::Part;
pub use precision::widened;

// Only for users, who find the algorithms beside the model. Nothing in this folder uses them.
pub use crate::mesh::{
    Adjacency, Distances, Hit, Normals, RayCaster, Repairs, Soundness, Triangle, Weighting, weld_targets,
};
pub use crate::text::printable;

pub(crate) use elements::{ABSENT, ElementKind, LIST_LENGTH};
pub(crate) use material::OutsideLibrary;
pub(crate) use material::properties::{Property, Stated};
pub(crate) use material::texture_map::OptionValue;
pub(crate) use material::tile::Tile;
pub(crate) use parts::{Attributes, ElementCounts, Labels, Run};
pub(crate) use precision::{List, REMOTE, Written, rounds_to, without_noise};

use glam::{DVec3, Vec2, Vec3};

/// Vertices, the faces, lines and points made of them, and their groups and materials.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub(crate) origin: DVec3,
    pub(crate) positions: Vec<Vec3>,
    /// Empty, or the first of the positions in full, in the file's coordinates.
    pub(crate) precise: Vec<DVec3>,
    /// Empty, or one for each position, with NaN where a vertex has no colour.
    pub(crate) colors: Vec<Vec3>,
    pub(crate) texcoords: Vec<Vec2>,
    pub(crate) normals: Vec<Vec3>,
    pub(crate) parameters: Vec<Vec3>,
    pub(crate) faces: Elements,
    pub(crate) lines: Elements,
    pub(crate) points: Elements,
    pub(crate) control_net: Vec<[u32; 2]>,
    pub(crate) runs: Vec<Run>,
    pub(crate) groups: Vec<Name>,
    /// The distinct lists of groups that runs belong to.
    pub(crate) group_sets: Vec<Box<[usize]>>,
    pub(crate) objects: Vec<Name>,
    pub(crate) materials: Vec<Material>,
    /// The text of each `mtllib`.
    pub(crate) libraries: Vec<Name>,
    /// The names of the libraries that could not be read, and that none stood in for.
    pub(crate) missing_libraries: Vec<Name>,
    pub(crate) written: Written,
    pub(crate) extras: extras::Extras,
    pub(crate) cache: cache::Cache,
}

impl Model {
    /// The point that positions are measured from.
    ///
    /// It is zero unless the model lies so far out, as survey data does, that `f32` would lose its shape.
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    /// One position for each `v`, relative to [`origin`](Self::origin). A damaged one is NaN, and no element uses it.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// One texture coordinate for each `vt`. A damaged one is NaN, and no element uses it.
    pub fn texcoords(&self) -> &[Vec2] {
        &self.texcoords
    }

    /// One normal for each `vn`, of the length written. A damaged one is NaN, and no element uses it.
    pub fn normals(&self) -> &[Vec3] {
        &self.normals
    }

    /// One `(u, v, weight)` for each `vp`.
    pub fn parameters(&self) -> &[Vec3] {
        &self.parameters
    }

    /// Whether any vertex has a colour.
    pub fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// The colour of the vertex at this index of [`positions`](Self::positions), from 0 to 1.
    pub fn color(&self, vertex: usize) -> Option<Vec3> {
        self.colors.get(vertex).copied().filter(|color| !color.is_nan())
    }

    /// The polygons, each with three corners or more.
    pub fn faces(&self) -> &Elements {
        &self.faces
    }

    /// The polylines, each with two corners or more.
    pub fn lines(&self) -> &Elements {
        &self.lines
    }

    /// How many segments the polylines have together.
    pub fn segment_count(&self) -> usize {
        self.lines.corner_count() - self.lines.len()
    }

    /// The `p` statements. Each corner is one point.
    pub fn points(&self) -> &Elements {
        &self.points
    }

    /// Whether the model is vertices alone, which are then drawn as points.
    pub fn is_point_cloud(&self) -> bool {
        !self.positions.is_empty() && self.element_counts() == ElementCounts::default()
    }

    /// The materials of the libraries in their order, then any that the model names but no library defines.
    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The box round all usable positions, relative to [`origin`](Self::origin); `None` without any.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.positions.iter().copied())
    }
}
