//! What the parser makes of one chunk, before anything is known of the chunks before it.

use glam::{DVec3, Vec2, Vec3};

use super::freeform;
use crate::formats::common::error::{FaultLog, ReadError};
use crate::formats::common::origin::FarPositions;
use crate::huge_pages;
use crate::model::{ABSENT, Corner, ElementCounts, Elements, Name, Written};

// Until `check` has run, these stand in element lists beside real indices. All are past any list's end.
/// Index 0, which is a fault, "none", or the first entry of a file that counts from 0.
pub(crate) const ZERO: u32 = ABSENT - 1;
/// A negative index that counts back past the first entry.
pub(crate) const BEFORE_START: u32 = ABSENT - 2;
/// An index too large to store.
pub(crate) const HUGE: u32 = ABSENT - 3;

/// The vertex data of a chunk, or of all chunks so far.
#[derive(Debug, Default)]
pub(crate) struct Vertices {
    pub positions: Vec<Vec3>,
    pub far: FarPositions,
    /// As far as the last vertex that has one, with NaN for those that do not.
    pub colors: Vec<Vec3>,
    /// ZBrush's colours, in vertex order.
    pub painted: Vec<[u8; 3]>,
    /// The index and line of each vertex that has only x and y.
    pub flat: Vec<(usize, u64)>,
    /// The index and weight of each vertex whose weight is not 1.
    pub weights: Vec<(usize, f64)>,
    pub texcoords: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    pub parameters: Vec<Vec3>,
    pub written: Written,
    pub comments: Vec<Name>,
}

impl Vertices {
    #[inline(always)]
    pub fn push_position(&mut self, position: DVec3) {
        self.far.push(self.positions.len(), position);
        self.positions.push(position.as_vec3());
    }

    /// Colours the vertex that was pushed last.
    pub fn push_color(&mut self, color: Vec3) {
        self.colors.resize(self.positions.len() - 1, Vec3::NAN);
        self.colors.push(color);
    }

    /// The lengths of the three lists that corners point into.
    #[inline(always)]
    pub fn counts(&self) -> [usize; 3] {
        [self.positions.len(), self.texcoords.len(), self.normals.len()]
    }

    /// How many `v`, `vt`, `vn` and `vp` there are.
    pub fn all_counts(&self) -> [usize; 4] {
        [self.positions.len(), self.texcoords.len(), self.normals.len(), self.parameters.len()]
    }

    /// Moves the vertices of a chunk here.
    pub fn absorb(&mut self, chunk: &mut Self, lines_before: u64) {
        let base = self.positions.len();
        if !chunk.colors.is_empty() {
            self.colors.resize(base, Vec3::NAN);
            self.colors.append(&mut chunk.colors);
        }
        self.flat.extend(chunk.flat.drain(..).map(|(index, line)| (base + index, lines_before + line)));
        self.weights.extend(chunk.weights.drain(..).map(|(index, weight)| (base + index, weight)));
        self.far.absorb(&mut chunk.far, base);
        self.written.append(&mut chunk.written);
        self.comments.append(&mut chunk.comments);
        huge_pages::reserve(&mut self.positions, chunk.positions.len());
        huge_pages::reserve(&mut self.texcoords, chunk.texcoords.len());
        huge_pages::reserve(&mut self.normals, chunk.normals.len());
        self.positions.append(&mut chunk.positions);
        self.painted.append(&mut chunk.painted);
        self.texcoords.append(&mut chunk.texcoords);
        self.normals.append(&mut chunk.normals);
        self.parameters.append(&mut chunk.parameters);
    }
}

/// Elements whose indices are not checked yet, with the line that each came from.
#[derive(Debug, Default)]
pub(crate) struct RawElements {
    pub list: Elements,
    /// For positions, texture coordinates and normals: the slots whose index counts from the start of the chunk.
    relative: [Vec<u32>; 3],
    /// Whether the file has any negative position index here.
    pub counts_back: bool,
    /// For the same three lists: one more than the highest index. Finding it as chunks arrive saves a pass over memory.
    pub reach: [u32; 3],
    /// An element and its line, wherever that is not the line after the previous element's.
    line_jumps: Vec<(usize, u64)>,
    next_line: u64,
}

impl RawElements {
    /// Adds a corner from its indices as written.
    #[inline(always)]
    pub fn push_corner(&mut self, position: i64, texcoord: Option<i64>, normal: Option<i64>, vertices: &Vertices) {
        let corner = Corner {
            position: self.stored(position, 0, vertices),
            texcoord: texcoord.map_or(ABSENT, |index| self.stored(index, 1, vertices)),
            normal: normal.map_or(ABSENT, |index| self.stored(index, 2, vertices)),
        };
        self.list.push_corner(corner);
    }

    /// Adds elements from lines in a row. `indices` gives those of a list and an element, each of eight digits at most.
    #[inline(always)]
    pub fn push_run<const N: usize>(
        &mut self,
        count: usize,
        lists: [bool; 3],
        first_line: u64,
        indices: impl Fn(usize, usize) -> [u32; N],
    ) {
        self.note_lines(first_line, count);
        self.list.push_run(count, lists, |list, element| {
            let mut indices = indices(list, element);
            // Index 0 becomes `ZERO`.
            for index in indices.iter_mut() {
                *index = index.wrapping_sub(1 + u32::from(*index == 0));
            }
            indices
        });
    }

    #[inline(always)]
    fn stored(&mut self, index: i64, list: usize, vertices: &Vertices) -> u32 {
        if (1..=HUGE.into()).contains(&index) { index as u32 - 1 } else { self.stored_other(index, list, vertices) }
    }

    fn stored_other(&mut self, index: i64, list: usize, vertices: &Vertices) -> u32 {
        match index {
            0 => ZERO,
            1.. => HUGE,
            _ => {
                self.relative[list].push(self.list.corner_count() as u32);
                // The bias keeps the stored value clear of `ABSENT`, which the list would not store.
                (vertices.counts()[list] as i64 + index + RELATIVE_BIAS).max(0) as u32
            }
        }
    }

    #[inline(always)]
    pub fn close(&mut self, size: usize, line: u64) {
        self.note_lines(line, 1);
        self.list.close(size);
    }

    #[inline(always)]
    fn note_lines(&mut self, first: u64, count: usize) {
        if first != self.next_line {
            self.line_jumps.push((self.list.len(), first));
        }
        self.next_line = first + count as u64;
    }

    pub fn abandon(&mut self) {
        self.list.abandon();
        for slots in &mut self.relative {
            slots.truncate(slots.partition_point(|&slot| (slot as usize) < self.list.corner_count()));
        }
    }

    pub fn line_of(&self, element: usize) -> u64 {
        let (first, line) = self.line_jumps[self.line_jumps.partition_point(|jump| jump.0 <= element) - 1];
        line + (element - first) as u64
    }

    /// Moves the elements of a chunk here. `bases` gives the lengths of the vertex lists before that chunk.
    pub fn absorb(&mut self, chunk: &mut Self, bases: [usize; 3], lines_before: u64) {
        self.counts_back |= !chunk.relative[0].is_empty();
        let lists = [&mut chunk.list.positions, &mut chunk.list.texcoords, &mut chunk.list.normals];
        let ours = [&mut self.list.positions, &mut self.list.texcoords, &mut self.list.normals];
        for (list, (indices, ours)) in lists.into_iter().zip(ours).enumerate() {
            huge_pages::reserve(ours, indices.len());
            for slot in chunk.relative[list].drain(..) {
                let index = &mut indices[slot as usize];
                *index = u32::try_from(i64::from(*index) - RELATIVE_BIAS + bases[list] as i64).unwrap_or(BEFORE_START);
            }
            self.reach[list] = indices.iter().map(|index| index.wrapping_add(1)).fold(self.reach[list], u32::max);
        }
        let before = self.list.len();
        self.line_jumps.extend(chunk.line_jumps.drain(..).map(|(index, line)| (before + index, lines_before + line)));
        self.list.append(&chunk.list);
        chunk.list.clear();
        chunk.next_line = 0;
    }
}

const RELATIVE_BIAS: i64 = 1 << 31;

/// A statement that can only be understood in file order.
#[derive(Debug)]
pub(crate) enum Setting {
    /// All of the line after `g`.
    Groups(Name),
    Object(Name),
    Material(Name),
    SmoothingGroup(u32),
    Library(Name),
    /// A statement of a library, in the OBJ itself.
    Inline(Box<[u8]>),
    Freeform(Box<freeform::Statement>),
}

#[derive(Debug)]
pub(crate) struct Change {
    pub setting: Setting,
    pub line: u64,
    pub after: ElementCounts,
    pub after_vertices: [usize; 4],
}

/// The contents of one chunk. Lines count from its start.
#[derive(Debug, Default)]
pub(crate) struct Chunk {
    pub vertices: Vertices,
    /// Indexed by [`ElementKind`](crate::model::ElementKind).
    pub elements: [RawElements; 3],
    pub changes: Vec<Change>,
    pub faults: FaultLog,
    pub error: Option<ReadError>,
    /// The line being parsed, and afterwards the number of lines.
    pub line: u64,
    pub ends_in_mid_line: bool,
    /// That of the first statement which is known and has no effect.
    pub ignored_line: Option<u64>,
}

impl Chunk {
    pub fn change(&mut self, setting: Setting) {
        let (after, after_vertices) = (element_counts(&self.elements), self.vertices.all_counts());
        self.changes.push(Change { setting, line: self.line, after, after_vertices });
    }
}

pub(crate) fn element_counts([faces, lines, points]: &[RawElements; 3]) -> ElementCounts {
    ElementCounts { faces: faces.list.len(), lines: lines.list.len(), points: points.list.len() }
}
