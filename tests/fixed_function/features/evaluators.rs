//! Curves and surfaces from control points.

use wavelist::legacy::*;

use super::lighting::lit;
use super::texturing::textured;
use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::scene::Scene;
use crate::shapes::{example, quarter, tint};

/// Sets and enables a map of these orders, whose points lie five numbers apart.
pub fn map(target: MapTarget, orders: &[usize]) -> Vec<Command> {
    let (across, up) = (orders[0], orders.get(1).copied().unwrap_or(1));
    let point = |at: usize| {
        let ([a, b, c, d], share) =
            (tint(at), |step: usize, of: usize| 2.3 * step as f32 / (of.max(2) - 1) as f32 - 1.17);
        let [x, y] =
            [share(at / up, across) + 0.2 * a, if up == 1 { 6.0 * b - 3.3 } else { share(at % up, up) - 0.2 * b }];
        match target {
            MapTarget::Vertex3 => [x, y, 1.6 * c - 0.8, 9.0, 9.0],
            MapTarget::Vertex4 => [x, y, 1.6 * c - 0.8, 1.0, 9.0].map(|it| it * (0.5 + d)),
            _ => [a, b, c, d, 9.0],
        }
    };
    let axes = [(1.0, 3.0, 5 * up, across), (-1.0, 0.0, 5, up)][..orders.len()].to_vec();
    let capability = if orders.len() == 1 { Capability::Map1 } else { Capability::Map2 };
    vec![SetMap(target, axes, (0..across * up).flat_map(point).collect()), Enable(capability(target))]
}

pub fn surface(mode: PolygonMode) -> [Command; 2] {
    [Grid(vec![(9, 1.0, 3.0), (7, -1.0, 0.0)]), EvalMesh(mode, vec![[0, 9], [0, 7]])]
}

pub fn scenes() -> Vec<Scene> {
    use MapTarget::{Color4, TextureCoord1, TextureCoord2, TextureCoord3, TextureCoord4, Vertex3};
    let mut scenes = Vec::new();
    let mut add =
        |name: &str, commands: Vec<Command>| scenes.push(Scene::new(name, script![PointSize(4.0), ..commands]));
    for target in [Vertex3, MapTarget::Vertex4] {
        for mode in [PolygonMode::Point, PolygonMode::Line, PolygonMode::Fill] {
            let maps = script![..map(target, &[4, 3]), ..map(Color4, &[2, 5])];
            add(
                &format!("{target:?} as {mode:?}"),
                script![..maps, ..surface(mode), ..quarter(0, example(Primitive::Points))],
            );
        }
        let automatic = script![..lit(), Enable(Capability::AutoNormal), ..map(MapTarget::Normal, &[1, 1])];
        add(
            &format!("automatic normals of {target:?}"),
            script![..automatic, ..map(target, &[4, 4]), ..surface(PolygonMode::Fill)],
        );
        for mode in [PolygonMode::Point, PolygonMode::Line] {
            let curve = [LineWidth(4.0), Grid(vec![(40, 0.9, 3.0)]), EvalMesh(mode, vec![[1, 41]])];
            add(
                &format!("a curve of {target:?} as {mode:?}"),
                script![..map(target, &[7]), ..map(Color4, &[3]), ..curve],
            );
        }
    }
    let patch = || map(Vertex3, &[3, 4]);
    add(
        "normals from a map",
        script![..lit(), ..patch(), ..map(MapTarget::Normal, &[3, 2]), ..surface(PolygonMode::Fill)],
    );
    for target in [TextureCoord1, TextureCoord2, TextureCoord3, TextureCoord4] {
        add(
            &format!("{target:?}"),
            script![..textured(), ..patch(), ..map(target, &[2, 3]), ..surface(PolygonMode::Fill)],
        );
    }
    let places = (0..14).flat_map(|at| [Color(tint(at)), EvalCoord(vec![1.0 + 0.15 * at as f32, -((at % 2) as f32)])]);
    let later = script![Translate([0.0, 0.3, -1.0]), ..map(Vertex3, &[2, 2]), CallList(1)];
    add(
        "coordinates in a list",
        script![NewList(1, vec![Begin(Primitive::TriangleStrip, places.collect())]), ..patch(), CallList(1), ..later],
    );
    let steps = [vec![0, 0], vec![3, 0], vec![4, 2], vec![1, 3]].map(EvalPoint);
    let mixed = script![EvalCoord(vec![1.2]), Vertex([0.0, 1.2, 0.0]), EvalPoint(vec![5]), ..steps];
    let grids = [
        Grid(vec![(4, 1.0, 3.0), (3, -1.0, 0.0)]),
        Grid(vec![(6, 1.0, 3.0)]),
        PushAttrib(vec![Group::Eval]),
        Grid(vec![(2, 0.0, 1.0)]),
        PopAttrib,
    ];
    add(
        "steps of saved grids",
        script![..patch(), ..map(Vertex3, &[4]), ..grids, LineWidth(3.0), Begin(Primitive::LineLoop, mixed)],
    );
    scenes
}
