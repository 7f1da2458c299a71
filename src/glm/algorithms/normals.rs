//! GLM's facet and vertex normals. Their order and number are visible to programs, so this is GLM's method and not
//! that of `model`.

use glam::Vec3;

use crate::glm::storage::Storage;
use crate::glm::storage::VectorArray::*;
use crate::glm::triangle::{NONE, Triangle};

fn vector(array: &[[f32; 3]], index: u32) -> Vec3 {
    array.get(index as usize).map_or(Vec3::ZERO, |&value| value.into())
}

/// The unit vector, or zero for one with no direction. Dividing rounds as GLM does, which decides ties at the
/// crease angle.
fn unit(vector: Vec3) -> Vec3 {
    let unit = vector / vector.length();
    if unit.is_finite() { unit } else { vector.as_dvec3().normalize_or_zero().as_vec3() }
}

/// Gives each triangle a normal, which is zero if it has no area.
pub fn facet_normals(model: &mut impl Storage) {
    let normal = |triangle: &Triangle| {
        let [a, b, c] = triangle.vindices.map(|index| vector(model.array(Vertices), index));
        unit((b - a).cross(c - a)).to_array()
    };
    let normals: Vec<_> = model.triangles().map(normal).collect();
    model.set_values(FacetNormals, &normals);
    for (triangle, index) in model.triangles_mut().zip(1..) {
        triangle.findex = index;
    }
}

/// Gives each corner a normal: the mean of the facets that are within an angle of the vertex's last, or else its own
/// facet's. With `keep_existing`, only the corners that have no normal get one.
pub fn vertex_normals(model: &mut impl Storage, degrees: f32, keep_existing: bool) {
    if model.array(FacetNormals).is_empty() {
        facet_normals(model);
    }
    let min_cosine = f64::from(degrees).to_radians().cos() as f32;
    let facets: Vec<Vec3> =
        model.triangles().map(|triangle| vector(model.array(FacetNormals), triangle.findex)).collect();
    let mut normals = if keep_existing { model.values(Normals).to_vec() } else { Vec::new() };
    let is_kept = |index: &u32| keep_existing && *index != NONE;
    let mut indices: Vec<Option<u32>> =
        model.triangles().flat_map(|it| it.nindices).map(|it| Some(it).filter(is_kept)).collect();

    let (newest, older) = corners_by_vertex(model);
    let (mut corners, mut unused) = (Vec::new(), 0);
    for &newest in &newest[1..] {
        corners.clear();
        corners.extend(std::iter::successors(newest, |&corner| older[corner as usize]).map(|corner| corner as usize));
        unused += usize::from(corners.is_empty());
        // A triangle with no area has no direction. It is never the reference, and goes along with the rest.
        let reference = corners.iter().map(|corner| facets[corner / 3]).find(|&facet| facet != Vec3::ZERO);
        let joins = |corner: usize| {
            let facet = facets[corner / 3];
            facet == Vec3::ZERO || reference.is_some_and(|reference| facet.dot(reference) > min_cosine)
        };
        let mut emit = |normal: Vec3| {
            normals.push(normal.into());
            normals.len() as u32
        };
        let sum: Vec3 = corners.iter().filter(|&&corner| joins(corner)).map(|corner| facets[corner / 3]).sum();
        corners.retain(|&corner| indices[corner].is_none());
        let shared = corners.iter().any(|&corner| joins(corner)).then(|| emit(unit(sum)));
        for &corner in &corners {
            indices[corner] = if joins(corner) { shared } else { Some(emit(facets[corner / 3])) };
        }
    }

    let absent = model.dialect().rules().absent_index;
    let slots = model.triangles_mut().flat_map(|triangle| &mut triangle.nindices);
    for (slot, index) in slots.zip(indices) {
        *slot = index.unwrap_or(absent);
    }
    model.set_values(Normals, &normals);
    if unused > 0 {
        model.warn_once("glmVertexNormals", "some vertices belong to no triangle");
    }
}

/// Chains the corners of each vertex, from the highest triangle down: each vertex's first, and each corner's next.
fn corners_by_vertex(model: &impl Storage) -> (Vec<Option<u32>>, Vec<Option<u32>>) {
    let mut newest = vec![None; model.values(Vertices).len() + 1];
    let link = |(corner, vertex): (u32, u32)| newest.get_mut(vertex as usize).and_then(|newest| newest.replace(corner));
    let older = (0..).zip(model.triangles().flat_map(|triangle| triangle.vindices)).map(link).collect();
    (newest, older)
}
