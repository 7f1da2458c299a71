//! A canvas in a browser.
//!
//! `canvas.js` stays with the page's elements, and `link.js` with the program. They speak only through a message
//! port, so the program may be in a worker, where winit cannot run.

mod canvas;
mod input;

pub use canvas::{Lookup, Surface, offscreen};
pub use {Link as Bell, Link as Handle};

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec2;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::subwindows::boxed;
use super::windows::Windows;
use super::{App, AppResult, Error, Options, Waker, Window};
use crate::legacy::Context;

#[wasm_bindgen(module = "/src/window/web/canvas.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = attachById)]
    fn attach(id: Option<&str>, width: u32, height: u32, is_first: bool) -> Result<JsValue, js_sys::Error>;
}

#[wasm_bindgen(module = "/src/window/web/link.js")]
extern "C" {
    #[derive(Clone, Debug, PartialEq)]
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
    #[wasm_bindgen(method, js_name = setVisible)]
    pub fn set_visible(this: &Link, is_visible: bool);
    #[wasm_bindgen(method)]
    pub fn close(this: &Link);
    #[wasm_bindgen(method, js_name = setCursor)]
    pub fn set_cursor(this: &Link, name: &str);
    #[wasm_bindgen(method, js_name = askForSize)]
    fn ask_for_size(this: &Link, width: u32, height: u32);
    #[wasm_bindgen(method, js_name = screenSide)]
    fn screen_side(this: &Link, axis: u32) -> u32;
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

/// The page lays out its canvases, and the user alone moves the pointer.
impl Link {
    pub fn position(&self) -> [i32; 2] {
        [0, 0]
    }

    pub fn set_position(&self, _: [i32; 2]) {}

    pub fn minimize(&self) {}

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

/// What the listeners of a program's canvases share. The first canvas keeps its timers, and reports its end.
struct Program {
    first: Link,
    windows: RefCell<Option<Windows<'static>>>,
}

pub fn run<A: App + 'static>(
    options: &Options,
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
) -> Result<(), Error> {
    let link = link_for(options, true)?;
    let started = Surface::open(&link).and_then(|it| Windows::start(it, options, Waker(link.clone()), boxed(create)));
    let windows = RefCell::new(Some(started.inspect_err(|error| link.end(Some(error.to_string())))?));
    Rc::new(Program { first: link.clone(), windows }).listen(link);
    Ok(())
}

fn link_for(options: &Options, is_first: bool) -> Result<Link, Error> {
    let [width, height] = options.size_on(None);
    let made = || attach(options.canvas.as_deref(), width, height, is_first);
    let attachment = options.attachment.clone().map_or_else(made, Ok);
    let link = Link::new(&attachment.map_err(|error| Error::NoDisplay(error.message().into()))?);
    link.set_title(&options.title);
    Ok(link)
}

impl Program {
    fn listen(self: Rc<Self>, link: Link) {
        let ours = link.clone();
        link.listen(Closure::<dyn FnMut(_)>::new(move |input| self.hear(&ours, &input)).into_js_value());
    }

    fn hear(self: &Rc<Self>, link: &Link, input: &input::Input) {
        let mut slot = self.windows.borrow_mut();
        let Some(windows) = &mut *slot else { return };
        let open = |options: &Options| {
            let link = link_for(options, false)?;
            Surface::open(&link).inspect(|_| self.clone().listen(link))
        };
        let heard = match &*input.kind() {
            "wake" => windows.wake(),
            _ => windows.find(|native| native == link).map_or(Ok(()), |running| input::handle(running, input)),
        };
        match heard.and_then(|()| windows.tend(open)) {
            Ok(due) if !windows.has_ended() => {
                self.first.set_alarm(due.map(|due| due.saturating_duration_since(Instant::now()).as_secs_f64() * 1e3));
            }
            outcome => {
                *slot = None;
                self.first.end(outcome.err().map(|error| error.to_string()));
            }
        }
    }
}
