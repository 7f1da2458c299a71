//! GLM's facet and vertex normals. Their order and number are visible to programs, so this is GLM's method and not
//! the main crate's.

use wavelist::glam::Vec3;

use crate::layout::NONE;
use crate::messages::note;
use crate::model::Model;

fn vector(slots: &[[f32; 3]], index: u32) -> Vec3 {
    slots.get(index as usize).map_or(Vec3::ZERO, |&value| value.into())
}

/// Zero for a vector with no direction. Dividing rounds as GLM does, which decides ties at the crease angle.
fn unit(vector: Vec3) -> Vec3 {
    Some(vector / vector.length())
        .filter(|unit| unit.is_finite())
        .unwrap_or_else(|| vector.as_dvec3().normalize_or_zero().as_vec3())
}

impl Model {
    pub fn facet_normals(&mut self) {
        let normal = |triangle: &crate::layout::Triangle| {
            let [a, b, c] = triangle.vindices.map(|index| vector(self.vertices.slots(), index));
            unit((b - a).cross(c - a)).to_array()
        };
        let normals: Vec<_> = self.triangles().map(normal).collect();
        self.facetnorms.set_values(&normals);
        self.triangles_mut().zip(1..).for_each(|(triangle, index)| triangle.findex = index);
    }

    pub fn vertex_normals(&mut self, degrees: f32, keep_existing: bool) {
        if !self.facetnorms.exists() {
            self.facet_normals();
        }
        let least_cosine = f64::from(degrees).to_radians().cos() as f32;
        let facets: Vec<Vec3> =
            self.triangles().map(|triangle| vector(self.facetnorms.slots(), triangle.findex)).collect();
        let mut normals = if keep_existing { self.normals.values().to_vec() } else { Vec::new() };
        let is_kept = |index: &u32| keep_existing && *index != NONE;
        let mut indices: Vec<Option<u32>> =
            self.triangles().flat_map(|it| it.nindices).map(|it| Some(it).filter(is_kept)).collect();

        let (newest, older) = self.corners_by_vertex();
        let (mut corners, mut unused) = (Vec::new(), 0);
        for &newest in &newest[1..] {
            corners.clear();
            corners
                .extend(std::iter::successors(newest, |&corner| older[corner as usize]).map(|corner| corner as usize));
            unused += usize::from(corners.is_empty());
            // A triangle with no area has no direction. It is never the reference, and goes along with the rest.
            let reference = corners.iter().map(|corner| facets[corner / 3]).find(|&facet| facet != Vec3::ZERO);
            let joins = |corner: usize| {
                let facet = facets[corner / 3];
                facet == Vec3::ZERO || reference.is_some_and(|reference| facet.dot(reference) > least_cosine)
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

        let absent = self.dialect.absent_index;
        let slots = self.triangles_mut().flat_map(|triangle| &mut triangle.nindices);
        slots.zip(indices).for_each(|(slot, index)| *slot = index.unwrap_or(absent));
        self.normals.set_values(&normals);
        if unused > 0 {
            self.dialect.warn_once("glmVertexNormals", "some vertices belong to no triangle");
        }
        if self.dialect.reports_normal_count {
            note(format_args!("glmVertexNormals(): {} normals generated", normals.len()));
        }
    }

    /// Chains the corners of each vertex, from the highest triangle down: each vertex's first, and each corner's next.
    fn corners_by_vertex(&self) -> (Vec<Option<u32>>, Vec<Option<u32>>) {
        let mut newest = vec![None; self.vertices.values().len() + 1];
        let link =
            |(corner, vertex): (u32, u32)| newest.get_mut(vertex as usize).and_then(|newest| newest.replace(corner));
        let older = (0..).zip(self.triangles().flat_map(|triangle| triangle.vindices)).map(link).collect();
        (newest, older)
    }
}
