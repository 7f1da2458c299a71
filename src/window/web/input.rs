//! The messages of `canvas.js` and `link.js`, in our terms.

use glam::Vec2;
use wasm_bindgen::prelude::*;

use crate::window::event::POINTS_PER_NOTCH;
use crate::window::top_level::Running;
use crate::window::touch::Phase;
use crate::window::{Error, Event, Modifiers, MouseButton};

#[wasm_bindgen]
extern "C" {
    /// `Input` in `canvas.js`.
    pub type Input;

    #[wasm_bindgen(method, getter = type)]
    pub fn kind(this: &Input) -> String;
    #[wasm_bindgen(method, getter)]
    fn x(this: &Input) -> f32;
    #[wasm_bindgen(method, getter)]
    fn y(this: &Input) -> f32;
    #[wasm_bindgen(method, getter)]
    fn id(this: &Input) -> u32;
    #[wasm_bindgen(method, getter)]
    fn amount(this: &Input) -> f32;
    #[wasm_bindgen(method, getter)]
    fn key(this: &Input) -> String;
    #[wasm_bindgen(method, getter)]
    fn code(this: &Input) -> String;
    #[wasm_bindgen(method, getter)]
    fn text(this: &Input) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn modifiers(this: &Input) -> Option<u32>;
}

pub fn handle(running: &mut Running, input: &Input) -> Result<(), Error> {
    if let Some(bits) = input.modifiers() {
        let [shift, control, alt, logo] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        running.set_modifiers(Modifiers { shift, control, alt, logo });
    }
    let at = || Vec2::new(input.x(), input.y());
    let button = || [MouseButton::Left, MouseButton::Right, MouseButton::Middle][input.id() as usize];
    let mut touch = |phase| running.touch(input.id().into(), phase, at());
    match &*input.kind() {
        "pointerdown" => touch(Phase::Started),
        "pointermove" => touch(Phase::Moved),
        "pointerup" => touch(Phase::Ended),
        "pointercancel" => touch(Phase::Cancelled),
        "mousemove" => running.move_pointer(at()),
        "mousedown" => running.send(Event::MouseDown(button())),
        "mouseup" => running.send(Event::MouseUp(button())),
        "mouseleave" => running.send(Event::MouseLeft),
        "wheel" => running.send(Event::Wheel(input.amount())),
        "scroll" => running.send(Event::Wheel(input.amount() / POINTS_PER_NOTCH)),
        "pinch" => running.send(Event::Pinch(input.amount())),
        kind @ ("keydown" | "keyup") => {
            running.press(kind == "keydown", &input.key(), &input.code(), input.text().as_deref())
        }
        "blur" => running.send(Event::FocusLost),
        "resize" => {
            running.window().redraw();
            running.resize(at().as_uvec2().into())
        }
        "frame" => running.show(),
        kind @ ("hidden" | "visible") => {
            running.is_covered = kind == "hidden";
            Ok(())
        }
        _ => Ok(()),
    }
}
