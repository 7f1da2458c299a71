//! Vertex arrays.

use std::mem::offset_of;
use std::ops::Range;

use glam::{Vec2, Vec3, Vec4};

use super::error::ensure;
use super::geometry::Geometry;
use super::vertex::{Current, UNITS, Vertex};
use super::{Error, Scalar, ScalarKind, TextureUnit};

/// One attribute of many vertices, borrowed. A slice of arrays or of glam's vectors converts to it.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    bytes: &'a [u8],
    /// In numbers.
    size: usize,
    /// In bytes.
    stride: usize,
    /// How many whole elements there are.
    count: usize,
    /// For whole numbers, and for shares.
    readers: [Reader; 2],
}

impl<'a> Array<'a> {
    /// Elements of `size` numbers, from 1 to 4, that start `stride` numbers apart, or with 0 follow one another.
    ///
    /// For interleaved data, slice it from the attribute's first number on.
    #[doc(alias = "glInterleavedArrays")]
    pub fn new<T: Scalar>(numbers: &'a [T], size: usize, stride: usize) -> Self {
        Self::from_bytes(bytemuck::cast_slice(numbers), T::KIND, size, stride.saturating_mul(size_of::<T>()))
    }

    /// Likewise with a stride in bytes. The numbers need no alignment.
    pub fn from_bytes(bytes: &'a [u8], kind: ScalarKind, size: usize, stride: usize) -> Self {
        let length = size.clamp(1, 4) * kind.size();
        let stride = if stride == 0 { length } else { stride };
        let spare = bytes.len().checked_sub(length).filter(|_| (1..=4).contains(&size));
        let readers = match kind {
            ScalarKind::U8 => readers::<u8>(size),
            ScalarKind::U16 => readers::<u16>(size),
            ScalarKind::U32 => readers::<u32>(size),
            ScalarKind::I8 => readers::<i8>(size),
            ScalarKind::I16 => readers::<i16>(size),
            ScalarKind::I32 => readers::<i32>(size),
            ScalarKind::F32 => readers::<f32>(size),
            ScalarKind::F64 => readers::<f64>(size),
        };
        Self { bytes, size, stride, count: spare.map_or(0, |it| it / stride + 1), readers }
    }

    #[inline]
    fn element(&self, index: usize, are_shares: bool) -> Vec4 {
        let mut element = Vec4::W.to_array();
        self.read_into(index, are_shares, &mut element, 4);
        element.into()
    }

    #[inline]
    fn read_into(&self, first: usize, are_shares: bool, floats: &mut [f32], step: usize) {
        self.readers[usize::from(are_shares)](&self.bytes[first * self.stride..], self.stride, floats, step);
    }
}

/// Takes bytes and their stride, and fills floats with the step from one element to the next.
type Reader = fn(&[u8], usize, &mut [f32], usize);

fn readers<T: Scalar>(size: usize) -> [Reader; 2] {
    match size {
        1 => [read::<T, 1, false>, read::<T, 1, true>],
        2 => [read::<T, 2, false>, read::<T, 2, true>],
        3 => [read::<T, 3, false>, read::<T, 3, true>],
        _ => [read::<T, 4, false>, read::<T, 4, true>],
    }
}

fn read<T: Scalar, const SIZE: usize, const ARE_SHARES: bool>(
    bytes: &[u8],
    stride: usize,
    floats: &mut [f32],
    step: usize,
) {
    for (place, element) in floats.chunks_mut(step).enumerate() {
        let numbers = bytes[place * stride..][..SIZE * size_of::<T>()].chunks_exact(size_of::<T>());
        for (part, number) in element[..SIZE].iter_mut().zip(numbers.map(bytemuck::pod_read_unaligned::<T>)) {
            *part = if ARE_SHARES { number.share() } else { number.whole() };
        }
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
    pub(super) vertices: Option<Array<'a>>,
    pub(super) normals: Option<Array<'a>>,
    pub(super) colors: Option<Array<'a>>,
    pub(super) texcoords: [Option<Array<'a>>; UNITS],
    pub(super) edge_flags: Option<Array<'a>>,
}

impl<'a> Arrays<'a> {
    /// Positions alone.
    #[doc(alias = "glVertexPointer")]
    pub fn new(vertices: impl Into<Array<'a>>) -> Self {
        Self {
            vertices: Some(vertices.into()),
            normals: None,
            colors: None,
            texcoords: [None; UNITS],
            edge_flags: None,
        }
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
        Self { edge_flags: Some(Array::new::<u8>(bytemuck::cast_slice(flags), 1, 0)), ..self }
    }

    pub(super) fn has_positions(&self) -> bool {
        self.vertices.is_some()
    }

    pub(super) fn check(&self, index: usize) -> Result<(), Error> {
        let mut arrays = [self.vertices, self.normals, self.colors, self.edge_flags].into_iter().chain(self.texcoords);
        ensure(arrays.all(|it| it.is_none_or(|it| index < it.count)), "an index is past the end of a vertex array")
    }

    /// Adds vertices to geometry. Their indices must have been checked.
    pub(super) fn append_each(
        &self,
        indices: impl Iterator<Item = usize>,
        values: &mut Current,
        geometry: &mut Geometry,
    ) {
        for index in indices {
            if let Some(position) = self.read(index, values) {
                geometry.push(position, values);
            }
        }
    }

    /// Likewise for a run that is not empty. With only the usual attributes, it reads one array at a time.
    pub(super) fn append(&self, run: Range<usize>, values: &mut Current, geometry: &mut Geometry) {
        let first = geometry.vertices.len();
        self.append_each(run.clone().take(1), values, geometry);
        let is_wide = |array: Option<Array>, size| array.is_some_and(|array| array.size > size);
        if values.has_extra || is_wide(self.texcoords[0], 2) || is_wide(self.normals, 3) {
            return self.append_each(run.skip(1), values, geometry);
        }
        geometry.vertices.resize(first + run.len(), geometry.vertices[first]);
        let floats: &mut [f32] = bytemuck::cast_slice_mut(&mut geometry.vertices[first..]);
        let columns = [
            (self.vertices, offset_of!(Vertex, position), false),
            (self.normals, offset_of!(Vertex, normal), true),
            (self.colors, offset_of!(Vertex, color), true),
            (self.texcoords[0], offset_of!(Vertex, texcoord), false),
        ];
        for (array, offset, are_shares) in columns {
            if let Some(array) = array {
                array.read_into(run.start, are_shares, &mut floats[offset / 4..], size_of::<Vertex>() / 4);
            }
        }
    }

    /// Gives `values` what the arrays have for a vertex, and returns its position. The index must have been checked.
    #[inline]
    pub(super) fn read(&self, index: usize, values: &mut Current) -> Option<Vec4> {
        if let Some(normals) = &self.normals {
            values.set_normal(normals.element(index, true).truncate());
        }
        if let Some(colors) = &self.colors {
            values.set_color(colors.element(index, true));
        }
        for (unit, texcoords) in self.texcoords.iter().enumerate() {
            if let Some(texcoords) = texcoords {
                values.set_texcoord_of(unit, texcoords.element(index, false));
            }
        }
        if let Some(flags) = &self.edge_flags {
            values.set_edge_flag(flags.element(index, false).x != 0.0);
        }
        self.vertices.as_ref().map(|vertices| vertices.element(index, false))
    }
}
