//! Viewing and projecting, in double precision.

use glam::{DMat3, DMat4, DVec3, DVec4};

use crate::legacy::{Context, get};

/// The way from object coordinates to window coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewTransform {
    /// To eye coordinates.
    pub modelview: DMat4,
    /// From those to clip coordinates.
    pub projection: DMat4,
    /// Its x, y, width and height.
    pub viewport: [i32; 4],
}

impl ViewTransform {
    /// The matrices and the viewport of a context.
    pub fn current(gl: &Context) -> Self {
        Self {
            modelview: gl.get(get::MODELVIEW_MATRIX).as_dmat4(),
            projection: gl.get(get::PROJECTION_MATRIX).as_dmat4(),
            viewport: gl.current_viewport(),
        }
    }

    /// The window coordinates of a point, with depth from 0 to 1; `None` for a point in the plane of the eye.
    #[doc(alias = "gluProject")]
    pub fn project(&self, point: DVec3) -> Option<DVec3> {
        let [corner, size] = self.window_box([0.0, 1.0]);
        Some(corner + (divided(self.to_clip() * point.extend(1.0))? * 0.5 + 0.5) * size)
    }

    /// The point at window coordinates, with depth from 0 to 1; `None` if there is no such point.
    #[doc(alias = "gluUnProject")]
    pub fn unproject(&self, window: DVec3) -> Option<DVec3> {
        divided(self.unproject4(window.extend(1.0), [0.0, 1.0])?)
    }

    /// Likewise with a w in clip coordinates and another depth range, and without the division by w.
    #[doc(alias = "gluUnProject4")]
    pub fn unproject4(&self, window: DVec4, depth_range: [f64; 2]) -> Option<DVec4> {
        let ([corner, size], to_clip) = (self.window_box(depth_range), self.to_clip());
        let clip = ((window.truncate() - corner) / size * 2.0 - 1.0).extend(window.w);
        (to_clip.determinant() != 0.0).then(|| to_clip.inverse() * clip)
    }

    pub(super) fn to_clip(self) -> DMat4 {
        self.projection * self.modelview
    }

    fn window_box(&self, [near, far]: [f64; 2]) -> [DVec3; 2] {
        let [x, y, width, height] = self.viewport.map(f64::from);
        [DVec3::new(x, y, near), DVec3::new(width, height, far - near)]
    }
}

fn divided(point: DVec4) -> Option<DVec3> {
    (point.w != 0.0).then(|| point.truncate() / point.w)
}

/// A perspective projection with a vertical field of view; `None` for a view with no volume.
#[doc(alias = "gluPerspective")]
pub fn perspective_matrix(degrees: f64, aspect: f64, near: f64, far: f64) -> Option<DMat4> {
    let (sin, cos) = (degrees / 2.0).to_radians().sin_cos();
    let (zoom, depth) = (cos / sin, near - far);
    let (z_axis, w_axis) = (DVec4::new(0.0, 0.0, (far + near) / depth, -1.0), DVec4::Z * (2.0 * near * far / depth));
    (sin != 0.0 && aspect != 0.0 && depth != 0.0)
        .then(|| DMat4::from_cols(DVec4::X * (zoom / aspect), DVec4::Y * zoom, z_axis, w_axis))
}

/// The view from `eye` towards `center`. Where those meet, or `up` lies along the view, it flattens everything.
#[doc(alias = "gluLookAt")]
pub fn look_at_matrix(eye: DVec3, center: DVec3, up: DVec3) -> DMat4 {
    let forward = (center - eye).normalize_or_zero();
    let side = forward.cross(up).normalize_or_zero();
    DMat4::from_mat3(DMat3::from_cols(side, side.cross(forward), -forward).transpose()) * DMat4::from_translation(-eye)
}
