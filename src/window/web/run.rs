//! The run loop, which the messages of each canvas drive.

use std::cell::RefCell;
use std::rc::Rc;

use web_time::Instant;

use super::canvas::Canvas;
use super::input;
use super::link::{Input, Link, WakeSender};
use crate::legacy::Context;
use crate::window::app::boxed;
use crate::window::windows::Windows;
use crate::window::{App, AppResult, Error, Options, Waker, Window};

/// What the listeners of a program's canvases share. The first canvas keeps its timers, and reports its end.
struct Program {
    first: Link,
    windows: RefCell<Option<Windows<'static>>>,
}

pub fn run<A: App + 'static>(
    options: &Options,
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
) -> Result<(), Error> {
    let link = Link::attach(options, true)?;
    let sleeper = link.clone();
    let waker = Waker(WakeSender::new(move || sleeper.wake()));
    let started = Canvas::open(&link).and_then(|it| Windows::start(it, options, waker, boxed(create)));
    let windows = RefCell::new(Some(started.inspect_err(|error| link.end(Some(error.to_string())))?));
    Rc::new(Program { first: link.clone(), windows }).listen(link);
    Ok(())
}

impl Program {
    fn listen(self: Rc<Self>, link: Link) {
        let ours = link.clone();
        link.listen(move |input| self.handle_input(&ours, &input));
    }

    fn handle_input(self: &Rc<Self>, link: &Link, input: &Input) {
        let mut slot = self.windows.borrow_mut();
        let Some(windows) = &mut *slot else { return };
        let open = |options: &Options| {
            let link = Link::attach(options, false)?;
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
