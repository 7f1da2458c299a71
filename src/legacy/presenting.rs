//! What a window or a headless context asks of its [`Context`]: where frames are drawn, and what they hold.

use std::rc::Rc;

use super::Context;
use crate::gpu::{Side, Target};
use crate::image::Image;

impl Context {
    /// The target that is being drawn into, if it is one of ours.
    pub(crate) fn target(&self) -> Option<Rc<Target>> {
        self.machine.target.clone()
    }

    /// Sends drawing to a target, or with `None` to whatever framebuffer the caller binds.
    pub(crate) fn set_target(&mut self, target: Option<Rc<Target>>) {
        self.machine.draw_pending();
        if let Some(target) = &target {
            target.bind();
        }
        (self.machine.target, self.machine.is_frame_shown) = (target, false);
        self.machine.choose_buffers();
    }

    /// Says that the target's back buffer is on show, so that it is copied to the front before it is drawn over.
    pub(crate) fn set_frame_shown(&mut self, is_shown: bool) {
        self.machine.is_frame_shown = is_shown;
    }

    /// Draws the blocks that are pending, and leaves any error for the next flush.
    pub(crate) fn draw_pending(&mut self) {
        self.machine.draw_pending();
    }

    /// Swaps the buffers, unless the program has, or has gone on to draw in the front.
    pub(crate) fn end_frame(&mut self) {
        self.machine.draw_pending();
        self.machine.programs.end_frame();
        match self.target() {
            Some(target) if target.has_front.get() && target.is_back_newer.get() => self.machine.copy_back(&target),
            Some(target) => target.touch([false, true]),
            None => {}
        }
    }

    /// Reads the whole of the target's back buffer, or of the front if that has been drawn into since.
    pub(crate) fn read_frame(&self) -> Image {
        let is_back_newer = self.target().is_some_and(|target| target.is_back_newer.get());
        self.machine.read_colors(if is_back_newer { Side::Back } else { Side::Front }, self.machine.bounds())
    }

    /// Reads the depths of an area, bottom row first, with no pixel transfer. They reach `u32::MAX`.
    #[cfg(feature = "viewer")]
    pub(crate) fn read_depths(&mut self, area: [i32; 4]) -> Result<Vec<u32>, super::Error> {
        use crate::gpu::{Plane, overlap};

        let machine = &mut self.machine;
        machine.draw_pending();
        let area = overlap(area, machine.bounds());
        machine.plane_reader.read(&machine.device, Plane::Depth, area).map_err(super::Error::Driver)
    }
}
