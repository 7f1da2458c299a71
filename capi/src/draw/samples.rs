//! When the program's state lets the sieve drop the triangles that lie between pixels.

use wavelist::glam::Mat4;
use wavelist::triangles::Sieve;

use crate::gl::{self, *};

/// `None` unless llvmpipe draws, and the matrices and the pixels' centres alone decide what a triangle covers.
pub fn current_sieve() -> Option<Sieve> {
    let is_plain = || {
        gl::floats(POLYGON_MODE)[..2] == [FILL as f32; 2]
            && [SAMPLE_BUFFERS, CURRENT_PROGRAM, PROGRAM_PIPELINE_BINDING].map(gl::integer) == [0; 3]
            && [POLYGON_SMOOTH, VERTEX_PROGRAM].map(|capability| glIsEnabled(capability)) == [0; 2]
    };
    // Older versions lack some of that state, and asking for it would raise an error.
    if !(gl::is_llvmpipe() && gl::major_version() >= Some(4) && is_plain()) {
        return None;
    }
    let [x, y, width, height, ..] = gl::floats(VIEWPORT);
    let [projection, modelview] =
        [PROJECTION_MATRIX, MODELVIEW_MATRIX].map(|name| Mat4::from_cols_array(&gl::floats(name)));
    Some(Sieve::new([x, y, width, height], projection, modelview))
}
