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
        timeout: Option<Duration>,
        finish: impl FnOnce(&mut Windows<'static>, System) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut finished = None;
        self.pump(windows, timeout, Box::new(|windows, system| finished = Some(finish(windows, system))))?;
        finished.expect("a turn lasts until it has finished")
    }

    /// It is not generic, since each kind of handler gets a copy of winit's whole loop.
    fn pump(
        &mut self,
        windows: &mut Windows<'static>,
        mut timeout: Option<Duration>,
        finish: Finish,
    ) -> Result<(), Error> {
        let mut turn = Turn { windows, finish: Some(finish), handled: Ok(()) };
        while turn.finish.is_some() {
            if let PumpStatus::Exit(_) = self.0.pump_app_events(timeout, &mut turn) {
                return Err(Error::NoDisplay("the connection to the display was lost".into()));
            }
            timeout = Some(Duration::ZERO);
        }
        turn.handled
    }
}

type Finish<'f> = Box<dyn FnOnce(&mut Windows<'static>, System) + 'f>;

struct Turn<'w, 'f> {
    windows: &'w mut Windows<'static>,
    finish: Option<Finish<'f>>,
    handled: Result<(), Error>,
}

impl ApplicationHandler for Turn<'_, '_> {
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
            finish(self.windows, System(event_loop));
        }
    }
}
