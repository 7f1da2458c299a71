//! Small helpers that set the GL state for part of a frame.

use wavelist::glam::{Mat4, Vec3};
use wavelist::legacy::{Attribs, Context, Error};

pub fn with_own_state(gl: &mut Context, draw: impl FnOnce(&mut Context) -> Result<(), Error>) -> Result<(), Error> {
    gl.push_attrib(Attribs::ALL);
    draw(gl)?;
    gl.pop_attrib()
}

pub fn with_transform(
    gl: &mut Context,
    transform: Mat4,
    draw: impl FnOnce(&mut Context) -> Result<(), Error>,
) -> Result<(), Error> {
    gl.push_matrix();
    gl.mult_matrix(transform);
    draw(gl)?;
    gl.pop_matrix()
}

pub fn opaque(color: Vec3) -> [f32; 4] {
    color.extend(1.0).into()
}
