//! The creases and the outline of a model.

use glam::{Vec3, Vec4};

use crate::mesh::normals::smooth::least_cosine;
use crate::model::{Adjacency, Model, Part};

/// How a model's triangles meet.
pub struct Edges {
    adjacency: Adjacency,
    face_of: Vec<u32>,
    face_normals: Vec<Vec3>,
}

impl Edges {
    pub fn new(model: &Model) -> Self {
        let face_of = model.triangles().map(|triangle| triangle.face() as u32).collect();
        Self { adjacency: Adjacency::new(model), face_of, face_normals: model.face_normals() }
    }

    /// The ends of each edge whose faces meet at more than this angle.
    pub fn creases(&self, parts: &[Part], degrees: f32) -> Vec<Vec3> {
        let (is_shown, least_cosine) = (self.are_shown(parts), least_cosine(degrees));
        let normal = |triangle: usize| self.face_normals[self.face_of[triangle] as usize];
        let mut ends = Vec::new();
        for triangle in (0..is_shown.len()).filter(|&triangle| is_shown[triangle]) {
            for (edge, neighbor) in self.adjacency.neighbors(triangle).into_iter().enumerate() {
                let Some(other) = neighbor.filter(|&other| other > triangle || !is_shown[other]) else { continue };
                // A face with no area has no say.
                let have_area = normal(triangle) != Vec3::ZERO && normal(other) != Vec3::ZERO;
                if have_area && normal(triangle).dot(normal(other)) < least_cosine {
                    let corners = self.adjacency.corners(triangle);
                    ends.extend([corners[edge], corners[(edge + 1) % 3]]);
                }
            }
        }
        ends
    }

    /// The ends of each edge where the surface ends, or turns away from the eye.
    pub fn outline(&self, parts: &[Part], eye: Vec4) -> Vec<Vec3> {
        let (is_shown, is_facing) = (self.are_shown(parts), self.adjacency.facing(eye));
        let round = |facing: bool| {
            let chosen: Vec<bool> =
                is_shown.iter().zip(&is_facing).map(|(&shown, &it)| shown && it == facing).collect();
            self.adjacency.silhouette(&chosen).flatten().collect::<Vec<_>>()
        };
        // An open surface may be seen from behind.
        [round(true), if self.adjacency.open_edge_count() > 0 { round(false) } else { Vec::new() }].concat()
    }

    /// For each triangle.
    fn are_shown(&self, parts: &[Part]) -> Vec<bool> {
        let mut of_faces = vec![false; self.face_normals.len()];
        for part in parts {
            of_faces[part.faces()].fill(true);
        }
        self.face_of.iter().map(|&face| of_faces[face as usize]).collect()
    }
}
