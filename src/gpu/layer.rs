//! A depth buffer that shaders can read.

use std::rc::Rc;

use glow::HasContext;

use super::framebuffer::Framebuffer;
use super::{Device, DriverResult, Texture};

pub(crate) struct DepthLayer {
    framebuffer: Framebuffer,
    query: glow::Query,
    pub texture: Rc<Texture>,
}

impl DepthLayer {
    pub fn new(device: &Rc<Device>, size: [u32; 2]) -> DriverResult<Self> {
        let (gl, texture) = (device.gl(), Rc::new(Texture::for_depths(device, size)?));
        // SAFETY: see the module.
        device.keeping_bindings(|_| unsafe {
            let layer = Self { framebuffer: Framebuffer::depth_only(device)?, query: gl.create_query()?, texture };
            layer.framebuffer.attach(glow::DEPTH_ATTACHMENT, Some(&layer.texture));
            match gl.check_framebuffer_status(glow::DRAW_FRAMEBUFFER) {
                glow::FRAMEBUFFER_COMPLETE => Ok(layer),
                _ => Err("no depth buffer can be read".into()),
            }
        })
    }

    /// Sends what `draw` draws here.
    pub fn fill<E>(&self, draw: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let (device, gl) = (&self.framebuffer.device, self.framebuffer.device.gl());
        device.keeping_bindings(|_| {
            self.framebuffer.bind(glow::DRAW_FRAMEBUFFER);
            if !device.caps.waits_for_queries {
                return draw();
            }
            // SAFETY: see the module.
            unsafe {
                gl.begin_query(glow::ANY_SAMPLES_PASSED, self.query);
                let drawn = draw();
                gl.end_query(glow::ANY_SAMPLES_PASSED);
                drawn
            }
        })
    }

    /// Whether anything passed the depth test when it was last filled. The driver must wait for queries.
    pub fn has_samples(&self) -> bool {
        // SAFETY: see the module.
        unsafe { self.framebuffer.device.gl().get_query_parameter_u32(self.query, glow::QUERY_RESULT) != 0 }
    }
}

impl Drop for DepthLayer {
    fn drop(&mut self) {
        // SAFETY: see the module.
        unsafe { self.framebuffer.device.gl().delete_query(self.query) }
    }
}
