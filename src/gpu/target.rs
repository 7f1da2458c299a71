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
            let failure = format!("cannot make a picture of {width}x{height} pixels");
            device.check_memory().map_err(|cause| format!("{failure}: {cause}"))?;
            match gl.check_framebuffer_status(glow::FRAMEBUFFER) {
                glow::FRAMEBUFFER_COMPLETE => Ok(framebuffer),
                _ => Err(format!("the driver {failure}")),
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

/// How a picture is anti-aliased.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sampling {
    /// This many samples for each pixel, up to the driver's limit. 1 turns anti-aliasing off.
    Multi(u32),
    /// The picture is drawn at twice the width and height, and averaged. A software renderer draws triangles of a few
    /// pixels in about half the time of `Multi(4)`, but edges near an axis have fewer shades.
    ///
    /// Sizes and places given to [`legacy`](crate::legacy) stay in pixels. OpenGL calls of your own meet the larger size.
    Super,
}

/// A picture to draw into, with depth and stencil.
pub(crate) struct Target {
    drawn: Framebuffer,
    /// Where the samples of a multisampled picture are averaged.
    resolved: Option<Framebuffer>,
    is_resolved: Cell<bool>,
    size: [i32; 2],
    /// 2 if it is supersampled, and else 1.
    scale: i32,
}

impl Target {
    pub fn new(device: &Rc<Device>, [width, height]: [u32; 2], sampling: Sampling) -> DriverResult<Self> {
        // SAFETY: see the module.
        let limit = |name| unsafe { device.gl().get_parameter_i32(name) as u32 };
        let largest = limit(glow::MAX_RENDERBUFFER_SIZE);
        if width.min(height) == 0 || width.max(height) > largest {
            return Err(format!("a picture must be 1 to {largest} pixels each way, and {width}x{height} is not"));
        }
        let size = [width as i32, height as i32];
        let (samples, scale) = match sampling {
            Sampling::Multi(..=1) => (0, 1),
            Sampling::Multi(samples) => (samples.min(limit(glow::MAX_SAMPLES)) as i32, 1),
            Sampling::Super if 2 * width.max(height) <= largest => (0, 2),
            Sampling::Super => return Self::new(device, [width, height], Sampling::Multi(4)),
        };
        let resolved = (samples > 0).then(|| Framebuffer::new(device, size, 0, &[COLOR])).transpose()?;
        let drawn = Framebuffer::new(device, size.map(|length| length * scale), samples, &[COLOR, DEPTH_STENCIL])?;
        Ok(Self { drawn, resolved, is_resolved: Cell::new(false), size, scale })
    }

    /// Makes drawing go here.
    pub fn bind(&self) {
        self.is_resolved.set(false);
        self.drawn.device.scale.set(self.scale);
        // SAFETY: see the module.
        unsafe { self.drawn.device.gl().bind_framebuffer(glow::FRAMEBUFFER, Some(self.drawn.handle)) }
    }

    pub fn read_pixels(&self, area: Rectangle) -> Image {
        let (device, finished) = (&self.drawn.device, self.resolve());
        // SAFETY: see the module.
        unsafe { device.gl().bind_framebuffer(glow::READ_FRAMEBUFFER, Some(finished.handle)) };
        let image = if self.scale == 1 { device.read_pixels(area) } else { self.read_averages(area) };
        self.bind();
        image
    }

    /// This takes less time than llvmpipe needs to compile a shader for it.
    fn read_averages(&self, [x, y, width, height]: Rectangle) -> Image {
        let mut image = image::RgbaImage::new(width as u32, height as u32);
        let mut samples = vec![[0_u32; 2]; 2 * width as usize];
        for (row, pixels) in (y..).zip(image.rchunks_exact_mut(4 * width.max(1) as usize)) {
            let area = [x, row, width, 1].map(|length| length.saturating_mul(2));
            self.drawn.device.read(area, glow::RGBA, glow::UNSIGNED_BYTE, bytemuck::cast_slice_mut(&mut samples));
            let (lower, upper) = samples.split_at(width as usize);
            for (pixel, (&[a, b], &[c, d])) in pixels.as_chunks_mut().0.iter_mut().zip(lower.iter().zip(upper)) {
                // Two channels at a time, with room between them for the sums.
                let mean = |shift: u32| {
                    let sum: u32 = [a, b, c, d].iter().map(|sample| sample >> shift & 0x00ff_00ff).sum();
                    ((sum + 0x0002_0002) >> 2 & 0x00ff_00ff) << shift
                };
                *pixel = (mean(0) | mean(8)).to_ne_bytes();
            }
        }
        Image(image)
    }

    /// Copies the picture to the window, and makes drawing go there.
    pub fn present(&self) {
        self.copy(self.resolve(), None);
        self.drawn.device.scale.set(1);
    }

    fn resolve(&self) -> &Framebuffer {
        let Some(resolved) = &self.resolved else { return &self.drawn };
        if !self.is_resolved.replace(true) {
            self.copy(&self.drawn, Some(resolved.handle));
        }
        resolved
    }

    fn copy(&self, from: &Framebuffer, to: Option<glow::Framebuffer>) {
        let (gl, [width, height], scale) = (from.device.gl(), self.size, self.scale);
        let filter = if scale == 1 { glow::NEAREST } else { glow::LINEAR };
        from.device.raster.set(None);
        // SAFETY: see the module.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(from.handle));
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, to);
            if cfg!(target_family = "wasm") && to.is_none() {
                // Chromium blanks a canvas before its first clear or draw of a frame, even if that follows a blit.
                gl.clear(glow::DEPTH_BUFFER_BIT);
            }
            gl.blit_framebuffer(
                0,
                0,
                width * scale,
                height * scale,
                0,
                0,
                width,
                height,
                glow::COLOR_BUFFER_BIT,
                filter,
            );
            gl.bind_framebuffer(glow::FRAMEBUFFER, to);
        }
    }
}
