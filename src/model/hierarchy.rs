//! Bounding volume hierarchies.

use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

/// The crate's own shortcut for this reads the clock, which a browser lacks.
pub(super) fn of_boxes(boxes: &[Aabb]) -> Bvh2 {
    let (mut builder, order) = (PlocBuilder::with_capacity(boxes.len()), (0..boxes.len() as u32).collect());
    builder.build(PlocSearchDistance::Minimum, boxes, order, SortPrecision::U64, 0)
}
