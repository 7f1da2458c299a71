//! Legs with clawed feet. Each starts inside the trunk and ends inside its foot.

use glam::{Affine3A, Quat, Vec3, vec3};
use wavelist::model::Model;

use super::palette::{IVORY, SCALES};
use crate::placing::Placing;
use crate::tube::{Knot, Tube, ellipsoid, oval, round, spike};

/// The height of the ankle above the sole.
const ANKLE_HEIGHT: f32 = 0.19;
/// The knot at which a foreleg bends.
const ELBOW: usize = 3;

pub fn standing_foreleg() -> Model {
    let knots = [
        round(vec3(0.45, 2.75, 1.0), 0.2),
        oval(vec3(0.72, 2.25, 1.0), 0.36, 0.45),
        oval(vec3(0.92, 1.7, 0.8), 0.32, 0.38),
        round(vec3(0.98, 1.3, 0.72), 0.26),
        round(vec3(1.0, 0.9, 0.98), 0.28),
        round(vec3(1.0, 0.45, 1.26), 0.19),
        round(vec3(1.0, ANKLE_HEIGHT, 1.42), 0.17),
    ];
    Model::from_iter([leg(&knots, Quat::from_rotation_y(0.15)), spur(knots[ELBOW], vec3(0.08, 0.15, -0.62))])
}

pub fn raised_foreleg() -> Model {
    let knots = [
        round(vec3(0.45, 2.75, 0.95), 0.2),
        oval(vec3(0.72, 2.3, 1.1), 0.36, 0.43),
        oval(vec3(0.9, 1.9, 1.45), 0.31, 0.35),
        round(vec3(0.95, 1.75, 1.85), 0.25),
        round(vec3(0.95, 2.05, 2.22), 0.26),
        round(vec3(0.92, 2.38, 2.55), 0.18),
        round(vec3(0.9, 2.45, 2.85), 0.16),
    ];
    Model::from_iter([leg(&knots, Quat::from_rotation_x(0.55)), spur(knots[ELBOW], vec3(0.05, -0.56, -0.2))])
}

pub fn hind_leg() -> Model {
    let knots = [
        round(vec3(0.35, 2.25, -1.5), 0.25),
        oval(vec3(0.68, 1.85, -1.3), 0.43, 0.62),
        oval(vec3(1.02, 1.35, -0.9), 0.35, 0.45),
        round(vec3(1.15, 1.0, -1.0), 0.3),
        round(vec3(1.2, 0.72, -1.55), 0.22),
        round(vec3(1.26, 0.45, -1.5), 0.2),
        round(vec3(1.32, ANKLE_HEIGHT, -1.25), 0.18),
    ];
    leg(&knots, Quat::from_rotation_y(0.35))
}

fn leg(knots: &[Knot], foot_turn: Quat) -> Model {
    let ankle = knots[knots.len() - 1].centre;
    let foot = foot().transformed(Affine3A::from_rotation_translation(foot_turn, ankle));
    Model::from_iter([Tube::with_up(knots, 2, Vec3::Z).mesh(9, &SCALES), foot])
}

fn spur(joint: Knot, reach: Vec3) -> Model {
    spike(joint.centre, joint.centre + reach, Vec3::ZERO, 0.12, &IVORY)
}

/// Three toes forward and a short one back, around the ankle.
fn foot() -> Model {
    let mut foot = ellipsoid(vec3(0.0, 0.0, 0.05), vec3(0.25, ANKLE_HEIGHT, 0.3), &SCALES);
    for (heading, length) in [(-32f32, 0.95), (0.0, 1.05), (32.0, 0.95), (190.0, 0.6)] {
        let stretch = Affine3A::from_scale(vec3(1.0, 1.0, length));
        foot.merge(&toe().transformed(Affine3A::from_rotation_y(heading.to_radians()) * stretch));
    }
    foot
}

fn toe() -> Model {
    let knots = [round(Vec3::ZERO, 0.11), round(vec3(0.0, 0.0, 0.34), 0.12), round(vec3(0.0, -0.05, 0.55), 0.09)];
    let claw = spike(vec3(0.0, -0.04, 0.52), vec3(0.0, -ANKLE_HEIGHT, 0.88), Vec3::Y * 0.06, 0.08, &IVORY);
    Model::from_iter([Tube::new(&knots, 2).mesh(6, &SCALES), claw])
}
