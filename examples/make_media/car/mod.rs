//! A small two-seater, in metres, that stands on y = 0 and faces +z. Paired parts are modelled on its left, +x.

mod body;
mod cabin;
mod interior;
mod palette;
mod shapes;
mod trim;
mod wheel;

use glam::{Affine3A, vec3};
use wavelist::model::Model;

use crate::placing::Placing;

pub fn model() -> Vec<(&'static str, Model)> {
    let left_wheel = |z| wheel::left().transformed(Affine3A::from_translation(vec3(0.73, wheel::RADIUS, z)));
    vec![
        ("body", body::shell()),
        ("cabin", cabin::roof_and_windows()),
        ("trim", trim::all()),
        ("interior", interior::seats_and_dashboard()),
        ("steering_wheel", interior::steering_wheel()),
        ("wheel_front_left", left_wheel(body::AXLE)),
        ("wheel_front_right", left_wheel(body::AXLE).mirrored()),
        ("wheel_rear_left", left_wheel(-body::AXLE)),
        ("wheel_rear_right", left_wheel(-body::AXLE).mirrored()),
    ]
}
