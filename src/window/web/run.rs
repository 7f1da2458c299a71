//! The run loop, which the messages of each canvas drive.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::canvas::Canvas;
use super::input;
use super::link::Link;
use crate::legacy::Context;
use crate::window::app::boxed;
use crate::window::windows::Windows;
use crate::window::{App, AppResult, Error, Options, Waker, Window};

#[wasm_bindgen(module = "/src/window/web/canvas.js")]
extern "C" {
    #[wasm_bindgen(catch, js_name = attachById)]
    fn attach(id: Option<&str>, width: u32, height: u32, is_first: bool) -> Result<JsValue, js_sys::Error>;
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
    let started = Canvas::open(&link).and_then(|it| Windows::start(it, options, Waker(link.clone()), boxed(create)));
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
        link.listen(Closure::<dyn FnMut(_)>::new(move |input| self.handle_input(&ours, &input)).into_js_value());
    }

    fn handle_input(self: &Rc<Self>, link: &Link, input: &input::Input) {
        let mut slot = self.windows.borrow_mut();
        let Some(windows) = &mut *slot else { return };
        let open = |options: &Options| {
            let link = link_for(options, false)?;
            Canvas::open(&link).inspect(|_| self.clone().listen(link))
        };
        let handled = match &*input.kind() {
            "wake" => windows.wake(),
            _ => windows.find(|native| native == link).map_or(Ok(()), |top_level| input::handle(top_level, input)),
        };
        match handled.and_then(|()| windows.step(open)) {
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
