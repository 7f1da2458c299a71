//! Spatial queries: rays, distances, intersections and winding numbers. All share one kind of BVH.

pub(crate) mod distance;
pub(crate) mod intersections;
pub(crate) mod raycast;
pub(crate) mod winding;
