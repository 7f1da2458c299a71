//! Two trees and a rock, in metres. Each is a group that stands at zero, and reaches below y = 0 to suit a slope.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec3};
use wavelist::model::{Material, Model};

use crate::material::{Paint, finished, matte};
use crate::placing::Placing;
use crate::skin::loft;
use crate::spline::fractions;

static BARK: Paint = Paint::new(|| finished(matte("bark", [0.42, 0.29, 0.19])));
static NEEDLES: Paint = Paint::new(|| finished(matte("needles", [0.16, 0.42, 0.25])));
static LEAVES: Paint = Paint::new(|| finished(matte("leaves", [0.36, 0.58, 0.19])));
static STONE: Paint = Paint::new(|| finished(matte("stone", [0.60, 0.58, 0.55])));

pub fn model() -> Vec<(&'static str, Model)> {
    let tier = |base: f32, radius: f32, top: f32| {
        loft(&[ring(base + 0.2, 0.0, 7), ring(base, radius, 7), ring(top, 0.0, 7)], |_, _| &NEEDLES)
    };
    let pine = [trunk(2.2), tier(1.8, 1.9, 4.6), tier(3.3, 1.45, 5.9), tier(4.8, 0.95, 7.2)];
    let oak = [
        trunk(3.0),
        lump(vec3(2.1, 1.7, 2.1), 4, &LEAVES).at(vec3(0.0, 4.2, 0.0)),
        lump(vec3(1.4, 1.1, 1.4), 3, &LEAVES).at(vec3(1.3, 3.2, 0.6)),
    ];
    let rock = [
        lump(vec3(1.3, 1.1, 1.05), 4, &STONE).at(vec3(0.0, 0.2, 0.0)),
        lump(vec3(0.7, 0.7, 0.7), 3, &STONE).at(vec3(1.0, 0.05, 0.6)),
    ];
    vec![("pine", Model::from_iter(pine)), ("oak", Model::from_iter(oak)), ("rock", Model::from_iter(rock))]
}

/// A level ring, counter-clockwise from above.
fn ring(y: f32, radius: f32, sides: usize) -> Vec<Vec3> {
    let point = |side| Vec2::from_angle(TAU * side as f32 / sides as f32) * radius;
    (0..sides).map(point).map(|point| vec3(point.y, y, point.x)).collect()
}

fn trunk(height: f32) -> Model {
    loft(&[ring(-0.5, 0.34, 5), ring(height, 0.22, 5)], |_, _| &BARK)
}

/// An ellipsoid of few faces, with its vertices pushed in and out.
fn lump(radii: Vec3, bands: usize, material: &'static Material) -> Model {
    let band = |along: f32| {
        let y = -(along * PI).cos();
        let roughen = |point: Vec3| point * radii * (1.0 + 0.13 * point.dot(vec3(7.1, 5.3, 11.7)).sin());
        ring(y, (1.0 - y * y).sqrt(), bands + 3).into_iter().map(roughen).collect()
    };
    loft(&fractions(bands).map(band).collect::<Vec<_>>(), |_, _| material)
}
