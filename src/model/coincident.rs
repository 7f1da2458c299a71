//! Finds vertices with equal coordinates, as exporters leave along texture seams.

use glam::Vec3;

use super::ABSENT;

/// For each position, the index of the first one that equals it.
pub(crate) fn first_equal(positions: &[Vec3]) -> Vec<u32> {
    // Open addressing over bare indices: a third of the memory of a map, which is what decides the time here.
    let size = (2 * positions.len()).next_power_of_two().max(2);
    let mut table = vec![ABSENT; size];
    let find = |(index, &position): (usize, &Vec3)| {
        if position.is_nan() {
            return index as u32;
        }
        let mut bucket = (hash(position) >> (64 - size.ilog2())) as usize;
        loop {
            match table[bucket] {
                ABSENT => table[bucket] = index as u32,
                first if positions[first as usize] == position => return first,
                _ => bucket = (bucket + 1) & (size - 1),
            }
        }
    };
    positions.iter().enumerate().map(find).collect()
}

fn hash(position: Vec3) -> u64 {
    // Adding zero gives -0 the bits of 0.
    let bits = (position + Vec3::ZERO).to_array().map(f32::to_bits);
    bits.iter().fold(0, |hash: u64, &bits| (hash.rotate_left(29) ^ u64::from(bits)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}
