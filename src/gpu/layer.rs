//! A depth buffer that shaders can read.

use std::rc::Rc;

use glow::HasContext;

use super::{Device, DriverResult, Texture};

pub(crate) struct DepthLayer {
    device: Rc<Device>,
    framebuffer: glow::Framebuffer,
    query: glow::Query,
    pub texture: Rc<Texture>,
}

impl DepthLayer {
    pub fn new(device: &Rc<Device>, size: [u32; 2]) -> DriverResult<Self> {
        let (gl, texture) = (device.gl(), Rc::new(Texture::for_depths(device, size)?));
        // SAFETY: see the module.
        unsafe {
            let (framebuffer, query) = (gl.create_framebuffer()?, gl.create_query()?);
            let layer = Self { device: device.clone(), framebuffer, query, texture };
            let status = layer.bound(|| {
                let (target, texture) = (glow::DRAW_FRAMEBUFFER, Some(layer.texture.handle));
                gl.framebuffer_texture_2d(target, glow::DEPTH_ATTACHMENT, glow::TEXTURE_2D, texture, 0);
                gl.draw_buffers(&[glow::NONE]);
                gl.check_framebuffer_status(target)
            });
            if status == glow::FRAMEBUFFER_COMPLETE { Ok(layer) } else { Err("no depth buffer can be read".into()) }
        }
    }

    /// Sends what `draw` draws here, and says whether any of it may have passed the depth test.
    pub fn fill<E>(&self, draw: impl FnOnce() -> Result<(), E>) -> Result<bool, E> {
        let gl = self.device.gl();
        // SAFETY: see the module.
        self.bound(|| unsafe {
            gl.begin_query(glow::ANY_SAMPLES_PASSED, self.query);
            let drawn = draw();
            gl.end_query(glow::ANY_SAMPLES_PASSED);
            let has_passed = || gl.get_query_parameter_u32(self.query, glow::QUERY_RESULT) != 0;
            drawn.map(|()| !self.device.caps.is_synchronous || has_passed())
        })
    }

    fn bound<T>(&self, action: impl FnOnce() -> T) -> T {
        let gl = self.device.gl();
        // SAFETY: see the module.
        unsafe {
            let callers = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.framebuffer));
            let result = action();
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, callers);
            result
        }
    }
}

impl Drop for DepthLayer {
    fn drop(&mut self) {
        // SAFETY: see the module.
        unsafe {
            self.device.gl().delete_framebuffer(self.framebuffer);
            self.device.gl().delete_query(self.query);
        }
    }
}
