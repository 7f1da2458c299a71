//! The context, which either runs each call or records it. The calls themselves are in `api`.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use super::client::ClientState;
use super::error::INSIDE_BLOCK;
use super::list::Command;
use super::machine::{Machine, Statistics};
use super::recorder::Recorder;
use super::state::State;
use super::{ClientAttribs, DrawBuffer, Error, ReadBuffer, ShadeModel, Visual};
use crate::gpu::Device;
use crate::image::Image;

/// The state machine of OpenGL 1.x, with the same initial state.
///
/// [`window::run`](crate::window::run) and [`Headless`](crate::window::Headless) each provide one, and
/// [`from_glow`](Self::from_glow) puts one on a GL context of your own.
///
/// Calls that return nothing can still fail. They then have no effect, and the next [`flush`](Self::flush) returns the
/// first such error. In a window, misuse is only ignored, as in OpenGL; see
/// [`set_strict`](Self::set_strict).
pub struct Context {
    pub(super) machine: Machine,
    /// The list being recorded.
    pub(super) recorder: Option<Box<Recorder>>,
    pub(super) is_strict: bool,
    pub(super) forced_shade_model: Option<ShadeModel>,
    pub(super) client: ClientState,
    pub(super) client_stack: Vec<(ClientAttribs, ClientState)>,
    /// Which of the device's contexts is its own.
    #[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a browser shares no objects"))]
    pub(super) driver_context: u32,
    pub(super) extension_data: Option<Box<dyn Any>>,
}

impl Context {
    /// The width and height of the framebuffer. For one of [`from_glow`](Self::from_glow), the viewport's far corner.
    pub fn framebuffer_size(&self) -> [i32; 2] {
        let [.., width, height] = self.machine.bounds();
        [width, height]
    }

    /// Draws through your own context, of OpenGL 3.3 or OpenGL ES 3.0, into whatever framebuffer is bound.
    ///
    /// Call [`flush`](Self::flush) before your own GL calls and before swapping buffers. Drawing sets the viewport,
    /// the fragment tests, blending, polygon state and the textures of the first fourteen units, and leaves them set.
    /// It also clears `glGetError`, to learn whether the driver has run out of memory. The provoking vertex may be the
    /// first or the last, and must stay as it is now.
    ///
    /// # Safety
    /// The GL context must be current on this thread now, and whenever the result, or a list or texture made with
    /// it, is used or dropped. Your own calls must not delete or change its GL objects.
    #[allow(unsafe_code)]
    pub unsafe fn from_glow(gl: Arc<glow::Context>) -> Result<Self, Error> {
        // SAFETY: the caller keeps the context current.
        unsafe { Device::new(gl, Box::new(|| ())) }.map(Self::new).map_err(Error::Driver)
    }

    pub(crate) fn new(device: Rc<Device>) -> Self {
        Self {
            machine: Machine::new(device),
            recorder: None,
            is_strict: true,
            forced_shade_model: None,
            client: ClientState::default(),
            client_stack: Vec::new(),
            driver_context: 0,
            extension_data: None,
        }
    }

    /// Chooses whether misuse, such as a value out of range or an unmatched push or pop, fails its call, the next
    /// [`flush`](Self::flush), or the list being recorded.
    ///
    /// A window's context starts without this, so that such a slip does not end a running program. Any other starts
    /// with it.
    pub fn set_strict(&mut self, is_strict: bool) {
        self.is_strict = is_strict;
    }

    /// Chooses the buffers that the framebuffer has, before anything is drawn. With one colour buffer, that is the front.
    pub fn set_visual(&mut self, visual: Visual) {
        let state = &mut self.machine.state;
        (state.color.draw_buffer, state.read_buffer) = match visual.is_double_buffered {
            true => (DrawBuffer::Back, ReadBuffer::Back),
            false => (DrawBuffer::Front, ReadBuffer::Front),
        };
        self.machine.visual = visual;
    }

    /// The buffers that the framebuffer has.
    pub fn visual(&self) -> Visual {
        self.machine.visual
    }

    /// Does as the drivers that old programs ran on, so that those keep their pictures. C and `Options::glut` have this.
    ///
    /// A shininess or a spot exponent above 128 is then out of range. A smooth quad outside a list is split from its first
    /// vertex to its third, and not from its second to its fourth.
    pub fn follow_drivers(&mut self) {
        self.machine.follows_drivers = true;
    }

    /// The greatest shininess or spot exponent that is in range.
    pub(super) fn max_exponent(&self) -> f32 {
        if self.machine.follows_drivers { 128.0 } else { f32::INFINITY }
    }

    /// The first error of the calls since this or a flush last gave one, misuse included.
    #[doc(alias = "glGetError")]
    pub fn take_error(&mut self) -> Option<Error> {
        let errors = &mut self.machine.errors;
        errors.failure.take().or_else(|| errors.misuse.take())
    }

    /// Notes the error of a call that has been ignored. While a list is being recorded, it is that list's.
    #[cold]
    pub fn note_error(&mut self, error: Error) {
        match &mut self.recorder {
            Some(recorder) => recorder.note_error(error),
            None => self.machine.errors.note(error),
        }
    }

    /// As [`note_error`](Self::note_error), for a call that no list records.
    #[cold]
    pub fn note_error_at_once(&mut self, error: Error) {
        self.machine.errors.note(error);
    }

    /// Draws what is pending, and returns the first error of the calls since the last flush.
    #[doc(alias = "glFlush")]
    pub fn flush(&mut self) -> Result<(), Error> {
        self.settle()?;
        self.machine.errors.misuse.take_if(|_| self.is_strict).map_or(Ok(()), Err)
    }

    /// A flush that no misuse can fail.
    pub(crate) fn settle(&mut self) -> Result<(), Error> {
        self.machine.draw_pending();
        self.machine.device.release();
        self.machine.defer(self.machine.device.check_memory().map_err(Error::Driver));
        self.machine.errors.failure.take().map_or(Ok(()), Err)
    }

    /// Flushes, and waits until the picture is complete.
    #[doc(alias = "glFinish")]
    pub fn finish(&mut self) -> Result<(), Error> {
        if !self.machine.device.caps.is_synchronous {
            // A browser waits only for what is read.
            self.read_pixels(0, 0, 1, 1)?;
        }
        self.flush().inspect(|()| self.machine.device.finish())
    }

    /// Flushes, and reads the rectangle whose lower left corner is `x`, `y`, with no pixel transfer.
    #[doc(alias = "glReadPixels")]
    pub fn read_pixels(&mut self, x: i32, y: i32, width: u32, height: u32) -> Result<Image, Error> {
        if width.max(height) > self.machine.device.caps.max_texture_size {
            return Err(Error::InvalidValue("the rectangle to read is larger than any framebuffer"));
        }
        self.settle()?;
        Ok(self.machine.read_colors(self.machine.read_side(), [x, y, width as i32, height as i32]))
    }

    /// Draws what is pending, and gives the work done since this was last called.
    pub fn take_statistics(&mut self) -> Statistics {
        self.machine.draw_pending();
        std::mem::take(&mut self.machine.statistics)
    }

    /// The name of the GPU or software renderer.
    #[doc(alias = "glGetString", alias = "GL_RENDERER")]
    pub fn renderer(&self) -> &str {
        &self.machine.device.caps.renderer
    }

    /// Whether the processor does the drawing, so that pixels and anti-aliasing are dear.
    pub fn is_software(&self) -> bool {
        self.machine.device.caps.is_software
    }

    /// Changes one field of the state, now or when the list runs.
    #[inline]
    pub(super) fn set<T: Clone + PartialEq + 'static>(
        &mut self,
        field: impl Fn(&mut State) -> &mut T + 'static,
        value: T,
    ) {
        match &mut self.recorder {
            Some(recorder) => recorder.set(field, value),
            None => self.machine.set(field, value),
        }
    }

    /// Runs an action now, or records it.
    #[inline]
    pub(super) fn try_run(
        &mut self,
        action: impl Fn(&mut Machine) -> Result<(), Error> + 'static,
    ) -> Result<(), Error> {
        match &mut self.recorder {
            Some(recorder) => recorder.push(Command::Run(Box::new(action))),
            None if self.machine.open_block.is_some() => self.note_error(INSIDE_BLOCK),
            None => action(&mut self.machine)?,
        }
        Ok(())
    }

    #[inline]
    pub(super) fn run(&mut self, action: impl Fn(&mut Machine) + 'static) {
        let _ = self.try_run(move |machine| {
            action(machine);
            Ok(())
        });
    }

    /// As [`run`](Self::run), for an action whose error is noted and not returned.
    pub(super) fn attempt(&mut self, action: impl Fn(&mut Machine) -> Result<(), Error> + 'static) {
        self.run(move |machine| {
            let outcome = action(machine);
            machine.defer(outcome);
        });
    }

    /// Tells the list being recorded that it no longer knows the state.
    pub(super) fn forget_state(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.forget_state();
        }
    }

    /// Says whether an argument is valid, and notes the error if not.
    pub(super) fn require(&mut self, is_valid: bool, rule: &'static str) -> bool {
        self.accept(super::error::ensure(is_valid, rule)).is_some()
    }

    /// The value, or else nothing, with the error noted.
    pub(super) fn accept<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.note_error(error)).ok()
    }

    /// Unless the context is strict, misuse is noted and not returned.
    #[inline]
    pub(crate) fn tolerate(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        match outcome {
            Err(error) if error.is_misuse() && !self.is_strict => {
                self.note_error(error);
                Ok(())
            }
            other => other,
        }
    }
}
