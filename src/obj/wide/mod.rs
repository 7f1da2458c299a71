//! Leaf parsers that read several plainly written numbers at once, on processors with AVX2.
//!
//! They decide nothing: what one of them declines, the grammar reads a number at a time with the same result.

#[cfg(target_arch = "x86_64")]
mod avx2;

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

use glam::DVec3;

use super::token::{NO_MATCH, Parsed};

/// Up to four corners of one form, with their indices as written.
pub(super) struct Corners {
    pub count: usize,
    pub positions: [u32; 4],
    pub texcoords: Option<[u32; 4]>,
    pub normals: Option<[u32; 4]>,
}

/// Each parser starts at the one space before its text, and by default declines everything.
pub(super) trait Wide: Copy {
    /// Two or three numbers such as `-12.345678`, each with at most seven characters before its point and eight after.
    #[inline(always)]
    fn decimals<const N: usize>(self, _input: &[u8]) -> Parsed<'_, DVec3> {
        Err(NO_MATCH)
    }

    /// `7 8 9`
    #[inline(always)]
    fn three_indices(self, _input: &[u8]) -> Parsed<'_, [u32; 3]> {
        Err(NO_MATCH)
    }

    /// One to four of `7/2`, of `7//3` or of `7/2/3`
    #[inline(always)]
    fn slashed_corners(self, _input: &[u8]) -> Parsed<'_, Corners> {
        Err(NO_MATCH)
    }
}

/// For any processor.
#[derive(Clone, Copy)]
pub(super) struct Narrow;

impl Wide for Narrow {}
