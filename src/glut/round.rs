//! Shapes that are turned round the z axis, with their first slice at +x.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::legacy::PolygonMode::{self, Fill, Line};
use crate::legacy::{Arrays, Context, Primitive};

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
    tube(gl, Fill, base, None, height, [slices, stacks]);
}

/// The edges of [`solid_cone`].
#[doc(alias = "glutWireCone")]
pub fn wire_cone(gl: &mut Context, base: f32, height: f32, slices: u32, stacks: u32) {
    tube(gl, Line, base, None, height, [slices, stacks]);
}

/// A closed cylinder that stands on z = 0.
#[doc(alias = "glutSolidCylinder")]
pub fn solid_cylinder(gl: &mut Context, radius: f32, height: f32, slices: u32, stacks: u32) {
    tube(gl, Fill, radius, Some(radius), height, [slices, stacks]);
}

/// The edges of [`solid_cylinder`].
#[doc(alias = "glutWireCylinder")]
pub fn wire_cylinder(gl: &mut Context, radius: f32, height: f32, slices: u32, stacks: u32) {
    tube(gl, Line, radius, Some(radius), height, [slices, stacks]);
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
    let stacks = stacks.min(MAX_STEPS);
    if slices == 0 || stacks < 2 {
        return;
    }
    let profile = (0..=stacks).map(|stack| {
        let normal = Vec2::from((PI * stack as f32 / stacks as f32).sin_cos());
        let normal = if stack == stacks { Vec2::NEG_Y } else { normal };
        (radius * normal, normal)
    });
    let surface = Revolution::new(profile, slices, -TAU);
    if mode == Fill {
        for stack in 0..stacks {
            surface.band(gl, [stack + 1, stack]);
        }
    } else {
        surface.meridians(gl, Primitive::LineStrip, 0..=stacks);
        surface.parallels(gl, 1..stacks);
    }
}

/// A cone, or with `top` a cylinder.
fn tube(gl: &mut Context, mode: PolygonMode, base: f32, top: Option<f32>, height: f32, [slices, stacks]: [u32; 2]) {
    let stacks = stacks.min(MAX_STEPS);
    if slices == 0 || stacks == 0 {
        return;
    }
    let normal = if top.is_some() { Vec2::X } else { Vec2::new(height, base).normalize_or_zero() };
    let ends = [Vec2::new(base, 0.0), Vec2::new(top.unwrap_or(0.0), height)];
    let profile = (0..=stacks).map(|stack| (ends[0].lerp(ends[1], stack as f32 / stacks as f32), normal));
    let side = Revolution::new(profile, slices, -TAU);
    if mode != Fill {
        side.meridians(gl, Primitive::Lines, [0, stacks].into_iter());
        return side.parallels(gl, 0..stacks + u32::from(top.is_some()));
    }
    let cap = |gl: &mut Context, points: [Vec2; 2], normal| {
        Revolution::new(points.into_iter().map(|point| (point, normal)), slices, -TAU).band(gl, [0, 1]);
    };
    cap(gl, [Vec2::ZERO, ends[0]], Vec2::NEG_Y);
    for stack in 0..stacks {
        side.band(gl, [stack, stack + 1]);
    }
    if top.is_some() {
        cap(gl, [ends[1], Vec2::Y * height], Vec2::Y);
    }
}

fn torus(gl: &mut Context, mode: PolygonMode, thickness: f32, radius: f32, sides: u32, rings: u32) {
    let sides = sides.min(MAX_STEPS);
    if sides < 2 || rings < 2 {
        return;
    }
    let profile = (0..sides).map(|side| {
        let normal = Vec2::from_angle(-TAU * side as f32 / sides as f32);
        (Vec2::X * radius + thickness * normal, normal)
    });
    let surface = Revolution::new(profile, rings, TAU);
    if mode == Fill {
        for side in 0..sides {
            surface.band(gl, [side, (side + 1) % sides]);
        }
    } else {
        surface.meridians(gl, Primitive::LineLoop, 0..sides);
        surface.parallels(gl, 0..sides);
    }
}

/// A profile turned round the z axis, as a ring of vertices for each of its points.
struct Revolution {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    slices: u32,
}

impl Revolution {
    /// `profile` gives a distance from the axis and a height, and the normal in the same terms. `turn` is ±τ.
    fn new(profile: impl Iterator<Item = (Vec2, Vec2)>, slices: u32, turn: f32) -> Self {
        let slices = slices.min(MAX_STEPS);
        let directions = Vec::from_iter((0..slices).map(|slice| Vec2::from_angle(turn * slice as f32 / slices as f32)));
        let ring = |(point, normal): (Vec2, Vec2)| {
            directions.iter().map(move |&way| ((way * point.x).extend(point.y), (way * normal.x).extend(normal.y)))
        };
        let (positions, normals) = profile.flat_map(ring).unzip();
        Self { positions, normals, slices }
    }

    /// Draws vertices by their ring and their slice.
    fn draw(&self, gl: &mut Context, primitive: Primitive, vertices: impl Iterator<Item = (u32, u32)>) {
        let indices = Vec::from_iter(vertices.map(|(ring, slice)| ring * self.slices + slice % self.slices));
        gl.draw_elements(primitive, &Arrays::new(&self.positions).normals(&self.normals), &indices);
    }

    fn band(&self, gl: &mut Context, rings: [u32; 2]) {
        self.draw(gl, Primitive::TriangleStrip, (0..=self.slices).flat_map(|slice| rings.map(|ring| (ring, slice))));
    }

    fn meridians(&self, gl: &mut Context, primitive: Primitive, rings: impl Iterator<Item = u32> + Clone) {
        for slice in 0..self.slices {
            self.draw(gl, primitive, rings.clone().map(|ring| (ring, slice)));
        }
    }

    fn parallels(&self, gl: &mut Context, rings: impl Iterator<Item = u32>) {
        for ring in rings {
            self.draw(gl, Primitive::LineLoop, (0..self.slices).map(|slice| (ring, slice)));
        }
    }
}
