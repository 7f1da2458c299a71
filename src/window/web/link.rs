//! `Link` in `link.js`: the program's side of a canvas.

use glam::Vec2;
use wasm_bindgen::prelude::*;

use crate::window::{Error, Options};

#[wasm_bindgen]
extern "C" {
    /// `Input` in `canvas.js`.
    pub type Input;

    #[wasm_bindgen(method, getter = type)]
    pub fn kind(this: &Input) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn x(this: &Input) -> f32;
    #[wasm_bindgen(method, getter)]
    pub fn y(this: &Input) -> f32;
    #[wasm_bindgen(method, getter)]
    pub fn id(this: &Input) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn amount(this: &Input) -> f32;
    #[wasm_bindgen(method, getter)]
    pub fn key(this: &Input) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn code(this: &Input) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Input) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn modifiers(this: &Input) -> Option<u32>;
}

#[wasm_bindgen(module = "/src/window/web/canvas.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = attachById)]
    fn attach_by_id(
        id: Option<&str>,
        width: u32,
        height: u32,
        is_first: bool,
        is_glut: bool,
    ) -> Result<JsValue, js_sys::Error>;
}

#[wasm_bindgen(module = "/src/window/web/link.js")]
extern "C" {
    #[derive(Clone, Debug, PartialEq)]
    pub type Link;

    #[wasm_bindgen(constructor)]
    fn new(attachment: &JsValue) -> Link;
    #[wasm_bindgen(method)]
    pub fn context(this: &Link) -> Option<web_sys::WebGl2RenderingContext>;
    #[wasm_bindgen(method, js_name = listen)]
    fn set_listener(this: &Link, listener: JsValue);
    #[wasm_bindgen(method)]
    pub fn fit(this: &Link);
    #[wasm_bindgen(method, js_name = setStretched)]
    pub fn set_stretched(this: &Link, is_stretched: bool);
    #[wasm_bindgen(method, getter)]
    pub fn width(this: &Link) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn height(this: &Link) -> u32;
    #[wasm_bindgen(method, getter = scale)]
    pub fn scale_factor(this: &Link) -> f32;
    #[wasm_bindgen(method, getter = isFullscreen)]
    pub fn is_fullscreen(this: &Link) -> bool;
    #[wasm_bindgen(method, js_name = setFullscreen)]
    pub fn set_fullscreen(this: &Link, fullscreen: bool);
    #[wasm_bindgen(method, js_name = setTitle)]
    pub fn set_title(this: &Link, title: &str);
    #[wasm_bindgen(method, js_name = setVisible)]
    pub fn set_visible(this: &Link, is_visible: bool);
    #[wasm_bindgen(method)]
    pub fn close(this: &Link);
    #[wasm_bindgen(method, js_name = setCursor)]
    pub fn set_cursor(this: &Link, name: &str);
    #[wasm_bindgen(method, js_name = allowTextInput)]
    pub fn allow_text_input(this: &Link, is_allowed: bool);
    #[wasm_bindgen(method, js_name = placeTextInput)]
    pub fn place_text_input(this: &Link, x: f32, y: f32, width: f32, height: f32);
    #[wasm_bindgen(method, js_name = askForSize)]
    fn ask_for_size(this: &Link, width: u32, height: u32);
    #[wasm_bindgen(method, js_name = screenSide)]
    fn screen_side(this: &Link, axis: u32) -> u32;
    #[wasm_bindgen(method, js_name = requestFrame)]
    pub fn request_redraw(this: &Link);
    #[wasm_bindgen(method)]
    pub fn wake(this: &Link);
    #[wasm_bindgen(method, js_name = setAlarm)]
    pub fn set_alarm(this: &Link, milliseconds: Option<f64>);
    #[wasm_bindgen(method)]
    pub fn end(this: &Link, failure: Option<String>);

    #[wasm_bindgen(js_name = pageSide)]
    pub fn page_side(axis: u32) -> u32;
    #[wasm_bindgen(js_name = offscreenContext)]
    pub fn offscreen_context() -> Option<web_sys::WebGl2RenderingContext>;
}

impl Link {
    /// To the canvas that the options name, or to a new one.
    pub fn attach(options: &Options, is_first: bool) -> Result<Self, Error> {
        let [width, height] = options.size_on(None);
        let made = || attach_by_id(options.canvas.as_deref(), width, height, is_first, options.settings.is_glut);
        let attachment = options.attachment.clone().map_or_else(made, Ok);
        let link = Self::new(&attachment.map_err(|error| Error::NoDisplay(error.message().into()))?);
        link.set_title(&options.title);
        Ok(link)
    }

    pub fn listen(&self, listener: impl FnMut(Input) + 'static) {
        self.set_listener(Closure::<dyn FnMut(_)>::new(listener).into_js_value());
    }
}

/// Wakes a program's loop.
#[derive(Clone, Debug)]
pub struct WakeSender(js_sys::Function);

impl WakeSender {
    pub(super) fn new(wake: impl Fn() + 'static) -> Self {
        Self(Closure::<dyn Fn()>::new(wake).into_js_value().unchecked_into())
    }

    pub fn wake(&self) {
        let _ = self.0.call0(&JsValue::UNDEFINED);
    }
}

/// The page lays out its canvases, and the user alone moves the pointer.
impl Link {
    pub fn position(&self) -> [i32; 2] {
        [0, 0]
    }

    pub fn set_position(&self, _: [i32; 2]) {}

    pub fn minimize(&self) {}

    pub fn room_for_popups(&self) -> Option<[Vec2; 2]> {
        None
    }

    pub fn restack(&self, _: bool) {}

    pub fn warp_pointer(&self, _: Vec2) -> bool {
        false
    }

    pub fn set_size(&self, width: u32, height: u32) -> Option<[u32; 2]> {
        self.ask_for_size(width, height);
        None
    }

    pub fn screen_size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.screen_side(axis))
    }
}
