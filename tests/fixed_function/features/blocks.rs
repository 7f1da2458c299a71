//! What else may stand in a block or for one: edge flags, materials, lists and vertex arrays.

use wavelist::legacy::*;

use super::lighting::lit;
use super::texturing::textured;
use crate::command::Command::{self, *};
use crate::command::script;
use crate::data::Vertices;
use crate::scene::Scene;
use crate::shapes::{PRIMITIVES, ball, colorless, example, quarter, tint};
use crate::textures::PLAIN;

/// The same blocks, with more commands before each vertex.
pub fn before_vertices(mut shape: Vec<Command>, mut extra: impl FnMut(usize) -> Vec<Command>) -> Vec<Command> {
    let mut numbers = 0..;
    for command in &mut shape {
        if let Begin(_, inside) = command {
            let mut preceded =
                |it| if let Vertex(_) = it { script![..extra(numbers.next().unwrap()), it] } else { vec![it] };
            *inside = std::mem::take(inside).into_iter().flat_map(&mut preceded).collect();
        }
    }
    shape
}

pub fn painted(number: usize) -> Command {
    Material(Face::FrontAndBack, MaterialParam::AmbientAndDiffuse(tint(number)))
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands| scenes.push(Scene::new(name, commands));
    let outlined = |mode| [PointSize(12.0), LineWidth(3.0), Polygons(Face::FrontAndBack, mode)];
    for primitive in [Primitive::Triangles, Primitive::Quads, Primitive::Polygon] {
        for mode in [PolygonMode::Line, PolygonMode::Point] {
            let flagged = before_vertices(example(primitive), |at| vec![EdgeFlag(at % 3 != 1)]);
            add(&format!("edge flags of {primitive:?} as {mode:?}"), script![..outlined(mode), ..flagged]);
        }
    }
    let twice = [EdgeFlag(false), CallList(1), EdgeFlag(true), Scale([0.7; 3]), CallList(1)];
    add(
        "an edge flag from the caller",
        script![NewList(1, example(Primitive::Triangles)), ..outlined(PolygonMode::Line), ..twice],
    );

    for primitive in PRIMITIVES {
        let shape = before_vertices(example(primitive), |at| (at % 2 == 0).then(|| painted(at)).into_iter().collect());
        add(&format!("materials in {primitive:?}"), script![..lit(), ..shape, ..quarter(0, ball())]);
        let (vertices, order) = (Vertices::of(&example(primitive)), |count| (0..count as u16).collect::<Vec<_>>());
        let both_units = script![..lit(), Enable(Capability::ColorMaterial), ActiveUnit(TextureUnit::T1), ..textured()];
        add(&format!("arrays of {primitive:?}"), script![..both_units, DrawArrays(primitive, vertices.clone(), None)]);
        let elements = ArrayElements(vertices.clone(), order(vertices.count()));
        add(&format!("elements of {primitive:?}"), script![..textured(), Begin(primitive, vec![elements])]);
    }
    let shiny = |at| vec![Material(Face::Front, MaterialParam::Shininess(at as f32 / 4.0))];
    add(
        "every term inside a block",
        script![..super::lighting::every_term().commands, ..before_vertices(ball(), shiny)],
    );
    let indices = Some(vec![0, 1, 4, 8, 2, 6, 3, 7, 5]);
    let some = |shape: Vec<Command>| DrawArrays(Primitive::Triangles, Vertices::of(&shape), indices.clone());
    add("indices", script![Bind(Some(PLAIN)), some(example(Primitive::Triangles))]);
    add("arrays without colours", script![Color(tint(2)), some(colorless(example(Primitive::Triangles)))]);
    add("arrays of edge flags", script![..outlined(PolygonMode::Line), some(example(Primitive::Triangles))]);

    let Begin(_, fan) = example(Primitive::TriangleFan).remove(0) else { unreachable!() };
    let lists = [NewBlockList(1, fan[..12].to_vec()), NewBlockList(2, script![CallList(1), ..fan[12..].to_vec()])];
    let blocks =
        [Begin(Primitive::Polygon, vec![CallList(2)]), Begin(Primitive::LineLoop, vec![Color(tint(9)), CallList(1)])];
    add("vertices from lists", script![..lists, ..blocks]);
    let materials = (0..3).map(|at| NewList(at + 1, vec![painted(at as usize), Normal([0.3 * at as f32, 0.0, 0.8])]));
    let calls = before_vertices(example(Primitive::Triangles), |at| vec![CallList(at as u32 / 2 % 3 + 1)]);
    add("materials from lists", script![..materials, ..lit(), ..calls]);

    let (red, corner) = (Color([1.0, 0.0, 0.0, 1.0]), Rect([-1.3, -1.3, -0.2, -0.2]));
    let colorful = before_vertices(example(Primitive::Triangles), |at| vec![painted(at)]);
    add(
        "a colour again after materials",
        script![NewList(1, script![red.clone(), LineWidth(2.0), ..colorful, red]), CallList(1), corner],
    );

    let letter = |at: u32| {
        NewList(
            at,
            script![
                ..colorless(example(PRIMITIVES[at as usize % 10])),
                Translate([0.7, 0.3, 0.0]),
                Color(tint(at as usize))
            ],
        )
    };
    let text = NewList(1, vec![CallLists(vec![0, 2, 1, 9, 0])]);
    let lines = [
        ListBase(14, 4),
        PushMatrix,
        CallList(1),
        PopMatrix,
        Translate([0.0, -2.0, 0.0]),
        ListBase(24, 3),
        CallList(1),
    ];
    add("a list base", script![..[14, 15, 16, 24, 26].map(letter), text, Translate([-1.0, 0.5, -3.0]), ..lines]);
    scenes
}
