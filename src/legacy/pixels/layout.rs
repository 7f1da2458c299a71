//! How pixels lie in memory: section 3.6.4 of the OpenGL 1.5 specification.

use glam::Vec4;

use super::{Picture, PixelKind};
use crate::legacy::error::{allow, ensure};
use crate::legacy::{Error, Scalar, ScalarKind};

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
    #[doc(alias = "GL_ABGR_EXT")]
    Abgr,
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
            Self::Abgr => &[3, 2, 1, 0],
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

/// How the parts of a pixel lie in one integer: the bits of each, in the format's order, and 0 for one that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    /// From the highest bits on, as in `GL_UNSIGNED_SHORT_5_6_5`.
    HighFirst([u8; 4]),
    /// From the lowest, as in the types that end in `REV`.
    LowFirst([u8; 4]),
}

impl Packing {
    /// The shift and the greatest value of each part.
    fn fields(self) -> impl Iterator<Item = (u32, u32)> {
        let (Self::HighFirst(widths) | Self::LowFirst(widths)) = self;
        let bits = move |parts: std::ops::Range<usize>| widths[parts].iter().map(|&width| u32::from(width)).sum();
        (0..4).take_while(move |&part| widths[part] > 0).map(move |part| {
            let shift = if let Self::HighFirst(_) = self { bits(part + 1..4) } else { bits(0..part) };
            (shift, u32::MAX >> (32 - widths[part]))
        })
    }

    fn fits<T>(self, parts: usize) -> bool {
        let (Self::HighFirst(widths) | Self::LowFirst(widths)) = self;
        let bits: usize = widths.iter().map(|&width| usize::from(width)).sum();
        bits == 8 * size_of::<T>() && bits <= 32 && self.fields().count() == parts
    }
}

/// How a rectangle of pixels lies in a slice, bottom row first.
///
/// It takes the place of OpenGL's [pixel store](crate::legacy::PixelStore). Rows follow one another with no gap, as with an alignment of 1;
/// a C program that never sets that has an [`alignment`](Self::alignment) of 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "glPixelStore", alias = "glPixelStorei")]
#[must_use]
pub struct PixelLayout {
    pub(crate) size: [u32; 2],
    pub(crate) format: PixelFormat,
    pub(crate) is_bits: bool,
    packing: Option<Packing>,
    alignment: u32,
    row_length: u32,
    skip: [u32; 2],
    swaps_bytes: bool,
    is_lsb_first: bool,
}

impl PixelLayout {
    /// This width and height, with the numbers of `format` for each pixel.
    pub fn new(size: [u32; 2], format: PixelFormat) -> Self {
        let (is_bits, packing, row_length, skip, swaps_bytes, is_lsb_first) = Default::default();
        Self { size, format, is_bits, packing, alignment: 1, row_length, skip, swaps_bytes, is_lsb_first }
    }

    /// One bit of a `u8` for each pixel, from the highest on. As pixels they are indices.
    #[doc(alias = "GL_BITMAP")]
    pub fn bits(size: [u32; 2]) -> Self {
        Self { is_bits: true, ..Self::new(size, PixelFormat::Index) }
    }

    /// As [`bits`](Self::bits), for stencil values.
    pub fn stencil_bits(size: [u32; 2]) -> Self {
        Self { format: PixelFormat::Stencil, ..Self::bits(size) }
    }

    /// Each pixel is one integer.
    #[doc(alias = "GL_UNSIGNED_SHORT_5_6_5", alias = "GL_UNSIGNED_INT_8_8_8_8_REV")]
    pub fn packed(self, packing: Packing) -> Self {
        Self { packing: Some(packing), ..self }
    }

    /// A rectangle within it, from a column and a row on.
    pub fn part(self, corner: [u32; 2], size: [u32; 2]) -> Self {
        let row_length = if self.row_length == 0 { self.size[0] } else { self.row_length };
        Self { size, row_length, skip: [0, 1].map(|axis| self.skip[axis].saturating_add(corner[axis])), ..self }
    }

    /// How long a slice of `T` must be.
    pub fn length<T>(&self) -> Result<usize, Error> {
        self.reach::<T>(isize::MAX as usize / size_of::<T>())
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
        if self.is_bits { pixels.div_ceil(8) } else { pixels * self.numbers_per_pixel() as u128 }
    }

    fn numbers_per_pixel(&self) -> usize {
        if self.packing.is_some() { 1 } else { self.format.parts().len() }
    }

    fn bit_of(&self, column: usize) -> usize {
        if self.is_lsb_first { column % 8 } else { 7 - column % 8 }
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
        let parts = self.format.parts().len();
        allow(self.packing.is_none_or(|it| it.fits::<T>(parts)), "the packing does not suit the format or the type")?;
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
                let bit = self.bit_of(column);
                return Vec4::X * f32::from(bytemuck::bytes_of(&numbers[row + column / 8])[0] >> bit & 1);
            }
            let mut value = [0.0, 0.0, 0.0, 1.0];
            if let Some(packing) = self.packing {
                let word = self.ordered(numbers[row + column]).bits();
                for (&part, (shift, greatest)) in parts.iter().zip(packing.fields()) {
                    value[part % 4] = (word >> shift & greatest) as f32 / greatest as f32;
                }
                return value.into();
            }
            for (&part, &number) in parts.iter().zip(&numbers[row + column * parts.len()..]) {
                let number = self.ordered(number);
                let number = match T::KIND {
                    _ if !self.format.is_whole() => number.share(),
                    // An index's lowest bits count, which a float would round away.
                    ScalarKind::I32 | ScalarKind::U32 => (number.bits() % (1 << 23)) as f32,
                    _ => number.whole(),
                };
                value[if part == LUMINANCE { 0..3 } else { part..part + 1 }].fill(number);
            }
            value.into()
        })
    }

    /// A quicker way for colours that are bytes, and `None` for anything else. The slice must have been checked.
    pub(in crate::legacy) fn unpack_color_bytes<T: Scalar>(self, numbers: &[T]) -> Option<Picture> {
        let is_color = self.format.kind() == PixelKind::Color && !self.format.is_whole();
        if T::KIND != ScalarKind::U8 || !is_color || self.packing.is_some() || self.size.contains(&0) {
            return None;
        }
        let (bytes, parts): (&[u8], _) = (bytemuck::cast_slice(numbers), self.format.parts());
        let mut picture = Picture::blank(PixelKind::Color, self.size);
        for (row, texels) in (self.skip[1] as usize..).zip(picture.texels_mut().chunks_mut(self.size[0] as usize)) {
            let given = &bytes[row * self.stride::<T>() as usize + self.skip[0] as usize * parts.len()..];
            if self.format == PixelFormat::Rgba {
                texels.copy_from_slice(&given.as_chunks().0[..texels.len()]);
                continue;
            }
            for (texel, pixel) in texels.iter_mut().zip(given.chunks_exact(parts.len())) {
                *texel = [0, 0, 0, u8::MAX];
                for (&part, &byte) in parts.iter().zip(pixel) {
                    match part {
                        LUMINANCE => texel[..3].fill(byte),
                        _ => texel[part] = byte,
                    }
                }
            }
        }
        Some(picture)
    }

    /// The slice must have been checked.
    pub(crate) fn pack<T: Scalar>(self, values: impl Iterator<Item = Vec4>, numbers: &mut [T]) {
        let parts = self.format.parts();
        for ((row, column), value) in self.places::<T>().zip(values) {
            if self.is_bits {
                let (byte, bit) = (&mut bytemuck::bytes_of_mut(&mut numbers[row + column / 8])[0], self.bit_of(column));
                *byte = *byte & !(1 << bit) | (value.x as i64 as u8 & 1) << bit;
                continue;
            }
            if let Some(packing) = self.packing {
                let field = |(&part, (shift, greatest)): (&usize, (u32, u32))| {
                    ((value[part % 4].clamp(0.0, 1.0) * greatest as f32).round() as u32) << shift
                };
                numbers[row + column] = self.ordered(T::from_bits(parts.iter().zip(packing.fields()).map(field).sum()));
                continue;
            }
            for (&part, number) in parts.iter().zip(&mut numbers[row + column * parts.len()..]) {
                let value = if part == LUMINANCE { value.truncate().element_sum() } else { value[part] };
                let is_whole = self.format.is_whole();
                *number =
                    self.ordered(if is_whole { T::from_whole(value) } else { T::from_share(value.clamp(0.0, 1.0)) });
            }
        }
    }
}
