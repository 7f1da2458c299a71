//! What differs from one driver to the next.

use std::cell::Cell;
use std::sync::Arc;

use wavelist::glow;
use wavelist::legacy::{Buffers, Capability, Context, Primitive};
use wavelist::render::Paint;
use wavelist::window::Sampling;

use crate::studio::{SQUARE, distinct_colors, model, studio};

#[test]
fn a_multisampled_sliver_shows_no_colour_that_its_corners_lack() {
    let mut headless = studio();
    headless.set_sampling(Sampling::Multi(4)).unwrap();
    let gl = headless.gl();
    gl.disable(Capability::Lighting);
    gl.clear_color([0.5, 0.5, 0.5, 1.0]);
    gl.clear(Buffers::COLOR | Buffers::DEPTH);
    for x in (-90..90).map(|step| step as f32 / 100.0) {
        let mut sliver = gl.begin(Primitive::Triangles);
        sliver.color([0.45; 3]).vertex2([x, -1.0]).vertex2([x + 0.07, 1.0]).color([0.55; 3]).vertex2([x + 0.002, -1.0]);
    }
    let picture = headless.picture().unwrap();
    assert!(distinct_colors(&picture) > 3);
    assert_eq!(picture.pixels().iter().filter(|[red, ..]| !(114..=141).contains(red)).count(), 0);
}

#[test]
fn a_wide_line_has_its_width_with_and_without_samples() {
    for sampling in [Sampling::Multi(1), Sampling::Multi(4), Sampling::Super] {
        let mut headless = studio();
        headless.set_sampling(sampling).unwrap();
        let gl = headless.gl();
        gl.disable(Capability::Lighting);
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.line_width(6.0);
        gl.begin(Primitive::Lines).vertex2([-2.0, 0.0]).vertex2([2.0, 0.0]);
        let picture = headless.picture().unwrap();
        assert_eq!((0..picture.height()).filter(|&y| picture.pixel(20, y)[0] > 127).count(), 6, "{sampling:?}");
    }
}

#[test]
#[allow(unsafe_code, reason = "it stands in for part of the driver")]
fn a_driver_that_is_out_of_memory_gives_an_error() {
    thread_local!(static ERROR: Cell<u32> = const { Cell::new(glow::NO_ERROR) });
    extern "system" fn get_error() -> u32 {
        ERROR.take()
    }
    extern "system" fn buffer_data(_target: u32, _size: isize, _bytes: *const u8, _usage: u32) {
        ERROR.set(glow::OUT_OF_MEMORY);
    }

    let headless = studio();
    // SAFETY: the context is current, and both functions have OpenGL's signatures.
    let mut gl = unsafe {
        let gl = glow::Context::from_loader_function_cstr(|name| match name.to_bytes() {
            b"glGetError" => get_error as *const _,
            b"glBufferData" => buffer_data as *const _,
            _ => headless.proc_address(name),
        });
        Context::from_glow(Arc::new(gl)).unwrap()
    };
    let square = model(&format!("{SQUARE}f 1 2 3 4"), "");
    let error = gl.compile_with(&square, &Default::default(), Paint::Materials).unwrap_err();
    assert!(error.to_string().contains("out of memory"), "{error}");
}
