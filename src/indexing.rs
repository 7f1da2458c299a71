//! Indexed geometry, for baking and for drawing alike: what indices make, and giving each distinct vertex one index.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// What a list of indices makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Topology {
    /// One point from each.
    Points,
    /// One segment from each two.
    Lines,
    /// One triangle from each three.
    #[default]
    Triangles,
}

impl Topology {
    pub(crate) fn corners(self) -> usize {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::Triangles => 3,
        }
    }
}

/// A bucket with more vertices than this, such as that of the tip of a cone, keeps the rest in a map.
const MAX_CHAIN_LENGTH: usize = 16;

const END: u32 = u32::MAX;

/// A set that numbers vertices in the order of their first use.
///
/// Vertices are chained in buckets. A caller that knows the index of a vertex's position uses that as its bucket,
/// which keeps neighbours together in memory and is much quicker than hashing each corner.
pub struct VertexSet<V> {
    /// For each bucket, one more than its newest vertex; 0 for none.
    newest: Vec<u32>,
    /// Each vertex, and the one before it in its bucket.
    vertices: Vec<(V, u32)>,
    crowded: FxHashMap<V, u32>,
}

impl<V: Copy + Eq + Hash> VertexSet<V> {
    /// A set that is quick for about this many positions. It holds any number.
    pub fn new(positions: usize) -> Self {
        Self { newest: vec![0; positions.next_power_of_two()], vertices: Vec::new(), crowded: FxHashMap::default() }
    }

    /// The index of a vertex whose position has none.
    #[cfg(feature = "legacy")]
    #[inline]
    pub fn index_of(&mut self, vertex: V) -> u32 {
        use std::hash::BuildHasher;

        self.index_at(rustc_hash::FxBuildHasher.hash_one(vertex) as u32, vertex)
    }

    /// Equal vertices must come with the same `position`.
    #[inline]
    pub fn index_at(&mut self, position: u32, vertex: V) -> u32 {
        let bucket = position as usize & (self.newest.len() - 1);
        let (newest, next) = (self.newest[bucket].wrapping_sub(1), self.vertices.len() as u32);
        let mut link = newest;
        for _ in 0..MAX_CHAIN_LENGTH {
            if link == END {
                self.newest[bucket] = next + 1;
                self.vertices.push((vertex, newest));
                return next;
            }
            let (known, older) = &self.vertices[link as usize];
            if *known == vertex {
                return link;
            }
            link = *older;
        }
        *self.crowded.entry(vertex).or_insert_with(|| {
            self.vertices.push((vertex, END));
            next
        })
    }

    /// In the order of their indices, which is that of their first use.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = V> + Clone {
        self.vertices.iter().map(|(vertex, _)| *vertex)
    }
}

/// Numbers vertices in the order of their first use, and gives the old number of each.
#[cfg(any(feature = "legacy", feature = "gltf", feature = "optimize"))]
pub fn renumber(indices: &mut [u32]) -> Vec<u32> {
    let mut set = VertexSet::new(indices.len() / 2);
    for index in indices.iter_mut() {
        *index = set.index_at(*index, *index);
    }
    set.vertices().collect()
}
