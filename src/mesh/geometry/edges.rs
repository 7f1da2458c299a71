//! Pairs the edges of faces, by sorting them by their ends.

use crate::model::ABSENT;
use crate::parallel;

/// Each face has edges of its own, and they go by numbers of the caller's.
#[derive(Default)]
pub(crate) struct EdgePairs {
    /// For each edge, the one that lies along it, if just one does.
    pub twins: Vec<u32>,
    /// Those with no other along them.
    pub open: Vec<u32>,
    /// The edges that lie together, where there are more than two.
    pub non_manifold: Vec<Vec<u32>>,
}

impl EdgePairs {
    /// `edges` gives the number, which is below `count`, and the two vertices of each that takes part.
    pub fn new(count: usize, edges: impl Iterator<Item = (u32, [u32; 2])>) -> Self {
        let mut sorted = Vec::with_capacity(count);
        sorted.extend(edges.map(|(edge, [from, to])| [from.min(to), from.max(to), edge]));
        let key = |&[low, high, _]: &[u32; 3]| u64::from(low) << 32 | u64::from(high);
        parallel::sort_unstable_by(&mut sorted, &|a, b| key(a).cmp(&key(b)));
        let mut pairs = Self { twins: vec![ABSENT; count], ..Self::default() };
        for shared in sorted.chunk_by(|a, b| a[..2] == b[..2]) {
            match *shared {
                [[.., only]] => pairs.open.push(only),
                [[.., one], [.., other]] => pairs.join(one, other),
                _ => pairs.non_manifold.push_mut(shared.iter().map(|edge| edge[2]).collect()).sort_unstable(),
            }
        }
        pairs
    }

    pub fn join(&mut self, one: u32, other: u32) {
        (self.twins[one as usize], self.twins[other as usize]) = (other, one);
    }
}
