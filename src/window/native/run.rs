//! The run loop.

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::{Surface, input};
use crate::legacy::Context;
use crate::window::subwindows::{Create, boxed};
use crate::window::windows::Windows;
use crate::window::{App, AppResult, Error, Options, Waker, Window};

#[derive(Clone, Debug)]
pub struct Bell(EventLoopProxy<()>);

impl Bell {
    pub fn wake(&self) {
        let _ = self.0.send_event(());
    }
}

pub fn run<A: App>(
    options: &Options,
    create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
) -> Result<(), Error> {
    let mut builder = EventLoop::builder();
    #[cfg(all(unix, not(target_vendor = "apple")))]
    super::x11::choose_backend(&mut builder)?;
    let event_loop = builder.build().map_err(|error| {
        // winit starts its message with a place in its own source.
        let message = error.to_string();
        Error::NoDisplay(message.split_once(": ").map_or(&*message, |(_, cause)| cause).into())
    })?;
    let waker = Waker(Bell(event_loop.create_proxy()));
    let mut handler = Handler { options, waker, create: Some(boxed(create)), windows: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut handler);
    handler.outcome.and(ended.map_err(|error| Error::App(error.into())))
}

struct Handler<'a, 'f> {
    options: &'f Options,
    waker: Waker,
    create: Option<Create<'a, 'f>>,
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
        let start = |create| Windows::start(Surface::open(event_loop, options)?, options, waker.clone(), create);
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
        // The windows of contexts that were refused still report their end.
        self.step(event_loop, |windows| {
            windows.find(|native| native.window.id() == id).map_or(Ok(()), |running| input::handle(running, event))
        });
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.step(event_loop, |windows| windows.wake());
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.step(event_loop, |windows| {
            let due = windows.tend(|options| Surface::open(event_loop, options))?;
            event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL objects must go while the connection to the display is still open.
        self.windows = None;
    }
}
