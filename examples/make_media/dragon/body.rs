//! Neck, trunk and tail as one tube, and the spines along it.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};
use wavelist::model::Model;

use super::palette::{BELLY, DARK_SCALES, MEMBRANE, SCALES};
use crate::skin::loft;
use crate::tube::{Knot, Section, Tube, oval, round, symmetric};

/// Where the neck ends, inside the skull.
pub const NAPE: Vec3 = vec3(-0.12, 5.38, 1.95);

const BACKBONE: [Knot; 19] = [
    round(NAPE, 0.33),
    round(vec3(0.1, 5.3, 1.35), 0.38),
    round(vec3(0.22, 4.72, 0.98), 0.42),
    round(vec3(0.1, 4.0, 1.22), 0.47),
    round(vec3(-0.03, 3.3, 1.55), 0.57),
    oval(vec3(0.0, 2.6, 1.25), 0.76, 0.76),
    oval(vec3(0.0, 2.2, 0.5), 0.86, 0.9),
    oval(vec3(0.0, 2.0, -0.4), 0.72, 0.76),
    oval(vec3(0.0, 1.9, -1.3), 0.66, 0.64),
    round(vec3(0.05, 1.65, -2.2), 0.52),
    round(vec3(0.4, 1.15, -3.0), 0.43),
    round(vec3(1.1, 0.68, -3.5), 0.37),
    round(vec3(2.0, 0.4, -3.55), 0.32),
    round(vec3(2.85, 0.3, -3.1), 0.27),
    round(vec3(3.45, 0.26, -2.3), 0.23),
    round(vec3(3.75, 0.24, -1.4), 0.19),
    round(vec3(3.7, 0.27, -0.55), 0.15),
    round(vec3(3.45, 0.4, 0.1), 0.11),
    round(vec3(3.15, 0.65, 0.55), 0.07),
];

/// Faces from the middle of the belly to the ridge of the back.
const HALF_SIDES: usize = 9;
const BELLY_SIDES: usize = 3;

fn backbone() -> Tube {
    Tube::new(&BACKBONE, 4)
}

pub fn neck_to_tail() -> Model {
    let backbone = backbone();
    let mut mesh = backbone.sweep(profile, |_, side| match side.min(2 * HALF_SIDES - 1 - side) {
        ..BELLY_SIDES => &BELLY,
        from_belly if from_belly == HALF_SIDES - 1 => &DARK_SCALES,
        _ => &SCALES,
    });
    mesh.merge(&tail_blade(&backbone.sections[backbone.sections.len() - 1]));
    mesh
}

/// Alternate sections shift the flank, which breaks it into facets like scales. The belly is even and of one colour, as
/// bands there would pass for facets under smooth shading.
fn profile(section: usize) -> Vec<Vec2> {
    let point = |step: usize| {
        let (shift, radius) = match step {
            _ if section.is_multiple_of(2) => (0.0, 1.0),
            _ if step <= BELLY_SIDES || step >= HALF_SIDES - 1 => (0.0, 1.0),
            _ => (0.45, 1.02),
        };
        let angle = PI * (step as f32 + shift) / HALF_SIDES as f32;
        vec2(angle.sin(), -angle.cos()) * radius
    };
    symmetric(&(0..=HALF_SIDES).map(point).collect::<Vec<_>>())
}

/// The arrowhead on the tip of the tail.
fn tail_blade(tip: &Section) -> Model {
    let ring = |&(ahead, half_width, barb, thickness): &(f32, f32, f32, f32)| {
        let centre = tip.centre + tip.forward * ahead;
        let (edge, keel) = (tip.side * half_width, tip.up * thickness);
        let trail = tip.forward * barb;
        vec![centre + edge - trail, centre + keel, centre - edge - trail, centre - keel]
    };
    let outline = [(-0.1, 0.0, 0.0, 0.0), (0.1, 0.42, 0.3, 0.12), (0.42, 0.25, 0.1, 0.08), (0.95, 0.0, 0.0, 0.0)];
    loft(&outline.iter().map(ring).collect::<Vec<_>>(), |_, _| &MEMBRANE)
}

pub fn spines() -> Model {
    let spine = |section: &Section| {
        let height = 0.14 + 0.72 * section.size.y.min(0.55);
        let root = section.place(vec2(0.0, 0.85));
        let at = |up: f32, back: f32| root + (section.up * up + section.forward * back) * height;
        let knots = [
            oval(root, 0.17 * height, 0.45 * height),
            oval(at(0.55, 0.12), 0.1 * height, 0.27 * height),
            round(at(1.1, 0.55), 0.0),
        ];
        Tube::with_up(&knots, 1, section.forward).mesh(4, &BELLY)
    };
    let sections = backbone().sections;
    sections[2..sections.len() - 2].iter().step_by(2).map(spine).collect()
}
