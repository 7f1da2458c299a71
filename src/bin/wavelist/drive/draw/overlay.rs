//! The speed and the keys, in the top left corner.

use wavelist::glam::vec2;
use wavelist::legacy::{BlendFactor, Capability, Context, MatrixMode};

use super::font;
use crate::drive::camera::View;

/// It leaves the matrices changed.
pub fn draw(gl: &mut Context, speed: f32, view: View) {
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
    font::write(gl, &figure, vec2(22.0, -46.0), 3.0);
    gl.line_width(unit);
    font::write(gl, "KM/H", vec2(24.0 + 3.0 * font::ADVANCE * figure.len() as f32, -46.0), 1.0);
    for (row, (key, action)) in keys.into_iter().enumerate() {
        let y = -67.0 - 14.0 * row as f32;
        gl.color([1.0, 0.85, 0.45]);
        font::write(gl, key, vec2(22.0, y), 1.0);
        gl.color([1.0; 3]);
        font::write(gl, action, vec2(22.0 + 13.0 * font::ADVANCE, y), 1.0);
    }
}
