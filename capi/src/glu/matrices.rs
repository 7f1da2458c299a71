//! Viewing and projecting.

use wavelist::glam::{DMat4, DVec3, DVec4};
use wavelist::glu::{ViewTransform, look_at_matrix, perspective_matrix};

use crate::with_context;

type Matrix<'a> = Option<&'a [f64; 16]>;
type Viewport<'a> = Option<&'a [i32; 4]>;

#[unsafe(no_mangle)]
extern "system" fn gluOrtho2D(left: f64, right: f64, bottom: f64, top: f64) {
    with_context(|gl| gl.ortho_2d(left as f32, right as f32, bottom as f32, top as f32));
}

#[unsafe(no_mangle)]
extern "system" fn gluPerspective(degrees: f64, aspect: f64, near: f64, far: f64) {
    if let Some(matrix) = perspective_matrix(degrees, aspect, near, far) {
        with_context(|gl| gl.mult_matrix(matrix.as_mat4()));
    }
}

#[unsafe(no_mangle)]
extern "system" fn gluLookAt(
    eye_x: f64,
    eye_y: f64,
    eye_z: f64,
    center_x: f64,
    center_y: f64,
    center_z: f64,
    up_x: f64,
    up_y: f64,
    up_z: f64,
) {
    let (eye, center) = (DVec3::new(eye_x, eye_y, eye_z), DVec3::new(center_x, center_y, center_z));
    with_context(|gl| gl.mult_matrix(look_at_matrix(eye, center, DVec3::new(up_x, up_y, up_z)).as_mat4()));
}

#[unsafe(no_mangle)]
extern "system" fn gluPickMatrix(x: f64, y: f64, width: f64, height: f64, viewport: Viewport) {
    if let Some(&viewport) = viewport.filter(|_| width > 0.0 && height > 0.0) {
        with_context(|gl| gl.pick_matrix([x as f32, y as f32], [width as f32, height as f32], viewport));
    }
}

fn view(modelview: Matrix, projection: Matrix, viewport: Viewport) -> Option<ViewTransform> {
    let [modelview, projection] = [modelview?, projection?].map(DMat4::from_cols_array);
    Some(ViewTransform { modelview, projection, viewport: *viewport? })
}

/// Stores a result, and says whether there was one. Programs do give one place for several numbers that they do not need.
unsafe fn store<const N: usize>(result: Option<impl Into<[f64; N]>>, places: [*mut f64; N]) -> i32 {
    let Some(numbers) = result else { return 0 };
    for (number, place) in numbers.into().into_iter().zip(places).filter(|(_, place)| !place.is_null()) {
        // SAFETY: each has room for a number.
        unsafe { place.write(number) };
    }
    1
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluProject(
    x: f64,
    y: f64,
    z: f64,
    modelview: Matrix,
    projection: Matrix,
    viewport: Viewport,
    window_x: *mut f64,
    window_y: *mut f64,
    window_z: *mut f64,
) -> i32 {
    let window = view(modelview, projection, viewport).and_then(|view| view.project(DVec3::new(x, y, z)));
    // SAFETY: each has room for a number.
    unsafe { store(window, [window_x, window_y, window_z]) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluUnProject(
    window_x: f64,
    window_y: f64,
    window_z: f64,
    modelview: Matrix,
    projection: Matrix,
    viewport: Viewport,
    x: *mut f64,
    y: *mut f64,
    z: *mut f64,
) -> i32 {
    let window = DVec3::new(window_x, window_y, window_z);
    // SAFETY: each has room for a number.
    unsafe { store(view(modelview, projection, viewport).and_then(|view| view.unproject(window)), [x, y, z]) }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn gluUnProject4(
    window_x: f64,
    window_y: f64,
    window_z: f64,
    clip_w: f64,
    modelview: Matrix,
    projection: Matrix,
    viewport: Viewport,
    near: f64,
    far: f64,
    x: *mut f64,
    y: *mut f64,
    z: *mut f64,
    w: *mut f64,
) -> i32 {
    let window = DVec4::new(window_x, window_y, window_z, clip_w);
    let point = view(modelview, projection, viewport).and_then(|view| view.unproject4(window, [near, far]));
    // SAFETY: each has room for a number.
    unsafe { store(point, [x, y, z, w]) }
}
