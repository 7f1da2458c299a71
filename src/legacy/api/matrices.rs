//! The matrix stacks, the viewport and clip planes.

use glam::camera::rh::proj::opengl;
use glam::camera::rh::view::look_at_mat4;
use glam::{DMat4, DVec3, Mat3A, Mat4, Vec2, Vec3, Vec3A, Vec4};

use crate::legacy::machine::Machine;
use crate::legacy::{ClipPlane, Context, Error, MatrixMode};

/// One of glam's matrices, or sixteen numbers column by column, as C has them.
pub trait Matrix {
    /// The matrix in single precision.
    fn to_mat4(&self) -> Mat4;
}

macro_rules! matrices {
    ($($type:ty: $convert:expr;)*) => {$(
        impl Matrix for $type {
            #[inline]
            fn to_mat4(&self) -> Mat4 {
                $convert(self)
            }
        }
    )*};
}

matrices! {
    Mat4: Mat4::clone;
    DMat4: DMat4::as_mat4;
    [f32; 16]: Mat4::from_cols_array;
    [[f32; 4]; 4]: Mat4::from_cols_array_2d;
    [f64; 16]: |numbers| DMat4::from_cols_array(numbers).as_mat4();
    [[f64; 4]; 4]: |columns| DMat4::from_cols_array_2d(columns).as_mat4();
}

impl<T: Matrix> Matrix for &T {
    fn to_mat4(&self) -> Mat4 {
        T::to_mat4(self)
    }
}

/// # Matrices
impl Context {
    /// Chooses the stack that the other matrix calls change.
    #[doc(alias = "glMatrixMode")]
    pub fn matrix_mode(&mut self, mode: MatrixMode) {
        self.run(move |machine| machine.state.matrix_mode = mode);
    }

    /// The top of a stack.
    #[doc(alias = "GL_MODELVIEW_MATRIX", alias = "GL_PROJECTION_MATRIX")]
    pub fn matrix(&self, mode: MatrixMode) -> Mat4 {
        self.machine.matrices[self.machine.state.stack(mode)]
    }

    /// Saves the current matrix.
    #[doc(alias = "glPushMatrix")]
    pub fn push_matrix(&mut self) {
        let pushed = self.try_run(Machine::push_matrix);
        self.machine.defer(pushed);
    }

    /// Restores what the matching [`push_matrix`](Self::push_matrix) saved.
    #[doc(alias = "glPopMatrix")]
    pub fn pop_matrix(&mut self) -> Result<(), Error> {
        let popped = self.try_run(Machine::pop_matrix);
        self.tolerate(popped)
    }

    /// Replaces the current matrix with the identity.
    #[doc(alias = "glLoadIdentity")]
    pub fn load_identity(&mut self) {
        self.load_matrix(Mat4::IDENTITY);
    }

    /// Replaces the current matrix.
    #[doc(alias = "glLoadMatrix", alias = "glLoadMatrixf")]
    pub fn load_matrix(&mut self, matrix: impl Matrix) {
        let matrix = matrix.to_mat4();
        self.run(move |machine| machine.change_matrix(|_| matrix));
    }

    /// Multiplies the current matrix on the right.
    #[doc(alias = "glMultMatrix", alias = "glMultMatrixf")]
    pub fn mult_matrix(&mut self, matrix: impl Matrix) {
        let matrix = matrix.to_mat4();
        self.run(move |machine| machine.change_matrix(|current| current * matrix));
    }

    /// Multiplies by a translation.
    #[doc(alias = "glTranslate", alias = "glTranslatef")]
    pub fn translate(&mut self, offset: impl Into<Vec3>) {
        let offset = offset.into().extend(1.0);
        self.run(move |machine| machine.change_matrix(|current| Mat4 { w_axis: current * offset, ..current }));
    }

    /// Multiplies by a counter-clockwise rotation about an axis of any length. A zero axis does nothing.
    #[doc(alias = "glRotate", alias = "glRotatef")]
    pub fn rotate(&mut self, degrees: f32, axis: impl Into<Vec3>) {
        if let Some(axis) = axis.into().try_normalize() {
            let Mat3A { x_axis, y_axis, z_axis } = Mat3A::from_axis_angle(axis, degrees.to_radians());
            let rotated = move |it: Mat4| {
                let column = |of: Vec3A| it.x_axis * of.x + it.y_axis * of.y + it.z_axis * of.z;
                Mat4::from_cols(column(x_axis), column(y_axis), column(z_axis), it.w_axis)
            };
            self.run(move |machine| machine.change_matrix(rotated));
        }
    }

    /// Multiplies by a scaling.
    #[doc(alias = "glScale", alias = "glScalef")]
    pub fn scale(&mut self, factors: impl Into<Vec3>) {
        self.mult_matrix(Mat4::from_diagonal(factors.into().extend(1.0)));
    }

    /// Multiplies by a perspective projection through a window on the near plane.
    #[doc(alias = "glFrustum")]
    pub fn frustum(&mut self, left: f32, right: f32, bottom: f32, top: f32, near: f32, far: f32) {
        let is_valid = left != right && bottom != top && near != far && near > 0.0 && far > 0.0;
        if self.require(is_valid, "frustum needs a box with some volume, in front of the eye") {
            self.mult_matrix(opengl::frustum(left, right, bottom, top, near, far));
        }
    }

    /// Multiplies by a parallel projection.
    #[doc(alias = "glOrtho")]
    pub fn ortho(&mut self, left: f32, right: f32, bottom: f32, top: f32, near: f32, far: f32) {
        if self.require(left != right && bottom != top && near != far, "ortho needs a box with some volume") {
            self.mult_matrix(opengl::orthographic(left, right, bottom, top, near, far));
        }
    }

    /// Multiplies by a parallel projection for z from -1 to 1.
    #[doc(alias = "gluOrtho2D")]
    pub fn ortho_2d(&mut self, left: f32, right: f32, bottom: f32, top: f32) {
        self.ortho(left, right, bottom, top, -1.0, 1.0);
    }

    /// Multiplies by a perspective projection with a vertical field of view.
    #[doc(alias = "gluPerspective")]
    pub fn perspective(&mut self, degrees: f32, aspect: f32, near: f32, far: f32) {
        if self.require(degrees != 0.0 && aspect != 0.0 && near != far, "perspective needs a view with some volume") {
            self.mult_matrix(opengl::perspective(degrees.to_radians(), aspect, near, far));
        }
    }

    /// Multiplies by the view from `eye` towards `center`.
    #[doc(alias = "gluLookAt")]
    pub fn look_at(&mut self, eye: impl Into<Vec3>, center: impl Into<Vec3>, up: impl Into<Vec3>) {
        let view = look_at_mat4(eye.into(), center.into(), up.into().normalize());
        if self.require(view.is_finite(), "look_at needs an eye apart from the centre, and an up across the view") {
            self.mult_matrix(view);
        }
    }

    /// Multiplies so that only a small rectangle of a viewport is in view. It goes before the projection.
    #[doc(alias = "gluPickMatrix")]
    pub fn pick_matrix(&mut self, center: impl Into<Vec2>, size: impl Into<Vec2>, viewport: [i32; 4]) {
        let (size, [x, y, width, height]) = (size.into(), viewport.map(|length| length as f32));
        if self.require(size.x > 0.0 && size.y > 0.0, "pick_matrix needs a rectangle with some area") {
            let whole = Vec2::new(width, height);
            self.translate(((whole - 2.0 * (center.into() - Vec2::new(x, y))) / size).extend(0.0));
            self.scale((whole / size).extend(1.0));
        }
    }

    /// Sets the rectangle of the framebuffer that drawing maps to. `x`, `y` is its lower left corner.
    #[doc(alias = "glViewport")]
    pub fn viewport(&mut self, x: i32, y: i32, width: u32, height: u32) {
        self.set(|state| &mut state.viewport, super::fragments::rectangle(x, y, width, height));
    }

    /// The viewport: x, y, width and height.
    #[doc(alias = "GL_VIEWPORT")]
    pub fn current_viewport(&self) -> [i32; 4] {
        self.machine.state.viewport
    }

    /// Sets the depths that the near and far planes map to.
    #[doc(alias = "glDepthRange")]
    pub fn depth_range(&mut self, near: f32, far: f32) {
        self.set(|state| &mut state.depth_range, [near, far]);
    }

    /// Sets a plane, fixed by the current modelview matrix. Points on its negative side are cut away.
    #[doc(alias = "glClipPlane")]
    pub fn clip_plane(&mut self, plane: ClipPlane, equation: impl Into<Vec4>) {
        let equation = equation.into();
        self.run(move |machine| {
            machine.set(|state| &mut state.clip_planes[plane as usize], plane_to_eye(equation, machine.modelview()));
        });
    }
}

pub(super) fn plane_to_eye(plane: Vec4, modelview: Mat4) -> Vec4 {
    (modelview.as_dmat4().inverse().transpose() * plane.as_dvec4()).as_vec4()
}

/// The window coordinates of a point, with depth from 0 to 1; `None` for a point in the plane of the eye.
#[doc(alias = "gluProject")]
pub fn project(point: impl Into<Vec3>, modelview: Mat4, projection: Mat4, viewport: [i32; 4]) -> Option<Vec3> {
    transformed(to_window(modelview, projection, viewport), point.into())
}

/// The point at window coordinates, with depth from 0 to 1; `None` if the matrices cannot be inverted.
#[doc(alias = "gluUnProject")]
pub fn unproject(window: impl Into<Vec3>, modelview: Mat4, projection: Mat4, viewport: [i32; 4]) -> Option<Vec3> {
    transformed(to_window(modelview, projection, viewport).inverse(), window.into())
}

fn to_window(modelview: Mat4, projection: Mat4, viewport: [i32; 4]) -> DMat4 {
    let [x, y, width, height] = viewport.map(f64::from);
    let half = DVec3::new(width, height, 1.0) / 2.0;
    let to_viewport = DMat4::from_translation(DVec3::new(x, y, 0.0) + half) * DMat4::from_diagonal(half.extend(1.0));
    to_viewport * projection.as_dmat4() * modelview.as_dmat4()
}

fn transformed(matrix: DMat4, point: Vec3) -> Option<Vec3> {
    Some(matrix.project_point3(point.as_dvec3()).as_vec3()).filter(|point| point.is_finite())
}
