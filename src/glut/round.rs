//! Shapes that are turned round the z axis, with their first slice at +x.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::legacy::PolygonMode::{self, Fill, Line};
use crate::legacy::{Block, Context, Primitive};

/// Finer than this cannot be seen.
const MAX_STEPS: u32 = 2048;

/// A sphere round the origin.
#[doc(alias = "glutSolidSphere")]
pub fn solid_sphere(gl: &mut Context, radius: f32, slices: u32, stacks: u32) {
    sphere(gl, Fill, radius, slices, stacks);
}

/// The edges of [`solid_sphere`].
#[doc(alias = "glutWireSphere")]
pub fn wire_sphere(gl: &mut Context, radius: f32, slices: u32, stacks: u32) {
    sphere(gl, Line, radius, slices, stacks);
}

/// A cone that stands on z = 0.
#[doc(alias = "glutSolidCone")]
pub fn solid_cone(gl: &mut Context, base: f32, height: f32, slices: u32, stacks: u32) {
    tube(gl, Fill, [base, 0.0], height, slices, stacks);
}

/// The edges of [`solid_cone`].
#[doc(alias = "glutWireCone")]
pub fn wire_cone(gl: &mut Context, base: f32, height: f32, slices: u32, stacks: u32) {
    tube(gl, Line, [base, 0.0], height, slices, stacks);
}

/// A closed cylinder that stands on z = 0.
#[doc(alias = "glutSolidCylinder")]
pub fn solid_cylinder(gl: &mut Context, radius: f32, height: f32, slices: u32, stacks: u32) {
    tube(gl, Fill, [radius; 2], height, slices, stacks);
}

/// The edges of [`solid_cylinder`].
#[doc(alias = "glutWireCylinder")]
pub fn wire_cylinder(gl: &mut Context, radius: f32, height: f32, slices: u32, stacks: u32) {
    tube(gl, Line, [radius; 2], height, slices, stacks);
}

/// A ring round the origin. `thickness` is the radius of its tube, and `radius` reaches the middle of that.
#[doc(alias = "glutSolidTorus")]
pub fn solid_torus(gl: &mut Context, thickness: f32, radius: f32, sides: u32, rings: u32) {
    torus(gl, Fill, thickness, radius, sides, rings);
}

/// The edges of [`solid_torus`].
#[doc(alias = "glutWireTorus")]
pub fn wire_torus(gl: &mut Context, thickness: f32, radius: f32, sides: u32, rings: u32) {
    torus(gl, Line, thickness, radius, sides, rings);
}

fn sphere(gl: &mut Context, mode: PolygonMode, radius: f32, slices: u32, stacks: u32) {
    turn(gl, mode, slices, stacks, |share| {
        let normal = Vec2::from((PI * share).sin_cos()) * Vec2::new(f32::from(share < 1.0), -1.0);
        (radius * normal, normal)
    });
}

fn tube(gl: &mut Context, mode: PolygonMode, [base, top]: [f32; 2], height: f32, slices: u32, stacks: u32) {
    let normal = Vec2::new(height, base - top).normalize_or_zero();
    turn(gl, mode, slices, stacks, |share| (Vec2::new(base + (top - base) * share, height * share), normal));
    if mode == Fill {
        turn(gl, mode, slices, 1, |share| (Vec2::X * base * share, Vec2::NEG_Y));
        turn(gl, mode, slices, (top != 0.0).into(), |share| (Vec2::new(top * (1.0 - share), height), Vec2::Y));
    }
}

fn torus(gl: &mut Context, mode: PolygonMode, thickness: f32, radius: f32, sides: u32, rings: u32) {
    turn(gl, mode, rings, sides, |share| {
        let normal = Vec2::from_angle(TAU * share.fract());
        (Vec2::X * radius + thickness * normal, normal)
    });
}

/// `profile` gives a distance from the axis and a height, and the normal in the same terms, on its right.
fn turn(gl: &mut Context, mode: PolygonMode, slices: u32, steps: u32, profile: impl Fn(f32) -> (Vec2, Vec2)) {
    let [slices, steps] = [slices, steps].map(|count| count.min(MAX_STEPS));
    grid(gl, mode, [slices, steps], |block, share| {
        let ((place, normal), direction) = (profile(share.y), Vec2::from_angle(TAU * share.x.fract()));
        let turned = |it: Vec2| Vec3::from((direction * it.x, it.y));
        block.normal(turned(normal)).vertex(turned(place));
    });
}

/// Covers the unit square, whose front is where x runs right and y up.
pub(super) fn grid(gl: &mut Context, mode: PolygonMode, [across, up]: [u32; 2], add: impl Fn(&mut Block, Vec2)) {
    if across == 0 || up == 0 {
        return;
    }
    let mut draw = |primitive, places: &mut dyn Iterator<Item = [u32; 2]>| {
        let mut block = gl.begin(primitive);
        for [x, y] in places {
            add(&mut block, Vec2::new(x as f32 / across as f32, y as f32 / up as f32));
        }
    };
    if mode == Fill {
        for y in 0..up {
            draw(Primitive::TriangleStrip, &mut (0..=across).flat_map(|x| [[x, y + 1], [x, y]]));
        }
    } else {
        for y in 0..=up {
            draw(Primitive::LineStrip, &mut (0..=across).map(|x| [x, y]));
        }
        for x in 0..=across {
            draw(Primitive::LineStrip, &mut (0..=up).map(|y| [x, y]));
        }
    }
}
