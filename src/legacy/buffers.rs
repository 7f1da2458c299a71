//! The framebuffer: its front and back, clearing it and reading it.
//!
//! The front buffer is a second attachment, added when a program first names it, swaps by itself, or draws during an
//! event.

use glam::Vec4;

use super::error::{allow, ensure};
use super::machine::Machine;
use super::pixels::{Picture, PixelKind};
use super::shading::{PictureKind, PlacedPicture};
use super::{Buffers, Capability, DrawBuffer, Error, ReadBuffer};
use crate::gpu::{DriverResult, Plane, Rectangle, Side, Snapshot, Target, overlap};
use crate::image::Image;

impl Machine {
    /// Brings the target in line with the state. It gets a front buffer when one is first named.
    pub(super) fn choose_buffers(&mut self) {
        if self.window_size.is_some() && self.visual.is_double_buffered {
            self.device.choose_window_buffers(self.state.color.draw_buffer.sides(), self.read_side());
        }
        let Some(target) = self.target.clone().filter(|_| self.visual.is_double_buffered) else { return };
        let sides @ [_, draws_front] = self.state.color.draw_buffer.sides();
        if !target.has_front.get() && (draws_front || self.state.read_buffer == ReadBuffer::Front) {
            self.copy_back(&target);
        } else if target.has_front.get() {
            target.draw_into(sides);
        }
    }

    /// Before anything is drawn over a frame that is on show, it needs a front buffer to stay in.
    #[inline]
    pub fn keep_shown_frame(&mut self) {
        if self.is_frame_shown && self.visual.is_double_buffered && !self.is_capturing() {
            self.is_frame_shown = false;
            if let Some(target) = self.target.clone().filter(|target| !target.has_front.get()) {
                self.copy_back(&target);
            }
        }
    }

    #[inline]
    pub(super) fn touch_buffers(&self) {
        if let Some(target) = &self.target {
            target.touch(self.state.color.draw_buffer.sides());
        }
    }

    /// Shows the back buffer, which keeps its picture.
    pub(super) fn swap(&mut self) {
        self.draw_pending();
        if let Some(target) = self.target.clone().filter(|_| self.visual.is_double_buffered) {
            self.copy_back(&target);
        }
    }

    /// Gives the front the back's picture, and first its storage if it has none.
    pub(super) fn copy_back(&mut self, target: &Target) {
        self.is_frame_shown = false;
        let added = if target.has_front.get() { Ok(()) } else { target.add_front() };
        let copied = added.and_then(|()| self.copy_to_front(target));
        self.defer(copied.map_err(Error::Driver));
        if target.has_front.get() {
            target.draw_into(self.state.color.draw_buffer.sides());
        }
    }

    /// ES cannot blit into a multisampled buffer, so this draws.
    fn copy_to_front(&mut self, target: &Target) -> DriverResult<()> {
        let snapshot = Snapshot::new(&self.device, self.bounds())?;
        target.read_from(Side::Back);
        snapshot.take();
        target.draw_into([false, true]);
        let zoom = (self.device.scale.get() as f32).recip();
        let picture = PlacedPicture {
            texture: snapshot.texture,
            kind: PictureKind::Colors,
            place: Vec4::new(0.0, 0.0, zoom, zoom),
        };
        self.paint(picture, self.bounds(), |_, plain| plain.color.draw_buffer = DrawBuffer::Front)
    }

    /// Room for a copy of the colours that are being drawn into.
    pub(super) fn snapshot_of_drawn(&self, area: Rectangle) -> DriverResult<Snapshot> {
        let side = if self.state.color.draw_buffer == DrawBuffer::Front { Side::Front } else { Side::Back };
        if let Some(target) = &self.target {
            target.read_from(side);
        }
        Snapshot::new(&self.device, overlap(area, self.bounds()))
    }

    /// A framebuffer that is not ours is taken to reach as far as anything can be drawn in it.
    pub(super) fn bounds(&self) -> Rectangle {
        let [x, y, width, height] = self.state.viewport;
        let most = self.device.caps.max_texture_size as i32;
        let reach = [x.saturating_add(width), y.saturating_add(height)].map(|length| length.clamp(0, most));
        let [width, height] = match (&self.target, &self.window_size) {
            (Some(target), _) => target.size,
            (None, Some(window_size)) => window_size(),
            (None, None) => reach,
        };
        [0, 0, width, height]
    }

    /// What a rectangle of pixels may cover or come from.
    pub(super) fn limits(&self) -> Rectangle {
        let most = self.device.caps.max_texture_size as i32;
        if self.target.is_some() { self.bounds() } else { [0, 0, most, most] }
    }

    pub fn clear(&mut self, buffers: Buffers) {
        if self.is_capturing() {
            return;
        }
        self.draw_pending();
        if buffers.contains(Buffers::ACCUM) && self.visual.accum_bits > 0 {
            self.clear_accumulated();
        }
        let values @ (color, depth, stencil) = (
            buffers.contains(Buffers::COLOR).then_some(self.state.color.clear.into()),
            buffers.contains(Buffers::DEPTH).then_some(self.state.depth.clear),
            buffers.contains(Buffers::STENCIL).then_some(self.state.stencil.clear),
        );
        if values != (None, None, None) {
            self.keep_shown_frame();
            if color.is_some() {
                self.touch_buffers();
            }
            self.device.set_raster(&self.raster());
            self.device.clear(color, depth, stencil);
        }
    }

    pub(super) fn is_antialiased(&self) -> bool {
        self.device.scale.get() > 1 || (self.state.is_enabled(Capability::Multisample) && self.device.is_multisampled())
    }

    pub(super) fn read_side(&self) -> Side {
        if self.state.read_buffer == ReadBuffer::Front { Side::Front } else { Side::Back }
    }

    pub fn read_colors(&self, side: Side, area: Rectangle) -> Image {
        let mut image = match &self.target {
            Some(target) => target.read_pixels(side, area),
            None => self.device.read_pixels(area),
        };
        if !self.visual.has_alpha() {
            for pixel in image.0.pixels_mut() {
                pixel[3] = u8::MAX;
            }
        }
        image
    }

    pub(super) fn check_buffer(&self, kind: PixelKind) -> Result<(), Error> {
        match kind {
            PixelKind::Color => Ok(()),
            PixelKind::Depth => allow(self.visual.depth_bits > 0, "there is no depth buffer"),
            PixelKind::Stencil => allow(self.visual.stencil_bits > 0, "there is no stencil buffer"),
        }
    }

    /// What lies outside the framebuffer reads as zero.
    pub(super) fn read(&mut self, kind: PixelKind, area @ [x, y, width, height]: Rectangle) -> Result<Picture, Error> {
        ensure(
            width.max(height) as u32 <= self.device.caps.max_texture_size,
            "the rectangle to read is larger than any framebuffer",
        )?;
        self.check_buffer(kind)?;
        self.draw_pending();
        let mut picture = Picture::blank(kind, [width as u32, height as u32]);
        let inside @ [left, bottom, across, up] = overlap(area, self.limits());
        if across == 0 || up == 0 {
            return Ok(picture);
        }
        let texels: Vec<[u8; 4]> = if kind == PixelKind::Color {
            let image = self.read_colors(self.read_side(), inside);
            image.pixels().rchunks(across as usize).flatten().copied().collect()
        } else {
            let plane = if kind == PixelKind::Depth { Plane::Depth } else { Plane::Stencil };
            let words = self.plane_reader.read(&self.device, plane, inside).map_err(Error::Driver)?;
            words.into_iter().map(u32::to_le_bytes).collect()
        };
        let rows = picture.texels_mut().chunks_mut(width as usize).skip((bottom - y) as usize);
        for (row, read) in rows.zip(texels.chunks(across as usize)) {
            row[(left - x) as usize..][..read.len()].copy_from_slice(read);
        }
        Ok(picture)
    }
}
