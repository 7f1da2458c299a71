//! A canvas in a browser.
//!
//! `canvas.js` stays with the page's elements, and `link.js` with the program. They speak only through a message
//! port, so the program may be in a worker, where winit cannot run.

mod input;
mod surface;

pub use surface::{Lookup, Surface, offscreen};
pub use {Link as Bell, Link as Handle};

use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::running::Running;
use super::{App, AppResult, Error, Options, Waker, Window};
use crate::legacy::Context;

#[wasm_bindgen(module = "/src/window/web/canvas.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = attachById)]
    fn attach(id: Option<&str>, width: u32, height: u32) -> Result<JsValue, js_sys::Error>;
}

#[wasm_bindgen(module = "/src/window/web/link.js")]
extern "C" {
    #[derive(Clone, Debug)]
    pub type Link;

    #[wasm_bindgen(constructor)]
    fn new(attachment: &JsValue) -> Link;
    #[wasm_bindgen(method)]
    fn context(this: &Link) -> Option<web_sys::WebGl2RenderingContext>;
    #[wasm_bindgen(method)]
    fn listen(this: &Link, listener: JsValue);
    #[wasm_bindgen(method, getter)]
    fn width(this: &Link) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &Link) -> u32;
    #[wasm_bindgen(method, getter = scale)]
    pub fn scale_factor(this: &Link) -> f32;
    #[wasm_bindgen(method, getter = isFullscreen)]
    pub fn is_fullscreen(this: &Link) -> bool;
    #[wasm_bindgen(method, js_name = setFullscreen)]
    pub fn set_fullscreen(this: &Link, fullscreen: bool);
    #[wasm_bindgen(method, js_name = setTitle)]
    pub fn set_title(this: &Link, title: &str);
    #[wasm_bindgen(method, js_name = requestFrame)]
    pub fn request_redraw(this: &Link);
    #[wasm_bindgen(method)]
    pub fn wake(this: &Link);
    #[wasm_bindgen(method, js_name = setAlarm)]
    fn set_alarm(this: &Link, milliseconds: Option<f64>);
    #[wasm_bindgen(method)]
    fn end(this: &Link, failure: Option<String>);

    #[wasm_bindgen(js_name = offscreenContext)]
    fn offscreen_context() -> Option<web_sys::WebGl2RenderingContext>;
}

pub fn run<A: App + 'static>(
    options: &Options,
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
) -> Result<(), Error> {
    let [width, height] = options.size_on(None);
    let attachment = options.attachment.clone().map_or_else(|| attach(options.canvas.as_deref(), width, height), Ok);
    let link = Link::new(&attachment.map_err(|error| Error::NoDisplay(error.message().into()))?);
    link.set_title(&options.title);
    let started =
        Surface::open(&link).and_then(|surface| Running::start(surface, options, Waker(link.clone()), create));
    let mut running = Some(started.inspect_err(|error| link.end(Some(error.to_string())))?);
    let ours = link.clone();
    let listener = move |input: input::Input| {
        let Some(program) = &mut running else { return };
        match input::handle(program, &input).and_then(|()| program.ring_alarm()) {
            Ok(alarm) if !program.window.is_closing => {
                ours.set_alarm(alarm.map(|due| due.saturating_duration_since(Instant::now()).as_secs_f64() * 1e3));
            }
            outcome => {
                running = None;
                ours.end(outcome.err().map(|error| error.to_string()));
            }
        }
    };
    link.listen(Closure::<dyn FnMut(_)>::new(listener).into_js_value());
    Ok(())
}
