//! Finds the triangles that lie between the centres of pixels, which is most of those in a dense model.
//!
//! They draw nothing in any state, but llvmpipe takes many times as long to find that out.

use wavelist::glam::{Mat4, Vec3, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::gl::{self, *};

/// In pixels. It allows for llvmpipe's rounding of corners, which is to 1/256.
const MARGIN: f32 = 1.0 / 128.0;
/// A triangle whose bounds hold more is drawn untested.
const MOST_PIXELS_TESTED: usize = 4;

pub struct Samples {
    /// They give x, y and w, in pixels whose centres are at whole numbers.
    rows: [Vec4; 3],
    /// The most that rounding adds to x or y before the division by w, for each unit of a position's size.
    error: f32,
}

impl Samples {
    /// `None` unless llvmpipe draws, and the matrices and the pixels' centres alone decide what a triangle covers.
    pub fn current() -> Option<Self> {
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
        let half = Vec3::new(width, height, 0.0) / 2.0;
        let viewport = Mat4::from_translation(half + Vec3::new(x - 0.5, y - 0.5, 0.0)) * Mat4::from_scale(half);
        let [projection, modelview] =
            [PROJECTION_MATRIX, MODELVIEW_MATRIX].map(|name| Mat4::from_cols_array(&gl::floats(name)));
        let largest = (viewport.abs() * projection.abs() * modelview.abs() * Vec4::ONE).xy().max_element();
        let transform = viewport * projection * modelview;
        Some(Self { rows: [0, 1, 3].map(|row| transform.row(row)), error: 4.0 * f32::EPSILON * largest })
    }

    /// It errs towards true.
    #[inline]
    pub fn may_cover_one(&self, corners: [&[f32; 3]; 3]) -> bool {
        // Each vector has one coordinate of all three corners.
        let [x, y, z] = [0, 1, 2].map(|axis| Vec3A::from(corners.map(|corner| corner[axis])));
        let size = x.abs().max(y.abs()).max(z.abs()).max(Vec3A::ONE);
        let [x, y, w] = self.rows.map(|row| row.x * x + row.y * y + row.z * z + row.w);
        // A triangle that reaches behind the eye has no bounds.
        if !w.cmpgt(Vec3A::ZERO).all() {
            return true;
        }
        let (x, y, margin) = (x / w, y / w, MARGIN + self.error * (size / w).max_element());
        // Casts are quicker than `floor`. They leave out the pixels to the left of the window and below it.
        let next = |place: f32| (place + 1.0) as u16;
        let [columns, rows] = [x, y].map(|at| next(at.min_element() - margin)..next(at.max_element() + margin));
        let may_cover = |column: u16, row: u16| {
            let (x, y) = (x - f32::from(column), y - f32::from(row));
            let (sides, reach) = (x * y.yzx() - y * x.yzx(), x.abs() + y.abs() + margin);
            let doubt = margin * (reach + reach.yzx());
            !(sides.cmpgt(doubt).any() && sides.cmplt(-doubt).any())
        };
        rows.len() * columns.len() > MOST_PIXELS_TESTED
            || rows.into_iter().any(|row| columns.clone().any(|column| may_cover(column, row)))
    }
}
