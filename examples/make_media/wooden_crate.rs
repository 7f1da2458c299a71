//! A textured cube that stands on y = 0.

use std::f32::consts::{FRAC_PI_2, PI};
use std::path::PathBuf;

use glam::{Affine3A, Vec3, vec2};
use wavelist::model::{BuildError, Corner, MapKind, Model, TextureMap};

use crate::material::matte;

pub const TEXTURE_FILE: &str = "crate.png";

pub fn model() -> Result<Model, BuildError> {
    let mut builder = Model::builder();
    let texture = TextureMap::new(MapKind::Diffuse, PathBuf::from(TEXTURE_FILE));
    builder.material(&matte("wood", [1.0; 3]).map(texture).build()?);
    let square = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)].map(|uv| (uv, builder.texcoord(uv)));
    let walls = [0.0, FRAC_PI_2, PI, -FRAC_PI_2].map(Affine3A::from_rotation_y);
    let lid_and_floor = [-FRAC_PI_2, FRAC_PI_2].map(Affine3A::from_rotation_x);
    for turn in walls.into_iter().chain(lid_and_floor) {
        let corners = square.map(|(uv, texcoord)| {
            let point = (turn.transform_point3((uv - 0.5).extend(0.5)) + 0.5).round() - Vec3::new(0.5, 0.0, 0.5);
            Corner::new(builder.position(point)).with_texcoord(texcoord)
        });
        builder.face(corners);
    }
    let mut cube = builder.build()?;
    // Sides share their corners, so that the cube is closed.
    cube.weld(0.0);
    Ok(cube)
}
