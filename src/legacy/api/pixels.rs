//! The raster position, rectangles of pixels, and the buffers.

use glam::{UVec2, Vec2, Vec3, Vec4};

use super::fragments::rectangle;
use crate::legacy::error::{allow, ensure};
use crate::legacy::finished::{Finished, RasterPos};
use crate::legacy::pixels::runs;
use crate::legacy::state::State;
use crate::legacy::{
    AccumOp, Context, DrawBuffer, Error, PixelFormat, PixelKind, PixelLayout, PixelMap, PixelTransfer, ReadBuffer,
    Scalar, Token,
};

/// # Pixels
impl Context {
    /// Sets where bitmaps and pixels go, with the colour that a vertex would get there. Out of view, none are drawn.
    #[doc(alias = "glRasterPos", alias = "glRasterPos3f")]
    pub fn raster_pos(&mut self, position: impl Into<Vec3>) {
        self.raster_pos4(position.into().extend(1.0));
    }

    /// Likewise at z = 0.
    #[doc(alias = "glRasterPos2f", alias = "glRasterPos2i")]
    pub fn raster_pos2(&mut self, position: impl Into<Vec2>) {
        self.raster_pos(position.into().extend(0.0));
    }

    /// Likewise in homogeneous coordinates.
    #[doc(alias = "glRasterPos4f")]
    pub fn raster_pos4(&mut self, position: impl Into<Vec4>) {
        let position = position.into();
        self.run(move |machine| machine.set_raster_pos(position));
    }

    /// Sets the raster position in pixels, with a depth from 0 to 1 and the current colour. It is always valid.
    #[doc(alias = "glWindowPos")]
    pub fn window_pos(&mut self, position: impl Into<Vec3>) {
        let Vec3 { x, y, z } = position.into();
        self.run(move |machine| {
            let State { current, depth_range, raster_pos, .. } = &mut machine.state;
            let [near, far, share] = [depth_range[0], depth_range[1], z].map(|depth| depth.clamp(0.0, 1.0));
            let color = Vec4::from(current.color).clamp(Vec4::ZERO, Vec4::ONE);
            let texcoords = std::array::from_fn(|unit| current.texcoord_of(unit));
            let vertex = Finished { color, texcoords, ..Finished::INITIAL };
            *raster_pos =
                RasterPos { window: Vec4::new(x, y, near + share * (far - near), 1.0), vertex, is_valid: true };
        });
    }

    /// Draws the set [bits](PixelLayout::bits) with their `origin` at the raster position, and then moves that on.
    #[doc(alias = "glBitmap")]
    pub fn bitmap(&mut self, layout: PixelLayout, origin: impl Into<Vec2>, advance: impl Into<Vec2>, bits: &[u8]) {
        let checked = ensure(layout.is_bits, "a bitmap needs a layout of bits").and(layout.reach::<u8>(bits.len()));
        let (Some(_), origin, advance) = (self.accept(checked), origin.into(), advance.into()) else { return };
        let pixels: Vec<bool> = layout.unpack(bits).map(|pixel| pixel.x != 0.0).collect();
        let runs: Vec<_> = runs(&pixels, layout.size[0]).filter_map(|(is_set, run)| is_set.then_some(run)).collect();
        self.attempt(move |machine| {
            let size = UVec2::from(layout.size).as_vec2();
            let drawn = machine.draws_at_raster_pos(Token::Bitmap).then(|| machine.draw_bitmap(&runs, size, origin));
            let place = &mut machine.state.raster_pos;
            place.window += Vec4::from((advance, 0.0, 0.0)) * f32::from(place.is_valid);
            drawn.unwrap_or(Ok(())).map_err(Error::Driver)
        });
    }

    /// Draws colours, depths or stencil values, with their lower left corner at the raster position.
    #[doc(alias = "glDrawPixels")]
    pub fn draw_pixels<T: Scalar>(&mut self, layout: PixelLayout, numbers: &[T]) {
        let Some(numbers) = self.kept(layout, numbers) else { return };
        self.attempt(move |machine| {
            machine.check_buffer(layout.format.kind())?;
            match machine.draws_at_raster_pos(Token::DrawPixels) {
                true => machine.draw_picture(&machine.unpacked(layout, &numbers)).map_err(Error::Driver),
                false => Ok(()),
            }
        });
    }

    /// A copy of the numbers that a layout reaches, for a list to keep.
    pub(super) fn kept<T: Scalar>(&mut self, layout: PixelLayout, numbers: &[T]) -> Option<Vec<T>> {
        let fits = layout.size.iter().all(|&length| length <= self.machine.device.caps.max_texture_size + 2);
        let reach = ensure(fits, "the pixels are larger than any texture").and(layout.reach::<T>(numbers.len()));
        self.accept(reach).map(|reach| numbers[..reach].to_vec())
    }

    /// Draws a rectangle of the framebuffer at the raster position.
    #[doc(alias = "glCopyPixels")]
    pub fn copy_pixels(&mut self, x: i32, y: i32, width: u32, height: u32, kind: PixelKind) {
        self.attempt(move |machine| {
            if machine.draws_at_raster_pos(Token::CopyPixels) {
                let picture = machine.read(kind, rectangle(x, y, width, height))?;
                machine.draw_picture(&machine.copied(picture)).map_err(Error::Driver)?;
            }
            Ok(())
        });
    }

    /// Reads colours, depths or stencil values from the rectangle whose lower left corner is `x`, `y`.
    ///
    /// What lies outside the framebuffer reads as zero. In a window's event, the buffers have the last frame.
    #[doc(alias = "glReadPixels")]
    pub fn read_pixels_into<T: Scalar>(
        &mut self,
        x: i32,
        y: i32,
        layout: PixelLayout,
        numbers: &mut [T],
    ) -> Result<(), Error> {
        allow(layout.format != PixelFormat::Index, "there are no indices to read")?;
        layout.reach::<T>(numbers.len())?;
        let (machine, [width, height]) = (&mut self.machine, layout.size);
        let picture = machine.read(layout.format.kind(), rectangle(x, y, width, height))?;
        layout.pack(picture.values().map(|value| machine.transferred(picture.kind, false, value)), numbers);
        Ok(())
    }

    /// Sets how many pixels across and up each one covers that is drawn or copied. Below zero, it mirrors.
    #[doc(alias = "glPixelZoom")]
    pub fn pixel_zoom(&mut self, across: f32, up: f32) {
        self.run(move |machine| machine.state.zoom = [across, up]);
    }

    /// Sets a change to the pixels that are drawn, read, copied or made a texture.
    #[doc(alias = "glPixelTransfer", alias = "glPixelTransferf")]
    pub fn pixel_transfer(&mut self, change: PixelTransfer) {
        self.run(move |machine| machine.state.transfer.set(change));
    }

    /// Fills a table. One from an index or a stencil value has a power of two of entries.
    #[doc(alias = "glPixelMap", alias = "glPixelMapfv")]
    pub fn pixel_map(&mut self, map: PixelMap, entries: &[f32]) {
        let is_valid =
            entries.len().is_power_of_two() || (map as usize >= PixelMap::RedToRed as usize && !entries.is_empty());
        if self.require(is_valid, "a pixel map needs entries, and one from indices a power of two of them") {
            let limited = |&entry: &f32| if map == PixelMap::StencilToStencil { entry } else { entry.clamp(0.0, 1.0) };
            let entries: Vec<f32> = entries.iter().map(limited).collect();
            self.run(move |machine| machine.pixel_maps.0[map as usize].clone_from(&entries));
        }
    }
}

/// # Buffers
///
/// A window swaps when `App::draw` returns, unless the front was the last to be drawn in.
/// What an event draws in the front shows at once. A context from [`from_glow`](Self::from_glow) has one colour
/// buffer, which stands for both.
impl Context {
    /// Chooses the colour buffers that are drawn into. With the front alone, a program is single-buffered.
    #[doc(alias = "glDrawBuffer", alias = "GLUT_SINGLE")]
    pub fn draw_buffer(&mut self, buffer: DrawBuffer) {
        self.attempt(move |machine| {
            allow(machine.visual.is_double_buffered || buffer != DrawBuffer::Back, "there is no back buffer")?;
            machine.set(|state| &mut state.color.draw_buffer, buffer);
            machine.choose_buffers();
            Ok(())
        });
    }

    /// Chooses the colour buffer that is read, copied and accumulated.
    #[doc(alias = "glReadBuffer")]
    pub fn read_buffer(&mut self, buffer: ReadBuffer) {
        self.attempt(move |machine| {
            allow(machine.visual.is_double_buffered || buffer != ReadBuffer::Back, "there is no back buffer")?;
            machine.set(|state| &mut state.read_buffer, buffer);
            machine.choose_buffers();
            Ok(())
        });
    }

    /// Copies the back buffer to the front at once, for a program that goes on to draw there, or draws in an event.
    ///
    /// From then on each frame costs such a copy, so leave it out at the end of `App::draw`.
    #[doc(alias = "glutSwapBuffers")]
    pub fn swap_buffers(&mut self) {
        self.machine.swap();
    }

    /// Works on the accumulation buffer, within the scissor box.
    #[doc(alias = "glAccum")]
    pub fn accum(&mut self, operation: AccumOp, value: f32) {
        self.attempt(move |machine| machine.accumulate(operation, value));
    }

    /// Sets what [`clear`](Self::clear) fills the accumulation buffer with, from -1 to 1.
    #[doc(alias = "glClearAccum")]
    pub fn clear_accum(&mut self, value: impl Into<Vec4>) {
        self.set(|state| &mut state.clear_accum, value.into().clamp(Vec4::NEG_ONE, Vec4::ONE));
    }
}
