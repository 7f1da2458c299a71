//! The areas and normals of polygons.

use glam::{DVec3, Vec3};

pub(crate) fn area_of([a, b, c]: [DVec3; 3]) -> f64 {
    (b - a).cross(c - a).length() / 2.0
}

/// The area of the triangles from a polygon's first corner to each edge, whichever way they face.
pub(crate) fn fan_area(mut polygon: impl Iterator<Item = DVec3> + Clone) -> f64 {
    let Some(first) = polygon.next() else { return 0.0 };
    polygon.clone().zip(polygon.skip(1)).map(|(from, to)| area_of([first, from, to])).sum()
}

/// The polygon's normal times twice its area (Newell's method), in `f64` so that no size of polygon is out of range.
#[inline(always)]
pub(crate) fn area_vector(positions: &[impl Copy + Into<DVec3>], polygon: &[u32]) -> DVec3 {
    let point = |index: u32| -> DVec3 { positions[index as usize].into() };
    let first = point(polygon[0]);
    polygon[1..].windows(2).fold(DVec3::ZERO, |sum, edge| sum + (point(edge[0]) - first).cross(point(edge[1]) - first))
}

#[inline]
pub(crate) fn unit(vector: DVec3) -> Vec3 {
    // Adding zero turns -0 into 0, so that equal normals have equal bits.
    vector.normalize_or_zero().as_vec3() + Vec3::ZERO
}

/// Stands in for the normal of a face with no area, since lighting and other readers need a unit vector.
pub(crate) fn or_up(normal: Vec3) -> Vec3 {
    if normal == Vec3::ZERO { Vec3::Y } else { normal }
}
