//! A small picture of the square from -1 to 1, lit by OpenGL's default light from straight ahead.

use std::collections::HashSet;

use wavelist::bake;
use wavelist::image::Image;
use wavelist::legacy::{Buffers, Capability, Context, Light, MatrixMode};
use wavelist::model::Model;
use wavelist::obj::Loader;
use wavelist::render::Paint;
use wavelist::source::Source;
use wavelist::window::{Headless, Options};

pub const SIDE: u32 = 64;

/// Fills the picture, facing the viewer.
pub const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

pub fn studio() -> Headless {
    let mut headless = Headless::new(&Options::new().size(SIDE, SIDE).samples(1)).unwrap();
    let gl = headless.gl();
    gl.clear_color([0.0, 0.0, 0.0, 1.0]);
    gl.clear(Buffers::COLOR | Buffers::DEPTH);
    gl.matrix_mode(MatrixMode::Projection);
    gl.ortho(-1.0, 1.0, -1.0, 1.0, -2.0, 2.0);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.enable(Capability::DepthTest);
    gl.enable(Capability::Lighting);
    gl.enable(Light::L0);
    headless
}

pub fn model(obj: &str, mtl: &str) -> Model {
    textured(obj, mtl, &[])
}

/// A model whose textures are PNG files in memory.
pub fn textured(obj: &str, mtl: &str, images: &[(&str, Image)]) -> Model {
    let encoded = images.iter().map(|(name, image)| {
        let mut bytes = Vec::new();
        image.write_png(&mut bytes).unwrap();
        (*name, bytes)
    });
    let source = Source::memory(encoded.chain([("look.mtl", mtl.into())]));
    let loaded = Loader::new().source(source).parse(format!("mtllib look.mtl\n{obj}")).unwrap();
    assert_eq!(loaded.warnings(), []);
    loaded.into_model()
}

pub fn draw_with(model: &Model, options: &bake::Options, prepare: impl FnOnce(&mut Context)) -> Image {
    let mut headless = studio();
    let gl = headless.gl();
    prepare(gl);
    let list = gl.compile_with(model, options, Paint::Materials).unwrap();
    gl.call_list(&list).unwrap();
    headless.picture().unwrap()
}

pub fn draw(model: &Model) -> Image {
    draw_with(model, &bake::Options::new(), |_| ())
}

/// The pixel at a point of the square.
pub fn at(picture: &Image, x: f32, y: f32) -> [u8; 4] {
    let place = |coordinate: f32| ((coordinate + 1.0) / 2.0 * SIDE as f32) as u32;
    picture.pixel(place(x), place(-y))
}

#[track_caller]
pub fn assert_color(pixel: [u8; 4], expected: [f32; 3]) {
    let is_close = pixel.iter().zip(expected).all(|(&got, want)| (f32::from(got) - 255.0 * want).abs() <= 1.5);
    assert!(is_close, "{pixel:?} is not {:?}", expected.map(|channel| 255.0 * channel));
}

pub fn distinct_colors(picture: &Image) -> usize {
    picture.pixels().iter().collect::<HashSet<_>>().len()
}
