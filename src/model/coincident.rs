//! Finds vertices with equal coordinates, as exporters leave along texture seams.

use glam::Vec3;

use super::ABSENT;

/// For each position, the index of the first one that equals it.
pub(crate) fn first_equal(positions: &[Vec3]) -> Vec<u32> {
    let mut firsts: Vec<u32> = (0..positions.len() as u32).collect();
    let suspects = suspects(positions);
    // Open addressing over bare indices: a third of the memory of a map, which is what decides the time here.
    let size = (2 * suspects.len()).next_power_of_two().max(2);
    let mut table = vec![ABSENT; size];
    for index in suspects {
        let position = positions[index as usize];
        let mut bucket = (hash(position) >> (64 - size.ilog2())) as usize;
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
fn suspects(positions: &[Vec3]) -> Vec<u32> {
    let words = (positions.len() / 8).next_power_of_two();
    let place = |position: Vec3| {
        let bit = hash(position) >> (58 - words.ilog2());
        ((bit >> 6) as usize, 1_u64 << (bit & 63))
    };
    let mut seen = vec![[0; 2]; words];
    for (word, bit) in positions.iter().copied().map(place) {
        let [once, twice] = seen[word];
        seen[word] = [once | bit, twice | (once & bit)];
    }
    let is_suspect = |&(_, &position): &(u32, &Vec3)| {
        let (word, bit) = place(position);
        seen[word][1] & bit != 0 && !position.is_nan()
    };
    (0..).zip(positions).filter(is_suspect).map(|(index, _)| index).collect()
}

pub(super) fn hash(position: Vec3) -> u64 {
    // Adding zero gives -0 the bits of 0.
    let bits = (position + Vec3::ZERO).to_array().map(f32::to_bits);
    bits.iter().fold(0, |hash: u64, &bits| (hash.rotate_left(29) ^ u64::from(bits)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
