//! Lamps, bumpers and the other fittings on the outside.

use glam::{Vec3, vec3};
use wavelist::model::Model;

use super::palette::{CHROME, CREAM, HEADLAMP, INDICATOR, TAIL_LAMP, UNDERSIDE};
use super::shapes::{cushion, roundel};
use crate::placing::Placing;
use crate::tube::{Tube, oval};

pub fn all() -> Model {
    let rear_lamp = |radius, face| roundel(radius, 0.12, &CHROME, face).turned_round();
    let left = [
        roundel(0.125, 0.25, &CHROME, &HEADLAMP).at(vec3(0.53, 0.645, 1.925)),
        rear_lamp(0.085, &TAIL_LAMP).at(vec3(0.55, 0.66, -1.93)),
        rear_lamp(0.05, &INDICATOR).at(vec3(0.39, 0.66, -1.945)),
        roundel(0.06, 0.07, &CREAM, &CHROME).turned_round().at(vec3(0.85, 0.985, 0.5)),
        cushion(vec3(0.09, 0.05, 0.03), 0.01, &CHROME).at(vec3(0.8, 0.93, 0.53)),
        cushion(vec3(0.04, 0.03, 0.16), 0.01, &CHROME).at(vec3(0.84, 0.8, -0.35)),
    ];
    let bar = |y| cushion(vec3(0.62, 0.022, 0.03), 0.008, &CHROME).at(vec3(0.0, y, 1.965));
    Model::from_iter([
        Model::from_iter(left).with_mirror_image(),
        cushion(vec3(0.7, 0.22, 0.08), 0.03, &UNDERSIDE).at(vec3(0.0, 0.57, 1.925)),
        [0.52, 0.57, 0.62].into_iter().map(bar).collect(),
        cushion(vec3(0.44, 0.13, 0.03), 0.01, &CREAM).at(vec3(0.0, 0.55, -1.945)),
        bumper(),
        bumper().turned_round(),
    ])
}

fn bumper() -> Model {
    let left = [vec3(0.8, 0.36, 1.66), vec3(0.72, 0.36, 1.89), vec3(0.42, 0.36, 1.98)];
    let right = left.into_iter().rev().map(|point: Vec3| point.with_x(-point.x));
    let knots: Vec<_> = left.into_iter().chain(right).map(|point| oval(point, 0.04, 0.055)).collect();
    Tube::new(&knots, 2).mesh(6, &CHROME)
}
