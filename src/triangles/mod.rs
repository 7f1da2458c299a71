//! What `bake`, `legacy`, `render` and the C library all do with indexed triangles.
//!
//! This is not part of the public API. It changes together with `capi/`, and nothing else may rely on it.

#[cfg(feature = "optimize")]
mod cache_order;
mod sieve;
mod vertex_set;

#[cfg(feature = "optimize")]
pub use cache_order::order_for_cache;
pub use sieve::{Footprint, Sieve};
pub use vertex_set::{VertexSet, renumber};
