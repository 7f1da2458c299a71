//! A pierced lantern, made only of free-form surfaces and curves.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4};
use std::fmt::{self, Write};

use wavelist::glam::{Vec2, vec2};

use crate::material::Material;
use crate::obj::{HEADER, numbers};

pub static MATERIALS: [Material; 2] =
    [Material::glossy("glaze", [0.16, 0.55, 0.62]), Material::glossy("brass", [0.85, 0.64, 0.25])];

const CIRCLE_KNOTS: &str = "0 0 0 1 1 2 2 3 3 4 4 4";
const PIERCINGS: usize = 8;

/// The control points and weights of an ellipse, as four rational quadratic arcs.
fn ellipse(center: Vec2, radii: Vec2) -> impl Iterator<Item = (Vec2, f32)> + Clone {
    (0..9).map(move |step| {
        let weight = if step % 2 == 0 { 1.0 } else { FRAC_1_SQRT_2 };
        (center + radii * Vec2::from_angle((step % 8) as f32 * FRAC_PI_4) / weight, weight)
    })
}

/// Indices for the last `count` vertices.
fn last(count: usize) -> String {
    (1..=count).rev().map(|back| format!(" -{back}")).collect()
}

pub fn obj_text(mtl_file: &str) -> Result<String, fmt::Error> {
    let mut text = format!("{HEADER}\nmtllib {mtl_file}\ncstype rat bspline\n");
    let out = &mut text;

    writeln!(out, "\n# Trimming curves, in the shade's parameters: drops, and an oval above each gap between them")?;
    for place in (0..PIERCINGS).map(|index| 4.0 * index as f32 / PIERCINGS as f32) {
        let drop = [(0.0, 0.62), (-0.55, 0.1), (0.55, 0.1), (0.0, 0.62)];
        let drop = drop.map(|(u, v)| (vec2(place + 0.18 + u, v), 1.0));
        trim_curve(out, drop.into_iter(), 3, "0 0 0 0 4 4 4 4")?;
        trim_curve(out, ellipse(vec2(place + 0.43, 0.7), vec2(0.065, 0.045)), 2, CIRCLE_KNOTS)?;
    }

    writeln!(out, "\ng shade\nusemtl glaze")?;
    let profile = [vec2(0.55, 0.0), vec2(1.55, 0.5), vec2(0.9, 1.5), vec2(0.4, 2.0)];
    revolve(out, profile.into_iter().map(|point| (point, 1.0)), 3, "0 0 0 0 1 1 1 1")?;
    (1..=2 * PIERCINGS).try_for_each(|curve| writeln!(out, "hole 0 4 {curve}"))?;
    writeln!(out, "end")?;

    writeln!(out, "\n# A square, trimmed to a disc that meets the shade\ng floor")?;
    trim_curve(out, ellipse(Vec2::ZERO, Vec2::splat(0.55)), 2, CIRCLE_KNOTS)?;
    writeln!(out, "v -1 0 -1\nv 1 0 -1\nv -1 0 1\nv 1 0 1\ndeg 1 1\nsurf -1 1 -1 1{}", last(4))?;
    writeln!(out, "parm u -1 -1 1 1\nparm v -1 -1 1 1\ntrim 0 4 -1\nend")?;

    writeln!(out, "\ng rims\nusemtl brass")?;
    for center in [profile[0], profile[3]] {
        revolve(out, ellipse(center, Vec2::splat(0.07)), 2, CIRCLE_KNOTS)?;
        writeln!(out, "end")?;
    }

    writeln!(out, "\ng handle\nv -0.4 2 0\nv -0.9 3.1 0\nv 0.9 3.1 0\nv 0.4 2 0")?;
    writeln!(out, "cstype bezier\ndeg 3\ncurv 0 1{}\nparm u 0 1\nend", last(4))?;
    Ok(text)
}

fn trim_curve(out: &mut String, points: impl Iterator<Item = (Vec2, f32)>, degree: usize, knots: &str) -> fmt::Result {
    let lines: Vec<_> = points.map(|(at, weight)| format!("vp {}\n", numbers(&[at.x, at.y, weight]))).collect();
    writeln!(out, "{}deg {degree}\ncurv2{}\nparm u {knots}\nend", lines.concat(), last(lines.len()))
}

/// Turns a profile of radii and heights round the y axis. The surface is left open for its holes.
fn revolve(out: &mut String, profile: impl Iterator<Item = (Vec2, f32)>, degree: usize, knots: &str) -> fmt::Result {
    let mut count = 0;
    for (at, weight) in profile {
        for (round, round_weight) in ellipse(Vec2::ZERO, Vec2::splat(at.x)) {
            writeln!(out, "v {}", numbers(&[round.x, at.y, -round.y, weight * round_weight]))?;
            count += 1;
        }
    }
    let end = knots.rsplit(' ').next().unwrap_or_default();
    writeln!(out, "deg 2 {degree}\nsurf 0 4 0 {end}{}\nparm u {CIRCLE_KNOTS}\nparm v {knots}", last(count))
}
