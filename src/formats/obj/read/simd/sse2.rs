//! The vector steps for x86-64.
#![allow(unsafe_code, reason = "only to call vector functions, which touch no pointer; it is the loader's hot loop")]

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::formats::obj::read::simd::pattern::Pattern;

/// Whether each block of text fits its pattern.
#[inline(always)]
pub fn fit(blocks: &[[u8; 16]], patterns: &[Pattern]) -> bool {
    // SAFETY: every x86-64 processor has SSE2.
    unsafe {
        let mut excess = _mm_setzero_si128();
        for at in 0..blocks.len() {
            let (text, [bytes, limits]) = (blocks[at], patterns[at]);
            excess = _mm_or_si128(excess, _mm_subs_epu8(_mm_xor_si128(cast(text), cast(bytes)), cast(limits)));
        }
        _mm_movemask_epi8(_mm_cmpeq_epi8(excess, _mm_setzero_si128())) == 0xffff
    }
}

/// The values of four words of eight digits, of which only the bits in the masks count.
#[inline(always)]
pub fn eight_digits(words: [u64; 4], masks: [u64; 4]) -> [u32; 4] {
    let (words, masks): ([__m128i; 2], [__m128i; 2]) = (cast(words), cast(masks));
    // SAFETY: every x86-64 processor has SSE2.
    unsafe {
        let fours = |half: usize| {
            let pairs = _mm_mullo_epi16(_mm_and_si128(words[half], masks[half]), _mm_set1_epi16(10 << 8 | 1));
            _mm_madd_epi16(_mm_srli_epi16::<8>(pairs), _mm_set1_epi32(1 << 16 | 100))
        };
        cast(_mm_madd_epi16(_mm_packs_epi32(fours(0), fours(1)), _mm_set1_epi32(1 << 16 | 10_000)))
    }
}
