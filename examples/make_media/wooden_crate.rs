//! A textured cube that stands on y = 0.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec3, vec2};

use crate::material::Material;
use crate::mesh::{Corner, Face, Group, Mesh};

pub const TEXTURE_FILE: &str = "crate.png";

static WOOD: Material = Material { texture_file: Some(TEXTURE_FILE), ..Material::matte("wood", [1.0; 3]) };

pub fn model() -> Vec<Group> {
    let mut mesh = Mesh::default();
    let walls = [0.0, FRAC_PI_2, PI, -FRAC_PI_2].map(Affine3A::from_rotation_y);
    let lid_and_floor = [-FRAC_PI_2, FRAC_PI_2].map(Affine3A::from_rotation_x);
    for turn in walls.into_iter().chain(lid_and_floor) {
        let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)].map(|uv| {
            let point = (turn.transform_point3((uv - 0.5).extend(0.5)) + 0.5).round() - Vec3::new(0.5, 0.0, 0.5);
            // Sides share their corners, so that the cube is closed.
            let position = mesh.positions.iter().position(|&known| known == point).unwrap_or_else(|| {
                mesh.positions.push(point);
                mesh.positions.len() - 1
            });
            Corner { position, uv: Some(uv) }
        });
        mesh.faces.push(Face { corners: corners.to_vec(), material: &WOOD });
    }
    vec![Group { name: "crate", mesh }]
}
