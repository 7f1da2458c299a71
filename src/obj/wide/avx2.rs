//! The wide parsers for AVX2. One comparison finds where all runs of digits end, and one chain of multiplications
//! converts them all.
#![allow(unsafe_code, reason = "only to call AVX2 functions, which touch no pointer; it is the loader's hot loop")]

use std::arch::x86_64::*;

use bytemuck::cast;
use glam::DVec3;

use super::{Corners, Wide};
use crate::obj::token::{NO_MATCH, Parsed};

/// Proof that the processor has AVX2 and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_present =
            is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        is_present.then_some(Self(()))
    }

    /// Runs code that is compiled for these instructions, so that the parsers can be inlined into it.
    #[inline(always)]
    pub fn run(self, code: impl FnOnce()) {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn run(code: impl FnOnce()) {
            code();
        }
        // SAFETY: `self` proves that the processor has the features.
        unsafe { run(code) }
    }
}

impl Wide for Avx2 {
    #[inline(always)]
    fn decimals<const N: usize>(self, input: &[u8]) -> Parsed<'_, DVec3> {
        // SAFETY: `self` proves that the processor has the features.
        let parsed = input.first_chunk().and_then(|window| unsafe { decimals::<N>(window) });
        parsed.map(|(length, values)| (&input[length..], values)).ok_or(NO_MATCH)
    }

    #[inline(always)]
    fn three_indices(self, input: &[u8]) -> Parsed<'_, [u32; 3]> {
        let window = input.first_chunk().ok_or(NO_MATCH)?;
        // SAFETY: `self` proves that the processor has the features.
        let ends = unsafe { digit_ends(window) };
        let [a, b, c] = ends;
        if [window[0], window[a], window[b]] != *b"   " || window[c] > b' ' || !fits(ends, [1, 1, 1]) {
            return Err(NO_MATCH);
        }
        // SAFETY: as above.
        Ok((&input[c..], unsafe { integers(window, ends) }))
    }

    #[inline(always)]
    fn slashed_corners(self, input: &[u8]) -> Parsed<'_, Corners> {
        // SAFETY: `self` proves that the processor has the features.
        let parsed = input.first_chunk().and_then(|window| unsafe { slashed_corners(window) });
        parsed.map(|(length, corners)| (&input[length..], corners)).ok_or(NO_MATCH)
    }
}

/// The length and indices of the first corners.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn slashed_corners(text: &[u8; 144]) -> Option<(usize, Corners)> {
    let (mut runs, mut form, mut length, mut count) = ([[0; 4]; 3], [false; 2], 0, 0);
    while count < 4 {
        let window = text[length..].first_chunk()?;
        if window[0] != b' ' {
            break;
        }
        let [a, b, c] = digit_ends(window);
        let (ends, end) = match [window[a], window[b]] {
            [b'/', b'/'] if window[c] <= b' ' && fits([a, b, c], [1, 0, 1]) => ([a, b, c], c),
            [b'/', ..=b' '] if fits([a, b, b + 1], [1, 1, 0]) => ([a, b, b + 1], b),
            _ => break,
        };
        let own_form = [b > a + 1, end > b];
        if count > 0 && own_form != form {
            break;
        }
        [runs[0][count], runs[1][count], runs[2][count]] = right_aligned(window, ends);
        (form, length, count) = (own_form, length + end, count + 1);
    }
    let [positions, texcoords]: [[u32; 4]; 2] = cast(eight_digits(cast(runs[0]), cast(runs[1])));
    let [normals, _]: [[u32; 4]; 2] = cast(eight_digits(cast(runs[2]), cast(runs[2])));
    let (texcoords, normals) = (form[0].then_some(texcoords), form[1].then_some(normals));
    (count > 0).then_some((length, Corners { count, positions, texcoords, normals }))
}

/// Whether each of three runs of digits has from `fewest` to eight.
#[inline(always)]
fn fits([a, b, c]: [usize; 3], fewest: [usize; 3]) -> bool {
    let is_within = |start: usize, end: usize, fewest: usize| end.wrapping_sub(start + 1 + fewest) <= 8 - fewest;
    is_within(0, a, fewest[0]) && is_within(a, b, fewest[1]) && is_within(b, c, fewest[2])
}

/// The places of the first three bytes, after the first of all, that are no digits.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn digit_ends(window: &[u8; 48]) -> [usize; 3] {
    let first = !(_mm256_movemask_epi8(is_digit(load(window, 0))) as u32) & !1;
    let second = _blsr_u32(first);
    [first, second, _blsr_u32(second)].map(|stops| stops.trailing_zeros() as usize)
}

/// The values of three runs of digits that end at these places.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn integers(window: &[u8; 48], ends: [usize; 3]) -> [u32; 3] {
    let [a, b, c] = right_aligned(window, ends);
    let [a, b, c, ..]: [u32; 8] = cast(eight_digits(cast([a, b, c, 0]), cast([a, b, c, 0])));
    [a, b, c]
}

/// Three runs of digits that end at these places, each padded in front to eight bytes.
#[inline(always)]
fn right_aligned(window: &[u8; 48], [a, b, c]: [usize; 3]) -> [u64; 3] {
    let run = |before: usize, end: usize| word(window, before + 1).unbounded_shl(8 * (9 + before - end) as u32);
    [run(0, a), run(a, b), run(b, c)]
}

/// The length and values of `N` decimals.
///
/// As in `number`, a hundred million times each is exact in `f64`, so one division rounds correctly.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn decimals<const N: usize>(window: &[u8; 80]) -> Option<(usize, DVec3)> {
    let equals = |bytes, byte: u8| _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8));
    let in_runs = |at: usize| {
        let (before, bytes) = (load(window, at), load(window, at + 1));
        let is_sign = _mm256_and_si256(equals(before, b' '), equals(bytes, b'-'));
        u64::from(_mm256_movemask_epi8(_mm256_or_si256(is_digit(bytes), is_sign)) as u32)
    };
    let mut stops = !(in_runs(0) | in_runs(32) << 32) << 1;
    let (mut wholes, mut fractions, mut blank) = ([0; 4], [0; 4], 0);
    for (whole, fraction) in wholes.iter_mut().zip(&mut fractions).take(N) {
        let point = stops.trailing_zeros() as usize;
        stops = _blsr_u64(stops);
        let end = stops.trailing_zeros() as usize;
        stops = _blsr_u64(stops);
        let (before, after) = (point.wrapping_sub(blank + 1), end.wrapping_sub(point + 1));
        if window[blank] != b' ' || window[point] != b'.' || !(1..8).contains(&before) || !(1..=8).contains(&after) {
            return None;
        }
        *whole = word(window, blank + 1) << (64 - 8 * before);
        *fraction = _bzhi_u64(word(window, point + 1), 8 * after as u32);
        blank = end;
    }
    let parts = eight_digits(cast(wholes), cast(fractions));
    let whole = _mm256_cvtepi32_pd(_mm256_castsi256_si128(parts));
    let fraction = _mm256_cvtepi32_pd(_mm256_extracti128_si256::<1>(parts));
    let scale = _mm256_set1_pd(1e8);
    let size = _mm256_castpd_si256(_mm256_div_pd(_mm256_add_pd(_mm256_mul_pd(whole, scale), fraction), scale));
    let is_positive = _mm256_cmpeq_epi64(equals(cast(wholes), b'-'), _mm256_setzero_si256());
    let values: [f64; 4] = cast(_mm256_or_si256(size, _mm256_andnot_si256(is_positive, _mm256_set1_epi64x(i64::MIN))));
    // A value midway between two `f32` needs the care that `number` takes.
    let lost_bits = _mm256_and_si256(size, _mm256_set1_epi64x(0x1fff_ffff));
    let is_midway = _mm256_movemask_epi8(_mm256_cmpeq_epi64(lost_bits, _mm256_set1_epi64x(0x1000_0000))) != 0;
    (window[blank] <= b' ' && !is_midway).then_some((blank, DVec3::from_slice(&values)))
}

/// The values of eight runs of eight digits, four in each argument. A byte below `0` counts as that digit.
#[inline]
#[target_feature(enable = "avx2")]
fn eight_digits(first: __m256i, second: __m256i) -> __m256i {
    let fours = |text| {
        let digits = _mm256_subs_epu8(text, _mm256_set1_epi8(b'0' as i8));
        let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
        _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
    };
    let eights =
        _mm256_madd_epi16(_mm256_packus_epi32(fours(first), fours(second)), _mm256_set1_epi32(1 << 16 | 10_000));
    // Packing works within each half of the register.
    _mm256_permute4x64_epi64::<0b11_01_10_00>(eights)
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_digit(bytes: __m256i) -> __m256i {
    // The digits become the ten lowest signed bytes.
    _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 10), _mm256_add_epi8(bytes, _mm256_set1_epi8(0x50)))
}

#[inline(always)]
fn load(window: &[u8], at: usize) -> __m256i {
    cast::<[u8; 32], _>(window[at..].first_chunk().copied().unwrap_or_default())
}

#[inline(always)]
fn word(window: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(window[at..].first_chunk().copied().unwrap_or_default())
}
