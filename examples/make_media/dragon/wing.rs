//! A bat's wing: an arm, four fingers that fan out from the wrist, and scalloped membranes between them.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3, vec3};
use wavelist::model::Model;

use super::palette::{DARK_SCALES, IVORY, MEMBRANE, SCALES};
use crate::placing::Placing;
use crate::skin::loft;
use crate::spline::{fractions, sample};
use crate::tube::{Tube, ellipsoid, round, spike};

const SHOULDER: Vec3 = vec3(0.45, 2.7, 0.4);
const ELBOW: Vec3 = vec3(1.8, 3.85, -0.4);
const WRIST: Vec3 = vec3(2.5, 6.15, -0.15);
const FLANK: Vec3 = vec3(0.3, 2.2, -1.0);

/// Each runs from the wrist through a knuckle to its tip, leading edge first.
const FINGERS: [[Vec3; 3]; 4] = [
    [WRIST, vec3(4.2, 7.4, -0.4), vec3(6.3, 7.6, -0.9)],
    [WRIST, vec3(4.5, 6.35, -0.55), vec3(6.35, 5.55, -0.85)],
    [WRIST, vec3(4.2, 5.35, -0.6), vec3(5.35, 3.95, -0.85)],
    [WRIST, vec3(3.3, 4.7, -0.6), vec3(3.65, 3.1, -0.9)],
];

/// A strut from the elbow, which holds the membrane out between the last finger and the flank.
const STRUT: [Vec3; 3] = [ELBOW, vec3(2.0, 3.3, -0.75), vec3(1.95, 2.7, -1.05)];

/// Towards the wing's upper side, which faces backwards when it is raised.
const UPPER_SIDE: Vec3 = vec3(-0.15, 0.15, -0.98);
const HALF_THICKNESS: f32 = 0.018;
/// How far a membrane bulges, and how far its free edge draws in, as fractions of its width.
const BILLOW: f32 = 0.13;
const SCALLOP: f32 = 0.27;

pub fn left() -> Model {
    wing(FLANK)
}

/// Swung forward and up, or the default camera would see it edge on and behind the head.
pub fn right() -> Model {
    let swing = Quat::from_rotation_y((-22f32).to_radians()) * Quat::from_rotation_z(15f32.to_radians());
    let pose = Affine3A::from_rotation_translation(swing, SHOULDER - swing * SHOULDER);
    // The membrane's corner must stay inside the trunk while the rest swings.
    wing(pose.inverse().transform_point3(FLANK)).transformed(pose).mirrored()
}

fn wing(flank: Vec3) -> Model {
    let mut wing = arm();
    for finger in &FINGERS {
        wing.merge(&bone(finger, 0.095));
    }
    wing.merge(&bone(&STRUT, 0.075));
    for pair in FINGERS.windows(2) {
        wing.merge(&membrane(&pair[0], &pair[1]));
    }
    wing.merge(&membrane(&FINGERS[3], &[WRIST, WRIST.midpoint(ELBOW), ELBOW, STRUT[2]]));
    wing.merge(&membrane(&STRUT, &[ELBOW, SHOULDER, flank]));
    wing
}

fn arm() -> Model {
    let limb = |from: Vec3, to: Vec3, [start, muscle, end]: [f32; 3]| {
        Tube::new(&[round(from, start), round(from.lerp(to, 0.45), muscle), round(to, end)], 3).mesh(8, &SCALES)
    };
    Model::from_iter([
        limb(SHOULDER, ELBOW, [0.32, 0.26, 0.16]),
        ellipsoid(ELBOW, Vec3::splat(0.22), &SCALES),
        limb(ELBOW, WRIST, [0.19, 0.16, 0.12]),
        ellipsoid(WRIST, Vec3::splat(0.2), &SCALES),
        spike(WRIST, WRIST + vec3(-0.3, 0.7, 0.3), vec3(0.1, 0.06, 0.0), 0.12, &IVORY),
    ])
}

/// A tapering bone that ends in a small claw.
fn bone(&[root, knuckle, tip]: &[Vec3; 3], radius: f32) -> Model {
    let knots = [round(root, radius), round(knuckle, radius * 0.8), round(tip, radius * 0.45)];
    let outwards = (tip - knuckle).normalize();
    let claw = spike(tip - outwards * 0.03, tip + outwards * 0.32, Vec3::ZERO, radius * 0.55, &IVORY);
    Model::from_iter([Tube::new(&knots, 4).mesh(6, &DARK_SCALES), claw])
}

/// A thin closed sheet between two curves that start at the same point.
fn membrane(leading: &[Vec3], trailing: &[Vec3]) -> Model {
    let width = sample(leading, 1.0).distance(sample(trailing, 1.0));
    let length = sample(leading, 1.0).midpoint(sample(trailing, 1.0)).distance(leading[0]);
    let point = |along: f32, across: f32| {
        let arch = (across * PI).sin();
        // It stops just short, inside the bone, or two membranes would share the edges along it.
        let across = 0.001 + 0.998 * across;
        let along = along * (1.0 - SCALLOP * arch * width / length);
        sample(leading, along).lerp(sample(trailing, along), across) + UPPER_SIDE * (BILLOW * width * arch * along)
    };
    let ring = |along: f32| {
        let row: Vec<Vec3> = fractions(5).map(|across| point(along, across)).collect();
        // The two sides meet at the root and along the free edge.
        let offset = if along == 0.0 || along == 1.0 { Vec3::ZERO } else { UPPER_SIDE * HALF_THICKNESS };
        row.iter().map(|&point| point - offset).chain(row.iter().rev().map(|&point| point + offset)).collect()
    };
    let mut rings: Vec<Vec<Vec3>> = fractions(5).map(ring).collect();
    // Interpolation blurs the last bits, and only equal points are welded.
    rings[0].fill(leading[0]);
    loft(&rings, |_, _| &MEMBRANE)
}
