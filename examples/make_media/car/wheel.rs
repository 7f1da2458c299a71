//! A wheel, with spokes that show it turn.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, vec2};
use wavelist::model::Model;

use super::palette::{CHROME, CREAM, RUBBER, UNDERSIDE};
use super::shapes::lathe;
use crate::placing::Placing;

pub const RADIUS: f32 = 0.33;

/// Centred on zero, with its outer side towards +x.
pub fn left() -> Model {
    let profile = [
        vec2(0.0, -0.11),
        vec2(RADIUS, -0.11),
        vec2(RADIUS, 0.07),
        vec2(RADIUS - 0.035, 0.11),
        vec2(0.225, 0.115),
        vec2(0.185, 0.105),
        vec2(0.085, 0.105),
        vec2(0.0, 0.13),
    ];
    let wheel = lathe(&profile, 20, |step, side| match step {
        0..=3 => &RUBBER,
        5 if side % 4 < 2 => &UNDERSIDE,
        4 | 5 => &CREAM,
        _ => &CHROME,
    });
    wheel.transformed(Affine3A::from_rotation_y(FRAC_PI_2))
}
