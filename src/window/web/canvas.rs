//! WebGL2 contexts.

use std::ffi::{CStr, c_void};
use std::rc::Rc;
use std::sync::Arc;

use super::link::{Link, offscreen_context};
use crate::gpu::Device;
use crate::legacy;
use crate::window::error::no_driver;
use crate::window::{Error, Profile};

pub type Lookup = fn(&CStr) -> *const c_void;

/// A canvas with its WebGL2 context.
pub struct Canvas {
    pub device: Rc<Device>,
    link: Link,
}

impl Canvas {
    pub fn open(link: &Link) -> Result<Self, Error> {
        Ok(Self { device: device(link.context())?, link: link.clone() })
    }

    pub fn handle(&self) -> Link {
        self.link.clone()
    }

    pub fn size(&self) -> [u32; 2] {
        [self.link.width(), self.link.height()]
    }

    /// Resizing blanks a canvas, so the link leaves that until the next frame.
    pub fn resize(&self) {}

    /// A canvas is always shown in step with the screen.
    pub fn set_vsync(&self, _: bool) {}

    /// The browser shows the canvas once the frame's callback returns.
    pub fn swap(&self) -> Result<(), legacy::Error> {
        Ok(())
    }
}

pub fn offscreen(_: &[Profile]) -> Result<(Rc<Device>, Lookup), Error> {
    Ok((device(offscreen_context())?, |_| std::ptr::null()))
}

#[allow(clippy::arc_with_non_send_sync, reason = "other platforms share it with the caller")]
fn device(context: Option<web_sys::WebGl2RenderingContext>) -> Result<Rc<Device>, Error> {
    let gl = glow::Context::from_webgl2_context(context.ok_or_else(|| no_driver("the browser refuses it"))?);
    // SAFETY: a WebGL context is an object of its own, and so always current.
    unsafe { Device::new(Arc::new(gl), Box::new(|| ())) }.map_err(no_driver)
}
