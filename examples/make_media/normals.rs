//! Smooth normals that keep sharp edges sharp.

use glam::Vec3;

use crate::mesh::{Mesh, area_vector};

/// A unit normal for each corner of each face.
///
/// It is the mean of the faces around the vertex that lie within the crease angle of the corner's own face. Each
/// counts by its angle at the vertex, so that splitting a quad does not tilt the result.
pub fn corner_normals(mesh: &Mesh, crease_degrees: f32) -> Vec<Vec<Vec3>> {
    let mut face_normals = Vec::new();
    let mut around_vertex = vec![Vec::new(); mesh.positions.len()];
    for face in &mesh.faces {
        let points: Vec<Vec3> = face.corners.iter().map(|corner| mesh.positions[corner.position]).collect();
        let normal = area_vector(&points).normalize();
        face_normals.push(normal);
        for (index, corner) in face.corners.iter().enumerate() {
            let edge_to = |step: usize| points[(index + step) % points.len()] - points[index];
            around_vertex[corner.position].push((normal, edge_to(1).angle_between(edge_to(points.len() - 1))));
        }
    }

    let min_cosine = crease_degrees.to_radians().cos();
    let blend = |position: usize, own: Vec3| {
        let alike = around_vertex[position].iter().filter(|(normal, _)| normal.dot(own) >= min_cosine);
        alike.map(|&(normal, angle)| normal * angle).sum::<Vec3>().normalize()
    };
    let faces = mesh.faces.iter().zip(face_normals);
    faces.map(|(face, own)| face.corners.iter().map(|corner| blend(corner.position, own)).collect()).collect()
}
