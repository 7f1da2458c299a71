//! The input of each canvas, kept until the program asks for it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::canvas::Canvas;
use super::input;
use super::link::{Input, Link, WakeSender, page_side};
use crate::window::windows::Windows;
use crate::window::{Error, Options, Waker};

/// The browser adds to this while the program is in the middle of anything, so it is never borrowed for long.
#[derive(Default)]
struct Inbox {
    inputs: RefCell<Vec<(Link, Input)>>,
    is_woken: Cell<bool>,
    listener: Cell<Option<fn()>>,
}

impl Inbox {
    fn notify(&self) {
        if let Some(listener) = self.listener.get() {
            listener();
        }
    }
}

pub struct Pump(Rc<Inbox>);

/// What can be done during a turn.
pub struct System<'t> {
    inbox: &'t Rc<Inbox>,
    has_no_window: bool,
}

impl System<'_> {
    pub fn open(&self, options: &Options) -> Result<Canvas, Error> {
        let link = Link::attach(options, self.has_no_window)?;
        let (inbox, source) = (self.inbox.clone(), link.clone());
        link.listen(move |input| {
            inbox.inputs.borrow_mut().push((source.clone(), input));
            inbox.notify();
        });
        link.fit();
        Canvas::open(&link).inspect_err(|_| link.close())
    }

    pub fn screen_size(&self) -> [u32; 2] {
        [0, 1].map(page_side)
    }
}

impl Pump {
    pub fn new() -> Result<Self, Error> {
        Ok(Self(Rc::default()))
    }

    pub fn waker(&self) -> Waker {
        let inbox = self.0.clone();
        Waker(WakeSender::new(move || {
            inbox.is_woken.set(true);
            inbox.notify();
        }))
    }

    pub fn on_input(&self, listener: fn()) {
        self.0.listener.set(Some(listener));
    }

    pub fn has_input(&self) -> bool {
        self.0.is_woken.get() || !self.0.inputs.borrow().is_empty()
    }

    /// Gives the windows the input that there is, and then runs `finish`.
    pub(in crate::window) fn turn<T>(
        &mut self,
        windows: &mut Windows<'static>,
        _timeout: Option<Duration>,
        finish: impl FnOnce(&mut Windows<'static>, System) -> Result<T, Error>,
    ) -> Result<T, Error> {
        for (link, input) in self.0.inputs.take() {
            if let Some(top_level) = windows.find(|native| *native == link) {
                link.fit();
                input::handle(top_level, &input)?;
            }
        }
        if self.0.is_woken.take() {
            windows.wake()?;
        }
        let has_no_window = windows.top_levels.is_empty();
        finish(windows, System { inbox: &self.0, has_no_window })
    }
}
