//! The crate's texture: planks in a nailed frame, stencilled with an arrow and "UP" so that a flip either way shows.

use glam::{FloatExt, Vec3, vec2, vec3};
use image::{Rgb, RgbImage};

const SIZE: u32 = 256;
const FRAME_WIDTH: u32 = 28;
const PLANK_WIDTH: u32 = 40;

const PLANK: Vec3 = vec3(0.84, 0.64, 0.39);
const FRAME: Vec3 = vec3(0.64, 0.43, 0.23);
const NAIL: Vec3 = vec3(0.27, 0.27, 0.30);
const PAINT: Vec3 = vec3(0.50, 0.09, 0.07);

const STENCIL_CELL: u32 = 8;
const LETTERS: [&str; 6] = [
    "#...#.####.", //
    "#...#.#...#",
    "#...#.#...#",
    "#...#.####.",
    "#...#.#....",
    ".###..#....",
];

pub fn crate_side() -> RgbImage {
    RgbImage::from_fn(SIZE, SIZE, |x, y| Rgb(colour(x, y).to_array().map(|channel| (channel * 255.0).round() as u8)))
}

fn colour(x: u32, y: u32) -> Vec3 {
    let (inset_x, inset_y) = (x.min(SIZE - 1 - x), y.min(SIZE - 1 - y));
    let nail_distance = vec2(inset_x as f32, inset_y as f32).distance(vec2(13.5, 13.5));
    if nail_distance < 4.5 {
        NAIL * (1.6 - nail_distance / 5.0)
    } else if inset_y < FRAME_WIDTH {
        FRAME * board(x, inset_y, FRAME_WIDTH, 10 + y / (SIZE / 2))
    } else if inset_x < FRAME_WIDTH {
        FRAME * board(y, inset_x, FRAME_WIDTH, 20 + x / (SIZE / 2))
    } else {
        let across = x - FRAME_WIDTH;
        let surface = if in_arrow(x, y) || in_letters(x, y) { PLANK.lerp(PAINT, 0.92) } else { PLANK };
        let frame_shadow = (0.6 + 0.05 * (inset_x.min(inset_y) - FRAME_WIDTH) as f32).min(1.0);
        surface * board(y, across % PLANK_WIDTH, PLANK_WIDTH, across / PLANK_WIDTH) * frame_shadow
    }
}

fn in_arrow(x: u32, y: u32) -> bool {
    let off_centre = (2 * x + 1).abs_diff(SIZE) / 2;
    match y {
        46..94 => off_centre < y - 45,
        94..146 => off_centre < 14,
        _ => false,
    }
}

fn in_letters(x: u32, y: u32) -> bool {
    let cell = |pixel: u32, start: u32| pixel.checked_sub(start).map(|offset| (offset / STENCIL_CELL) as usize);
    cell(y, 160).zip(cell(x, 84)).and_then(|(row, column)| LETTERS.get(row)?.as_bytes().get(column)) == Some(&b'#')
}

/// The brightness of one board, near 1, with grain along it and dark edges.
fn board(along: u32, across: u32, width: u32, seed: u32) -> f32 {
    let edge = match across.min(width - 1 - across) {
        0 => 0.55,
        1 => 0.85,
        _ => 1.0,
    };
    let wander = 7.0 * noise(along as f32 / 70.0 + across as f32 / 30.0, seed);
    let grain = noise((across as f32 + wander) / 1.7, seed + 100);
    edge * (0.8 + 0.12 * random(0, seed) + 0.2 * grain)
}

/// Smooth noise from 0 to 1, with a new value at each whole number.
fn noise(at: f32, seed: u32) -> f32 {
    let (cell, t) = (at as u32, at.fract());
    FloatExt::lerp(random(cell, seed), random(cell + 1, seed), t * t * (3.0 - 2.0 * t))
}

/// A hash from 0 to 1.
fn random(cell: u32, seed: u32) -> f32 {
    let stir = |bits: u32| (bits ^ (bits >> 15)).wrapping_mul(0x9E37_79B1);
    stir(stir(stir(seed + 1) ^ cell)) as f32 / u32::MAX as f32
}
