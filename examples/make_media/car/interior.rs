//! What the driver sees. The driver sits on the left.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use wavelist::model::Model;

use super::palette::{CHROME, CREAM, DASHBOARD, LEATHER, TAIL_LAMP, WOOD};
use super::shapes::{cushion, lathe, roundel};
use crate::placing::Placing;
use crate::tube::{Tube, round};

const SEAT_X: f32 = 0.34;
const HUB: Vec3 = vec3(SEAT_X, 0.87, 0.25);

pub fn seats_and_dashboard() -> Model {
    let dial = |x: f32, radius: f32| {
        let needle = cushion(vec3(0.005, 0.7 * radius, 0.004), 0.001, &TAIL_LAMP).at(Vec3::new(0.0, 0.3, 0.3) * radius);
        let parts = [roundel(radius, 0.05, &CHROME, &CREAM), needle.transformed(Affine3A::from_rotation_z(0.8))];
        Model::from_iter(parts).turned_round().at(vec3(x, 0.925, 0.425))
    };
    Model::from_iter([
        seat().with_mirror_image(),
        cushion(vec3(1.4, 0.24, 0.18), 0.035, &DASHBOARD).at(vec3(0.0, 0.875, 0.53)),
        cushion(vec3(1.3, 0.12, 0.02), 0.008, &WOOD).at(vec3(0.0, 0.895, 0.44)),
        dial(SEAT_X + 0.065, 0.05),
        dial(SEAT_X - 0.065, 0.05),
        dial(0.0, 0.035),
        Tube::new(&[round(HUB, 0.02), round(HUB + vec3(0.0, -0.09, 0.25), 0.03)], 1).mesh(6, &DASHBOARD),
    ])
}

fn seat() -> Model {
    let back = [
        cushion(vec3(0.48, 0.6, 0.13), 0.05, &LEATHER).at(Vec3::Y * 0.3),
        cushion(vec3(0.24, 0.17, 0.09), 0.035, &LEATHER).at(Vec3::Y * 0.68),
    ];
    let back = Model::from_iter(back).transformed(Affine3A::from_rotation_x(-0.2)).at(vec3(SEAT_X, 0.44, -0.48));
    Model::from_iter([back, cushion(vec3(0.5, 0.18, 0.55), 0.05, &LEATHER).at(vec3(SEAT_X, 0.4, -0.18))])
}

pub fn steering_wheel() -> Model {
    const RADIUS: f32 = 0.17;
    let tube: Vec<Vec2> =
        (0..=6).map(|step| vec2(RADIUS, 0.0) + 0.014 * Vec2::from_angle(TAU * (step % 6) as f32 / 6.0)).collect();
    let spoke = |angle: f32| {
        let spoke = cushion(vec3(0.026, RADIUS, 0.008), 0.003, &CHROME).at(Vec3::NEG_Y * RADIUS / 2.0);
        spoke.transformed(Affine3A::from_rotation_z(angle))
    };
    let parts = [
        lathe(&tube, 24, |_, _| &WOOD),
        [-1.5, 0.0, 1.5].into_iter().map(spoke).collect(),
        roundel(0.04, 0.03, &CHROME, &DASHBOARD).turned_round().at(Vec3::Z * -0.01),
    ];
    Model::from_iter(parts).transformed(Affine3A::from_rotation_x(0.35)).at(HUB)
}
