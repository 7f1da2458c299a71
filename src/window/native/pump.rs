//! winit's loop, one turn at a time.

use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::WindowId;

use super::window::NativeWindow;
use super::{WakeSender, input};
use crate::window::windows::Windows;
use crate::window::{Error, Options, Waker};

/// The connection to the window system.
pub struct Pump(EventLoop<()>);

/// What can be done only during a turn.
pub struct System<'t>(&'t ActiveEventLoop);

impl System<'_> {
    pub fn open(&self, options: &Options) -> Result<NativeWindow, Error> {
        NativeWindow::open(self.0, options)
    }

    pub fn screen_size(&self) -> [u32; 2] {
        let screen = self.0.primary_monitor().or_else(|| self.0.available_monitors().next());
        screen.map_or([0, 0], |screen| screen.size().into())
    }
}

impl Pump {
    pub fn new() -> Result<Self, Error> {
        super::run::connect().map(Self)
    }

    pub fn waker(&self) -> Waker {
        Waker(WakeSender(self.0.create_proxy()))
    }

    /// Waits for input for at most this long, gives it to the windows, and then runs `finish`.
    pub(in crate::window) fn turn<T>(
        &mut self,
        windows: &mut Windows<'static>,
        mut timeout: Option<Duration>,
        finish: impl FnOnce(&mut Windows<'static>, System) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut turn = Turn { windows, finish: Some(finish), finished: None, handled: Ok(()) };
        loop {
            if let PumpStatus::Exit(_) = self.0.pump_app_events(timeout, &mut turn) {
                return Err(Error::NoDisplay("the connection to the display was lost".into()));
            }
            if let Some(finished) = turn.finished.take() {
                return turn.handled.and(finished);
            }
            timeout = Some(Duration::ZERO);
        }
    }
}

struct Turn<'w, F, T> {
    windows: &'w mut Windows<'static>,
    finish: Option<F>,
    finished: Option<Result<T, Error>>,
    handled: Result<(), Error>,
}

impl<F: FnOnce(&mut Windows<'static>, System) -> Result<T, Error>, T> ApplicationHandler for Turn<'_, F, T> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if self.handled.is_ok() {
            self.handled = input::route(self.windows, id, event);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if self.handled.is_ok() {
            self.handled = self.windows.wake();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(finish) = self.finish.take() {
            self.finished = Some(finish(self.windows, System(event_loop)));
        }
    }
}
