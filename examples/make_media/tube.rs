//! Closed tubes of varying thickness, swept along splines.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2};
use wavelist::model::{Material, Model};

use crate::skin::loft;
use crate::spline::{fractions, sample};

/// A point on the centre line of a tube, and the half-width and half-height there. Size zero makes a pointed end.
#[derive(Clone, Copy)]
pub struct Knot {
    pub centre: Vec3,
    pub size: Vec2,
}

pub const fn round(centre: Vec3, radius: f32) -> Knot {
    oval(centre, radius, radius)
}

pub const fn oval(centre: Vec3, half_width: f32, half_height: f32) -> Knot {
    Knot { centre, size: vec2(half_width, half_height) }
}

/// A cut across a tube. The three directions are unit vectors.
#[derive(Clone, Copy)]
pub struct Section {
    pub centre: Vec3,
    pub size: Vec2,
    pub forward: Vec3,
    pub up: Vec3,
    pub side: Vec3,
}

impl Section {
    /// Places a point of a profile, whose unit circle becomes the section's oval.
    pub fn place(&self, point: Vec2) -> Vec3 {
        self.centre + self.side * (point.x * self.size.x) + self.up * (point.y * self.size.y)
    }
}

pub struct Tube {
    pub sections: Vec<Section>,
}

impl Tube {
    /// Takes `steps` sections from each knot to the next.
    pub fn new(knots: &[Knot], steps: usize) -> Self {
        Self::with_up(knots, steps, Vec3::Y)
    }

    /// `up` orients the widest section, and is carried from there to both ends without twisting.
    pub fn with_up(knots: &[Knot], steps: usize, up: Vec3) -> Self {
        let (centres, sizes): (Vec<_>, Vec<_>) = knots.iter().map(|knot| (knot.centre, knot.size)).unzip();
        let section_at = |along: f32| {
            let forward = (sample(&centres, along + 0.01) - sample(&centres, (along - 0.01).max(0.0))).normalize();
            let side = up.cross(forward).normalize_or(forward.any_orthonormal_vector());
            let (centre, size) = (sample(&centres, along), sample(&sizes, along));
            Section { centre, size, forward, up: forward.cross(side), side }
        };
        let mut sections: Vec<Section> = fractions((knots.len() - 1) * steps).map(section_at).collect();

        let by_width = |&a: &usize, &b: &usize| sections[a].size.x.total_cmp(&sections[b].size.x);
        let widest = (0..sections.len()).max_by(by_width).unwrap_or(0);
        let onwards = (widest + 1..sections.len()).map(|to| (to - 1, to));
        let backwards = (0..widest).rev().map(|to| (to + 1, to));
        for (from, to) in onwards.chain(backwards) {
            let turn = Quat::from_rotation_arc(sections[from].forward, sections[to].forward);
            sections[to].up = turn * sections[from].up;
            sections[to].side = turn * sections[from].side;
        }
        Self { sections }
    }

    /// A skin of one material with an oval profile.
    pub fn mesh(&self, sides: usize, material: &'static Material) -> Model {
        self.sweep(|_| circle(sides), |_, _| material)
    }

    /// A skin through the counter-clockwise `profile(section)`, coloured by `paint(section, side)`.
    pub fn sweep(
        &self,
        profile: impl Fn(usize) -> Vec<Vec2>,
        paint: impl Fn(usize, usize) -> &'static Material,
    ) -> Model {
        let ring = |(index, section): (usize, &Section)| profile(index).iter().map(|&at| section.place(at)).collect();
        let mut rings: Vec<Vec<Vec3>> = self.sections.iter().enumerate().map(ring).collect();
        let cap = |section: usize| vec![self.sections[section].centre; profile(section).len()];
        rings.insert(0, cap(0));
        rings.push(cap(self.sections.len() - 1));
        loft(&rings, |ring, side| paint(ring.saturating_sub(1), side))
    }
}

/// A regular polygon on the unit circle, counter-clockwise from the top.
pub fn circle(sides: usize) -> Vec<Vec2> {
    (0..sides).map(|side| Vec2::from_angle(TAU * side as f32 / sides as f32).perp()).collect()
}

/// A symmetric profile from its +x half, listed upwards, with the first and last points on the axis.
pub fn symmetric(half: &[Vec2]) -> Vec<Vec2> {
    let other_half = half[1..half.len() - 1].iter().rev().map(|point| vec2(-point.x, point.y));
    half.iter().copied().chain(other_half).collect()
}

/// A cone whose middle is pushed aside by `bend`: a tooth, a claw or a small horn.
pub fn spike(base: Vec3, tip: Vec3, bend: Vec3, radius: f32, material: &'static Material) -> Model {
    let knots = [round(base, radius), round(base.midpoint(tip) + bend, radius * 0.7), round(tip, 0.0)];
    Tube::new(&knots, 1).mesh(5, material)
}

/// An ellipsoid with the given radii along x, y and z.
pub fn ellipsoid(centre: Vec3, radii: Vec3, material: &'static Material) -> Model {
    let knot = |along: f32| {
        let depth = -(along * PI).cos();
        Knot { centre: centre + Vec3::Z * radii.z * depth, size: radii.truncate() * (1.0 - depth * depth).sqrt() }
    };
    Tube::new(&fractions(5).map(knot).collect::<Vec<_>>(), 1).mesh(8, material)
}
