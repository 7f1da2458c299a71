//! Matrices, clip planes and the attribute stack.

use wavelist::legacy::{
    BlendFactor, Capability, ClipPlane, Comparison, Face, Fog, MatrixMode, PolygonMode, Primitive, ShadeModel, TexEnv,
};

use super::lighting::lit;
use super::texturing::textured;
use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::scene::Scene;
use crate::shapes::{ball, colorless, example, quarter, ribbon, tint};

pub fn projection(matrix: Command) -> [Command; 4] {
    [UseMatrix(MatrixMode::Projection), LoadIdentity, matrix, UseMatrix(MatrixMode::Modelview)]
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands| scenes.push(Scene::new(name, commands));
    let shear = [1.0, 0.2, 0.0, 0.0, 0.4, 0.9, 0.1, 0.0, 0.0, 0.3, 1.0, 0.0, 0.1, -0.2, -3.5, 1.0];
    let changes = [
        ("translate", script![Translate([0.4, -0.3, 0.7])]),
        ("rotate", script![Rotate(-130.0, [3.0, 1.0, -2.0])]),
        ("rotate about nothing", script![Rotate(50.0, [0.0; 3])]),
        ("scale", script![Scale([0.6, -1.2, 1.0])]),
        ("load matrix", script![LoadMatrix(shear)]),
        ("multiply matrix", script![MultMatrix(shear)]),
        ("look at", script![LoadIdentity, LookAt([[2.0, 1.5, 3.0], [0.1, 0.2, 0.0], [0.3, 2.0, 0.0]])]),
        ("frustum", script![..projection(Frustum([-0.7, 1.1, -1.0, 0.8, 3.2, 4.3]))]),
        ("ortho", script![..projection(Ortho([-1.1, 1.6, 1.3, -1.2, 3.2, 4.4]))]),
        ("perspective", script![..projection(Perspective([35.0, 1.4, 0.5, 20.0]))]),
        ("viewport", script![Viewport([11, 23, 80, 55])]),
        ("depth clamp", script![Enable(Capability::DepthClamp), ..projection(Perspective([40.0, 1.0, 3.4, 4.2]))]),
    ];
    for (name, change) in changes {
        add(name, script![..lit(), ..change, ..ball(), ..ribbon()]);
    }
    for stack in [MatrixMode::Modelview, MatrixMode::Projection, MatrixMode::Texture] {
        let step = |number| script![UseMatrix(MatrixMode::Modelview), ..quarter(number, ribbon()), UseMatrix(stack)];
        let push = || [PushMatrix, Rotate(12.0, [0.0, 0.0, 1.0])];
        // Mesa ignores a popped texture matrix until it is changed; see `differences`.
        let pop = || [PopMatrix, Translate([0.1, 0.0, 0.0])];
        let commands = script![..step(0), ..push(), ..push(), ..step(1), ..pop(), ..step(2), ..pop(), ..step(3)];
        add(&format!("{stack:?} stack"), script![..textured(), UseMatrix(stack), ..commands]);
    }
    let cut =
        |plane: ClipPlane| [Rotate(60.0, [0.1, 0.0, 1.0]), Clip(plane, [1.0, 0.1, 0.3, 0.7]), Enable(plane.into())];
    add("one clip plane", script![..lit(), ..cut(ClipPlane::P3), Rotate(50.0, [1.0, 1.0, 0.0]), ..ball()]);
    for primitive in [Primitive::Points, Primitive::LineLoop, Primitive::Polygon] {
        let planes = ClipPlane::ALL.into_iter().flat_map(cut);
        add(&format!("six clip planes on {primitive:?}"), script![..planes, PointSize(3.0), ..example(primitive)]);
    }
    add("clipped flat shading", script![Shade(ShadeModel::Flat), ..cut(ClipPlane::P0), ..ribbon()]);
    add("clipped outlines", script![Polygons(Face::FrontAndBack, PolygonMode::Line), ..cut(ClipPlane::P0), ..ribbon()]);

    // Something from every group changes, so the picture shows which of it the pop takes back.
    let changes = script![
        Color(tint(4)),
        PointSize(3.0),
        LineWidth(3.0),
        Enable(Capability::CullFace),
        ..lit(),
        Enable(Capability::ColorMaterial),
        Enable(Capability::Fog),
        SetFog(Fog::Density(0.05)),
        Enable(Capability::StencilTest),
        StencilFunc(Comparison::Equal, 0, 0xff),
        Viewport([4, 2, 88, 90]),
        ..cut(ClipPlane::P1),
        Enable(Capability::Blend),
        BlendFunc(BlendFactor::One, BlendFactor::SrcAlpha),
        ..textured(),
        Env(TexEnv::Add),
        Enable(Capability::ScissorTest),
        Scissor([0, 0, 80, 96]),
    ];
    let marked =
        [Enable(Capability::ScissorTest), Scissor([0, 40, 96, 9]), ClearStencil(1), Disable(Capability::ScissorTest)];
    let shapes = colorless(script![..ribbon(), ..ball(), ..example(Primitive::Points), ..example(Primitive::LineLoop)]);
    for group in Group::EACH {
        let popped =
            script![..marked.clone(), Scissor([0, 0, 96, 96]), PushAttrib(vec![group]), ..changes.clone(), PopAttrib];
        add(&format!("pop {group:?}"), script![..popped, ..shapes.clone()]);
    }
    scenes
}
