//! Lists of faces, lines or points, stored as flat arrays of corners.

use std::ops::Range;

/// The index of an attribute that a corner lacks.
pub(crate) const ABSENT: u32 = u32::MAX;

/// The most entries in any one list: vertices, texture coordinates, normals, or the corners of all faces together.
pub(crate) const LIST_LENGTH: usize = 2_000_000_000;

/// One corner of an element, as indices into the model's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corner {
    pub(crate) position: u32,
    pub(crate) texcoord: u32,
    pub(crate) normal: u32,
}

/// An index too large to store stays out of range.
fn stored(index: usize) -> u32 {
    index.min(LIST_LENGTH) as u32
}

impl From<usize> for Corner {
    fn from(position: usize) -> Self {
        Self::new(position)
    }
}

impl Corner {
    /// A corner with only a position.
    pub fn new(position: usize) -> Self {
        Self { position: stored(position), texcoord: ABSENT, normal: ABSENT }
    }

    /// The corner with a texture coordinate.
    #[must_use]
    pub fn with_texcoord(self, texcoord: usize) -> Self {
        Self { texcoord: stored(texcoord), ..self }
    }

    /// The corner with a normal.
    #[must_use]
    pub fn with_normal(self, normal: usize) -> Self {
        Self { normal: stored(normal), ..self }
    }

    /// The index into [`Model::positions`](super::Model::positions).
    pub fn position(self) -> usize {
        self.position as usize
    }

    /// The index into [`Model::texcoords`](super::Model::texcoords).
    pub fn texcoord(self) -> Option<usize> {
        (self.texcoord != ABSENT).then_some(self.texcoord as usize)
    }

    /// The index into [`Model::normals`](super::Model::normals).
    pub fn normal(self) -> Option<usize> {
        (self.normal != ABSENT).then_some(self.normal as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ElementKind {
    Face,
    Line,
    Point,
}

impl ElementKind {
    pub const ALL: [Self; 3] = [Self::Face, Self::Line, Self::Point];

    pub fn noun(self) -> &'static str {
        ["face", "line", "point list"][self as usize]
    }

    pub fn min_corners(self) -> usize {
        [3, 2, 1][self as usize]
    }
}

/// The faces, the lines or the points of a model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Elements {
    // A "slot" is a corner's place in these three arrays. The last two are empty when no corner has the attribute.
    pub(crate) positions: Vec<u32>,
    pub(crate) texcoords: Vec<u32>,
    pub(crate) normals: Vec<u32>,
    /// For each element as far as the last that has one, its row in the file's [extras](super::extras).
    pub(crate) rows: Vec<u32>,
    len: usize,
    /// The size of every element, for as long as they are all alike and `ends` is empty.
    common_size: usize,
    ends: Vec<u32>,
}

impl Elements {
    /// How many elements there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many corners they have together.
    pub fn corner_count(&self) -> usize {
        self.positions.len()
    }

    /// The position index of every corner, element after element.
    pub fn positions(&self) -> &[u32] {
        &self.positions
    }

    /// The element at `index`.
    pub fn get(&self, index: usize) -> Option<Element<'_>> {
        (index < self.len).then_some(Element { list: self, index })
    }

    /// The elements in file order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Element<'_>> + Clone {
        (0..self.len).map(|index| Element { list: self, index })
    }

    /// The first slot of an element, or the corner count for the index past the last.
    #[inline]
    pub(crate) fn first_slot(&self, index: usize) -> usize {
        if self.ends.is_empty() || index == 0 { index * self.common_size } else { self.ends[index - 1] as usize }
    }

    #[inline]
    pub(crate) fn slots(&self, index: usize) -> Range<usize> {
        self.first_slot(index)..self.first_slot(index + 1)
    }

    #[inline]
    pub(crate) fn corner(&self, slot: usize) -> Corner {
        let optional = |indices: &[u32]| indices.get(slot).copied().unwrap_or(ABSENT);
        Corner { position: self.positions[slot], texcoord: optional(&self.texcoords), normal: optional(&self.normals) }
    }

    pub(crate) fn element_of_each_slot(&self) -> Vec<u32> {
        let mut elements = Vec::with_capacity(self.corner_count());
        for index in 0..self.len {
            elements.resize(self.first_slot(index + 1), index as u32);
        }
        elements
    }

    /// Whether every element has `size` corners.
    pub(crate) fn all_have_size(&self, size: usize) -> bool {
        self.ends.is_empty() && self.common_size == size
    }

    /// Adds a corner to the element being built, which [`close`](Self::close) or [`abandon`](Self::abandon) ends.
    #[inline(always)]
    pub(crate) fn push_corner(&mut self, corner: Corner) {
        let slot = self.positions.len();
        self.positions.push(corner.position);
        push_optional(&mut self.texcoords, slot, corner.texcoord);
        push_optional(&mut self.normals, slot, corner.normal);
    }

    /// Adds elements of one size. Of positions, texture coordinates and normals, `indices` is asked for those in `lists`.
    #[inline(always)]
    pub(crate) fn push_run<const N: usize>(
        &mut self,
        count: usize,
        lists: [bool; 3],
        indices: impl Fn(usize, usize) -> [u32; N],
    ) {
        let first = self.positions.len();
        for (list, stored) in [&mut self.positions, &mut self.texcoords, &mut self.normals].into_iter().enumerate() {
            if lists[list] || !stored.is_empty() {
                stored.resize(first + N * count, ABSENT);
            }
            if lists[list] {
                let elements = stored[first..].as_chunks_mut().0.iter_mut();
                for (element, corners) in elements.enumerate() {
                    *corners = indices(list, element);
                }
            }
        }
        if self.len == 0 {
            self.common_size = N;
        } else if !self.all_have_size(N) {
            self.spell_out_ends();
            self.ends.extend((1..=count).map(|count| (first + N * count) as u32));
        }
        self.len += count;
    }

    /// Makes the last `size` corners an element.
    #[inline(always)]
    pub(crate) fn close(&mut self, size: usize) {
        if self.len == 0 {
            self.common_size = size;
        } else if !self.all_have_size(size) {
            self.spell_out_ends();
            self.ends.push(self.positions.len() as u32);
        }
        self.len += 1;
    }

    /// Forgets the corners of the element being built.
    pub(crate) fn abandon(&mut self) {
        let kept = self.first_slot(self.len);
        self.positions.truncate(kept);
        self.texcoords.truncate(kept);
        self.normals.truncate(kept);
    }

    pub(crate) fn push(&mut self, corners: impl IntoIterator<Item = Corner>) {
        let first = self.positions.len();
        for corner in corners {
            self.push_corner(corner);
        }
        self.close(self.positions.len() - first);
    }

    pub(crate) fn append(&mut self, other: &Self) {
        if other.is_empty() {
            return;
        }
        let base = self.positions.len();
        if self.is_empty() {
            self.common_size = other.common_size;
        }
        if !(self.ends.is_empty() && other.all_have_size(self.common_size)) {
            self.spell_out_ends();
            self.ends.extend((1..=other.len).map(|index| (base + other.first_slot(index)) as u32));
        }
        self.len += other.len;
        self.positions.extend_from_slice(&other.positions);
        for (ours, theirs) in [(&mut self.texcoords, &other.texcoords), (&mut self.normals, &other.normals)] {
            if !(ours.is_empty() && theirs.is_empty()) {
                ours.resize(base, ABSENT);
                ours.extend_from_slice(theirs);
                ours.resize(self.positions.len(), ABSENT);
            }
        }
    }

    /// Empties the list and keeps its memory.
    pub(crate) fn clear(&mut self) {
        for indices in [&mut self.positions, &mut self.texcoords, &mut self.normals, &mut self.rows, &mut self.ends] {
            indices.clear();
        }
        (self.len, self.common_size) = (0, 0);
    }

    /// Frees the attributes that no corner has, and any spare room.
    pub(crate) fn drop_unused_attributes(&mut self) {
        for indices in [&mut self.texcoords, &mut self.normals] {
            if indices.iter().all(|&index| index == ABSENT) {
                indices.clear();
            }
        }
        [&mut self.positions, &mut self.texcoords, &mut self.normals].into_iter().for_each(Vec::shrink_to_fit);
    }

    #[inline]
    fn spell_out_ends(&mut self) {
        if self.ends.is_empty() {
            self.ends.extend((1..=self.len).map(|count| (count * self.common_size) as u32));
        }
    }
}

#[inline(always)]
fn push_optional(indices: &mut Vec<u32>, slot: usize, index: u32) {
    if index != ABSENT || !indices.is_empty() {
        if indices.len() < slot {
            indices.resize(slot, ABSENT);
        }
        indices.push(index);
    }
}

/// One face, polyline or list of points.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    list: &'a Elements,
    index: usize,
}

impl<'a> Element<'a> {
    /// The position index of each corner.
    pub fn positions(self) -> &'a [u32] {
        &self.list.positions[self.list.slots(self.index)]
    }

    /// The corners in order.
    pub fn corners(self) -> impl ExactSizeIterator<Item = Corner> + DoubleEndedIterator + Clone + 'a {
        self.list.slots(self.index).map(move |slot| self.list.corner(slot))
    }
}

impl std::fmt::Debug for Element<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.corners()).finish()
    }
}
