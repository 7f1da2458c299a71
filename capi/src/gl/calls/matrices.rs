//! Matrices, the viewport and clip planes.

use wavelist::glam::Mat4;
use wavelist::legacy::*;

use crate::gl::dispatch::Outcome;
use crate::gl::enums::named;
use crate::gl::pointers::{In, size};

pub fn matrix_mode(gl: &mut Context, mode: u32) -> Outcome {
    named(mode).map(|mode| gl.matrix_mode(mode))
}

pub fn push_matrix(gl: &mut Context) {
    gl.push_matrix();
}

pub fn pop_matrix(gl: &mut Context) -> Outcome {
    gl.pop_matrix()
}

pub fn load_identity(gl: &mut Context) {
    gl.load_identity();
}

fn matrix<T: Scalar>(numbers: In<T>) -> Outcome<Mat4> {
    Ok(Mat4::from_cols_array(&numbers.array()?.map(|it| it.whole())))
}

pub fn load_matrix<T: Scalar>(gl: &mut Context, numbers: In<T>) -> Outcome {
    matrix(numbers).map(|matrix| gl.load_matrix(matrix))
}

pub fn mult_matrix<T: Scalar>(gl: &mut Context, numbers: In<T>) -> Outcome {
    matrix(numbers).map(|matrix| gl.mult_matrix(matrix))
}

pub fn load_transpose_matrix<T: Scalar>(gl: &mut Context, numbers: In<T>) -> Outcome {
    matrix(numbers).map(|matrix| gl.load_matrix(matrix.transpose()))
}

pub fn mult_transpose_matrix<T: Scalar>(gl: &mut Context, numbers: In<T>) -> Outcome {
    matrix(numbers).map(|matrix| gl.mult_matrix(matrix.transpose()))
}

pub fn translate<T: Scalar>(gl: &mut Context, x: T, y: T, z: T) {
    gl.translate([x, y, z].map(|it| it.whole()));
}

pub fn rotate<T: Scalar>(gl: &mut Context, degrees: T, x: T, y: T, z: T) {
    gl.rotate(degrees.whole(), [x, y, z].map(|it| it.whole()));
}

pub fn scale<T: Scalar>(gl: &mut Context, x: T, y: T, z: T) {
    gl.scale([x, y, z].map(|it| it.whole()));
}

pub fn frustum(gl: &mut Context, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) {
    gl.frustum(left as f32, right as f32, bottom as f32, top as f32, near as f32, far as f32);
}

pub fn ortho(gl: &mut Context, left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64) {
    gl.ortho(left as f32, right as f32, bottom as f32, top as f32, near as f32, far as f32);
}

pub fn viewport(gl: &mut Context, x: i32, y: i32, width: i32, height: i32) -> Outcome {
    let [widest, tallest] = gl.get(get::MAX_VIEWPORT_DIMS);
    gl.viewport(x, y, widest.min(size(width)?), tallest.min(size(height)?));
    Ok(())
}

pub fn depth_range(gl: &mut Context, near: f64, far: f64) {
    gl.depth_range(near as f32, far as f32);
}

pub fn clip_plane(gl: &mut Context, plane: u32, equation: In<f64>) -> Outcome {
    gl.clip_plane(named(plane)?, equation.array::<4>()?.map(|it| it as f32));
    Ok(())
}
