//! The run loop.

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::window::NativeWindow;
use super::{WakeSender, input};
use crate::legacy::Context;
use crate::window::app::{AppFactory, boxed};
use crate::window::windows::Windows;
use crate::window::{App, AppResult, Error, Options, Waker, Window};

pub fn run<A: App>(
    options: &Options,
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
) -> Result<(), Error> {
    let event_loop = connect()?;
    let waker = Waker(WakeSender(event_loop.create_proxy()));
    let mut handler = Handler { options, waker, create: Some(boxed(create)), windows: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut handler);
    handler.outcome.and(ended.map_err(|error| Error::from(Box::<dyn std::error::Error + Send + Sync>::from(error))))
}

/// Connects to the window system, which winit does once in a process.
pub(super) fn connect() -> Result<EventLoop<()>, Error> {
    let mut builder = EventLoop::builder();
    #[cfg(all(unix, not(target_vendor = "apple")))]
    super::x11::choose_backend(&mut builder)?;
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    builder.build().map_err(|error| Error::NoDisplay(describe(&error)))
}

/// An error of the system, as winit displays it, starts with a place in winit's source, which is of no use to a user.
fn describe(error: &EventLoopError) -> String {
    let message = error.to_string();
    match (error, message.split_once(": ")) {
        (EventLoopError::Os(_), Some((_, cause))) => cause.into(),
        _ => message,
    }
}

struct Handler<'a, 'f> {
    options: &'f Options,
    waker: Waker,
    create: Option<AppFactory<'a, 'f>>,
    windows: Option<Windows<'a>>,
    outcome: Result<(), Error>,
}

impl Handler<'_, '_> {
    fn step(&mut self, event_loop: &ActiveEventLoop, step: impl FnOnce(&mut Windows) -> Result<(), Error>) {
        if let Some(windows) = self.windows.as_mut().filter(|_| !event_loop.exiting()) {
            self.outcome = step(windows);
            if self.outcome.is_err() || windows.has_ended() {
                event_loop.exit();
            }
        }
    }
}

impl ApplicationHandler for Handler<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Self { options, waker, .. } = self;
        let start = |create| Windows::start(NativeWindow::open(event_loop, options)?, options, waker.clone(), create);
        match self.create.take().map(start) {
            Some(Ok(windows)) => self.windows = Some(windows),
            Some(Err(error)) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.step(event_loop, |windows| input::route(windows, id, event));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.step(event_loop, |windows| windows.wake());
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.step(event_loop, |windows| {
            let due = windows.step(|options| NativeWindow::open(event_loop, options))?;
            event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL objects must go while the connection to the display is still open.
        self.windows = None;
    }
}
