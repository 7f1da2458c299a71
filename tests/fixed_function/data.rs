//! What commands point to: pixels and vertex arrays.

use wavelist::glow;
use wavelist::legacy::{Array, Arrays, PixelFormat, PixelLayout, TextureUnit};

use crate::command::Command::{self, *};

#[derive(Clone, Debug)]
pub enum Numbers {
    U8(Vec<u8>),
    U16(Vec<u16>),
    I16(Vec<i16>),
    U32(Vec<u32>),
    F32(Vec<f32>),
}

/// Evaluates an expression for whichever vector it is.
macro_rules! typed {
    ($numbers:expr, |$vector:ident| $expression:expr) => {{
        use $crate::data::Numbers::*;
        match $numbers {
            U8($vector) => $expression,
            U16($vector) => $expression,
            I16($vector) => $expression,
            U32($vector) => $expression,
            F32($vector) => $expression,
        }
    }};
}
pub(crate) use typed;

pub const TYPES: [u32; 5] = [glow::UNSIGNED_BYTE, glow::UNSIGNED_SHORT, glow::SHORT, glow::UNSIGNED_INT, glow::FLOAT];

#[derive(Clone, Copy, Debug, Default)]
pub struct Store {
    /// As a power of two.
    pub alignment: u32,
    pub row_length: u32,
    pub skip: [u32; 2],
    pub swaps_bytes: bool,
    pub is_lsb_first: bool,
}

#[derive(Clone, Debug)]
pub struct Pixels {
    pub size: [u32; 2],
    /// `None` for bits.
    pub format: Option<PixelFormat>,
    pub kind: u32,
    pub store: Store,
    pub numbers: Numbers,
}

impl Pixels {
    /// With enough numbers for any store that a scene uses.
    pub fn noise(size: [u32; 2], format: impl Into<Option<PixelFormat>>, kind: u32) -> Self {
        let mut random = fastrand::Rng::with_seed((size[0] * 100 + size[1]).into());
        let each = 0..4 * (size[0] + 16) * (size[1] + 8);
        let numbers = match kind {
            glow::UNSIGNED_BYTE => Numbers::U8(each.map(|_| random.u8(..)).collect()),
            glow::UNSIGNED_SHORT => Numbers::U16(each.map(|_| random.u16(..)).collect()),
            glow::SHORT => Numbers::I16(each.map(|_| random.i16(0..)).collect()),
            glow::UNSIGNED_INT => Numbers::U32(each.map(|_| random.u32(..)).collect()),
            _ => Numbers::F32(each.map(|_| random.f32()).collect()),
        };
        Self { size, format: format.into(), kind, store: Store::default(), numbers }
    }

    pub fn bytes(size: [u32; 2], format: impl Into<Option<PixelFormat>>) -> Self {
        Self::noise(size, format, glow::UNSIGNED_BYTE)
    }

    pub fn stored(self, store: Store) -> Self {
        Self { store, ..self }
    }

    pub fn layout(&self) -> PixelLayout {
        let Store { alignment, row_length, skip: [pixels, rows], swaps_bytes, is_lsb_first } = self.store;
        let plain = self.format.map_or(PixelLayout::bits(self.size), |format| PixelLayout::new(self.size, format));
        plain
            .alignment(1 << alignment)
            .row_length(row_length)
            .skip(pixels, rows)
            .swap_bytes(swaps_bytes)
            .lsb_first(is_lsb_first)
    }
}

/// The attributes of a block, in several types.
#[derive(Clone, Debug, Default)]
pub struct Vertices {
    /// s, t, x, y and z.
    pub interleaved: Vec<f32>,
    pub normals: Vec<[i16; 3]>,
    pub colors: Vec<[u8; 4]>,
    pub second_texcoords: Vec<[f64; 2]>,
    pub edge_flags: Vec<bool>,
}

impl Vertices {
    pub fn of(shape: &[Command]) -> Self {
        let mut arrays = Self::default();
        for command in shape.iter().flat_map(|block| if let Begin(_, inside) = block { &inside[..] } else { &[] }) {
            match *command {
                Color(color) => arrays.colors.push(color.map(|it| (it * 255.0) as u8)),
                Normal(normal) => arrays.normals.push(normal.map(|it| (it * 32767.0) as i16)),
                Uv(texcoord) => arrays.interleaved.extend(texcoord),
                Vertex(position @ [x, y, _]) => {
                    arrays.interleaved.extend(position);
                    arrays.second_texcoords.push([y.into(), x.into()]);
                    arrays.edge_flags.push(arrays.edge_flags.len() % 4 != 1);
                }
                _ => {}
            }
        }
        arrays
    }

    pub fn count(&self) -> usize {
        self.edge_flags.len()
    }

    pub fn arrays(&self) -> Arrays<'_> {
        let arrays =
            Arrays::new(Array::new(&self.interleaved[2..], 3, 5)).tex_coords(Array::new(&self.interleaved, 2, 5));
        let arrays = arrays.normals(&self.normals).multi_tex_coords(TextureUnit::T1, &self.second_texcoords);
        if self.colors.is_empty() { arrays } else { arrays.colors(&self.colors) }.edge_flags(&self.edge_flags)
    }
}
