//! The head, modelled looking along +z with the nape at the origin and then posed on the neck.

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3, vec2, vec3};
use wavelist::model::Model;

use super::body::NAPE;
use super::palette::{BELLY, BLACK, DARK_SCALES, EYE, IVORY, MEMBRANE, MOUTH, SCALES, TONGUE};
use crate::placing::Placing;
use crate::tube::{Knot, Section, Tube, ellipsoid, oval, round, spike, symmetric};

const SKULL: [Knot; 7] = [
    oval(vec3(0.0, 0.05, -0.3), 0.22, 0.2),
    oval(vec3(0.0, 0.09, -0.02), 0.42, 0.34),
    oval(vec3(0.0, 0.1, 0.35), 0.42, 0.31),
    oval(vec3(0.0, 0.05, 0.7), 0.29, 0.2),
    oval(vec3(0.0, 0.03, 1.05), 0.23, 0.15),
    oval(vec3(0.0, 0.02, 1.33), 0.22, 0.16),
    oval(vec3(0.0, -0.03, 1.55), 0.1, 0.08),
];

/// From the palate, past the lip, to the top of the head.
const SKULL_PROFILE: [Vec2; 7] =
    [vec2(0.0, -0.6), vec2(0.7, -0.8), vec2(1.0, -0.7), vec2(1.0, -0.1), vec2(0.75, 0.55), vec2(0.4, 0.92), Vec2::Y];

/// Relative to the hinge, with the mouth shut.
const JAW: [Knot; 5] = [
    oval(vec3(0.0, 0.0, -0.2), 0.26, 0.16),
    oval(vec3(0.0, -0.02, 0.15), 0.36, 0.21),
    oval(vec3(0.0, 0.0, 0.6), 0.24, 0.13),
    oval(vec3(0.0, 0.0, 1.05), 0.18, 0.11),
    oval(vec3(0.0, 0.04, 1.35), 0.11, 0.08),
];

/// From the throat, past the lip, to the floor of the mouth.
const JAW_PROFILE: [Vec2; 6] =
    [Vec2::NEG_Y, vec2(0.55, -0.8), vec2(0.95, -0.1), vec2(1.0, 0.7), vec2(0.7, 0.8), vec2(0.0, 0.45)];

const JAW_HINGE: Vec3 = vec3(0.0, -0.2, 0.05);
const GAPE_DEGREES: f32 = 33.0;

/// Turned away from the default camera, which then sees the open jaws from the side.
fn pose() -> Affine3A {
    let turn = Quat::from_euler(EulerRot::YXZ, (-24f32).to_radians(), (-7f32).to_radians(), 0.0);
    Affine3A::from_scale_rotation_translation(Vec3::splat(1.3), turn, NAPE)
}

pub fn skull() -> Model {
    let tube = Tube::new(&SKULL, 2);
    let profile = symmetric(&SKULL_PROFILE);
    let skin = tube.sweep(
        |_| profile.clone(),
        |section, side| if section >= 3 && (side == 0 || side == profile.len() - 1) { &MOUTH } else { &SCALES },
    );
    let upper_teeth = teeth(&tube.sections[5..12], vec2(0.8, -0.65), Vec3::NEG_Y);
    let paired = Model::from_iter([eye(), nostril(), frill(), upper_teeth]).with_mirror_image();
    Model::from_iter([skin, paired]).transformed(pose())
}

pub fn jaw() -> Model {
    let tube = Tube::new(&JAW, 2);
    let profile = symmetric(&JAW_PROFILE);
    let mut jaw = tube.sweep(
        |_| profile.clone(),
        |_, side| match side.min(profile.len() - 1 - side) {
            0 => &BELLY,
            1..4 => &SCALES,
            _ => &MOUTH,
        },
    );
    jaw.merge(&teeth(&tube.sections[4..], vec2(0.75, 0.6), vec3(0.0, 0.85, 0.0)).with_mirror_image());
    jaw.merge(&tongue());
    for (z, length) in [(1.1, 0.26), (0.88, 0.19)] {
        let base = vec3(0.0, -0.06, z);
        jaw.merge(&spike(base, base + vec3(0.0, -1.0, -0.6) * length, Vec3::Z * 0.03, 0.06, &BELLY));
    }
    let open = Affine3A::from_rotation_translation(Quat::from_rotation_x(GAPE_DEGREES.to_radians()), JAW_HINGE);
    jaw.transformed(pose() * open)
}

pub fn horns() -> Model {
    let great_horn = [
        round(vec3(0.2, 0.26, 0.2), 0.13),
        round(vec3(0.3, 0.52, -0.15), 0.12),
        round(vec3(0.42, 0.64, -0.6), 0.09),
        round(vec3(0.48, 0.82, -0.95), 0.055),
        round(vec3(0.44, 1.15, -1.15), 0.0),
    ];
    let side_horn = spike(vec3(0.33, 0.18, 0.05), vec3(0.68, 0.42, -0.6), vec3(0.03, -0.05, 0.0), 0.09, &IVORY);
    let mut horns = Model::from_iter([Tube::new(&great_horn, 2).mesh(7, &IVORY), side_horn]).with_mirror_image();
    horns.merge(&spike(vec3(0.0, 0.12, 1.25), vec3(0.0, 0.45, 1.19), Vec3::Z * 0.04, 0.075, &IVORY));
    horns.transformed(pose())
}

/// One tooth on each section, rooted at the profile point `gum`. The last but one is a fang.
fn teeth(sections: &[Section], gum: Vec2, direction: Vec3) -> Model {
    let tooth = |(index, section): (usize, &Section)| {
        let (length, radius) = if index + 2 == sections.len() { (0.3, 0.052) } else { (0.16, 0.04) };
        let root = section.place(gum);
        spike(root, root + direction * length, Vec3::Z * 0.015, radius, &IVORY)
    };
    sections.iter().enumerate().map(tooth).collect()
}

fn eye() -> Model {
    let ball = ellipsoid(Vec3::ZERO, vec3(0.07, 0.085, 0.15), &EYE);
    let pupil = ellipsoid(vec3(0.052, 0.0, 0.01), vec3(0.026, 0.07, 0.026), &BLACK);
    let socket = ellipsoid(vec3(-0.015, 0.0, 0.0), vec3(0.065, 0.115, 0.21), &BLACK);
    let slant = Quat::from_euler(EulerRot::YXZ, -0.45, 0.3, 0.3);
    let placing = Affine3A::from_rotation_translation(slant, vec3(0.305, 0.2, 0.52));
    let brow = [
        round(vec3(0.13, 0.18, 0.84), 0.03),
        round(vec3(0.25, 0.31, 0.57), 0.07),
        round(vec3(0.34, 0.39, 0.3), 0.07),
        round(vec3(0.46, 0.5, 0.02), 0.0),
    ];
    let eye = Model::from_iter([ball, pupil, socket]).transformed(placing);
    Model::from_iter([eye, Tube::new(&brow, 2).mesh(5, &DARK_SCALES)])
}

fn nostril() -> Model {
    let flare = ellipsoid(vec3(0.12, 0.12, 1.31), vec3(0.08, 0.075, 0.14), &SCALES);
    Model::from_iter([flare, ellipsoid(vec3(0.145, 0.13, 1.38), vec3(0.045, 0.042, 0.065), &BLACK)])
}

/// A fan of blades behind the cheek.
fn frill() -> Model {
    let blade = |(root, tip): (Vec3, Vec3)| {
        let knots = [oval(root, 0.04, 0.07), oval(root.lerp(tip, 0.4), 0.045, 0.11), round(tip, 0.0)];
        Tube::new(&knots, 1).mesh(4, &MEMBRANE)
    };
    let upper = (vec3(0.36, 0.02, 0.15), vec3(0.72, 0.06, -0.55));
    let lower = (vec3(0.33, -0.12, 0.15), vec3(0.62, -0.3, -0.42));
    [upper, lower].into_iter().map(blade).collect()
}

fn tongue() -> Model {
    let knots = [
        oval(vec3(0.0, 0.08, 0.2), 0.12, 0.04),
        oval(vec3(0.0, 0.16, 0.6), 0.1, 0.04),
        oval(vec3(0.0, 0.31, 0.92), 0.08, 0.035),
        oval(vec3(0.0, 0.33, 1.25), 0.055, 0.025),
    ];
    let fork = spike(vec3(0.02, 0.33, 1.22), vec3(0.09, 0.46, 1.55), Vec3::Y * -0.04, 0.033, &TONGUE);
    Model::from_iter([Tube::new(&knots, 2).mesh(6, &TONGUE), fork.with_mirror_image()])
}
