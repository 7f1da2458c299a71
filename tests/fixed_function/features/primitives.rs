//! Primitives, and how they are rasterised.

use wavelist::legacy::{BlendFactor, Capability, Face, FrontFace, PolygonMode, Primitive, ShadeModel};

use super::lighting::lit;
use crate::command::Command::*;
use crate::command::script;
use crate::scene::Scene;
use crate::shapes::{PRIMITIVES, ball, example, quarter, ribbon, tint};

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands| scenes.push(Scene::new(name, commands));
    for primitive in PRIMITIVES {
        for model in [ShadeModel::Smooth, ShadeModel::Flat] {
            add(&format!("{primitive:?} {model:?}"), script![Shade(model), ..example(primitive)]);
            add(&format!("{primitive:?} {model:?} lit"), script![..lit(), Shade(model), ..example(primitive)]);
        }
    }
    for primitive in &PRIMITIVES[4..] {
        for mode in [PolygonMode::Line, PolygonMode::Point] {
            for model in [ShadeModel::Smooth, ShadeModel::Flat] {
                let state = [Shade(model), PointSize(9.0), LineWidth(2.0), Polygons(Face::FrontAndBack, mode)];
                add(&format!("{primitive:?} {model:?} as {mode:?}"), script![..state, ..example(*primitive)]);
            }
        }
    }
    add("thin outlines", script![Polygons(Face::FrontAndBack, PolygonMode::Line), ..ball()]);
    add(
        "blended outlines",
        script![
            Enable(Capability::Blend),
            BlendFunc(BlendFactor::SrcAlpha, BlendFactor::One),
            Polygons(Face::FrontAndBack, PolygonMode::Line),
            ..ribbon()
        ],
    );
    add(
        "outlines cut by the view",
        script![Polygons(Face::FrontAndBack, PolygonMode::Line), Scale([2.1, 1.9, 1.0]), ..ribbon()],
    );
    for (face, mode) in
        [(Face::Front, PolygonMode::Line), (Face::Back, PolygonMode::Line), (Face::Back, PolygonMode::Point)]
    {
        add(&format!("{face:?} as {mode:?}"), script![Enable(Capability::DepthTest), Polygons(face, mode), ..ribbon()]);
    }
    for face in [Face::Front, Face::Back, Face::FrontAndBack] {
        for winding in [FrontFace::CounterClockwise, FrontFace::Clockwise] {
            let state = [Enable(Capability::CullFace), Cull(face), Winding(winding)];
            add(&format!("cull {face:?} {winding:?}"), script![..state, ..ribbon(), ..example(Primitive::LineLoop)]);
        }
    }
    for size in [1.5, 2.0, 3.0, 6.4] {
        add(&format!("point size {size}"), script![PointSize(size), ..example(Primitive::Points)]);
        add(&format!("line width {size}"), script![LineWidth(size), ..example(Primitive::LineStrip)]);
    }
    let in_turn = PRIMITIVES.into_iter().rev().enumerate().flat_map(|(at, it)| quarter(at % 4, example(it)));
    add("primitives in turn", in_turn.collect());
    add("rect", script![Rect([-1.1, -1.0, 0.3, 0.2]), Color([1.7, -0.4, 0.5, 2.0]), Rect([1.0, 0.0, -0.2, 1.1])]);
    let homogeneous = [[-2.0, -2.1, 0.0, 2.0], [0.5, -0.4, 0.1, 0.5], [0.1, 1.0, -2.0, 0.0]];
    let corners = homogeneous.into_iter().enumerate().flat_map(|(at, corner)| [Color(tint(at)), Vertex4(corner)]);
    add("vertex4", script![Enable(Capability::DepthClamp), Begin(Primitive::Triangles, corners.collect())]);
    add("more vertices than one batch", (0..40).flat_map(|_| ball()).chain(ribbon()).collect());
    scenes
}
