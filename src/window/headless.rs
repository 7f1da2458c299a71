//! Drawing with no window.

use std::ffi::{CStr, c_void};
use std::rc::Rc;

use super::platform::{Lookup, offscreen};
use super::{Error, Options, Sampling};
use crate::gpu::{Device, Target};
use crate::image::Image;
use crate::legacy::Context;

/// A context that draws into a picture in memory. It needs a driver, but no GPU, and on Linux no display.
pub struct Headless {
    gl: Context,
    device: Rc<Device>,
    size: [u32; 2],
    lookup: Lookup,
}

impl Headless {
    /// A context on the first device that gives one, GPUs before software.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let (device, lookup) = offscreen(options.profiles()?)?;
        let mut gl = Context::new(device.clone());
        let size = options.size_on(None);
        options.settings.apply(&mut gl, size)?;
        let mut headless = Self { gl, device, size, lookup };
        headless.set_sampling(options.settings.sampling)?;
        Ok(headless)
    }

    /// Starts a new picture with other anti-aliasing.
    pub fn set_sampling(&mut self, sampling: Sampling) -> Result<(), Error> {
        self.gl.settle()?;
        let made = Target::new(&self.device, self.size, sampling).map(Rc::new).map_err(Error::Driver);
        self.gl.set_target(made.clone().ok().or(self.gl.target()));
        made.map(drop)
    }

    /// The context to draw with.
    pub fn gl(&mut self) -> &mut Context {
        &mut self.gl
    }

    /// What has been drawn: the back buffer, unless the front has been drawn into since.
    pub fn picture(&mut self) -> Result<Image, Error> {
        self.gl.settle()?;
        Ok(self.gl.read_frame())
    }

    /// The address of an OpenGL function, for calls of your own. [`Context::flush`] makes the context ready for them.
    ///
    /// A browser has none.
    pub fn proc_address(&self, name: &CStr) -> *const c_void {
        (self.lookup)(name)
    }
}
