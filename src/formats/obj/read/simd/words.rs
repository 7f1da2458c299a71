//! The vector steps for any other processor, eight bytes to a register.

use crate::formats::common::number::value_of_digits;
use crate::formats::obj::read::simd::pattern::Pattern;

/// Whether each block of text fits its pattern.
#[inline(always)]
pub fn fit(blocks: &[[u8; 16]], patterns: &[Pattern]) -> bool {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let mut excess = 0;
    for at in 0..blocks.len() {
        let (text, pattern) = (blocks[at], patterns[at]);
        let (text, [bytes, limits]): ([u64; 2], [[u64; 2]; 2]) = (bytemuck::cast(text), bytemuck::cast(pattern));
        for half in 0..2 {
            // The top bit of a byte is set if it is over its limit, unless that has it too.
            let difference = text[half] ^ bytes[half];
            excess |= (((difference & LOW_BITS) + (!limits[half] & LOW_BITS)) | difference) & !limits[half];
        }
    }
    excess & !LOW_BITS == 0
}

/// The values of four words of eight digits, of which only the bits in the masks count.
#[inline(always)]
pub fn eight_digits(words: [u64; 4], masks: [u64; 4]) -> [u32; 4] {
    let value = |at: usize| value_of_digits(words[at] & masks[at]) as u32;
    [value(0), value(1), value(2), value(3)]
}
