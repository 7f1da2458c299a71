//! Offscreen framebuffers.
#![cfg_attr(not(feature = "window"), allow(dead_code, reason = "only windows and headless contexts make targets"))]

use std::cell::Cell;
use std::rc::Rc;

use glow::HasContext;

use super::{Device, DriverResult, Rectangle};
use crate::image::Image;

struct Framebuffer {
    device: Rc<Device>,
    handle: glow::Framebuffer,
    storage: Vec<glow::Renderbuffer>,
}

const COLOR: (u32, u32) = (glow::COLOR_ATTACHMENT0, glow::RGBA8);
const DEPTH_STENCIL: (u32, u32) = (glow::DEPTH_STENCIL_ATTACHMENT, glow::DEPTH24_STENCIL8);

impl Framebuffer {
    fn new(
        device: &Rc<Device>,
        [width, height]: [i32; 2],
        samples: i32,
        attachments: &[(u32, u32)],
    ) -> DriverResult<Self> {
        let gl = device.gl();
        // SAFETY: see the module.
        unsafe {
            let mut framebuffer =
                Self { device: device.clone(), handle: gl.create_framebuffer()?, storage: Vec::new() };
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer.handle));
            for &(attachment, format) in attachments {
                let storage = gl.create_renderbuffer()?;
                framebuffer.storage.push(storage);
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(storage));
                gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, width, height);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(storage));
            }
            match gl.check_framebuffer_status(glow::FRAMEBUFFER) {
                glow::FRAMEBUFFER_COMPLETE => Ok(framebuffer),
                _ => Err(format!("the driver cannot make a picture of {width}x{height} pixels")),
            }
        }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        let gl = self.device.gl();
        // SAFETY: see the module.
        unsafe {
            gl.delete_framebuffer(self.handle);
            self.storage.iter().for_each(|&storage| gl.delete_renderbuffer(storage));
        }
    }
}

/// A picture to draw into, with depth and stencil.
pub(crate) struct Target {
    drawn: Framebuffer,
    /// Where the samples of an anti-aliased picture are averaged.
    resolved: Option<Framebuffer>,
    is_resolved: Cell<bool>,
    size: [i32; 2],
}

impl Target {
    /// A target with as many of `samples` for each pixel as the driver allows.
    pub fn new(device: &Rc<Device>, [width, height]: [u32; 2], samples: u32) -> DriverResult<Self> {
        // SAFETY: see the module.
        let limit = |name| unsafe { device.gl().get_parameter_i32(name) as u32 };
        let largest = limit(glow::MAX_RENDERBUFFER_SIZE);
        if width.min(height) == 0 || width.max(height) > largest {
            return Err(format!("a picture must be 1 to {largest} pixels each way, and {width}x{height} is not"));
        }
        let size = [width as i32, height as i32];
        let samples = if samples > 1 { samples.min(limit(glow::MAX_SAMPLES)) as i32 } else { 0 };
        let resolved = (samples > 0).then(|| Framebuffer::new(device, size, 0, &[COLOR])).transpose()?;
        let drawn = Framebuffer::new(device, size, samples, &[COLOR, DEPTH_STENCIL])?;
        Ok(Self { drawn, resolved, is_resolved: Cell::new(false), size })
    }

    /// Makes drawing go here.
    pub fn bind(&self) {
        self.is_resolved.set(false);
        // SAFETY: see the module.
        unsafe { self.drawn.device.gl().bind_framebuffer(glow::FRAMEBUFFER, Some(self.drawn.handle)) }
    }

    pub fn read_pixels(&self, area: Rectangle) -> Image {
        let (device, finished) = (&self.drawn.device, self.resolve());
        // SAFETY: see the module.
        unsafe { device.gl().bind_framebuffer(glow::READ_FRAMEBUFFER, Some(finished.handle)) };
        let image = device.read_pixels(area);
        self.bind();
        image
    }

    /// Copies the picture to the window, and makes drawing go there.
    pub fn present(&self) {
        self.copy(self.resolve(), None);
    }

    fn resolve(&self) -> &Framebuffer {
        let Some(resolved) = &self.resolved else { return &self.drawn };
        if !self.is_resolved.replace(true) {
            self.copy(&self.drawn, Some(resolved.handle));
        }
        resolved
    }

    fn copy(&self, from: &Framebuffer, to: Option<glow::Framebuffer>) {
        let (gl, [width, height]) = (from.device.gl(), self.size);
        from.device.raster.set(None);
        // SAFETY: see the module.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(from.handle));
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
            gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, glow::COLOR_BUFFER_BIT, glow::NEAREST);
            gl.bind_framebuffer(glow::FRAMEBUFFER, to);
        }
    }
}
