//! Small algorithms on points and triangles, which know nothing of a model.

pub(crate) mod area;
pub(crate) mod bvh;
pub(crate) mod coincident;
pub(crate) mod disjoint_sets;
pub(crate) mod edges;
pub(crate) mod loops;
pub(crate) mod predicates;
pub(crate) mod regions;
