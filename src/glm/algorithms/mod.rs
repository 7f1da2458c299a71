//! GLM's functions, for a model in any [`Storage`](super::storage::Storage).
//!
//! The methods of `glm::Model` and the C library both call these, so they give the same results. Use them directly to
//! keep a model in structs of your own, or to draw it through an OpenGL of your own. They need no feature.

mod draw;
mod find;
mod geometry;
mod normals;
mod read;
mod write;

pub use draw::{DrawCommand, Triangles, VertexCall, draw};
pub use find::{find_group, find_material};
pub use geometry::{
    dimensions, linear_texture, neighbors, reverse_winding, scale, spheremap_texture, unitize, weld, weld_vectors,
};
pub use normals::{facet_normals, vertex_normals};
pub use read::{GroupStart, read_obj};
pub use write::{Fill, write_obj};
