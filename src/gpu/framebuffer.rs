//! Framebuffer objects.

use std::cell::RefCell;
use std::rc::Rc;

use glow::HasContext;

use super::{Device, DriverResult, Rectangle, Texture};

pub(super) struct Framebuffer {
    pub device: Rc<Device>,
    pub handle: glow::Framebuffer,
    storage: RefCell<Vec<glow::Renderbuffer>>,
}

impl Framebuffer {
    /// It is left bound.
    pub fn new(device: &Rc<Device>) -> DriverResult<Self> {
        // SAFETY: see the module.
        let handle = unsafe { device.gl().create_framebuffer()? };
        let framebuffer = Self { device: device.clone(), handle, storage: RefCell::default() };
        framebuffer.bind(glow::FRAMEBUFFER);
        Ok(framebuffer)
    }

    /// One that will have no colour buffer. It is left bound.
    pub fn depth_only(device: &Rc<Device>) -> DriverResult<Self> {
        let framebuffer = Self::new(device)?;
        // SAFETY: glow passes the slice with its length.
        unsafe {
            // Before OpenGL 4.1 it is incomplete while either of these names a buffer that it lacks.
            device.gl().draw_buffers(&[glow::NONE]);
            device.gl().read_buffer(glow::NONE);
        }
        Ok(framebuffer)
    }

    pub fn bind(&self, purpose: u32) {
        // SAFETY: see the module.
        unsafe { self.device.gl().bind_framebuffer(purpose, Some(self.handle)) }
    }

    /// Gives it a buffer. It must be bound.
    pub fn add(&self, (attachment, format): (u32, u32), [width, height]: [i32; 2], samples: i32) -> DriverResult<()> {
        let gl = self.device.gl();
        // SAFETY: see the module.
        unsafe {
            let storage = gl.create_renderbuffer()?;
            self.storage.borrow_mut().push(storage);
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(storage));
            gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, width, height);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(storage));
            let failure = format!("cannot make a picture of {width}x{height} pixels");
            self.device.check_memory().map_err(|cause| format!("{failure}: {cause}"))?;
            match gl.check_framebuffer_status(glow::FRAMEBUFFER) {
                glow::FRAMEBUFFER_COMPLETE => Ok(()),
                _ => Err(format!("the driver {failure}")),
            }
        }
    }

    /// It must be bound.
    pub fn attach(&self, attachment: u32, texture: Option<&Texture>) {
        let handle = texture.map(|texture| texture.handle);
        // SAFETY: see the module.
        unsafe {
            self.device.gl().framebuffer_texture_2d(glow::DRAW_FRAMEBUFFER, attachment, glow::TEXTURE_2D, handle, 0)
        }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        let gl = self.device.gl();
        // SAFETY: see the module.
        unsafe {
            gl.delete_framebuffer(self.handle);
            for &storage in self.storage.get_mut().iter() {
                gl.delete_renderbuffer(storage);
            }
        }
    }
}

impl Device {
    /// Copies buffers between two framebuffers, and leaves those bound. An area that is `scale` times as large is averaged.
    pub(super) fn blit(&self, [from, to]: [Option<glow::Framebuffer>; 2], area: Rectangle, buffers: u32) {
        self.blit_from([from, to], area, [0, 0], 1, buffers);
    }

    /// As `blit`, for a source that is `scale` times as large, and whose bottom left lies at `corner`.
    pub(super) fn blit_from(
        &self,
        [from, to]: [Option<glow::Framebuffer>; 2],
        area: Rectangle,
        corner: [i32; 2],
        scale: i32,
        buffers: u32,
    ) {
        let (gl, [x, y, width, height]) = (self.gl(), area);
        let (right, top, filter) = (x + width, y + height, if scale == 1 { glow::NEAREST } else { glow::LINEAR });
        self.raster.set(None);
        // SAFETY: see the module.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, from);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
            if cfg!(target_family = "wasm") && to.is_none() {
                // Chromium blanks a canvas before its first clear or draw of a frame, even if that follows a blit.
                gl.clear(glow::DEPTH_BUFFER_BIT);
            }
            let [x0, y0, x1, y1] =
                [x - corner[0], y - corner[1], right - corner[0], top - corner[1]].map(|it| it * scale);
            gl.blit_framebuffer(x0, y0, x1, y1, x, y, right, top, buffers, filter);
        }
    }
}
