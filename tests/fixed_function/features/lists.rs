//! What display lists take from their caller, and what they leave behind.

use wavelist::legacy::{Capability, Face, Light, LightParam, MaterialParam, Primitive, ShadeModel};

use super::lighting::lit;
use super::texturing::textured;
use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::scene::Scene;
use crate::shapes::{ball, colorless, quarter, ribbon, tint};

fn square() -> Command {
    Rect([-1.0, -1.1, 1.1, 1.0])
}

/// Calls list 1 in each quarter, after the commands for that quarter.
fn called_after(before: impl Fn(usize) -> Vec<Command>) -> Vec<Command> {
    (0..4).flat_map(|number| script![..before(number), ..quarter(number, vec![CallList(1)])]).collect()
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands| scenes.push(Scene::new(name, commands));
    let color = |number| vec![Color(tint(number))];
    let diffuse = |number| Material(Face::Front, MaterialParam::Diffuse(tint(number)));
    let tracking = || Enable(Capability::ColorMaterial);
    add("inherited colour", script![Color(tint(9)), NewList(1, vec![square()]), ..called_after(color)]);
    let normal = |number| vec![Normal([0.3 * number as f32 - 0.5, 0.1, 0.8])];
    add("inherited normal", script![..lit(), NewList(1, vec![square()]), ..called_after(normal)]);
    let texcoord = |number| vec![Uv([0.21 * number as f32, 0.4])];
    add("inherited texture coordinate", script![..textured(), NewList(1, vec![square()]), ..called_after(texcoord)]);
    add("inherited material", script![..lit(), NewList(1, ball()), ..called_after(|number| vec![diffuse(number)])]);
    add(
        "inherited colour material",
        script![..lit(), tracking(), NewList(1, colorless(ball())), ..called_after(color)],
    );
    let model = |number: usize| vec![Shade([ShadeModel::Flat, ShadeModel::Smooth][number % 2])];
    add("inherited shade model", script![NewList(1, ribbon()), ..called_after(model)]);
    let halves = vec![Rect([-1.0, -1.0, 0.0, 1.0]), Color(tint(7)), Rect([0.0, -1.0, 1.0, 1.0])];
    add("colour inherited until a later block", script![NewList(1, halves), ..called_after(color)]);
    let late = vec![Vertex([-1.0, -1.0, 0.0]), Vertex([1.1, -0.9, 0.0]), Color(tint(7)), Vertex([0.0, 1.2, 0.0])];
    add(
        "colour inherited until a later vertex",
        script![NewList(1, vec![Begin(Primitive::Triangles, late)]), ..called_after(color)],
    );

    let left_behind = [
        ("attributes of its last vertex", ribbon()),
        (
            "attributes after its last vertex",
            script![..ribbon(), Color(tint(2)), Normal([0.6, 0.0, 0.8]), Uv([0.3, 0.7])],
        ),
        ("a material", script![Disable(Capability::ColorMaterial), diffuse(3)]),
        ("a matrix", script![Rotate(20.0, [0.0, 0.3, 1.0])]),
        (
            "a light",
            script![Rotate(40.0, [0.0, 1.0, 0.0]), SetLight(Light::L0, LightParam::Position([0.0, 0.0, 1.0, 0.0]))],
        ),
        ("a capability", script![Disable(Capability::Lighting)]),
    ];
    for (name, contents) in left_behind {
        let state = script![..lit(), ..textured(), tracking()];
        let after = quarter(3, vec![square()]);
        add(&format!("a list leaves {name}"), script![..state, NewList(1, contents), CallList(1), ..after]);
    }
    add(
        "recording draws and sets nothing",
        script![NewList(1, script![..lit(), ..ribbon(), Scale([0.5; 3])]), square()],
    );
    add(
        "nested lists",
        script![
            NewList(3, vec![square(), Color(tint(5))]),
            NewList(2, script![Scale([0.6; 3]), CallList(3), Translate([0.8, 0.8, 0.0]), square()]),
            NewList(1, script![square(), Color(tint(6)), CallList(2), Color(tint(6)), Scale([0.5; 3]), square()]),
            ..called_after(color),
        ],
    );
    add(
        "state set again after a nested list changed it",
        script![
            ..lit(),
            NewList(2, vec![diffuse(1)]),
            diffuse(0),
            ..quarter(0, ball()),
            CallList(2),
            ..quarter(1, ball()),
            diffuse(0),
            ..quarter(2, ball()),
        ],
    );
    add(
        "state set again after a pop changed it",
        script![
            ..lit(),
            PushAttrib(vec![Group::Lighting, Group::Current]),
            diffuse(0),
            Normal([0.6, 0.0, 0.8]),
            ..quarter(0, vec![square()]),
            PopAttrib,
            ..quarter(1, vec![square()]),
            diffuse(0),
            Normal([0.6, 0.0, 0.8]),
            ..quarter(2, vec![square()]),
        ],
    );
    add(
        "replaced list",
        script![
            NewList(2, ball()),
            NewList(1, vec![CallList(2)]),
            ..quarter(0, vec![CallList(1)]),
            NewList(2, ribbon()),
            ..quarter(1, vec![CallList(1)]),
            NewList(2, vec![]),
            ..quarter(2, vec![CallList(1)]),
        ],
    );
    add(
        "push and pop in different lists",
        script![
            NewList(1, vec![PushMatrix, Scale([0.4; 3])]),
            NewList(2, vec![PopMatrix]),
            CallList(1),
            ..ball(),
            CallList(2),
            ..ribbon()
        ],
    );
    scenes
}
