//! Offscreen framebuffers.
#![cfg_attr(not(feature = "window"), allow(dead_code, reason = "only windows and headless contexts make targets"))]

use std::cell::Cell;
use std::rc::Rc;

use glow::HasContext;

use super::framebuffer::Framebuffer;
use super::{Device, DriverResult, Rectangle};
use crate::image::Image;

const COLOR: (u32, u32) = (glow::COLOR_ATTACHMENT0, glow::RGBA8);
const DEPTH_STENCIL: (u32, u32) = (glow::DEPTH_STENCIL_ATTACHMENT, glow::DEPTH24_STENCIL8);

/// One of a target's colour buffers.
#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub(crate) enum Side {
    Back = glow::COLOR_ATTACHMENT0,
    Front = glow::COLOR_ATTACHMENT1,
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

/// A picture to draw into, with depth and stencil. Until a front buffer is added, the back one stands for it.
pub(crate) struct Target {
    drawn: Framebuffer,
    /// Where the samples of a multisampled picture are averaged.
    resolved: Option<Framebuffer>,
    /// What that holds.
    resolved_side: Cell<Option<Side>>,
    pub size: [i32; 2],
    samples: i32,
    pub has_front: Cell<bool>,
    /// The back has been drawn into since the front was.
    pub is_back_newer: Cell<bool>,
    /// The front has been drawn into or swapped, which a window has yet to show.
    pub is_front_new: Cell<bool>,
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
        let resolved = (samples > 0).then(|| Framebuffer::new(device)).transpose()?;
        resolved.iter().try_for_each(|resolved| resolved.add(COLOR, size, 0))?;
        let drawn = Framebuffer::new(device)?;
        [COLOR, DEPTH_STENCIL].into_iter().try_for_each(|it| drawn.add(it, size.map(|side| side * scale), samples))?;
        let (resolved_side, has_front, is_back_newer, is_front_new) = Default::default();
        Ok(Self { drawn, resolved, resolved_side, size, samples, has_front, is_back_newer, is_front_new, scale })
    }

    /// Makes drawing go here.
    pub fn bind(&self) {
        self.drawn.device.scale.set(self.scale);
        self.drawn.bind(glow::FRAMEBUFFER);
    }

    /// The target must be bound.
    pub fn add_front(&self) -> DriverResult<()> {
        self.drawn.add((Side::Front as u32, COLOR.1), self.size.map(|length| length * self.scale), self.samples)?;
        self.has_front.set(true);
        Ok(())
    }

    /// Chooses whether the back and the front are drawn into. The target must be bound, and have a front.
    pub fn draw_into(&self, [back, front]: [bool; 2]) {
        let buffers = [(back, Side::Back), (front, Side::Front)].map(|(is_on, side)| u32::from(is_on) * side as u32);
        // SAFETY: glow passes the slice with its length.
        unsafe { self.drawn.device.gl().draw_buffers(&buffers) }
    }

    /// Chooses the side that is read or copied. The target must be bound.
    pub fn read_from(&self, side: Side) {
        if self.has_front.get() {
            // SAFETY: see the module.
            unsafe { self.drawn.device.gl().read_buffer(side as u32) }
        }
    }

    /// Takes note that the back, the front or both are changing.
    #[inline]
    pub fn touch(&self, [back, front]: [bool; 2]) {
        self.resolved_side.set(None);
        self.is_back_newer.set(!front && (back || self.is_back_newer.get()));
        self.is_front_new.set(front || self.is_front_new.get());
    }

    pub fn read_pixels(&self, side: Side, area: Rectangle) -> Image {
        self.resolve(side).bind(glow::READ_FRAMEBUFFER);
        let image = if self.scale == 1 { self.drawn.device.read_pixels(area) } else { self.read_averages(area) };
        // The caller's own OpenGL calls may follow.
        self.resolved_side.set(None);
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

    /// Copies the front to an area of the window, in which its bottom left lies at `corner`. Drawing then goes there.
    pub fn present(&self, area: Rectangle, corner: [i32; 2]) {
        self.bind();
        self.copy(self.resolve(Side::Front), None, area, corner);
        self.drawn.device.scale.set(1);
    }

    /// The target must be bound.
    fn resolve(&self, side: Side) -> &Framebuffer {
        self.read_from(side);
        let Some(resolved) = &self.resolved else { return &self.drawn };
        if self.resolved_side.replace(Some(side)) != Some(side) {
            self.copy(&self.drawn, Some(resolved.handle), [0, 0, self.size[0], self.size[1]], [0, 0]);
        }
        resolved
    }

    fn copy(&self, from: &Framebuffer, to: Option<glow::Framebuffer>, area: Rectangle, corner: [i32; 2]) {
        from.device.blit_from([Some(from.handle), to], area, corner, self.scale, glow::COLOR_BUFFER_BIT);
        // SAFETY: see the module.
        unsafe { from.device.gl().bind_framebuffer(glow::FRAMEBUFFER, to) }
    }
}
