//! How pixels lie in memory: section 3.6.4 of the OpenGL 1.5 specification.

use glam::Vec4;

use super::PixelKind;
use crate::legacy::error::ensure;
use crate::legacy::{Error, Scalar};

/// The numbers of one pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the GL constant of the same name")]
pub enum PixelFormat {
    #[doc(alias = "GL_ALPHA")]
    Alpha,
    #[doc(alias = "GL_LUMINANCE")]
    Luminance,
    #[doc(alias = "GL_LUMINANCE_ALPHA")]
    LuminanceAlpha,
    #[doc(alias = "GL_RGB")]
    Rgb,
    #[doc(alias = "GL_RGBA")]
    Rgba,
    Red,
    Green,
    Blue,
    #[doc(alias = "GL_BGR")]
    Bgr,
    #[doc(alias = "GL_BGRA")]
    Bgra,
    #[doc(alias = "GL_DEPTH_COMPONENT")]
    Depth,
    #[doc(alias = "GL_STENCIL_INDEX")]
    Stencil,
    /// A place in the [pixel maps](crate::legacy::PixelMap) from index to colour.
    #[doc(alias = "GL_COLOR_INDEX")]
    Index,
}

/// Stands for red, green and blue together.
const LUMINANCE: usize = 4;

impl PixelFormat {
    /// Where each of its numbers goes in a vector.
    fn parts(self) -> &'static [usize] {
        match self {
            Self::Red | Self::Depth | Self::Stencil | Self::Index => &[0],
            Self::Green => &[1],
            Self::Blue => &[2],
            Self::Alpha => &[3],
            Self::Luminance => &[LUMINANCE],
            Self::LuminanceAlpha => &[LUMINANCE, 3],
            Self::Rgb => &[0, 1, 2],
            Self::Rgba => &[0, 1, 2, 3],
            Self::Bgr => &[2, 1, 0],
            Self::Bgra => &[2, 1, 0, 3],
        }
    }

    pub(crate) fn kind(self) -> PixelKind {
        match self {
            Self::Depth => PixelKind::Depth,
            Self::Stencil => PixelKind::Stencil,
            _ => PixelKind::Color,
        }
    }

    fn is_whole(self) -> bool {
        matches!(self, Self::Stencil | Self::Index)
    }
}

/// How a rectangle of pixels lies in a slice, bottom row first.
///
/// It takes the place of OpenGL's pixel store. Rows follow one another with no gap, as with an alignment of 1;
/// a C program that never sets that has an [`alignment`](Self::alignment) of 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "glPixelStore", alias = "glPixelStorei")]
#[must_use]
pub struct PixelLayout {
    pub(crate) size: [u32; 2],
    pub(crate) format: PixelFormat,
    pub(crate) is_bits: bool,
    alignment: u32,
    row_length: u32,
    skip: [u32; 2],
    swaps_bytes: bool,
    is_lsb_first: bool,
}

impl PixelLayout {
    /// This width and height, with the numbers of `format` for each pixel.
    pub fn new(size: [u32; 2], format: PixelFormat) -> Self {
        let (is_bits, row_length, skip, swaps_bytes, is_lsb_first) = Default::default();
        Self { size, format, is_bits, alignment: 1, row_length, skip, swaps_bytes, is_lsb_first }
    }

    /// One bit of a `u8` for each pixel, from the highest on. As pixels they are indices.
    #[doc(alias = "GL_BITMAP")]
    pub fn bits(size: [u32; 2]) -> Self {
        Self { is_bits: true, ..Self::new(size, PixelFormat::Index) }
    }

    /// Each row starts at a multiple of 1, 2, 4 or 8 bytes.
    #[doc(alias = "GL_UNPACK_ALIGNMENT", alias = "GL_PACK_ALIGNMENT")]
    pub fn alignment(self, alignment: u32) -> Self {
        Self { alignment, ..self }
    }

    /// The rectangle is part of an image this many pixels wide.
    #[doc(alias = "GL_UNPACK_ROW_LENGTH")]
    pub fn row_length(self, row_length: u32) -> Self {
        Self { row_length, ..self }
    }

    /// The rectangle starts this many pixels across, and rows up.
    #[doc(alias = "GL_UNPACK_SKIP_PIXELS", alias = "GL_UNPACK_SKIP_ROWS")]
    pub fn skip(self, pixels: u32, rows: u32) -> Self {
        Self { skip: [pixels, rows], ..self }
    }

    /// Each number has its bytes in the other order.
    #[doc(alias = "GL_UNPACK_SWAP_BYTES")]
    pub fn swap_bytes(self, swaps_bytes: bool) -> Self {
        Self { swaps_bytes, ..self }
    }

    /// [`bits`](Self::bits) go from the lowest on.
    #[doc(alias = "GL_UNPACK_LSB_FIRST")]
    pub fn lsb_first(self, is_lsb_first: bool) -> Self {
        Self { is_lsb_first, ..self }
    }

    /// The numbers that so many pixels take.
    fn span(&self, pixels: u128) -> u128 {
        if self.is_bits { pixels.div_ceil(8) } else { pixels * self.format.parts().len() as u128 }
    }

    /// The numbers from one row to the next.
    fn stride<T>(&self) -> u128 {
        let length = self.span(if self.row_length == 0 { self.size[0] } else { self.row_length }.into());
        length.next_multiple_of((self.alignment as usize / size_of::<T>()).max(1) as u128)
    }

    /// How much it reaches of a slice with this many numbers.
    pub(crate) fn reach<T>(&self, given: usize) -> Result<usize, Error> {
        ensure([1, 2, 4, 8].contains(&self.alignment), "an alignment is 1, 2, 4 or 8")?;
        ensure(!self.is_bits || size_of::<T>() == 1, "bits come in bytes")?;
        if self.size.contains(&0) {
            return Ok(0);
        }
        let [right, top] = [0, 1].map(|axis| u128::from(self.skip[axis]) + u128::from(self.size[axis]));
        let reach = (top - 1) * self.stride::<T>() + self.span(right);
        ensure(reach <= given as u128, "there are fewer numbers than the pixels' size and layout need")?;
        // Rows that overlap could make a small slice stand for any amount of memory.
        ensure(self.row_length == 0 || self.row_length >= self.size[0], "a row length is under the width")?;
        Ok(reach as usize)
    }

    /// The start of each pixel's row, and its place in that.
    fn places<T>(&self) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let (stride, [left, bottom], [width, height]) = (self.stride::<T>() as usize, self.skip, self.size);
        let rows = (0..height as usize).take_while(move |_| width > 0).map(move |row| (bottom as usize + row) * stride);
        rows.flat_map(move |row| (0..width as usize).map(move |column| (row, left as usize + column)))
    }

    fn ordered<T: Scalar>(&self, mut number: T) -> T {
        if self.swaps_bytes {
            bytemuck::bytes_of_mut(&mut number).reverse();
        }
        number
    }

    /// The slice must have been checked.
    pub(crate) fn unpack<T: Scalar>(self, numbers: &[T]) -> impl Iterator<Item = Vec4> {
        let parts = self.format.parts();
        self.places::<T>().map(move |(row, column)| {
            if self.is_bits {
                let bit = if self.is_lsb_first { column % 8 } else { 7 - column % 8 };
                return Vec4::X * f32::from(bytemuck::bytes_of(&numbers[row + column / 8])[0] >> bit & 1);
            }
            let mut value = [0.0, 0.0, 0.0, 1.0];
            for (&part, &number) in parts.iter().zip(&numbers[row + column * parts.len()..]) {
                let number = self.ordered(number);
                let number = if self.format.is_whole() { number.whole() } else { number.share() };
                value[if part == LUMINANCE { 0..3 } else { part..part + 1 }].fill(number);
            }
            value.into()
        })
    }

    /// Likewise. It must not be for bits.
    pub(crate) fn pack<T: Scalar>(self, values: impl Iterator<Item = Vec4>, numbers: &mut [T]) {
        let parts = self.format.parts();
        for ((row, column), value) in self.places::<T>().zip(values) {
            for (&part, number) in parts.iter().zip(&mut numbers[row + column * parts.len()..]) {
                let value = if part == LUMINANCE { value.truncate().element_sum() } else { value[part] };
                let is_whole = self.format.is_whole();
                *number =
                    self.ordered(if is_whole { T::from_whole(value) } else { T::from_share(value.clamp(0.0, 1.0)) });
            }
        }
    }
}
