//! Shapes whose figures are known, as OBJ text.

use std::f64::consts::TAU;

use wavelist::glam::{DQuat, DVec3};
use wavelist::model::{Bounds, Model, Soundness};
use wavelist::obj::Loader;

/// The sides of a box, outwards, by the corners of [`Bounds::corners`] counted from 1.
const SIDES: [[usize; 4]; 6] = [[1, 3, 4, 2], [5, 6, 8, 7], [1, 2, 6, 5], [3, 7, 8, 4], [1, 5, 7, 3], [2, 4, 8, 6]];

/// Each side has vertices of its own, as along a texture seam. `f` lines may follow for the last side's.
pub fn sides(min: [f32; 3], max: [f32; 3], order: impl Fn(usize) -> &'static str) -> String {
    let corners = Bounds::of([min.into(), max.into()]).unwrap().corners();
    let side = |(number, side): (usize, &[usize; 4])| {
        side.map(|it| corners[it - 1]).map(|it| format!("v {} {} {}\n", it.x, it.y, it.z)).concat()
            + order(number)
            + "\n"
    };
    SIDES.iter().enumerate().map(side).collect()
}

pub const OUT: &str = "f -4 -3 -2 -1";
pub const IN: &str = "f -1 -2 -3 -4";

pub fn cube(min: f32, max: f32) -> String {
    sides([min; 3], [max; 3], |_| OUT)
}

/// As CAD programs write one, but askew: long thin triangles, and a fan for each end that it has.
pub fn cylinder(sides: usize, has_top: bool) -> String {
    let rim = |height| {
        (0..sides).map(move |side| TAU * side as f64 / sides as f64).map(move |it| [it.cos(), it.sin(), height])
    };
    let points = rim(0.0).chain(rim(3.0)).chain([[0.0; 3], [0.0, 0.0, 3.0]]);
    let turn = DQuat::from_scaled_axis(DVec3::new(0.4, 0.7, 0.2));
    let mut text: String = points.map(|it| vertex((turn * DVec3::from(it)).as_vec3().as_dvec3())).collect();
    for (a, b) in (0..sides).map(|side| (side + 1, (side + 1) % sides + 1)) {
        text += &format!("f {a} {b} {}\nf {a} {} {}\nf {} {b} {a}\n", b + sides, b + sides, a + sides, 2 * sides + 1);
        if has_top {
            text += &format!("f {} {} {}\n", 2 * sides + 2, a + sides, b + sides);
        }
    }
    text
}

/// A sheet of 16 by 16 cells from -1 to 1 that looks up along z, less the cells with these numbers.
pub fn ground(height: impl Fn(f64, f64) -> f64, missing: &[usize]) -> String {
    let places = (0..17 * 17).map(|at| [at % 17, at / 17].map(|step| f64::from(step) / 8.0 - 1.0));
    let cells = (0..256).filter(|cell| !missing.contains(cell)).map(|cell| cell / 16 * 17 + cell % 16 + 1);
    let faces = cells.map(|a| format!("f {a} {} {}\nf {a} {} {}\n", a + 1, a + 18, a + 18, a + 17));
    places.map(|[x, y]| vertex(DVec3::new(x, y, height(x, y)))).chain(faces).collect()
}

pub fn vertex(point: DVec3) -> String {
    format!("v {} {} {}\n", point.x, point.y, point.z)
}

/// The text with each vertex somewhere else.
pub fn moved(text: &str, mut place: impl FnMut(DVec3) -> DVec3) -> String {
    let line = |line: &str| match line.strip_prefix("v ") {
        Some(numbers) => {
            vertex(place(DVec3::from_slice(&Vec::from_iter(numbers.split(' ').map(|it| it.parse().unwrap())))))
        }
        None => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

pub fn model(text: &str) -> Model {
    Loader::new().precise(true).parse(text).unwrap().into_model()
}

/// A file of `tests/meshes`, loaded with no options.
pub fn sample(name: &str) -> Model {
    wavelist::obj::load(format!("tests/meshes/{name}")).unwrap().into_model()
}

/// The volume; and the components, holes, open and non-manifold edges, flipped, degenerate and duplicate faces, and
/// intersections.
pub fn figures(model: &Model) -> (Option<f64>, [usize; 8]) {
    let it = Soundness::of(model);
    let edges = [it.holes().len(), it.open_edges().len(), it.non_manifold_edges().len()];
    let faces = [it.flipped_faces().len(), it.degenerate_faces().len(), it.duplicate_faces().len()];
    let counts = [&[it.components()][..], &edges, &faces, &[it.self_intersections()]].concat();
    assert_eq!(it.is_sound(), it.is_watertight() && counts[1..] == [0; 7]);
    (it.volume().map(|volume| (volume * 1e6).round() / 1e6), counts.try_into().unwrap())
}

/// The counts of [`figures`] for one sound solid.
pub const SOUND: [usize; 8] = [1, 0, 0, 0, 0, 0, 0, 0];
