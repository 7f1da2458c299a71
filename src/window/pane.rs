//! One program, in a window or a sub-window, with its context and its picture.

use std::rc::Rc;

use super::app::AppFactory;
use super::{App, Error, Event, Sampling, Window};
use crate::gpu::{Device, Target};
use crate::legacy::{self, Context};

/// Frames are drawn offscreen and copied to the window. That gives the same buffers and anti-aliasing on every
/// system, and lets an overlay, a menu or another pane change without this one being drawn again.
pub(super) struct Pane<'a> {
    app: Box<dyn App + 'a>,
    gl: Context,
    /// The last frame.
    shown: Option<Rc<Target>>,
    /// All of the window's size.
    targets: Vec<(Sampling, Rc<Target>)>,
    /// What the program was last told.
    pub is_visible: bool,
    pub window: Window,
}

impl Drop for Pane<'_> {
    fn drop(&mut self) {
        self.window.handle.end();
    }
}

impl<'a> Pane<'a> {
    pub fn start(
        device: &Rc<Device>,
        mut window: Window,
        sampling: Sampling,
        create: AppFactory<'a, '_>,
    ) -> Result<Self, Error> {
        let mut gl = Context::new(device.clone());
        gl.set_strict(false);
        window.sampling = sampling;
        let first = Rc::new(Target::new(device, window.size, window.sampling).map_err(legacy::Error::Driver)?);
        let ([width, height], targets) = (window.size, vec![(window.sampling, first.clone())]);
        gl.set_target(Some(first));
        gl.viewport(0, 0, width, height);
        gl.scissor(0, 0, width, height);
        let app = create(&mut gl, &mut window).map_err(Error::App)?;
        let mut pane = Self { app, gl, shown: None, targets, is_visible: false, window };
        pane.announce_size()?;
        Ok(pane)
    }

    pub fn send(&mut self, event: Event) -> Result<(), Error> {
        // A handler may read the last frame, or draw over it.
        let frame = self.shown.clone().map_or_else(|| self.target(), Ok)?;
        self.gl.set_target(Some(frame.clone()));
        self.gl.set_frame_shown(self.shown.is_some());
        self.app.event(event, &mut self.gl, &mut self.window).map_err(Error::App)?;
        self.gl.draw_pending();
        if frame.is_front_new.take() {
            self.shown = Some(frame);
            self.window.redraw_overlay();
        }
        Ok(())
    }

    pub fn resize(&mut self, size: [u32; 2]) -> Result<(), Error> {
        if size == self.window.size {
            return Ok(());
        }
        self.gl.set_target(None);
        (self.window.size, self.shown, self.targets) = (size, None, Vec::new());
        self.announce_size()
    }

    fn announce_size(&mut self) -> Result<(), Error> {
        let size @ [width, height] = self.window.size;
        self.gl.viewport(0, 0, width, height);
        self.window.redraw();
        self.send(Event::Resized(size))
    }

    /// The picture to show, drawn anew if it is stale.
    pub fn frame(&mut self) -> Result<Rc<Target>, Error> {
        let is_stale = std::mem::take(&mut self.window.is_stale);
        let frame = match self.shown.take() {
            Some(frame) if !is_stale => frame,
            _ => {
                let frame = self.target()?;
                self.gl.set_target(Some(frame.clone()));
                self.app.draw(&mut self.gl, &mut self.window).map_err(Error::App)?;
                self.gl.end_frame();
                self.gl.flush()?;
                frame
            }
        };
        self.gl.set_target(None);
        frame.is_front_new.set(false);
        Ok(self.shown.insert(frame).clone())
    }

    /// The window itself must be bound.
    pub fn draw_overlay(&mut self) -> Result<(), Error> {
        self.app.overlay(&mut self.gl, &mut self.window).map_err(Error::App)?;
        Ok(self.gl.flush()?)
    }

    fn target(&mut self) -> Result<Rc<Target>, legacy::Error> {
        let Window { size, sampling, .. } = self.window;
        if let Some((_, target)) = self.targets.iter().find(|(known, _)| *known == sampling) {
            return Ok(target.clone());
        }
        let target = Rc::new(Target::new(self.gl.device(), size, sampling).map_err(legacy::Error::Driver)?);
        self.targets.push((sampling, target.clone()));
        Ok(target)
    }
}
