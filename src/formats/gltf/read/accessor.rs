//! Typed arrays in a buffer. Their ranges are checked once, and then any element can be read without the others.

use std::cmp::Ordering;

use glam::Vec4;
use gltf::json::Index;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{Accessor as Described, ComponentType};
use gltf::json::buffer::View;

use super::buffers::{Buffers, range};
use super::document::{entry, valid};
use crate::formats::common::error::{ReadError, malformed};

/// The elements of an accessor with no buffer view, unless the file has more bytes.
const MAX_ZEROS: u64 = 1 << 20;

pub struct Accessor<'a> {
    pub count: usize,
    /// The components of an element.
    pub width: usize,
    /// Without them, each element is zero unless it is replaced.
    values: Option<Array<'a>>,
    /// Rising indices, and the elements that replace those there.
    sparse: Option<[Array<'a>; 2]>,
    is_normalized: bool,
    kind: ComponentType,
}

struct Array<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    kind: ComponentType,
}

impl<'a> Accessor<'a> {
    /// Fails unless an element has one of these numbers of components.
    pub fn new(index: Index<Described>, widths: &[usize], buffers: &'a Buffers) -> Result<Self, ReadError> {
        let described = entry(&buffers.document.root.accessors, index, "accessor")?;
        let fault = |cause: &str| malformed(None, format!("accessor {} {cause}", index.value()));
        let unknown = || fault("has an unknown component type");
        let kind = valid(&described.component_type).ok_or_else(unknown)?.0;
        let width = valid(&described.type_).map(|it| it.multiplicity()).filter(|width| widths.contains(width));
        let width = width.ok_or_else(|| fault("has the wrong type for its use"))?;
        let array = |view: Index<View>, offset: u64, count: u64, kind: ComponentType, width: usize| {
            let ((bytes, stride), size) = (buffers.view(view)?, kind.size() * width);
            let stride = stride.unwrap_or(size);
            if stride < size {
                return Err(fault("has elements that overlap"));
            }
            let length =
                count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
            let bytes = range(bytes, offset, length).ok_or_else(|| fault("reaches past the end of its buffer view"))?;
            Ok(Array { bytes, count: count as usize, stride, kind })
        };
        let (offset, count) = (described.byte_offset.map_or(0, |offset| offset.0), described.count.0);
        let values = described.buffer_view.map(|view| array(view, offset, count, kind, width)).transpose()?;
        let mut sparse = None;
        if let Some(Sparse { count, indices, values, .. }) = &described.sparse {
            let index_kind = valid(&indices.component_type).ok_or_else(unknown)?.0;
            sparse = Some([
                array(indices.buffer_view, indices.byte_offset.0, count.0, index_kind, 1)?,
                array(values.buffer_view, values.byte_offset.0, count.0, kind, width)?,
            ]);
        }
        // Zeros take no room in a file, so nothing else bounds their number.
        if values.is_none() && count > MAX_ZEROS.max(buffers.total_bytes) {
            return Err(fault(&format!("has {count} elements, and no data for them")));
        }
        Ok(Self { count: count as usize, width, values, sparse, is_normalized: described.normalized, kind })
    }

    /// A component of an element, as it is stored. Both must be in range.
    pub fn component(&self, element: usize, component: usize) -> f64 {
        self.locate(element).map_or(0.0, |(array, at)| array.get(at, component))
    }

    /// Up to four components of an element, with 1 for those that it lacks.
    pub fn vector(&self, element: usize) -> Vec4 {
        self.scaled(element, self.is_normalized)
    }

    /// As `vector`, for colours and weights, whose integers are fractions even where the file forgets to say so.
    pub fn fractions(&self, element: usize) -> Vec4 {
        self.scaled(element, true)
    }

    fn scaled(&self, element: usize, is_normalized: bool) -> Vec4 {
        let (place, mut vector) = (self.locate(element), Vec4::ONE);
        let full: f64 = match self.kind {
            ComponentType::I8 => i8::MAX.into(),
            ComponentType::U8 => u8::MAX.into(),
            ComponentType::I16 => i16::MAX.into(),
            ComponentType::U16 => u16::MAX.into(),
            ComponentType::U32 => u32::MAX.into(),
            ComponentType::F32 => 1.0,
        };
        for component in 0..self.width.min(4) {
            let value = place.map_or(0.0, |(array, at)| array.get(at, component));
            vector[component] = if is_normalized && full > 1.0 { (value / full).max(-1.0) } else { value } as f32;
        }
        vector
    }

    fn locate(&self, element: usize) -> Option<(&Array<'a>, usize)> {
        if let Some([indices, values]) = &self.sparse {
            let (mut low, mut high) = (0, indices.count);
            while low < high {
                let middle = low.midpoint(high);
                match (indices.get(middle, 0) as usize).cmp(&element) {
                    Ordering::Less => low = middle + 1,
                    Ordering::Equal => return Some((values, middle)),
                    Ordering::Greater => high = middle,
                }
            }
        }
        self.values.as_ref().map(|values| (values, element))
    }
}

impl Array<'_> {
    #[inline]
    fn get(&self, element: usize, component: usize) -> f64 {
        let bytes = &self.bytes[element * self.stride..];
        match self.kind {
            ComponentType::I8 => bytes[component].cast_signed().into(),
            ComponentType::U8 => bytes[component].into(),
            ComponentType::I16 => i16::from_le_bytes(bytes.as_chunks().0[component]).into(),
            ComponentType::U16 => u16::from_le_bytes(bytes.as_chunks().0[component]).into(),
            ComponentType::U32 => u32::from_le_bytes(bytes.as_chunks().0[component]).into(),
            ComponentType::F32 => f32::from_le_bytes(bytes.as_chunks().0[component]).into(),
        }
    }
}
