//! Sizes past which a file is refused, or a curve or surface is skipped. All are well above any real model.

/// Bytes in one statement, with its continuation lines.
pub(crate) const LINE_BYTES: usize = 64 << 20;

/// Corners of one face.
pub(crate) const FACE_CORNERS: usize = 1_000_000;

/// Control points of one curve or surface, as written.
pub(crate) const CONTROL_POINTS: usize = 1_000_000;

/// Control points of one curve or surface, once it is made of Bézier segments.
pub(crate) const BEZIER_POINTS: usize = 4_000_000;

/// Triangles and chords of all the curves and surfaces of a file.
pub(crate) const FREEFORM_PIECES: usize = 20_000_000;

/// Corners of a glTF scene, with each mesh in all its places, that a file of any size may have.
#[cfg(feature = "gltf")]
pub(crate) const PLACED_CORNERS: u64 = 50_000_000;

/// The same for each byte of a large file and its buffers.
#[cfg(feature = "gltf")]
pub(crate) const PLACED_CORNERS_PER_BYTE: u64 = 4;

/// Bytes in one material library.
pub(crate) const LIBRARY_BYTES: u64 = 256 << 20;

/// Materials that the libraries of one model define.
pub(crate) const MATERIALS: usize = 1_000_000;

/// Warnings of one kind that are reported in full for a file. The rest are counted.
pub(crate) const WARNINGS_PER_KIND: usize = 5;
