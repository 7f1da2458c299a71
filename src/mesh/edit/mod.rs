//! Edits of a whole model: moving, welding, merging and mapping it.

pub(crate) mod combine;
pub(crate) mod transform;
pub(crate) mod weld;
