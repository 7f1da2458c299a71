//! The vector steps for 64-bit ARM.
#![allow(unsafe_code, reason = "only to call vector functions, which touch no pointer; it is the loader's hot loop")]

use std::arch::aarch64::*;

use bytemuck::cast;

use crate::formats::obj::read::simd::pattern::Pattern;

/// Whether each block of text fits its pattern.
#[inline(always)]
pub fn fit(blocks: &[[u8; 16]], patterns: &[Pattern]) -> bool {
    // SAFETY: this file is compiled only for processors with NEON.
    unsafe {
        let mut excess = vdupq_n_u8(0);
        for at in 0..blocks.len() {
            let (text, [bytes, limits]) = (blocks[at], patterns[at]);
            excess = vorrq_u8(excess, vqsubq_u8(veorq_u8(cast(text), cast(bytes)), cast(limits)));
        }
        vmaxvq_u32(cast(excess)) == 0
    }
}

/// The values of four words of eight digits, of which only the bits in the masks count.
#[inline(always)]
pub fn eight_digits(words: [u64; 4], masks: [u64; 4]) -> [u32; 4] {
    let (words, masks): ([uint16x8_t; 2], [uint16x8_t; 2]) = (cast(words), cast(masks));
    // SAFETY: this file is compiled only for processors with NEON.
    unsafe {
        // Each step leaves the value of two neighbours in the upper half of their lane.
        let fours = |half: usize| {
            let pairs = vshrq_n_u16::<8>(vmulq_n_u16(vandq_u16(words[half], masks[half]), 10 << 8 | 1));
            cast(vmulq_n_u32(cast(pairs), 100 << 16 | 1))
        };
        let fours: uint32x4_t = cast(vuzp2q_u16(fours(0), fours(1)));
        cast(vmlaq_n_u32(vshrq_n_u32::<16>(fours), vandq_u32(fours, vdupq_n_u32(0xffff)), 10_000))
    }
}
