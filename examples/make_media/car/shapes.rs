//! The simple solids that the car's fittings are made of.

use glam::{Vec2, Vec3, vec2};
use wavelist::model::{Material, Model};

use crate::skin::loft;
use crate::tube::circle;

/// A box round zero with its edges cut off, which smooth normals turn into a rounded one.
pub fn cushion(size: Vec3, bevel: f32, material: &'static Material) -> Model {
    let half = size / 2.0;
    let ring = |z: f32, inset: f32| {
        let outer = half.truncate() - inset;
        let inner = half.truncate() - bevel;
        let (side, top) = (vec2(outer.x, inner.y), vec2(inner.x, outer.y));
        let flip = vec2(-1.0, 1.0);
        let upper = [side, top, top * flip, side * flip];
        upper.into_iter().chain(upper.map(|point| -point)).map(|point| point.extend(z)).collect()
    };
    let (end, shoulder) = (half.z, half.z - bevel);
    let cap = |z: f32| vec![Vec3::Z * z; 8];
    let rings = [cap(-end), ring(-end, bevel), ring(-shoulder, 0.0), ring(shoulder, 0.0), ring(end, bevel), cap(end)];
    loft(&rings, |_, _| material)
}

/// Turns a profile of (radius, z), listed from back to front, about the z axis. `paint` takes its step and the side.
pub fn lathe(profile: &[Vec2], sides: usize, paint: impl Fn(usize, usize) -> &'static Material) -> Model {
    let ring = |at: &Vec2| circle(sides).into_iter().map(|direction| (direction * at.x).extend(at.y)).collect();
    loft(&profile.iter().map(ring).collect::<Vec<_>>(), paint)
}

/// A lamp or a dial that looks along +z: a domed face in a rim.
pub fn roundel(radius: f32, depth: f32, rim: &'static Material, face: &'static Material) -> Model {
    let front = [vec2(1.0, 0.0), vec2(0.82, 0.1), vec2(0.0, 0.25)].map(|point| point * radius);
    let profile = [&[vec2(0.0, -depth), vec2(radius, -0.6 * depth)], &front[..]].concat();
    lathe(&profile, 12, |step, _| if step == 3 { face } else { rim })
}
