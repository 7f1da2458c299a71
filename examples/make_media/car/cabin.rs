//! The roof, its pillars and the glass: one open sheet, seen from both sides.

use glam::{Vec2, vec2};
use wavelist::model::Model;

use super::body::{REAR_DECK, SCUTTLE, crown, shoulder};
use super::palette::{CHROME, CREAM, GLASS};
use crate::skin::sheet;

/// From back to front: z, and the share of the roof's full height there.
const STATIONS: [(f32, f32); 13] = [
    (REAR_DECK, 0.0),
    (-1.40, 0.10),
    (-1.24, 0.50),
    (-1.06, 0.84),
    (-0.96, 0.93),
    (-0.80, 0.98),
    (-0.54, 1.0),
    (-0.46, 1.0),
    (-0.10, 0.99),
    (0.14, 0.955),
    (0.25, 0.89),
    (0.71, 0.065),
    (SCUTTLE, 0.0),
];

/// The left half of the arch at full height, from the shoulder up: a share of the width, and a height.
const ARCH: [Vec2; 7] = [
    vec2(1.0, 0.0),
    vec2(0.99, 0.03),
    vec2(0.86, 0.43),
    vec2(0.83, 0.475),
    vec2(0.77, 0.505),
    vec2(0.42, 0.545),
    vec2(0.0, 0.555),
];

pub fn roof_and_windows() -> Model {
    let row = |&(z, rise): &(f32, f32)| {
        let shoulder = shoulder(z);
        let half = ARCH.map(|full| {
            // The arch flattens on to the body at each end, where it is wider.
            let share = (full.x * 1.15).min(1.0);
            let point = vec2(share, crown(share)).lerp(full, rise);
            vec2(point.x * shoulder.x, point.y + shoulder.y).extend(z)
        });
        half.into_iter().chain(half.into_iter().rev().skip(1).map(|point| point.with_x(-point.x))).collect()
    };
    sheet(&STATIONS.iter().map(row).collect::<Vec<_>>(), |station, side| {
        match (station, side.min(2 * ARCH.len() - 3 - side)) {
            (_, 0) => &CHROME,
            (4 | 5 | 7..=10, 1) | (1 | 2 | 10, 4..) => &GLASS,
            (0 | 11, 4..) => &CHROME,
            _ => &CREAM,
        }
    })
}
