//! The accumulation buffer. It is in memory, since ES promises no colour buffer that could hold it.

use glam::Vec4;

use super::{Picture, PixelKind};
use crate::gpu::{Rectangle, overlap};
use crate::legacy::error::allow;
use crate::legacy::machine::Machine;
use crate::legacy::{Capability, Error};

/// What [`accum`](crate::legacy::Context::accum) does with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AccumOp {
    /// Adds the read buffer's colours, times the value.
    #[doc(alias = "GL_ACCUM")]
    Accum,
    /// Replaces the sums with that.
    #[doc(alias = "GL_LOAD")]
    Load,
    /// Writes the sums, times the value, to the draw buffers.
    #[doc(alias = "GL_RETURN")]
    Return,
    /// Multiplies the sums.
    #[doc(alias = "GL_MULT")]
    Mult,
    /// Adds to them.
    Add,
}

impl Machine {
    pub(in crate::legacy) fn clear_accumulated(&mut self) {
        let value = self.state.clear_accum;
        for sum in self.sums() {
            *sum = value;
        }
    }

    pub(in crate::legacy) fn accumulate(&mut self, operation: AccumOp, value: f32) -> Result<(), Error> {
        allow(self.visual.accum_bits > 0, "there is no accumulation buffer")?;
        let area @ [x, y, width, height] = self.accumulated_area();
        if self.is_capturing() || width == 0 || height == 0 {
            return Ok(());
        }
        match operation {
            AccumOp::Accum | AccumOp::Load => {
                let (picture, kept) = (self.read(PixelKind::Color, area)?, f32::from(operation == AccumOp::Accum));
                for (sum, color) in self.sums().zip(picture.values()) {
                    *sum = *sum * kept + color * value;
                }
            }
            AccumOp::Mult => self.sums().for_each(|sum| *sum *= value),
            AccumOp::Add => self.sums().for_each(|sum| *sum += value),
            AccumOp::Return => {
                self.draw_pending();
                let picture =
                    Picture::of(PixelKind::Color, [width as u32, height as u32], self.sums().map(|it| *it * value));
                let placed = self.placed(&picture, Vec4::new(x as f32, y as f32, 1.0, 1.0)).map_err(Error::Driver)?;
                let painted = self.paint(placed, area, |present, plain| plain.color = present.color);
                return painted.map_err(Error::Driver);
            }
        }
        Ok(())
    }

    fn accumulated_area(&self) -> Rectangle {
        let is_limited = self.state.is_enabled(Capability::ScissorTest);
        if is_limited { overlap(self.state.scissor, self.bounds()) } else { self.bounds() }
    }

    /// Those inside the scissor box. A framebuffer of another size starts again from zero.
    fn sums(&mut self) -> impl Iterator<Item = &mut Vec4> {
        let ([.., across, up], [x, y, width, height]) = (self.bounds(), self.accumulated_area().map(|it| it as usize));
        if self.accumulated.0 != [across, up] {
            self.accumulated = ([across, up], vec![Vec4::ZERO; across as usize * up as usize]);
        }
        let rows = self.accumulated.1.chunks_mut(across.max(1) as usize).skip(y).take(height);
        rows.flat_map(move |row| &mut row[x..][..width])
    }
}
