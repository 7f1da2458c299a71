//! The run loop.

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use super::{Surface, input};
use crate::legacy::Context;
use crate::window::running::Running;
use crate::window::{App, AppResult, Error, Event, Options, Waker, Window};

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
    let mut handler = Handler { options, waker, create: Some(create), running: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut handler);
    handler.outcome.and(ended.map_err(|error| Error::App(error.into())))
}

struct Handler<'a, A, F> {
    options: &'a Options,
    waker: Waker,
    create: Option<F>,
    running: Option<Running<A>>,
    outcome: Result<(), Error>,
}

impl<A: App, F> Handler<'_, A, F> {
    fn step(&mut self, event_loop: &ActiveEventLoop, step: impl FnOnce(&mut Running<A>) -> Result<(), Error>) {
        if let Some(running) = self.running.as_mut().filter(|_| !event_loop.exiting()) {
            self.outcome = step(running);
            if self.outcome.is_err() || running.window.is_closing {
                event_loop.exit();
            }
        }
    }
}

impl<A: App, F: FnOnce(&mut Context, &mut Window) -> AppResult<A>> ApplicationHandler for Handler<'_, A, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Self { options, waker, .. } = self;
        let start = |create| Running::start(Surface::open(event_loop, options)?, options, waker.clone(), create);
        match self.create.take().map(start) {
            Some(Ok(running)) => self.running = Some(running),
            Some(Err(error)) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // The windows of contexts that were refused still report their end.
        self.step(
            event_loop,
            |running| if id == running.window.native.0.id() { input::handle(running, event) } else { Ok(()) },
        );
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.step(event_loop, |running| running.send(Event::Woken));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.step(event_loop, |running| {
            event_loop.set_control_flow(running.ring_alarm()?.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL objects must go while the connection to the display is still open.
        self.running = None;
    }
}
