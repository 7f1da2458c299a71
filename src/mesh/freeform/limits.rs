//! The sizes past which a curve or surface is not cut up, and the other reasons.

pub(crate) const MAX_DEGREE: usize = 32;

/// Triangles of one surface, or chords of one curve.
pub(crate) const MAX_ELEMENT_PIECES: usize = 5_000_000;

/// Corners of all the trimming loops of one surface.
pub(super) const MAX_TRIM_POINTS: usize = 200_000;

/// Places where the loops of one surface cross.
pub(super) const MAX_LOOP_CROSSINGS: usize = 1000;

/// Why a curve or surface cannot be cut up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Failure {
    #[error("runs to infinity, as when its weights cancel")]
    Unbounded,
    #[error("needs more than {MAX_ELEMENT_PIECES} pieces at this tolerance")]
    TooLarge,
    #[error("needs more than {MAX_TRIM_POINTS} points on its trimming loops at this tolerance")]
    TooManyTrimPoints,
    #[error("has trimming loops that cross more than {MAX_LOOP_CROSSINGS} times")]
    Tangled,
    #[error("is trimmed away altogether")]
    TrimmedAway,
}
