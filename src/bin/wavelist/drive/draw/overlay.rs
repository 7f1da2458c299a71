//! The speed and the keys, in the top left corner.

use wavelist::glut::{self, StrokeFont};
use wavelist::legacy::{BlendFactor, Capability, Context, Error, MatrixMode};

use crate::drive::camera::View;

/// It leaves the matrices changed.
pub fn draw(gl: &mut Context, speed: f32, view: View) -> Result<(), Error> {
    let (mouse, other_view) = if view == View::Chase { ("ORBIT", "DRIVER VIEW") } else { ("LOOK", "CHASE VIEW") };
    let keys = [("WASD/ARROWS", "DRIVE"), ("MOUSE", mouse), ("V", other_view), ("C", "LOOK AHEAD"), ("ESC", "QUIT")];

    // Whole pixels keep thin strokes sharp. The overlay's y runs up to zero at the top.
    let [_, _, width, height] = gl.current_viewport().map(|pixels| pixels as f32);
    let unit = (height / 720.0).round().max(1.0);
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    gl.ortho_2d(-0.5, width - 0.5, -height - 0.5, -0.5);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.load_identity();
    gl.scale([unit, unit, 1.0]);
    gl.disable(Capability::DepthTest);
    gl.enable(Capability::Blend);
    gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    gl.color4([0.04, 0.08, 0.14, 0.6]);
    gl.rect(10.0, -10.0, 205.0, -134.0);

    gl.color([1.0; 3]);
    gl.line_width(3.0 * unit);
    let figure = format!("{}", (speed * 3.6).round() as i32);
    let end = write(gl, &figure, [22.0, -46.0], 24.0)?;
    gl.line_width(unit);
    write(gl, "KM/H", [end + 6.0, -46.0], 9.0)?;
    for (row, (key, action)) in keys.into_iter().enumerate() {
        let y = -67.0 - 14.0 * row as f32;
        gl.color([1.0, 0.85, 0.45]);
        write(gl, key, [22.0, y], 9.0)?;
        gl.color([1.0; 3]);
        write(gl, action, [118.0, y], 9.0)?;
    }
    Ok(())
}

/// Draws from a lower left corner, with capitals of this height, and says where the text ends.
fn write(gl: &mut Context, text: &str, [x, y]: [f32; 2], height: f32) -> Result<f32, Error> {
    gl.push_matrix();
    gl.translate([x, y, 0.0]);
    gl.scale([height / 100.0; 3]);
    glut::stroke_string(gl, StrokeFont::Roman, text);
    gl.pop_matrix().map(|()| x + glut::stroke_length(StrokeFont::Roman, text) * height / 100.0)
}
