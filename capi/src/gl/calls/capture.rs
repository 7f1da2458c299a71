//! Selection and feedback, into the program's buffers.

use wavelist::legacy::*;

use crate::gl::dispatch::Outcome;
use crate::gl::enums::named;
use crate::gl::pointers::{Out, size};

pub fn select_buffer(gl: &mut Context, length: i32, buffer: Out<u32>) -> Outcome {
    refuse_during(gl, RenderMode::Select)?;
    gl.client_mut().select_buffer = Some((buffer.address(), size(length)?));
    Ok(())
}

pub fn feedback_buffer(gl: &mut Context, length: i32, kind: u32, buffer: Out<f32>) -> Outcome {
    refuse_during(gl, RenderMode::Feedback)?;
    gl.client_mut().feedback_buffer = Some((buffer.address(), size(length)?, named(kind)?));
    Ok(())
}

fn refuse_during(gl: &Context, mode: RenderMode) -> Outcome {
    if gl.get(get::RENDER_MODE) == mode { Err(Error::InvalidOperation("the buffer is in use")) } else { Ok(()) }
}

pub fn render_mode(gl: &mut Context, mode: u32) -> Outcome<i32> {
    let (mode, &ClientState { select_buffer, feedback_buffer, .. }) = (named(mode)?, gl.client());
    if let (RenderMode::Select, None, _) | (RenderMode::Feedback, _, None) = (mode, select_buffer, feedback_buffer) {
        return Err(Error::InvalidOperation("the mode has no buffer"));
    }
    match (gl.render_mode(mode), select_buffer, feedback_buffer) {
        (Captured::Hits(hits), Some((buffer, room)), _) => {
            let depth = |depth: f32| (f64::from(depth) * f64::from(u32::MAX)) as u32;
            let record =
                |hit: &HitRecord| [&[hit.names.len() as u32, depth(hit.near), depth(hit.far)], &hit.names[..]].concat();
            fill(buffer, room, hits.iter().flat_map(record).collect(), hits.len())
        }
        (Captured::Tokens(tokens), _, Some((buffer, room, kind))) => {
            let numbers: Vec<f32> = tokens.iter().flat_map(|token| token.numbers(kind)).collect();
            let count = numbers.len();
            fill(buffer, room, numbers, count)
        }
        _ => Ok(0),
    }
}

/// Gives `count`, or -1 if not all of the numbers fit.
fn fill<T>(buffer: *mut T, room: usize, numbers: Vec<T>, count: usize) -> Outcome<i32> {
    let result = if numbers.len() > room { -1 } else { count as i32 };
    // SAFETY: the program gave the buffer with this size, and must keep it until its mode ends.
    unsafe { Out::new(buffer) }.write(numbers.into_iter().take(room)).map(|()| result)
}

pub fn init_names(gl: &mut Context) {
    gl.init_names();
}

pub fn push_name(gl: &mut Context, name: u32) {
    gl.push_name(name);
}

pub fn pop_name(gl: &mut Context) {
    gl.pop_name();
}

pub fn load_name(gl: &mut Context, name: u32) {
    gl.load_name(name);
}

pub fn pass_through(gl: &mut Context, value: f32) {
    gl.pass_through(value);
}
