//! Blocks and arrays that are joined or cut on their way to the driver draw what they would one by one.

use wavelist::glam::Vec2;
use wavelist::legacy::*;
use wavelist::window::{Headless, Options, Profile};

fn on_es(samples: u32) -> Headless {
    Headless::new(&Options::new().size(96, 96).samples(samples).profile(Profile::Embedded)).unwrap()
}

#[test]
fn shapes_with_wide_outlines_make_one_draw_and_the_same_picture() {
    for (samples, shade_model) in [(1, ShadeModel::Smooth), (4, ShadeModel::Flat)] {
        let [(joined, joined_draws), (apart, draws)] = [false, true].map(|is_apart| {
            let (mut headless, mut random) = (on_es(samples), fastrand::Rng::with_seed(26));
            let gl = headless.gl();
            gl.clear(Buffers::COLOR);
            gl.line_width(3.0);
            gl.shade_model(shade_model);
            gl.enable(Capability::CullFace);
            for primitive in [Primitive::LineLoop, Primitive::TriangleFan, Primitive::Lines, Primitive::Quads].repeat(5)
            {
                let mut block = gl.begin(primitive);
                for _ in 0..4 {
                    block.color_ub([(); 3].map(|()| random.u8(..))).vertex2([(); 2].map(|()| 2.4 * random.f32() - 1.2));
                }
                block.end();
                if is_apart {
                    gl.flush().unwrap();
                }
            }
            let draws = gl.take_statistics().draw_calls;
            (headless.picture().unwrap(), draws)
        });
        assert_eq!((joined_draws, draws), (1, 20));
        let pairs = joined.pixels().iter().flatten().zip(apart.pixels().iter().flatten());
        assert!(pairs.into_iter().all(|(one, other)| one.abs_diff(*other) <= 1), "with {samples} samples");
    }
}

#[test]
fn a_long_block_or_array_loses_no_primitive_where_it_is_cut() {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    let cells = (0..96 * 96).map(|cell| Vec2::new((cell % 96) as f32, (cell / 96) as f32));
    let quads: Vec<Vec2> = cells.flat_map(|cell| corners.map(|corner| (cell + corner) / 48.0 - 1.0)).collect();
    for is_array in [false, true] {
        let mut headless = on_es(1);
        let gl = headless.gl();
        gl.clear(Buffers::COLOR);
        // It leaves a count that is no multiple of four before the quads.
        gl.begin(Primitive::Triangles).vertex2([0.0; 2]).vertex2([0.0; 2]).vertex2([0.0; 2]);
        if is_array {
            gl.draw_arrays(Primitive::Quads, &Arrays::new(&quads), 0..quads.len());
        } else {
            quads.iter().fold(&mut gl.begin(Primitive::Quads), |block, &corner| block.vertex2(corner));
        }
        assert!(gl.take_statistics().draw_calls > 1);
        assert!(headless.picture().unwrap().pixels().iter().all(|&pixel| pixel == [255; 4]));
    }
}
