//! Geometry for scenes. It lies within about one unit of the origin.

use std::f32::consts::{PI, TAU};

use wavelist::glam::Vec3;
use wavelist::legacy::Primitive;

use crate::command::Command::{self, *};
use crate::command::script;

pub const PRIMITIVES: [Primitive; 10] = {
    use Primitive::*;
    [Points, Lines, LineStrip, LineLoop, Triangles, TriangleStrip, TriangleFan, Quads, QuadStrip, Polygon]
};

/// A translucent colour that is far from those of the neighbouring numbers.
pub fn tint(number: usize) -> [f32; 4] {
    [0.37, 0.61, 0.83, 0.29].map(|step| 0.15 + 0.8 * ((number + 1) as f32 * step).fract())
}

/// Quad strips over a surface that gives a position and a normal for each point of the unit square.
fn surface(columns: usize, rows: usize, at: impl Fn(f32, f32) -> (Vec3, Vec3)) -> Vec<Command> {
    let corner = |column: usize, row: usize| {
        let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
        let (position, normal) = at(u, v);
        let texcoord = [1.7 * u - 0.3, 1.5 * v - 0.2];
        [Color(tint(column + 5 * row)), Normal(normal.into()), Uv(texcoord), Vertex(position.into())]
    };
    let strip =
        |row| (0..=columns).flat_map(|column| [corner(column, row + 1), corner(column, row)]).flatten().collect();
    (0..rows).map(|row| Begin(Primitive::QuadStrip, strip(row))).collect()
}

pub fn ball() -> Vec<Command> {
    surface(12, 8, |u, v| {
        let (around, up) = (TAU * u + 0.2, PI * (0.96 * v - 0.48));
        let point = Vec3::new(around.sin() * up.cos(), up.sin(), around.cos() * up.cos());
        (point, point)
    })
}

/// A twisted band, which shows both of its sides.
pub fn ribbon() -> Vec<Command> {
    surface(10, 4, |u, v| {
        let (sin, cos) = (3.3 * u - 0.2).sin_cos();
        let across = Vec3::new(0.0, cos, sin);
        (Vec3::X * (2.3 * u - 1.17) + across * (2.0 * v - 0.93), Vec3::X.cross(across))
    })
}

/// A well-formed example of a primitive, with a colour for each vertex. Where it can, it has vertices left over.
pub fn example(primitive: Primitive) -> Vec<Command> {
    let ring = |count: usize, radius: f32, [x, y]: [f32; 2]| {
        (0..count).map(move |at| {
            let (sin, cos) = (0.3 + TAU * at as f32 / count as f32).sin_cos();
            [x + radius * cos, y + radius * sin]
        })
    };
    let rings = |count| [[-0.6, -0.5], [0.6, -0.4], [0.0, 0.6]].into_iter().flat_map(move |at| ring(count, 0.6, at));
    let spare = [[1.2, 1.2], [-1.2, 1.1]];
    let points: Vec<[f32; 2]> = match primitive {
        Primitive::Points => (1..=12).flat_map(|step| ring(5 * step, 0.105 * step as f32, [0.0; 2])).collect(),
        Primitive::Lines | Primitive::LineStrip | Primitive::LineLoop => {
            ring(19, 1.2, [0.0; 2]).cycle().step_by(7).take(19).collect()
        }
        Primitive::Triangles => rings(3).chain(spare).collect(),
        // OpenGL lets a quad be split along either diagonal. llvmpipe takes one in lists and in draws that it must clip,
        // and the other elsewhere, so one quad lies far outside the view.
        Primitive::Quads => rings(4).chain(ring(4, 0.6, [90.0, 0.0])).chain(spare).collect(),
        Primitive::TriangleStrip | Primitive::QuadStrip => {
            (0..9).map(|at| [0.29 * at as f32 - 1.2, if at % 2 == 0 { 0.91 } else { -0.83 }]).collect()
        }
        Primitive::TriangleFan | Primitive::Polygon => ring(7, 1.2, [0.0; 2]).collect(),
    };
    let corner = |(at, [x, y]): (usize, [f32; 2])| {
        let normal = Vec3::new(x, y, 1.0).normalize();
        [Color(tint(at)), Normal(normal.into()), Uv([x, y]), Vertex([x, y, 0.3 * x - 0.2 * y])]
    };
    vec![Begin(primitive, points.into_iter().enumerate().flat_map(corner).collect())]
}

/// The same blocks, with only the commands inside them that `keep` accepts.
pub fn filtered(mut shape: Vec<Command>, mut keep: impl FnMut(&Command) -> bool) -> Vec<Command> {
    for command in &mut shape {
        if let Begin(_, inside) = command {
            inside.retain(&mut keep);
        }
    }
    shape
}

pub fn colorless(shape: Vec<Command>) -> Vec<Command> {
    filtered(shape, |command| !matches!(command, Color(_)))
}

/// A shape at half its size, in one of the picture's quarters. Its normals keep their length.
pub fn quarter(number: usize, shape: Vec<Command>) -> Vec<Command> {
    let [x, y] = [number % 2, number / 2].map(|place| 3.0 * place as f32 - 1.5);
    script![PushMatrix, Translate([x, y, -4.0]), ..shape, PopMatrix]
}
