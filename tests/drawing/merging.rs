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

/// Small things, each with its own matrix, colour and perhaps material, from blocks and from lists.
fn scatter(gl: &mut Context, seed: u64, is_apart: bool) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut unit = move || random.f32();
    let shape = |gl: &mut Context, primitive| {
        let mut block = gl.begin(primitive);
        // The first vertex takes the caller's normal and colour.
        block.vertex2([-1.0, -1.0]).normal([0.6, 0.0, 0.8]).vertex2([1.0, -1.0]).vertex([1.0, 1.0, 0.5]);
        block.color([1.0, 0.5, 0.0]).tex_coord([1.0, 0.5]).vertex2([-1.0, 1.0]);
    };
    let primitive = [Primitive::TriangleFan, Primitive::LineLoop, Primitive::Points][seed as usize % 3];
    let list = gl.new_list(|gl| {
        shape(gl, primitive);
        Ok(())
    });
    let list = list.unwrap();
    for _ in 0..40 {
        gl.push_matrix();
        gl.translate([unit(), unit(), unit()].map(|share| 1.6 * share - 0.8));
        gl.rotate(360.0 * unit(), [unit(), unit(), 1.0]);
        gl.scale([unit(), unit(), unit()].map(|share| 0.05 + 0.15 * share));
        gl.color([unit(), unit(), unit()]);
        gl.normal([0.0, unit(), 1.0]);
        if seed & 1 == 0 {
            gl.material(Face::Front, MaterialParam::AmbientAndDiffuse([unit(), unit(), unit(), 1.0]));
            gl.material(Face::Back, MaterialParam::Emission([unit(), 0.0, unit(), 1.0]));
            gl.material(Face::FrontAndBack, MaterialParam::Specular([unit(); 4]));
            gl.material(Face::Front, MaterialParam::Shininess(9.0 * unit()));
        }
        if unit() < 0.5 {
            gl.call_list(&list).unwrap()
        } else {
            shape(gl, primitive)
        }
        gl.pop_matrix().unwrap();
        if is_apart {
            gl.flush().unwrap();
        }
    }
}

#[test]
fn things_with_their_own_matrices_and_materials_draw_as_they_do_one_by_one() {
    use Capability::*;
    let mut headless = Headless::new(&Options::new().size(96, 96).samples(1)).unwrap();
    for seed in 0..24 {
        let [joined, apart] = [false, true].map(|is_apart| {
            let (gl, mut random) = (headless.gl(), fastrand::Rng::with_seed(seed));
            gl.push_attrib(Attribs::ALL);
            gl.clear(Buffers::COLOR | Buffers::DEPTH);
            gl.enable(wavelist::legacy::Light::L0);
            gl.set_enabled(Lighting, seed % 4 != 3);
            for capability in [DepthTest, Normalize, Fog, ColorMaterial, CullFace, PerPixelLighting, LineStipple] {
                gl.set_enabled(capability, random.u8(..3) == 0);
            }
            gl.light_model(LightModel::TwoSide(random.bool()));
            gl.line_stipple(1, 0x3f3f);
            gl.line_width(*random.choice(&[1.0, 3.0]).unwrap());
            gl.polygon_mode(Face::FrontAndBack, if seed % 9 == 6 { PolygonMode::Line } else { PolygonMode::Fill });
            gl.shade_model(if random.bool() { ShadeModel::Flat } else { ShadeModel::Smooth });
            scatter(gl, seed, is_apart);
            gl.pop_attrib().unwrap();
            headless.picture().unwrap()
        });
        assert!(joined.pixels().iter().filter(|pixel| pixel[..3] != [0; 3]).count() > 40, "seed {seed} shows little");
        let mut pairs = joined.pixels().iter().flatten().zip(apart.pixels().iter().flatten());
        assert!(pairs.all(|(one, other)| one.abs_diff(*other) <= 1), "with seed {seed}");
    }
}

#[test]
fn they_make_one_draw_whose_depths_equal_those_of_many() {
    let mut headless = Headless::new(&Options::new().size(96, 96).samples(1)).unwrap();
    let gl = headless.gl();
    gl.matrix_mode(MatrixMode::Projection);
    gl.perspective(70.0, 1.0, 0.3, 9.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.look_at([0.3, 0.4, 1.7], [0.0; 3], [0.0, 1.0, 0.0]);
    for capability in [Capability::DepthTest, Capability::Lighting] {
        gl.enable(capability);
    }
    gl.clear(Buffers::COLOR | Buffers::DEPTH);
    scatter(gl, 0, false);
    assert_eq!(gl.take_statistics().draw_calls, 1);
    let lit =
        |headless: &mut Headless| headless.picture().unwrap().pixels().iter().filter(|it| it[..3] != [0; 3]).count();
    let covered = lit(&mut headless);
    assert!(covered > 400);

    let gl = headless.gl();
    gl.clear(Buffers::COLOR);
    gl.disable(Capability::Lighting);
    gl.depth_func(Comparison::Equal);
    scatter(gl, 0, true);
    assert_eq!((gl.take_statistics().draw_calls, lit(&mut headless)), (40, covered));
}
