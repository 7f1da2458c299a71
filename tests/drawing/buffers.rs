//! The buffers of a picture that is anti-aliased, which the comparison with a real pipeline never is.

use wavelist::legacy::*;
use wavelist::window::{Headless, Sampling};

use crate::studio::{SIDE, at, studio};

fn each_sampling(check: impl Fn(&mut Headless)) {
    for sampling in [Sampling::Multi(1), Sampling::Multi(4), Sampling::Super] {
        println!("{sampling:?}");
        let mut headless = studio();
        headless.set_sampling(sampling).unwrap();
        headless.gl().disable(Capability::Lighting);
        headless.gl().clear(Buffers::COLOR | Buffers::DEPTH | Buffers::STENCIL);
        check(&mut headless);
        headless.gl().flush().unwrap();
    }
}

#[test]
fn depths_and_stencil_values_are_read_and_are_zero_outside() {
    each_sampling(|headless| {
        let gl = headless.gl();
        gl.enable(Capability::StencilTest);
        gl.stencil_func(Comparison::Always, 165, 255);
        gl.stencil_op(StencilAction::Keep, StencilAction::Keep, StencilAction::Replace);
        gl.translate([0.0, 0.0, 1.0]);
        gl.rect(-1.0, -1.0, 1.0, 0.0);
        let (mut depths, mut values) = ([9.0_f32; 4], [9_u8; 4]);
        gl.read_pixels_into(-1, 31, PixelLayout::new([2, 2], PixelFormat::Depth), &mut depths).unwrap();
        gl.read_pixels_into(63, 31, PixelLayout::new([2, 2], PixelFormat::Stencil), &mut values).unwrap();
        assert_eq!((depths.map(|it| (it * 1e4).round()), values), ([0.0, 2500.0, 0.0, 1e4], [165, 0, 0, 0]));
    });
}

#[test]
fn pixels_come_back_as_they_were_drawn() {
    each_sampling(|headless| {
        let (gl, layout) = (headless.gl(), PixelLayout::new([5, 3], PixelFormat::Rgba));
        let (drawn, mut read): (Vec<u8>, _) = ((0..60).map(|at| 4 * at).collect(), [0_u8; 60]);
        gl.raster_pos2([0.0, 0.0]);
        gl.draw_pixels(layout, &drawn);
        gl.accum(AccumOp::Load, 0.5);
        gl.clear(Buffers::COLOR);
        gl.accum(AccumOp::Return, 2.0);
        gl.read_pixels_into(32, 32, layout, &mut read).unwrap();
        assert_eq!(read[..], drawn);
    });
}

#[test]
fn a_swap_copies_the_back_and_xor_in_the_front_undoes_itself() {
    each_sampling(|headless| {
        let gl = headless.gl();
        gl.disable(Capability::DepthTest);
        gl.read_buffer(ReadBuffer::Front);
        gl.color([0.2, 0.4, 0.6]);
        gl.rect(-1.0, -1.0, 0.0, 1.0);
        assert_eq!(at(&gl.read_pixels(0, 0, SIDE, SIDE).unwrap(), -0.5, 0.0), [0, 0, 0, 255]);
        gl.swap_buffers();
        let swapped = gl.read_pixels(0, 0, SIDE, SIDE).unwrap();
        assert_eq!(at(&swapped, -0.5, 0.0), [51, 102, 153, 255]);

        gl.draw_buffer(DrawBuffer::Front);
        gl.enable(Capability::ColorLogicOp);
        gl.logic_op(LogicOp::Xor);
        gl.color([0.9, 0.3, 0.7]);
        let mut band = || {
            headless.gl().begin(Primitive::LineLoop).vertex2([-0.8, -0.7]).vertex2([0.9, -0.2]).vertex2([-0.3, 0.8]);
            headless.picture().unwrap()
        };
        assert!(band() != swapped);
        assert!(band() == swapped);
    });
}

#[test]
fn a_swap_is_kept_even_if_the_front_is_named_only_later() {
    each_sampling(|headless| {
        let gl = headless.gl();
        gl.rect(-1.0, -1.0, 1.0, 1.0);
        gl.swap_buffers();
        gl.clear(Buffers::COLOR);
        gl.read_buffer(ReadBuffer::Front);
        assert_eq!(at(&gl.read_pixels(0, 0, SIDE, SIDE).unwrap(), 0.0, 0.0), [255; 4]);
    });
}
