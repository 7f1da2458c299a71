//! The run loop.

use std::rc::Rc;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::{Touch, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::event::translate;
use super::surface::Surface;
use super::touch::Fingers;
use super::{Error, Event, Key, Modifiers, Options, Waker, Window, keyboard};
use crate::gpu::Target;
use crate::legacy::Context;

/// What a program's callbacks return. An error closes the window, and [`run`] returns it.
pub type AppResult<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A program in a window: GLUT's callbacks, with the program's state as `self`.
pub trait App {
    /// Draws a frame, which is then shown. It is called at the start, after a resize, and after [`Window::redraw`].
    #[doc(alias = "glutDisplayFunc", alias = "glutSwapBuffers")]
    fn draw(&mut self, gl: &mut Context, window: &mut Window) -> AppResult;

    /// Draws over the frame, with no anti-aliasing, depth or stencil, each time that it is shown.
    fn overlay(&mut self, _gl: &mut Context, _window: &mut Window) -> AppResult {
        Ok(())
    }

    /// Handles input. The default closes the window on Escape.
    fn event(&mut self, event: Event, _gl: &mut Context, window: &mut Window) -> AppResult {
        if event == Event::KeyDown(Key::Escape) {
            window.close();
        }
        Ok(())
    }
}

/// Opens a window, makes a program for it with `create`, and runs that until the window closes.
///
/// Call it once, on the main thread. It sleeps while nothing happens.
#[doc(alias = "glutMainLoop", alias = "glutInit")]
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
    let waker = Waker(event_loop.create_proxy());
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
        match self.create.take().map(|create| Running::start(event_loop, self.options, self.waker.clone(), create)) {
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
        self.step(event_loop, |running| if id == running.window.native.id() { running.handle(event) } else { Ok(()) });
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.step(event_loop, |running| running.send(Event::Woken));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.step(event_loop, |running| {
            if running.window.alarm.take_if(|alarm| *alarm <= Instant::now()).is_some() {
                running.send(Event::Woken)?;
            }
            event_loop.set_control_flow(running.window.alarm.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL objects must go while the connection to the display is still open.
        self.running = None;
    }
}

struct Running<A> {
    app: A,
    gl: Context,
    /// The last frame.
    shown: Option<Rc<Target>>,
    surface: Surface,
    window: Window,
    fingers: Fingers,
}

impl<A: App> Running<A> {
    fn start(
        event_loop: &ActiveEventLoop,
        options: &Options,
        waker: Waker,
        create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
    ) -> Result<Self, Error> {
        let surface = Surface::open(event_loop, options)?;
        let mut gl = Context::new(surface.device.clone())?;
        let mut window = Window {
            native: surface.window().clone(),
            waker,
            size: <[u32; 2]>::from(surface.window().inner_size()).map(|length| length.max(1)),
            sampling: options.sampling_for(&gl),
            pointer: glam::Vec2::ZERO,
            modifiers: Modifiers::default(),
            key_place: None,
            is_stale: true,
            alarm: None,
            is_closing: false,
        };
        let app = create(&mut gl, &mut window).map_err(Error::App)?;
        let mut running = Self { app, gl, shown: None, surface, window, fingers: Fingers::default() };
        running.resize(running.window.size)?;
        Ok(running)
    }

    fn handle(&mut self, event: WindowEvent) -> Result<(), Error> {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.window.close(),
            WindowEvent::RedrawRequested => self.show()?,
            WindowEvent::ScaleFactorChanged { .. } => self.window.redraw(),
            // A minimised window has no size, and keeps its picture.
            WindowEvent::Resized(size)
                if size.width > 0 && size.height > 0 && self.window.size != <[u32; 2]>::from(size) =>
            {
                self.resize(size.into())?;
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                let down = modifiers.state();
                self.window.modifiers = Modifiers {
                    shift: down.shift_key(),
                    control: down.control_key(),
                    alt: down.alt_key(),
                    logo: down.super_key(),
                };
            }
            // X11 also moves the pointer with the first finger.
            WindowEvent::CursorMoved { .. } if self.fingers.are_down() => {}
            input => {
                let scale_factor = self.window.scale_factor();
                if let WindowEvent::KeyboardInput { event, .. } = &input {
                    self.window.key_place = keyboard::place(event.physical_key);
                }
                let events = match input {
                    WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                        self.fingers.follow(id, phase, glam::Vec2::from_array(location.into()), scale_factor)
                    }
                    other => translate(other, scale_factor),
                };
                events.into_iter().try_for_each(|event| self.send(event))?;
            }
        }
        Ok(())
    }

    fn send(&mut self, event: Event) -> Result<(), Error> {
        if let Event::MouseMove(position) = event {
            self.window.pointer = position;
        }
        self.app.event(event, &mut self.gl, &mut self.window).map_err(Error::App)
    }

    fn resize(&mut self, size: [u32; 2]) -> Result<(), Error> {
        (self.window.size, self.shown) = (size, None);
        self.surface.resize();
        self.gl.viewport(0, 0, size[0], size[1]);
        self.window.redraw();
        self.send(Event::Resized(size))
    }

    fn show(&mut self) -> Result<(), Error> {
        let is_stale = std::mem::take(&mut self.window.is_stale);
        let frame = match self.shown.take() {
            Some(frame) if !is_stale => frame,
            _ => {
                let frame = self.surface.target(self.window.size, self.window.sampling)?;
                frame.bind();
                self.gl.target = Some(frame.clone());
                self.app.draw(&mut self.gl, &mut self.window).map_err(Error::App)?;
                self.gl.flush()?;
                self.gl.target = None;
                frame
            }
        };
        self.shown.insert(frame).present();
        self.app.overlay(&mut self.gl, &mut self.window).map_err(Error::App)?;
        self.gl.flush()?;
        Ok(self.surface.swap()?)
    }
}
