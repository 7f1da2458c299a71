//! What makes a large model fast must not change its picture.

use std::fmt::Write;

use wavelist::bake::{Batch, Options, bake, levels};
use wavelist::glam::Vec3;
use wavelist::image::Image;
use wavelist::legacy::{Buffers, Capability, ClipPlane, Context, LightModel, MatrixMode, Primitive};
use wavelist::material::MaterialImages;
use wavelist::model::{Model, Normals, RayCaster};
use wavelist::render::{CompiledModel, Paint};
use wavelist::window::Sampling;

use crate::studio::*;

const CELLS: usize = 100;

/// Hills over the whole picture, red on the left and green on the right.
fn hills() -> Model {
    let mut obj = String::new();
    for node in 0..(CELLS + 1) * (CELLS + 1) {
        let [x, y] = [node % (CELLS + 1), node / (CELLS + 1)].map(|step| 2.0 * step as f32 / CELLS as f32 - 1.0);
        writeln!(obj, "v {x} {y} {}", 0.2 * (3.0 * x).sin() * (2.0 * y).cos()).unwrap();
    }
    for (column, row) in (0..CELLS * CELLS).map(|cell| (cell / CELLS, cell % CELLS)) {
        let [a, b, c, d] = [1, 2, CELLS + 3, CELLS + 2].map(|step| row * (CELLS + 1) + column + step);
        writeln!(obj, "usemtl {}\nf {a} {b} {c} {d}", if 2 * column < CELLS { "red" } else { "green" }).unwrap();
    }
    model(&obj, "newmtl red\nKd 1 0 0\nnewmtl green\nKd 0 1 0")
}

fn smooth(model: &Model) -> Vec<Batch<'_>> {
    bake(model, &Options::new().normals(Normals::smooth(180.0)))
}

fn picture(model: &Model, batches: &[Batch], paint: Paint, prepare: impl FnOnce(&mut Context)) -> Image {
    let mut headless = studio();
    let gl = headless.gl();
    let list =
        CompiledModel::from_batches(gl, model, batches, &MaterialImages::default(), paint).unwrap().whole().clone();
    prepare(gl);
    gl.call_list(&list).unwrap();
    headless.picture().unwrap()
}

fn largest_difference(one: &Image, other: &Image) -> u8 {
    let channels = one.pixels().iter().flatten().zip(other.pixels().iter().flatten());
    channels.map(|(one, other)| one.abs_diff(*other)).max().unwrap()
}

#[test]
fn a_reordered_batch_draws_the_same() {
    let model = hills();
    let plain = smooth(&model);
    let reordered: Vec<_> = plain.iter().map(Batch::reordered).collect();
    assert_ne!(plain[0].indices(), reordered[0].indices());
    let [plain, reordered] = [&plain, &reordered].map(|batches| picture(&model, batches, Paint::Materials, |_| ()));
    assert!(distinct_colors(&plain) > 20 && plain == reordered);
}

#[test]
fn levels_are_simpler_within_their_error_and_leave_no_gap_between_materials() {
    let model = hills();
    let (full, caster) = (smooth(&model), RayCaster::new(&model));
    let (expected, levels) = (picture(&model, &full, Paint::Materials, |_| ()), levels(&full));
    assert!(levels.len() >= 2);
    let mut before = 3 * model.triangle_count();
    for level in levels {
        let count = level.batches().iter().map(|batch| batch.indices().len()).sum();
        assert!(count < std::mem::replace(&mut before, count));
        for batch in level.batches() {
            for triangle in batch.indices().chunks(3) {
                let middle = triangle.iter().map(|&at| batch.positions()[at as usize]).sum::<Vec3>() / 3.0;
                let hit = caster.cast(middle.with_z(1.0), Vec3::NEG_Z).unwrap();
                assert!(hit.position.distance(middle) < 2.0 * level.error());
            }
        }
        assert!(largest_difference(&picture(&model, level.batches(), Paint::Materials, |_| ()), &expected) < 12);
    }
}

#[test]
fn skipping_what_is_off_screen_leaves_the_picture_whole() {
    let model = hills();
    let batches: Vec<_> = smooth(&model).iter().map(Batch::reordered).collect();
    for shift in [[0.0, 0.0, 0.0], [3.5, 2.0, 0.0], [-4.5, -3.0, 0.0], [9.0, 0.0, 0.0]] {
        let zoom = |gl: &mut Context| {
            gl.translate(shift);
            gl.scale([5.0, 5.0, 1.0]);
        };
        let mut headless = studio();
        zoom(headless.gl());
        for batch in &batches {
            let mut block = headless.gl().begin(Primitive::Triangles);
            for at in batch.indices().iter().map(|&at| at as usize) {
                block.normal(batch.normals()[at]).vertex(batch.positions()[at]);
            }
        }
        let skipped = picture(&model, &batches, Paint::Current, zoom);
        assert!(largest_difference(&skipped, &headless.picture().unwrap()) <= 1, "{shift:?}");
    }
}

/// A bumpy tube of 132,000 triangles with open ends and a slit, so that some back faces show and most do not.
///
/// Its rings are of two solid materials, one with holes, and glass.
fn tube() -> Model {
    const AROUND: usize = 300;
    let mut obj = String::new();
    for (ring, step) in (0..221 * (AROUND + 1)).map(|node| (node / (AROUND + 1), node % (AROUND + 1))) {
        let (along, angle) = (ring as f32 / 137.0 - 0.8, 6.0 * step as f32 / AROUND as f32);
        let radius = 0.4 + 0.1 * (9.0 * along).sin() * (5.0 * angle).cos();
        writeln!(obj, "v {} {} {along}\nvt {angle} {along}", radius * angle.cos(), radius * angle.sin()).unwrap();
    }
    for (ring, step) in (0..220 * AROUND).map(|cell| (cell / AROUND, cell % AROUND)) {
        let [a, b, c, d] = [1, 2, AROUND + 3, AROUND + 2].map(|offset| ring * (AROUND + 1) + step + offset);
        let material = if ring / 20 == 5 { "glass" } else { ["red", "holes", "green"][ring / 20 % 3] };
        writeln!(obj, "usemtl {material}\nf {a}/{a} {b}/{b} {c}/{c} {d}/{d}").unwrap();
    }
    let library = "newmtl red\nKd 1 0 0\nnewmtl holes\nmap_Kd holes.png\nnewmtl green\nKd 0 1 0\nKs 1 1 1\n\
        newmtl glass\nKd 0 0 1\nd 0.5";
    let holes = Image::from_fn(8, 8, |x, y| [255, 255, 0, if (x / 4 + y / 4) % 2 == 0 { 255 } else { 0 }]);
    textured(&obj, library, &[("holes.png", holes)])
}

#[test]
fn skipping_what_is_hidden_changes_no_pixel() {
    let (model, mut random) = (tube(), fastrand::Rng::with_seed(8));
    let mut headless = studio();
    headless.gl().light_model(LightModel::TwoSide(true));
    let (batches, images) = (smooth(&model), MaterialImages::load(&model));
    let lists = [Paint::Materials, Paint::Colors, Paint::Current]
        .map(|paint| CompiledModel::from_batches(headless.gl(), &model, &batches, &images, paint).unwrap());
    for round in 0..24 {
        let list = &lists[[0, 1, 0, 2, 0, 0, 1, 0][round / 3]];
        let sampling = if round < 18 { [Sampling::Super, Sampling::Multi(1)][round % 2] } else { Sampling::Multi(4) };
        headless.set_sampling(sampling).unwrap();
        let gl = headless.gl();
        gl.matrix_mode(MatrixMode::Projection);
        gl.load_identity();
        gl.perspective(60.0, 1.0, 0.1, 5.0);
        gl.matrix_mode(MatrixMode::Modelview);
        gl.load_identity();
        // The nearest of these is inside the tube.
        gl.translate([0.0, 0.0, [-0.2, -1.1, -2.0][round % 3]]);
        gl.rotate(360.0 * random.f32(), [random.f32(), random.f32(), random.f32()]);
        gl.clip_plane(ClipPlane::P0, [1.0, 0.0, 0.0, 0.2]);
        gl.set_enabled(ClipPlane::P0, round % 4 == 3);
        // A stencil test that always passes changes nothing, but every triangle is then drawn.
        let [(sifted, sent), (whole, all)] = [false, true].map(|is_whole| {
            let gl = headless.gl();
            gl.set_enabled(Capability::StencilTest, is_whole);
            gl.clear(Buffers::COLOR | Buffers::DEPTH);
            gl.take_statistics();
            gl.call_list(list.solid()).unwrap();
            let indices = gl.take_statistics().indices;
            // This shows which material or colour was left set.
            gl.rect(-0.02, -0.02, 0.02, 0.02);
            gl.call_list(list.translucent()).unwrap();
            (headless.picture().unwrap(), indices)
        });
        assert!(distinct_colors(&whole) > 20 && sifted == whole, "round {round}");
        // ES cannot read depths back, which is how hidden faces are found.
        let can_skip = headless.gl().is_software() && std::env::var("WAVELIST_GL").as_deref() != Ok("es");
        assert_eq!(4 * sent < 3 * all, can_skip, "round {round}: {sent} of {all}");
    }
}

#[test]
fn a_dense_model_is_whole_in_viewports_that_take_turns_or_reach_far_past_the_picture() {
    let (model, mut headless) = (tube(), studio());
    headless.set_sampling(Sampling::Multi(4)).unwrap();
    let list =
        CompiledModel::from_batches(headless.gl(), &model, &smooth(&model), &MaterialImages::default(), Paint::Current)
            .unwrap()
            .whole()
            .clone();
    let [sifted, whole] = [false, true].map(|is_whole| {
        let gl = headless.gl();
        gl.set_enabled(Capability::StencilTest, is_whole);
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.load_identity();
        gl.rotate(50.0, [1.0, 1.0, 0.0]);
        for (x, y, width, height) in [(0, 24, 24, 24), (24, 0, 24, 24), (0, 0, 24, 24), (9000, 0, 9000, 48)] {
            gl.viewport(x, y, width, height);
            gl.call_list(&list).unwrap();
        }
        headless.picture().unwrap()
    });
    assert!(distinct_colors(&whole) > 20 && sifted == whole);
}

#[test]
fn supersampling_keeps_sizes_in_pixels_and_smooths_edges() {
    let [plain, supersampled] = [Sampling::Multi(1), Sampling::Super].map(|sampling| {
        let mut headless = studio();
        headless.set_sampling(sampling).unwrap();
        let gl = headless.gl();
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.disable(Capability::Lighting);
        gl.viewport(8, 4, 40, 40);
        gl.scissor(10, 0, 100, 100);
        gl.enable(Capability::ScissorTest);
        gl.line_width(4.0);
        gl.point_size(6.0);
        gl.begin(Primitive::Lines).color(Vec3::X).vertex2([-1.0, 0.5]).vertex2([1.0, 0.5]);
        gl.begin(Primitive::Points).color(Vec3::Y).vertex2([0.0, 0.0]);
        let aligned = gl.read_pixels(2, 3, 55, 50).unwrap();
        gl.begin(Primitive::Triangles).color(Vec3::Z).vertex2([-0.9, -0.9]).vertex2([0.8, -0.7]).vertex2([0.1, -0.3]);
        (aligned, distinct_colors(&headless.picture().unwrap()))
    });
    assert!(plain.0 == supersampled.0);
    assert_eq!((plain.1, supersampled.1), (4, 7));
}
