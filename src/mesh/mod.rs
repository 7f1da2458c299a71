//! The algorithms on a [`Model`](crate::model::Model), one to a file. Most are methods of it, and the types here are
//! public as part of [`model`](crate::model).

pub(crate) mod edit;
pub(crate) mod freeform;
pub(crate) mod geometry;
pub(crate) mod normals;
pub(crate) mod queries;
pub(crate) mod reduce;
pub(crate) mod repair;
pub(crate) mod soundness;
pub(crate) mod topology;
pub(crate) mod triangulate;

pub use edit::weld::weld_targets;
pub use normals::{Normals, Weighting};
pub use queries::distance::Distances;
pub use queries::raycast::{Hit, RayCaster};
pub use repair::Repairs;
pub use soundness::Soundness;
pub use topology::adjacency::Adjacency;
pub use triangulate::Triangle;
