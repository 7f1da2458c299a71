//! A program that has its window. Each platform's loop feeds it.

use std::rc::Rc;

use glam::Vec2;
use web_time::Instant;

use super::platform::Surface;
use super::touch::{Fingers, Phase};
use super::{App, AppResult, Error, Event, Key, Modifiers, Options, Sampling, Waker, Window, keyboard};
use crate::gpu::Target;
use crate::legacy::{self, Context};

/// Frames are drawn offscreen and copied to the window. That gives the same buffers and anti-aliasing on every
/// system, and lets an overlay change without the scene under it being drawn again.
pub(super) struct Running<A> {
    app: A,
    gl: Context,
    /// The last frame.
    shown: Option<Rc<Target>>,
    /// All of the window's size.
    targets: Vec<(Sampling, Rc<Target>)>,
    surface: Surface,
    pub window: Window,
    fingers: Fingers,
}

impl<A: App> Running<A> {
    pub fn start(
        surface: Surface,
        options: &Options,
        waker: Waker,
        create: impl FnOnce(&mut Context, &mut Window) -> AppResult<A>,
    ) -> Result<Self, Error> {
        let mut gl = Context::new(surface.device.clone());
        gl.set_strict(false);
        let mut window = Window {
            native: surface.handle(),
            waker,
            size: surface.size().map(|length| length.max(1)),
            sampling: options.sampling_for(&gl),
            pointer: Vec2::ZERO,
            modifiers: Modifiers::default(),
            key_place: None,
            is_stale: true,
            alarm: None,
            is_closing: false,
        };
        let first = Rc::new(Target::new(&surface.device, window.size, window.sampling).map_err(legacy::Error::Driver)?);
        let ([width, height], targets) = (window.size, vec![(window.sampling, first.clone())]);
        gl.machine.draw_into(Some(first));
        gl.viewport(0, 0, width, height);
        gl.scissor(0, 0, width, height);
        let app = create(&mut gl, &mut window).map_err(Error::App)?;
        let mut running = Self { app, gl, shown: None, targets, surface, window, fingers: Fingers::default() };
        running.announce_size()?;
        Ok(running)
    }

    pub fn send(&mut self, event: Event) -> Result<(), Error> {
        if let Event::MouseMove(position) = event {
            self.window.pointer = position;
        }
        // A handler may read the last frame, or draw over it.
        let frame = self.shown.clone().map_or_else(|| self.target(), Ok)?;
        self.gl.machine.draw_into(Some(frame.clone()));
        self.gl.machine.is_frame_shown = self.shown.is_some();
        self.app.event(event, &mut self.gl, &mut self.window).map_err(Error::App)?;
        self.gl.machine.draw_pending();
        if frame.is_front_new.take() {
            self.shown = Some(frame);
            self.window.redraw_overlay();
        }
        Ok(())
    }

    /// X11 also moves the pointer with the first finger.
    pub fn move_pointer(&mut self, to: Vec2) -> Result<(), Error> {
        if self.fingers.are_down() { Ok(()) } else { self.send(Event::MouseMove(to)) }
    }

    /// `meaning` and `place` are the W3C's names for a key and for its code.
    pub fn press(&mut self, is_down: bool, meaning: &str, place: &str, text: Option<&str>) -> Result<(), Error> {
        self.window.key_place = keyboard::place(place);
        let letter = self.window.key_place.filter(char::is_ascii_alphabetic).map(Key::Char);
        let key = keyboard::meaning(meaning).or(letter).map(if is_down { Event::KeyDown } else { Event::KeyUp });
        let text = text.filter(|text| is_down && !text.contains(char::is_control)).map(|text| Event::Text(text.into()));
        key.into_iter().chain(text).try_for_each(|event| self.send(event))
    }

    pub fn touch(&mut self, id: u64, phase: Phase, at: Vec2) -> Result<(), Error> {
        let events = self.fingers.follow(id, phase, at, self.window.scale_factor());
        events.into_iter().try_for_each(|event| self.send(event))
    }

    /// A minimised window has no size, and keeps its picture.
    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Error> {
        if size.contains(&0) || size == self.window.size {
            return Ok(());
        }
        self.gl.machine.draw_into(None);
        (self.window.size, self.shown, self.targets) = (size, None, Vec::new());
        self.announce_size()
    }

    fn announce_size(&mut self) -> Result<(), Error> {
        let size @ [width, height] = self.window.size;
        self.surface.resize();
        self.gl.viewport(0, 0, width, height);
        self.window.redraw();
        self.send(Event::Resized(size))
    }

    /// Wakes the program if it is due, and says when it is due next.
    pub fn ring_alarm(&mut self) -> Result<Option<Instant>, Error> {
        if self.window.alarm.take_if(|alarm| *alarm <= Instant::now()).is_some() {
            self.send(Event::Woken)?;
        }
        Ok(self.window.alarm)
    }

    pub fn show(&mut self) -> Result<(), Error> {
        let is_stale = std::mem::take(&mut self.window.is_stale);
        let frame = match self.shown.take() {
            Some(frame) if !is_stale => frame,
            _ => {
                let frame = self.target()?;
                self.gl.machine.draw_into(Some(frame.clone()));
                self.app.draw(&mut self.gl, &mut self.window).map_err(Error::App)?;
                self.gl.machine.end_frame();
                self.gl.flush()?;
                frame
            }
        };
        self.gl.machine.draw_into(None);
        frame.is_front_new.set(false);
        self.shown.insert(frame).present();
        self.app.overlay(&mut self.gl, &mut self.window).map_err(Error::App)?;
        self.gl.flush()?;
        Ok(self.surface.swap()?)
    }

    fn target(&mut self) -> Result<Rc<Target>, legacy::Error> {
        let Window { size, sampling, .. } = self.window;
        if let Some((_, target)) = self.targets.iter().find(|(known, _)| *known == sampling) {
            return Ok(target.clone());
        }
        let target = Rc::new(Target::new(&self.surface.device, size, sampling).map_err(legacy::Error::Driver)?);
        self.targets.push((sampling, target.clone()));
        Ok(target)
    }
}
