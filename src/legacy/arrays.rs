//! Vertex arrays.

use glam::{Vec2, Vec3, Vec4};

use super::error::ensure;
use super::vertex::UNITS;
use super::{Block, Error, Scalar, TextureUnit};

/// One attribute of many vertices, borrowed. A slice of arrays or of glam's vectors converts to it.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    bytes: &'a [u8],
    /// In numbers.
    size: usize,
    stride: usize,
    /// How many whole elements there are.
    count: usize,
    /// Takes the bytes, a range of their numbers, and whether those are shares.
    read: fn(&[u8], std::ops::Range<usize>, bool) -> Vec4,
}

impl<'a> Array<'a> {
    /// Elements of `size` numbers, from 1 to 4, that start `stride` numbers apart, or with 0 follow one another.
    ///
    /// For interleaved data, slice it from the attribute's first number on.
    #[doc(alias = "glInterleavedArrays")]
    pub fn new<T: Scalar>(numbers: &'a [T], size: usize, stride: usize) -> Self {
        let stride = if stride == 0 { size } else { stride };
        let spare = numbers.len().checked_sub(size).filter(|_| (1..=4).contains(&size));
        let read = |bytes: &[u8], range, are_shares| {
            let (mut element, numbers): (_, &[T]) = (Vec4::W, &bytemuck::cast_slice(bytes)[range]);
            for (place, &number) in numbers.iter().enumerate() {
                element[place] = if are_shares { number.share() } else { number.whole() };
            }
            element
        };
        Self { bytes: bytemuck::cast_slice(numbers), size, stride, count: spare.map_or(0, |it| it / stride + 1), read }
    }

    fn element(&self, index: usize, are_shares: bool) -> Vec4 {
        (self.read)(self.bytes, index * self.stride..index * self.stride + self.size, are_shares)
    }
}

macro_rules! from_slices {
    ($([$($generic:tt)*] $element:ty => $number:ty, $size:expr;)*) => {$(
        impl<'a, $($generic)*> From<&'a [$element]> for Array<'a> {
            fn from(elements: &'a [$element]) -> Self {
                Self::new::<$number>(bytemuck::cast_slice(elements), $size, 0)
            }
        }

        impl<'a, $($generic)*> From<&'a Vec<$element>> for Array<'a> {
            fn from(elements: &'a Vec<$element>) -> Self {
                elements[..].into()
            }
        }

        impl<'a, const COUNT: usize, $($generic)*> From<&'a [$element; COUNT]> for Array<'a> {
            fn from(elements: &'a [$element; COUNT]) -> Self {
                elements[..].into()
            }
        }
    )*};
}

from_slices! {
    [T: Scalar] [T; 1] => T, 1;
    [T: Scalar] [T; 2] => T, 2;
    [T: Scalar] [T; 3] => T, 3;
    [T: Scalar] [T; 4] => T, 4;
    [] Vec2 => f32, 2;
    [] Vec3 => f32, 3;
    [] Vec4 => f32, 4;
}

/// The arrays that a draw takes its vertices from. What has no array keeps its current value.
///
/// It is a value, not state: giving it an array stands for the pointer call and for enabling that. A list keeps a copy
/// of the vertices, as in OpenGL.
///
/// ```
/// use wavelist::legacy::{Array, Arrays};
///
/// let (corners, colors) = ([[0, 0], [9, 0], [0, 9]], [[255_u8, 0, 0]; 3]);
/// let apart = Arrays::new(&corners).colors(&colors);
/// let c3f_v3f = [1.0_f32; 18];
/// let interleaved = Arrays::new(Array::new(&c3f_v3f[3..], 3, 6)).colors(Array::new(&c3f_v3f, 3, 6));
/// ```
#[derive(Clone, Copy)]
#[doc(alias = "glEnableClientState", alias = "glDisableClientState", alias = "glGetPointerv")]
#[doc(alias = "glPushClientAttrib", alias = "glPopClientAttrib")]
#[must_use]
pub struct Arrays<'a> {
    vertices: Array<'a>,
    normals: Option<Array<'a>>,
    colors: Option<Array<'a>>,
    texcoords: [Option<Array<'a>>; UNITS],
    edge_flags: Option<&'a [bool]>,
}

impl<'a> Arrays<'a> {
    /// Positions alone.
    #[doc(alias = "glVertexPointer")]
    pub fn new(vertices: impl Into<Array<'a>>) -> Self {
        Self { vertices: vertices.into(), normals: None, colors: None, texcoords: [None; UNITS], edge_flags: None }
    }

    /// With normals.
    #[doc(alias = "glNormalPointer")]
    pub fn normals(self, normals: impl Into<Array<'a>>) -> Self {
        Self { normals: Some(normals.into()), ..self }
    }

    /// With colours.
    #[doc(alias = "glColorPointer")]
    pub fn colors(self, colors: impl Into<Array<'a>>) -> Self {
        Self { colors: Some(colors.into()), ..self }
    }

    /// With texture coordinates for the first unit.
    #[doc(alias = "glTexCoordPointer")]
    pub fn tex_coords(self, texcoords: impl Into<Array<'a>>) -> Self {
        self.multi_tex_coords(TextureUnit::T0, texcoords)
    }

    /// With texture coordinates for a unit.
    #[doc(alias = "glClientActiveTexture")]
    pub fn multi_tex_coords(mut self, unit: TextureUnit, texcoords: impl Into<Array<'a>>) -> Self {
        self.texcoords[unit as usize] = Some(texcoords.into());
        self
    }

    /// With edge flags.
    #[doc(alias = "glEdgeFlagPointer")]
    pub fn edge_flags(self, flags: &'a [bool]) -> Self {
        Self { edge_flags: Some(flags), ..self }
    }

    pub(super) fn check(&self, index: usize) -> Result<(), Error> {
        let arrays = [Some(self.vertices), self.normals, self.colors].into_iter().chain(self.texcoords).flatten();
        let mut counts = arrays.map(|array| array.count).chain(self.edge_flags.map(<[_]>::len));
        ensure(counts.all(|count| index < count), "an index is past the end of a vertex array")
    }

    /// The index must have been checked.
    pub(super) fn give(&self, index: usize, block: &mut Block) {
        if let Some(normals) = &self.normals {
            block.normal(normals.element(index, true).truncate());
        }
        if let Some(colors) = &self.colors {
            block.color4(colors.element(index, true));
        }
        for (&unit, texcoords) in TextureUnit::ALL.iter().zip(&self.texcoords) {
            if let Some(texcoords) = &texcoords {
                block.multi_tex_coord4(unit, texcoords.element(index, false));
            }
        }
        if let Some(flags) = &self.edge_flags {
            block.edge_flag(flags[index]);
        }
        block.vertex4(self.vertices.element(index, false));
    }
}

impl Block<'_> {
    /// Adds one vertex of some arrays, with all that they have for it.
    #[doc(alias = "glArrayElement")]
    pub fn array_element(&mut self, arrays: &Arrays, index: usize) -> &mut Self {
        match arrays.check(index) {
            Ok(()) => arrays.give(index, self),
            Err(error) => self.errors.note(error),
        }
        self
    }
}
