//! Capabilities, rasterisation, the tests and blending, and whole buffers.

use wavelist::legacy::*;

use crate::gl::constants::*;
use crate::gl::dispatch::Outcome;
use crate::gl::enums::{Constant, attribs, capability, named};
use crate::gl::pointers::size;

/// Defines calls whose arguments are all constants.
macro_rules! with_constants {
    ($($call:ident($($constant:ident),+);)+) => {$(
        pub fn $call(gl: &mut Context, $($constant: u32),+) -> Outcome {
            gl.$call($(named($constant)?),+);
            Ok(())
        }
    )+};
}

with_constants! {
    blend_equation(equation);
    blend_equation_separate(color, alpha);
    blend_func(source, destination);
    blend_func_separate(source, destination, alpha_source, alpha_destination);
    cull_face(face);
    depth_func(comparison);
    front_face(winding);
    hint(hint, mode);
    logic_op(operation);
    polygon_mode(face, mode);
    stencil_op(fail, depth_fail, pass);
}

pub fn enable(gl: &mut Context, constant: u32) -> Outcome {
    set_enabled(gl, constant, true)
}

pub fn disable(gl: &mut Context, constant: u32) -> Outcome {
    set_enabled(gl, constant, false)
}

fn set_enabled(gl: &mut Context, constant: u32, is_enabled: bool) -> Outcome {
    match capability(constant) {
        Ok(Some(capability)) => gl.set_enabled(capability, is_enabled),
        Ok(None) => {}
        // Programs written for `GL_EXT_vertex_array` switch their arrays in this way.
        Err(_) => gl.client_mut().set_enabled(named(constant)?, is_enabled),
    }
    Ok(())
}

pub fn push_attrib(gl: &mut Context, mask: u32) {
    gl.push_attrib(attribs(mask));
}

pub fn pop_attrib(gl: &mut Context) -> Outcome {
    gl.pop_attrib()
}

pub fn point_size(gl: &mut Context, size: f32) {
    gl.point_size(size);
}

pub fn line_width(gl: &mut Context, width: f32) {
    gl.line_width(width);
}

pub fn line_stipple(gl: &mut Context, factor: i32, pattern: u16) {
    gl.line_stipple(factor.max(0) as u32, pattern);
}

pub fn polygon_offset(gl: &mut Context, factor: f32, units: f32) {
    gl.polygon_offset(factor, units);
}

pub fn sample_coverage(gl: &mut Context, share: f32, invert: u8) {
    gl.sample_coverage(share, invert != 0);
}

pub fn scissor(gl: &mut Context, x: i32, y: i32, width: i32, height: i32) -> Outcome {
    gl.scissor(x, y, size(width)?, size(height)?);
    Ok(())
}

pub fn alpha_func(gl: &mut Context, comparison: u32, reference: f32) -> Outcome {
    named(comparison).map(|comparison| gl.alpha_func(comparison, reference))
}

pub fn stencil_func(gl: &mut Context, comparison: u32, reference: i32, mask: u32) -> Outcome {
    named(comparison).map(|comparison| gl.stencil_func(comparison, reference.clamp(0, 255) as u8, mask as u8))
}

pub fn blend_color(gl: &mut Context, red: f32, green: f32, blue: f32, alpha: f32) {
    gl.blend_color([red, green, blue, alpha]);
}

pub fn color_mask(gl: &mut Context, red: u8, green: u8, blue: u8, alpha: u8) {
    gl.color_mask(red != 0, green != 0, blue != 0, alpha != 0);
}

pub fn depth_mask(gl: &mut Context, write: u8) {
    gl.depth_mask(write != 0);
}

pub fn index_mask(gl: &mut Context, mask: u32) {
    gl.index_mask(mask);
}

pub fn clear_index(gl: &mut Context, index: f32) {
    gl.clear_index(index);
}

pub fn stencil_mask(gl: &mut Context, mask: u32) {
    gl.stencil_mask(mask as u8);
}

pub fn draw_buffer(gl: &mut Context, buffer: u32) -> Outcome {
    color_buffer(buffer).map(|buffer| gl.draw_buffer(buffer))
}

pub fn read_buffer(gl: &mut Context, buffer: u32) -> Outcome {
    color_buffer(buffer).map(|buffer| gl.read_buffer(buffer))
}

fn color_buffer<T: Constant>(buffer: u32) -> Outcome<T> {
    match buffer {
        RIGHT | FRONT_RIGHT | BACK_RIGHT | AUX0..=AUX3 => Err(Error::InvalidOperation("there is no such buffer")),
        _ => named(buffer),
    }
}

pub fn clear(gl: &mut Context, mask: u32) -> Outcome {
    if mask & !(COLOR_BUFFER_BIT | DEPTH_BUFFER_BIT | STENCIL_BUFFER_BIT | ACCUM_BUFFER_BIT) != 0 {
        return Err(Error::InvalidValue("the mask has a bit of no buffer"));
    }
    let buffers = [
        (COLOR_BUFFER_BIT, Buffers::COLOR),
        (DEPTH_BUFFER_BIT, Buffers::DEPTH),
        (STENCIL_BUFFER_BIT, Buffers::STENCIL),
        (ACCUM_BUFFER_BIT, Buffers::ACCUM),
    ];
    gl.clear(buffers.into_iter().filter(|(bit, _)| mask & bit != 0).map(|(_, buffer)| buffer).collect());
    Ok(())
}

pub fn clear_color(gl: &mut Context, red: f32, green: f32, blue: f32, alpha: f32) {
    gl.clear_color([red, green, blue, alpha]);
}

pub fn clear_accum(gl: &mut Context, red: f32, green: f32, blue: f32, alpha: f32) {
    gl.clear_accum([red, green, blue, alpha]);
}

pub fn clear_depth(gl: &mut Context, depth: f64) {
    gl.clear_depth(depth as f32);
}

pub fn clear_stencil(gl: &mut Context, value: i32) {
    gl.clear_stencil(value as u8);
}

pub fn accum(gl: &mut Context, operation: u32, value: f32) -> Outcome {
    named(operation).map(|operation| gl.accum(operation, value))
}

pub fn flush(gl: &mut Context) -> Outcome {
    gl.flush()
}

pub fn finish(gl: &mut Context) -> Outcome {
    gl.finish()
}
