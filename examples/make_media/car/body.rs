//! The body below the windows: one closed skin, with the wheel arches and the cockpit pressed into it.

use glam::{Vec2, Vec3, vec2, vec3};
use wavelist::model::Model;

use super::palette::{CREAM, DASHBOARD, LEATHER, PAINT, UNDERSIDE};
use super::wheel;
use crate::skin::loft;
use crate::tube::symmetric;

/// How far each axle is from the middle.
pub const AXLE: f32 = 1.2;
/// Where the windscreen and the rear window meet the body.
pub const SCUTTLE: f32 = 0.74;
pub const REAR_DECK: f32 = -1.44;

const ARCH_RADIUS: f32 = 0.39;
const SILL: f32 = 0.24;
/// From the back of the cockpit to its front.
const COCKPIT: std::ops::RangeInclusive<f32> = -0.81..=0.52;
/// The height that the nose and the tail round off towards.
const TIP_HEIGHT: f32 = 0.5;

pub fn shell() -> Model {
    let arch = [-1.0, -0.92, -0.7, -0.38, 0.0, 0.38, 0.615, 0.8, 0.93, 1.0].map(|along| AXLE + along * ARCH_RADIUS);
    let end = [(1.72, 0.985), (1.82, 0.94), (1.89, 0.85), (1.93, 0.66), (1.95, 0.0)];
    let front = arch.into_iter().map(|z| (z, 1.0)).chain(end);
    let middle = [-0.79, -0.35, 0.1, 0.52, 0.56, SCUTTLE].map(|z| (z, 1.0));
    let stations: Vec<_> = front.clone().rev().map(|(z, size)| (-z, size)).chain(middle).chain(front).collect();

    let ring = |&(z, size): &(f32, f32)| {
        let shrink = |point: Vec2| vec3(point.x * size, TIP_HEIGHT + (point.y - TIP_HEIGHT) * size, z);
        symmetric(&half_section(z)).into_iter().map(shrink).collect::<Vec<Vec3>>()
    };
    let rings: Vec<_> = stations.iter().map(ring).collect();
    loft(&rings, |station, side| {
        let z = stations[station].0.midpoint(stations[station + 1].0);
        let is_inside = (REAR_DECK..SCUTTLE).contains(&z);
        match side.min(rings[0].len() - 1 - side) {
            0..=2 if z.abs() < 1.82 => &UNDERSIDE,
            9 if COCKPIT.contains(&z) => &LEATHER,
            8.. if is_inside => &DASHBOARD,
            10 if z.abs() < 1.89 => &CREAM,
            _ => &PAINT,
        }
    })
}

/// The edge between the side and the top, which the windows stand on.
pub fn shoulder(z: f32) -> Vec2 {
    let drop = if z > 0.0 { 0.04 } else { 0.02 };
    vec2(0.75 - 0.014 * z * z, 0.93 - drop * z * z)
}

/// How far the top rises above the shoulder, at a share of the way out to it.
pub fn crown(share: f32) -> f32 {
    0.055 * (1.0 - share * share)
}

/// From the middle of the floor, round the left side, to the middle of the top.
fn half_section(z: f32) -> Vec<Vec2> {
    let from_axle = z.abs() - AXLE;
    let is_arch = from_axle.abs() < ARCH_RADIUS - 0.001;
    let lip = if is_arch { wheel::RADIUS + (ARCH_RADIUS.powi(2) - from_axle.powi(2)).sqrt() } else { SILL };
    let shoulder = shoulder(z);
    let flank = |y: f32| vec2(shoulder.x + 0.11 - 0.5 * (y - 0.58).powi(2), y);
    let waist = shoulder.y - 0.11;
    let top = |share: f32| vec2(shoulder.x * share, shoulder.y + crown(share));

    let mut points = vec![vec2(0.0, SILL), vec2(0.52, SILL), vec2(0.54, lip)];
    points.extend([0.0, 0.33, 0.66, 1.0].map(|share| flank(lip + (waist - lip) * share)));
    points.extend([shoulder + vec2(0.055, -0.035), shoulder, top(0.92)]);
    if z > *COCKPIT.start() + 0.01 && z <= *COCKPIT.end() {
        points.extend([0.66, 0.2, 0.0].map(|x| vec2(x, SILL + 0.06)));
    } else {
        points.extend([0.42, 0.16, 0.0].map(top));
    }
    points
}
