//! The front and back buffers, logic operations, and accumulation.

use wavelist::legacy::*;

use super::patterns::blended;
use super::pixels::{at, glyph, photo};
use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::scene::{BACKGROUND, Scene};
use crate::shapes::{ball, example, ribbon, tint};

pub const OPERATIONS: [LogicOp; 16] = {
    use LogicOp::*;
    [
        Clear,
        And,
        AndReverse,
        Copy,
        AndInverted,
        Noop,
        Xor,
        Or,
        Nor,
        Equiv,
        Invert,
        OrReverse,
        CopyInverted,
        OrInverted,
        Nand,
        Set,
    ]
};

/// The lowest bit of a colour counts here, so each is one that any driver rounds alike.
pub fn combined(operation: LogicOp) -> Vec<Command> {
    let flat = |bytes: [u8; 4], corners| [Color(bytes.map(|it| f32::from(it) / 255.0)), Rect(corners)];
    let shapes = [flat([200, 99, 15, 240], [-1.1, -0.9, 0.4, 0.5]), flat([85, 170, 255, 7], [-0.3, -0.4, 1.2, 1.1])];
    script![Enable(Capability::ColorLogicOp), Logic(operation), ..shapes.into_iter().flatten()]
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    let mut add = |name: &str, commands| scenes.push(Scene::new(name, commands));
    for operation in OPERATIONS {
        let below = [at(-0.9, -0.2), photo(), at(0.1, -1.2), photo()];
        add(
            &format!("{operation:?}"),
            script![..below, ..blended(), ..combined(operation), at(-1.3, 0.3), glyph(), photo()],
        );
    }

    let both = [DrawTo(DrawBuffer::FrontAndBack), ClearColor(BACKGROUND.map(|it| f32::from(it) / 255.0))];
    let show_front = [
        ReadFrom(ReadBuffer::Front),
        DrawTo(DrawBuffer::Back),
        at(-1.49, -1.49),
        CopyPixels([0, 0, 48, 90], PixelKind::Color),
    ];
    let show_front = script![Disable(Capability::DepthTest), ..show_front];
    for buffer in [DrawBuffer::Front, DrawBuffer::FrontAndBack, DrawBuffer::None] {
        let inside =
            script![PushAttrib(vec![Group::ColorBuffer]), DrawTo(buffer), ..ball(), at(-1.2, 0.4), glyph(), PopAttrib];
        let start = script![..both.clone(), DrawTo(DrawBuffer::Back), Enable(Capability::DepthTest)];
        add(&format!("drawing to {buffer:?}"), script![..start, ..inside, ..ribbon(), ..show_front.clone()]);
    }

    let frame = |number: usize| script![ClearColor(tint(number)), Translate([0.1, 0.05, 0.0]), ..ball()];
    let blurred = (0..4).flat_map(|number| script![..frame(number), Accumulate(AccumOp::Accum, 0.2)]);
    add("a blur", script![ClearAccum([0.1, 0.0, -0.1, 0.0]), ..blurred, ..blended(), Accumulate(AccumOp::Return, 1.2)]);
    let arithmetic = [(AccumOp::Load, 0.8), (AccumOp::Mult, -0.9), (AccumOp::Add, 0.8), (AccumOp::Return, 1.0)];
    let arithmetic = arithmetic.map(|(operation, value)| Accumulate(operation, value));
    add("a negative", script![..frame(1), ..arithmetic.clone(), ..example(Primitive::Triangles)]);
    let limits = [Enable(Capability::ScissorTest), Scissor([20, 30, 60, 40]), ColorMask([true, false, true, true])];
    add("accumulating within limits", script![..frame(2), ..limits, ..arithmetic]);
    scenes
}
