//! The context, which either runs each call or records it. The calls themselves are in `api`.

use std::rc::Rc;
use std::sync::Arc;

use super::Error;
use super::list::Command;
use super::machine::Machine;
use super::recorder::Recorder;
use super::state::State;
use crate::gpu::{Device, Target};
use crate::image::Image;

/// The state machine of OpenGL 1.x, with the same initial state.
///
/// [`window::run`](crate::window::run) and [`Headless`](crate::window::Headless) each provide one, and
/// [`from_glow`](Self::from_glow) puts one on a GL context of your own.
///
/// Calls that return nothing can still fail, by a value out of range or a fault of the driver. They then have no
/// effect, and the next [`flush`](Self::flush) returns the first such error.
pub struct Context {
    pub(crate) machine: Machine,
    /// The list being recorded.
    pub(super) recorder: Option<Box<Recorder>>,
    /// Where drawing goes, if not to the framebuffer that was bound by someone else.
    pub(crate) target: Option<Rc<Target>>,
}

/// What a context has sent to the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Draw calls.
    pub draw_calls: u64,
    /// Indices in those calls: three for a triangle, two for a segment and one for a point.
    pub indices: u64,
}

impl Context {
    /// Draws through your own context, of OpenGL 3.3 or OpenGL ES 3.0, into whatever framebuffer is bound.
    ///
    /// Call [`flush`](Self::flush) before your own GL calls and before swapping buffers. Drawing sets the viewport,
    /// the fragment tests, blending, polygon state and the textures of the first ten units, and leaves them set.
    /// It also clears `glGetError`, to learn whether the driver has run out of memory.
    ///
    /// # Safety
    /// The GL context must be current on this thread now, and whenever the result, or a list or texture made with
    /// it, is used or dropped. Your own calls must not delete or change its GL objects.
    #[allow(unsafe_code)]
    pub unsafe fn from_glow(gl: Arc<glow::Context>) -> Result<Self, Error> {
        // SAFETY: the caller keeps the context current.
        Self::new(unsafe { Device::new(gl, Box::new(|| ())) }.map_err(Error::Driver)?)
    }

    pub(crate) fn new(device: Rc<Device>) -> Result<Self, Error> {
        let machine = Machine::new(device).map_err(Error::Driver)?;
        Ok(Self { machine, recorder: None, target: None })
    }

    /// Draws what is pending, and returns the first error of the calls since the last flush.
    #[doc(alias = "glFlush", alias = "glGetError")]
    pub fn flush(&mut self) -> Result<(), Error> {
        self.machine.draw_pending();
        self.machine.device.release();
        self.machine.defer(self.machine.device.check_memory().map_err(Error::Driver));
        self.machine.deferred_error.take().map_or(Ok(()), Err)
    }

    /// Flushes, and waits until the picture is complete.
    #[doc(alias = "glFinish")]
    pub fn finish(&mut self) -> Result<(), Error> {
        if !self.machine.device.caps.is_synchronous {
            // A browser waits only for what is read.
            return self.read_pixels(0, 0, 1, 1).map(drop);
        }
        self.flush().inspect(|()| self.machine.device.finish())
    }

    /// Flushes, and reads the rectangle whose lower left corner is `x`, `y`.
    #[doc(alias = "glReadPixels")]
    pub fn read_pixels(&mut self, x: i32, y: i32, width: u32, height: u32) -> Result<Image, Error> {
        if width.max(height) > self.machine.device.caps.max_texture_size {
            return Err(Error::InvalidValue("the rectangle to read is larger than any framebuffer"));
        }
        self.flush()?;
        let area = [x, y, width as i32, height as i32];
        Ok(self
            .target
            .as_ref()
            .map_or_else(|| self.machine.device.read_pixels(area), |target| target.read_pixels(area)))
    }

    /// Draws what is pending, and gives the work done since this was last called.
    pub fn take_statistics(&mut self) -> Statistics {
        self.machine.draw_pending();
        std::mem::take(self.machine.statistics())
    }

    /// The name of the GPU or software renderer.
    #[doc(alias = "GL_RENDERER")]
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

    /// Tells the list being recorded that it no longer knows the state.
    pub(super) fn forget_state(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.forget_state();
        }
    }

    /// Says whether an argument is valid, and notes the error if not.
    pub(super) fn require(&mut self, is_valid: bool, rule: &'static str) -> bool {
        if !is_valid {
            self.fail(Error::InvalidValue(rule));
        }
        is_valid
    }

    pub(super) fn fail(&mut self, error: Error) {
        match &mut self.recorder {
            Some(recorder) => _ = recorder.failure.get_or_insert(error),
            None => self.machine.defer(Err(error)),
        }
    }
}
