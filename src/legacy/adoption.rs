//! Contexts that a window system has made for a C program, and the objects that they share.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::rc::Rc;

use super::machine::WindowSize;
use super::numbers::Numbers;
use super::{Context, Error, Visual};
use crate::gpu::Device;

/// The lists, textures and buffers of the contexts that share them.
#[derive(Clone)]
pub struct ShareGroup {
    device: Rc<Device>,
    numbers: Rc<RefCell<Numbers>>,
}

impl ShareGroup {
    /// A group for the driver's context that is current, and for those that share its objects.
    ///
    /// # Safety
    /// `lookup` must give the driver's functions. One of those contexts must be current on this thread now, and whenever
    /// the group, or anything made with it, is used or dropped. No other code may use them.
    pub unsafe fn new(lookup: &dyn Fn(&CStr) -> *const c_void) -> Result<Self, Error> {
        // SAFETY: the caller keeps a context current.
        let device = unsafe { Device::load(lookup, Box::new(|| ())) }.map_err(Error::Driver)?;
        Ok(Self { device, numbers: Rc::default() })
    }

    /// Takes over the driver's context that is current, and draws into its window's own buffers.
    ///
    /// # Safety
    /// That context must be of this group, and be current whenever the result is used or dropped.
    /// [`resume`](Context::resume) must come first whenever another of the group has been used since.
    pub unsafe fn adopt(&self, visual: Visual, window_size: WindowSize) -> Context {
        let driver_context = self.device.add_context();
        let mut gl = Context::new(self.device.clone());
        (gl.driver_context, gl.machine.numbers) = (driver_context, self.numbers.clone());
        gl.machine.window_size = Some(window_size);
        gl.set_visual(visual);
        gl.set_strict(false);
        gl
    }
}

impl Context {
    /// Says that this context of a [`ShareGroup`] is the one in use.
    #[inline]
    pub fn resume(&mut self) {
        self.machine.device.switch_to(self.driver_context);
    }
}
