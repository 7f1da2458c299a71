//! A window or a sub-window, with its context, its picture and its program.

use std::rc::Rc;

use glam::IVec2;

use super::app::AppFactory;
use super::{App, AppResult, Error, Event, Sampling, Window};
use crate::gpu::{Device, Target};
use crate::legacy::Context;

/// Frames are drawn offscreen and copied to the window. That gives the same buffers and anti-aliasing on every
/// system, and lets an overlay, a menu or another pane change without this one being drawn again.
pub(super) struct Pane<'a> {
    /// Without one, its events are queued, and the owner of the loop draws in it at any time.
    app: Option<Box<dyn App + 'a>>,
    /// It is boxed so that C can keep its address.
    gl: Box<Context>,
    /// The last frame of its program.
    shown: Option<Rc<Target>>,
    /// All of the window's size.
    targets: Vec<(Sampling, Rc<Target>)>,
    /// See [`keep_frame`](Self::keep_frame).
    keeps_frame: bool,
    /// What the program was last told.
    pub is_visible: bool,
    /// What showed of it when requests were last applied.
    pub area: [IVec2; 2],
    pub window: Window,
}

impl Drop for Pane<'_> {
    fn drop(&mut self) {
        self.window.handle.end();
    }
}

impl<'a> Pane<'a> {
    pub fn start(device: &Rc<Device>, window: Window, create: Option<AppFactory<'a, '_>>) -> Result<Self, Error> {
        let mut gl = Box::new(Context::new(device.clone()));
        gl.set_strict(false);
        window.settings.apply(&mut gl, window.size)?;
        let (shown, targets, area) = Default::default();
        let mut pane = Self { app: None, gl, shown, targets, keeps_frame: false, is_visible: false, area, window };
        pane.bind()?;
        if let Some(create) = create {
            pane.app = Some(create(&mut pane.gl, &mut pane.window).map_err(Error::from)?);
            pane.announce_size()?;
        } else if let Some(queue) = &pane.window.shared.queue {
            // As in GLUT, windows learn their sizes newest first, and then that they show oldest first.
            queue.borrow_mut().push_front((pane.window.handle(), Event::Resized(pane.window.size), pane.window.input));
            pane.is_visible = true;
            pane.send(Event::Visible(true))?;
        }
        Ok(pane)
    }

    pub fn has_app(&self) -> bool {
        self.app.is_some()
    }

    /// Its context, which draws in its picture until another pane's is bound or the window is shown.
    pub fn bind(&mut self) -> Result<&mut Context, Error> {
        let target = self.target()?;
        self.gl.set_target(Some(target));
        Ok(&mut self.gl)
    }

    pub fn send(&mut self, event: Event) -> Result<(), Error> {
        if !self.has_app() {
            if let Some(queue) = &self.window.shared.queue {
                queue.borrow_mut().push_back((self.window.handle(), event, self.window.input));
            }
            return Ok(());
        }
        // A handler may read the last frame, or draw over it.
        let frame = self.shown.clone().map_or_else(|| self.target(), Ok)?;
        self.gl.set_target(Some(frame.clone()));
        self.gl.set_frame_shown(self.shown.is_some());
        self.call(|app, gl, window| app.event(event, gl, window))?;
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
        if self.keeps_frame {
            self.keep_frame()?;
        }
        self.announce_size()
    }

    fn announce_size(&mut self) -> Result<(), Error> {
        let size @ [width, height] = self.window.size;
        if self.has_app() {
            self.gl.viewport(0, 0, width, height);
        }
        self.window.redraw();
        self.send(Event::Resized(size))
    }

    /// The picture to show, which its program draws anew if it is stale.
    pub fn frame(&mut self) -> Result<Rc<Target>, Error> {
        if !self.has_app() {
            self.forget_front();
            return self.target();
        }
        let is_stale = std::mem::take(&mut self.window.is_stale);
        let frame = match self.shown.take() {
            Some(frame) if !is_stale => frame,
            _ => {
                let frame = self.target()?;
                self.gl.set_target(Some(frame.clone()));
                self.call(|app, gl, window| app.draw(gl, window))?;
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
        if self.has_app() {
            self.call(|app, gl, window| app.overlay(gl, window))?;
            self.gl.flush()?;
        }
        Ok(())
    }

    /// Gives a picture that may be drawn in at any time a front buffer, so that its frame can be shown again.
    pub fn keep_frame(&mut self) -> Result<(), Error> {
        self.keeps_frame = !self.has_app();
        if self.keeps_frame && !self.target()?.has_front.get() {
            self.bind()?.swap_buffers();
        }
        Ok(())
    }

    /// Takes its front buffer to have been shown.
    pub fn forget_front(&self) {
        if let Some(target) = self.gl.target() {
            target.is_front_new.set(false);
        }
    }

    /// Whether something has come to its front buffer since it was shown.
    pub fn is_front_new(&self) -> bool {
        self.gl.target().is_some_and(|target| target.is_front_new.get())
    }

    /// Whether the owner of the loop should draw in it.
    pub fn wants_redraw(&self) -> bool {
        !self.has_app() && self.is_visible && self.window.is_stale
    }

    /// Whether its picture is a whole frame, and not part of the next.
    pub fn has_frame(&self) -> bool {
        self.gl.target().is_some_and(|target| target.has_front.get() || !target.is_back_newer.get())
    }

    fn call(
        &mut self,
        callback: impl FnOnce(&mut dyn App, &mut Context, &mut Window) -> AppResult,
    ) -> Result<(), Error> {
        let Some(app) = &mut self.app else { return Ok(()) };
        callback(app.as_mut(), &mut self.gl, &mut self.window).map_err(Error::from)
    }

    fn target(&mut self) -> Result<Rc<Target>, Error> {
        let Window { size, sampling, .. } = self.window;
        if let Some((_, target)) = self.targets.iter().find(|(known, _)| *known == sampling) {
            return Ok(target.clone());
        }
        let target = Rc::new(Target::new(self.gl.device(), size, sampling).map_err(Error::Driver)?);
        self.targets.push((sampling, target.clone()));
        Ok(target)
    }
}
