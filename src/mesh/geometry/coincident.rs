//! Finds vertices with equal coordinates, as exporters leave along texture seams.

use glam::{DVec3, Vec3};

use crate::model::ABSENT;

/// A position in either precision.
pub(crate) trait Position: Copy + PartialEq {
    /// It is the same for 0 and -0.
    fn hash(self) -> u64;
    fn is_damaged(self) -> bool;
}

impl Position for Vec3 {
    fn hash(self) -> u64 {
        mix((self + 0.0).to_array().map(|coordinate| coordinate.to_bits().into()))
    }

    fn is_damaged(self) -> bool {
        self.is_nan()
    }
}

impl Position for DVec3 {
    fn hash(self) -> u64 {
        // The low bits of a widened `f32` are all zero.
        mix((self + 0.0).to_array().map(f64::to_bits).map(|bits| bits ^ bits >> 32))
    }

    fn is_damaged(self) -> bool {
        self.is_nan()
    }
}

/// For each position, the index of the first one that equals it.
pub(crate) fn first_equal(positions: &[impl Position]) -> Vec<u32> {
    let mut firsts: Vec<u32> = (0..positions.len() as u32).collect();
    let suspects = suspects(positions);
    // Open addressing over bare indices: a third of the memory of a map, which is what decides the time here.
    let size = (2 * suspects.len()).next_power_of_two().max(2);
    let mut table = vec![ABSENT; size];
    for index in suspects {
        let position = positions[index as usize];
        let mut bucket = (position.hash() >> (64 - size.ilog2())) as usize;
        firsts[index as usize] = loop {
            match table[bucket] {
                ABSENT => table[bucket] = index,
                first if positions[first as usize] == position => break first,
                _ => bucket = (bucket + 1) & (size - 1),
            }
        };
    }
    firsts
}

/// The positions that share a bit in a table of hashes. It fits the cache and takes no branch, and it clears most.
fn suspects<P: Position>(positions: &[P]) -> Vec<u32> {
    let words = (positions.len() / 8).next_power_of_two();
    let place = |position: P| {
        let bit = position.hash() >> (58 - words.ilog2());
        ((bit >> 6) as usize, 1_u64 << (bit & 63))
    };
    let mut seen = vec![[0; 2]; words];
    for (word, bit) in positions.iter().copied().map(place) {
        let [once, twice] = seen[word];
        seen[word] = [once | bit, twice | (once & bit)];
    }
    let is_suspect = |&(_, &position): &(u32, &P)| {
        let (word, bit) = place(position);
        seen[word][1] & bit != 0 && !position.is_damaged()
    };
    (0..).zip(positions).filter(is_suspect).map(|(index, _)| index).collect()
}

fn mix(bits: [u64; 3]) -> u64 {
    bits.iter().fold(0, |hash: u64, &bits| (hash.rotate_left(29) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
