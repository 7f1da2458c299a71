//! The sky round the eye, with the sun and clouds.

use std::f32::consts::TAU;

use wavelist::glam::{Quat, Vec2, Vec3, ivec2, vec2, vec3};
use wavelist::legacy::{BlendFactor, Capability, Comparison, Context, Error, Primitive};

use super::state::with_own_state;
use crate::drive::noise::Noise;

/// Towards the sun. It is higher than any slope is steep, so a shadow never comes out on the far side of a hill.
pub const SUN: Vec3 = vec3(0.75, 0.63, -0.2);
/// The colour of the fog, and of the sky for as high as a distant hill can reach.
pub const HAZE: Vec3 = vec3(0.76, 0.86, 0.95);

/// Degrees above the horizon, and the colour there. Below the first, the picture has been cleared to haze.
const BANDS: [(f32, Vec3); 5] = [
    (5.0, HAZE),
    (9.0, vec3(0.66, 0.80, 0.95)),
    (18.0, vec3(0.47, 0.68, 0.93)),
    (40.0, vec3(0.31, 0.54, 0.88)),
    (90.0, vec3(0.25, 0.46, 0.83)),
];
const RADIUS: f32 = 50.0;

pub fn draw(gl: &mut Context, noise: Noise) -> Result<(), Error> {
    with_own_state(gl, |gl| {
        gl.depth_range(1.0, 1.0);
        gl.depth_func(Comparison::LessOrEqual);
        gl.depth_mask(false);
        for pair in BANDS.windows(2) {
            let mut band = gl.begin(Primitive::QuadStrip);
            for step in 0..=24 {
                for &(elevation, color) in pair {
                    band.color(color).vertex(direction(15.0 * (step % 24) as f32, elevation) * RADIUS);
                }
            }
        }

        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        glow(gl, SUN, Vec2::splat(0.2), 0.0, vec3(1.0, 0.97, 0.85), 0.6);
        glow(gl, SUN, Vec2::splat(0.04), 0.7, vec3(1.0, 1.0, 0.94), 1.0);
        for cloud in 0..14 {
            let random = |which| noise.fork(20).at(ivec2(cloud, which));
            let (azimuth, elevation) = ((cloud as f32 + random(0)) * 360.0 / 14.0, 9.5 + 16.0 * random(1).powi(2));
            let size = (0.5 + random(2)) * (0.5 + elevation / 20.0);
            for puff in -2..=2 {
                let swell = size * (1.2 - 0.25 * (puff as f32).abs() + 0.4 * random(5 + puff));
                let center = direction(azimuth + 1.9 * size * puff as f32, elevation + 0.8 * swell);
                glow(gl, center, vec2(0.042, 0.017) * swell, 0.5, Vec3::ONE, 0.65);
            }
        }
        Ok(())
    })
}

fn direction(azimuth: f32, elevation: f32) -> Vec3 {
    Quat::from_rotation_y(azimuth.to_radians()) * Quat::from_rotation_x(-elevation.to_radians()) * Vec3::Z
}

/// An oval that fades to nothing at its edge, from a `core` share of the way out.
fn glow(gl: &mut Context, center: Vec3, radii: Vec2, core: f32, color: Vec3, opacity: f32) {
    let side = center.cross(Vec3::Y).normalize();
    let point = |step: i32, share: f32| {
        let offset = Vec2::from_angle(TAU * (step % 12) as f32 / 12.0) * radii * share;
        (center + side * offset.x + side.cross(center) * offset.y) * RADIUS
    };
    gl.color4(color.extend(opacity));
    let mut middle = gl.begin(Primitive::Polygon);
    for step in 0..12 {
        middle.vertex(point(step, core));
    }
    middle.end();
    let mut edge = gl.begin(Primitive::QuadStrip);
    for step in 0..=12 {
        edge.color4(color.extend(opacity)).vertex(point(step, core));
        edge.color4(color.extend(0.0)).vertex(point(step, 1.0));
    }
}
