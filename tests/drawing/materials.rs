//! What an OBJ file and its materials can ask for, other than plain lit faces.

use wavelist::bake::Options;
use wavelist::image::Image;
use wavelist::legacy::{Buffers, Capability, Context, Light, LightModel, LightParam};
use wavelist::material::MaterialImages;
use wavelist::model::Model;

use crate::studio::*;

const BLACK: [f32; 3] = [0.0; 3];
const WHITE: [f32; 3] = [1.0; 3];
const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

/// The centres of the top left, top right, bottom left and bottom right quarters.
const QUARTERS: [(f32, f32); 4] = [(-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)];

/// A square that fills the picture at depth `z`.
fn pane(material: &str, z: f32) -> String {
    format!("usemtl {material}\nv -1 -1 {z}\nv 1 -1 {z}\nv 1 1 {z}\nv -1 1 {z}\nf -4 -3 -2 -1\n")
}

/// A material that has just this colour under any light.
fn glowing(name: &str, color: &str, opacity: f32) -> String {
    format!("newmtl {name}\nKa 0\nKd 0\nKe {color}\nd {opacity}\n")
}

/// The square with these statements as its material and `rest` after it. The folder holds the files.
fn textured(statements: &str, files: &[(&str, &[u8])], rest: &str) -> (Model, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let obj = format!("mtllib a.mtl\n{SQUARE}usemtl a\nf 1/1 2/2 3/3 4/4\n{rest}");
    let mtl = format!("{}newmtl a\nKa 0\n{statements}", glowing("blue", "0 0 1", 1.0));
    for (name, bytes) in files.iter().chain(&[("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes())]) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let loaded = wavelist::obj::load(folder.path().join("a.obj")).unwrap();
    assert_eq!(loaded.warnings(), []);
    (loaded.into_model(), folder)
}

/// Draws the square, whose statements name `a.png`, before a blue wall.
fn draw_map(statements: &str, png: &[u8]) -> Image {
    draw(&textured(statements, &[("a.png", png)], &pane("blue", -1.0)).0)
}

fn png(width: u32, height: u32, pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    Image::from_fn(width, height, pixel).write_png(&mut bytes).unwrap();
    bytes
}

fn halves(left: [u8; 4], right: [u8; 4]) -> Vec<u8> {
    png(64, 64, |x, _| if x < 32 { left } else { right })
}

/// Red, green, blue and white, in the order of [`QUARTERS`].
fn flag(x: u32, y: u32) -> [u8; 4] {
    [[[255, 0, 0, 255], [0, 255, 0, 255]], [[0, 0, 255, 255], [255; 4]]][y as usize / 32][x as usize / 32]
}

#[track_caller]
fn assert_quarters(picture: &Image, expected: [[f32; 3]; 4]) {
    for ((x, y), color) in QUARTERS.into_iter().zip(expected) {
        assert_color(at(picture, x, y), color);
    }
}

#[track_caller]
fn assert_halves(picture: &Image, left: [f32; 3], right: [f32; 3]) {
    assert_quarters(picture, [left, right, left, right]);
}

fn painted_pixels(picture: &Image) -> usize {
    picture.pixels().iter().filter(|pixel| pixel[..3] != [0; 3]).count()
}

/// The centres of the pixels at three corners of a square 32 pixels wide.
const CORNERS: [&str; 3] = ["v -0.484375 -0.484375 0", "v 0.515625 -0.484375 0", "v 0.515625 0.515625 0"];

#[test]
fn a_polyline_is_open_and_has_its_unlit_colour() {
    let obj = format!("{}\nusemtl a\nl 1 2 3", CORNERS.join("\n"));
    let picture = draw(&model(&obj, "newmtl a\nKd 1 0.5 0\nKe 0 0 0.25"));
    assert_color(at(&picture, 0.0, -0.48), [1.0, 0.5, 0.25]);
    assert_color(at(&picture, 0.51, 0.0), [1.0, 0.5, 0.25]);
    assert_eq!(painted_pixels(&picture), 64);
}

#[test]
fn only_the_vertices_that_p_names_are_points() {
    let picture = draw(&model(&format!("{}\nusemtl a\np 1 3", CORNERS.join("\n")), "newmtl a\nKd 0 1 0"));
    assert_color(at(&picture, -0.48, -0.48), GREEN);
    assert_color(at(&picture, 0.51, 0.51), GREEN);
    assert_eq!(painted_pixels(&picture), 2);
}

#[test]
fn a_point_cloud_has_its_colours_and_is_lit_if_it_has_normals() {
    let [first, second, third] = CORNERS;
    let cloud = format!("{first} 1 0 0\n{second} 0 1 0\n{third} 0 0 1\n");
    for (normals, shade) in [(String::new(), 1.0), ("vn 0.8 0 0.6\n".repeat(3), 0.2 + 0.6)] {
        let picture = draw(&model(&format!("{cloud}{normals}"), ""));
        assert_color(at(&picture, -0.48, -0.48), [shade, 0.0, 0.0]);
        assert_color(at(&picture, 0.51, -0.48), [0.0, shade, 0.0]);
        assert_color(at(&picture, 0.51, 0.51), [0.0, 0.0, shade]);
        assert_eq!(painted_pixels(&picture), 3);
    }
}

#[test]
fn vertex_colours_replace_the_diffuse_colour_and_keep_the_opacity() {
    let obj = "v -1 -1 0 0.5 0 0\nv 1 -1 0 0 0.5 0\nv 1 1 0 0 0.5 0\nv -1 1 0 0.5 0 0\nusemtl a\nf 1 2 3 4";
    for (opacity, per_pixel) in [(1.0, false), (1.0, true), (0.5, false), (0.5, true)] {
        let model = model(obj, &format!("newmtl a\nKd 0 0 1\nd {opacity}"));
        let picture = draw_with(&model, &Options::new(), |gl| gl.set_enabled(Capability::PerPixelLighting, per_pixel));
        // Column 16 of 64, under 0.2 of ambient light and 1 of diffuse.
        let (across, full) = (16.5 / 64.0, 0.5 * 1.2 * opacity);
        assert_color(at(&picture, -0.5, 0.0), [full * (1.0 - across), full * across, 0.0]);
    }
}

#[test]
fn emission_needs_no_light_and_no_diffuse_map_darkens_it() {
    let map = halves([0, 0, 0, 255], [255; 4]);
    let in_the_dark = |statements| {
        draw_with(&textured(statements, &[("a.png", &map)], "").0, &Options::new(), |gl| gl.disable(Light::L0))
    };
    let orange = [0.5, 0.25, 0.0];
    assert_halves(&in_the_dark("Ke 0.5 0.25 0"), orange, orange);
    assert_halves(&in_the_dark("Ke 0.5 0.25 0\nmap_Kd a.png"), orange, orange);
    assert_halves(&in_the_dark("Ke 0.5 0.25 0\nmap_Ke a.png"), BLACK, orange);
    assert_halves(&in_the_dark("map_Ke a.png"), BLACK, WHITE);
}

#[test]
fn interleaved_panes_blend_back_to_front_from_either_side() {
    let mtl = glowing("red", "1 0 0", 0.5) + &glowing("green", "0 1 0", 0.5);
    let obj = [pane("red", 0.6), pane("green", -0.6), pane("red", -0.2), pane("green", 0.2)].concat();
    let mut headless = studio();
    let list = headless.gl().compile(&model(&obj, &mtl)).unwrap();
    // From the nearest on, the panes give 1/2, 1/4, 1/8 and 1/16.
    for expected in [[0.625, 0.3125, 0.0], [0.3125, 0.625, 0.0], [0.625, 0.3125, 0.0]] {
        headless.gl().clear(Buffers::COLOR | Buffers::DEPTH);
        headless.gl().call_list(&list).unwrap();
        assert_halves(&headless.picture().unwrap(), expected, expected);
        headless.gl().rotate(180.0, [0.0, 1.0, 0.0]);
    }
}

#[test]
fn a_wall_shows_through_glass_before_it_and_hides_glass_behind_it() {
    let mtl = glowing("glass", "1 0 0", 0.25) + &glowing("wall", "0 0 1", 1.0);
    let obj = [pane("glass", 0.5), pane("wall", 0.0), pane("glass", -0.5)].concat();
    assert_color(at(&draw(&model(&obj, &mtl)), 0.3, 0.0), [0.25, 0.0, 0.75]);
}

#[test]
fn texture_alpha_cuts_holes_and_blends() {
    let red = |alpha| [255, 0, 0, alpha];
    assert_halves(&draw_map("map_Kd a.png", &halves(red(0), red(255))), BLUE, RED);
    assert_halves(&draw_map("map_Kd a.png", &halves(red(51), red(255))), [0.2, 0.0, 0.8], RED);
    assert_halves(&draw_map("map_Kd a.png\nd 0.5", &halves(red(102), red(255))), [0.2, 0.0, 0.8], [0.5, 0.0, 0.5]);
    assert_halves(&draw_map("map_Kd a.png\nmap_d a.png", &halves(red(51), red(255))), [0.2, 0.0, 0.8], RED);
    assert_halves(&draw_map("map_Kd a.png", &halves(red(0), red(0))), BLUE, BLUE);
}

#[test]
fn a_small_window_in_a_large_texture_is_see_through() {
    let is_glass = |x, y| (120..136).contains(&x) && (120..136).contains(&y);
    let picture = draw_map("map_Kd a.png", &png(256, 256, |x, y| [255, 0, 0, if is_glass(x, y) { 153 } else { 255 }]));
    assert_color(at(&picture, 0.0, 0.0), [0.6, 0.0, 0.4]);
    assert_halves(&picture, RED, RED);
}

#[test]
fn an_opacity_map_gives_its_alpha_or_else_its_brightness() {
    for map in [halves([51, 51, 51, 255], [255; 4]), halves([255, 255, 255, 51], [0, 0, 0, 255])] {
        assert_halves(&draw_map("Kd 1 0 0\nmap_d a.png", &map), [0.2, 0.0, 0.8], RED);
    }
    assert_halves(&draw_map("Kd 1 0 0\nmap_d a.png", &halves([0, 0, 0, 255], [255; 4])), BLUE, RED);
}

#[test]
fn maps_are_scaled_then_offset_and_repeat_unless_clamped() {
    let with = |options| draw_map(&format!("map_Kd {options} a.png"), &png(64, 64, flag));
    assert_quarters(&with("-s 0.5 0.5"), [BLUE; 4]);
    assert_quarters(&with("-s 0.5 1 -o 0.5 0"), [GREEN, GREEN, WHITE, WHITE]);
    assert_quarters(&with("-o 0.5 0"), [GREEN, RED, WHITE, BLUE]);
    assert_quarters(&with("-o 0 0.5"), [BLUE, WHITE, RED, GREEN]);
    assert_quarters(&with("-o 0.5 0 -clamp on"), [GREEN, GREEN, WHITE, WHITE]);
    assert_quarters(&with("-o 0 -0.5 -clamp on"), [BLUE, WHITE, BLUE, WHITE]);
}

#[test]
fn a_specular_map_scales_the_highlight_alone() {
    let map = halves([0, 0, 0, 255], [255, 102, 0, 255]);
    assert_halves(&draw_map("Kd 0.25\nKs 0.5\nNs 10\nmap_Ks a.png", &map), [0.25; 3], [0.75, 0.45, 0.25]);
}

/// Checks that the middle of a white square with this map has the normal `expected`, by lighting it from four sides.
#[track_caller]
fn assert_normal(statement: &str, map: &[u8], turn: impl Fn(&mut Context), expected: [f32; 3]) {
    let (model, _folder) = textured(&format!("Kd 1\n{statement}"), &[("a.png", map)], "");
    for [x, y] in [[0.6, 0.0], [-0.6, 0.0], [0.0, 0.6], [0.0, -0.6]] {
        let picture = draw_with(&model, &Options::new(), |gl| {
            gl.enable(Capability::PerPixelLighting);
            gl.light_model(LightModel::TwoSide(true));
            gl.light(Light::L0, LightParam::Position([x, y, 0.8, 0.0]));
            turn(gl);
        });
        assert_color(at(&picture, 0.0, 0.0), [x * expected[0] + y * expected[1] + 0.8 * expected[2]; 3]);
    }
}

#[test]
fn a_normal_map_leans_red_along_u_and_green_along_v() {
    // (0.6, 0, 0.8) and (0, 0.28, 0.96).
    let [right, up] = [[204, 128, 230, 255], [128, 163, 250, 255]].map(|color| halves(color, color));
    assert_normal("norm a.png", &right, |_| (), [0.6, 0.0, 0.8]);
    assert_normal("norm a.png", &up, |_| (), [0.0, 0.28, 0.96]);
    assert_normal("map_Bump a.png", &up, |_| (), [0.0, 0.28, 0.96]);
    assert_normal("map_Bump -bm 0 a.png", &up, |_| (), [0.0, 0.0, 1.0]);
    assert_normal("norm -s -1 1 a.png", &right, |_| (), [-0.6, 0.0, 0.8]);
    assert_normal("norm a.png", &right, |gl| gl.rotate(90.0, [0.0, 0.0, 1.0]), [0.0, 0.6, 0.8]);
    // Seen from behind, a bump is a dent.
    assert_normal("norm a.png", &up, |gl| gl.rotate(180.0, [0.0, 1.0, 0.0]), [0.0, -0.28, 0.96]);
}

#[test]
fn a_height_map_faces_downhill() {
    let grey = |level: u32| [level as u8, level as u8, level as u8, 255];
    // Black to white is a hundredth of the width, so these ramps have a slope of 0.2.
    let ramp = |along: u32| grey(51 * along.saturating_sub(47).min(5));
    let rising_right = png(100, 100, |x, _| ramp(x));
    let rising_up = png(100, 100, |_, y| ramp(99 - y));
    let (lean, rest) = (0.2 / 1.04_f32.sqrt(), 1.0 / 1.04_f32.sqrt());
    // Zoomed in on the ramp.
    let bump = "bump a.png -s 0.1 0.1 -o 0.45 0.45";
    assert_normal(bump, &rising_right, |_| (), [-lean, 0.0, rest]);
    assert_normal(bump, &rising_up, |_| (), [0.0, -lean, rest]);
    let length = 1.01_f32.sqrt();
    assert_normal(&format!("{bump} -bm 0.5"), &rising_right, |_| (), [-0.1 / length, 0.0, 1.0 / length]);
}

#[test]
fn every_image_format_is_upright_and_in_colour() {
    let top_down = || (0..64 * 64).map(|at| flag(at % 64, at / 64));
    let bottom_up = || (0..64 * 64).map(|at| flag(at % 64, 63 - at / 64));
    let rgb: Vec<u8> = top_down().flat_map(|[red, green, blue, _]| [red, green, blue]).collect();
    let bgr = |[red, green, blue, _]: [u8; 4]| [blue, green, red];
    let with_unused_alpha = |[red, green, blue, _]: [u8; 4]| [blue, green, red, 0];
    let tga = |bits, layout| [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 0, bits, layout].into_iter();
    let bmp_fields = [54 + 3 * 64 * 64, 0, 54, 40, 64, 64, 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
    let bmp = b"BM".iter().copied().chain(bmp_fields.into_iter().flat_map(u32::to_le_bytes));
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 100);
    encoder.encode(&rgb, 64, 64, image::ExtendedColorType::Rgb8).unwrap();
    let decimal: Vec<String> = rgb.iter().map(u8::to_string).collect();

    let files = [
        ("a.png", png(64, 64, flag)),
        ("a.jpg", jpeg.clone()),
        ("really-jpeg.png", jpeg),
        ("bottom-up.tga", tga(24, 0).chain(bottom_up().flat_map(bgr)).collect()),
        ("TOP-DOWN.TGA", tga(24, 0x20).chain(top_down().flat_map(bgr)).collect()),
        ("unused-alpha.tga", tga(32, 8).chain(bottom_up().flat_map(with_unused_alpha)).collect()),
        ("a.bmp", bmp.chain(bottom_up().flat_map(bgr)).collect()),
        ("raw.ppm", [b"P6\n# note\n64 64\n255\n", &rgb[..]].concat()),
        ("plain.ppm", format!("P3 64 64 255 {}\n", decimal.join(" ")).into()),
    ];
    for (name, bytes) in files {
        println!("{name}");
        let picture = draw(&textured(&format!("map_Kd {name}"), &[(name, &bytes)], "").0);
        assert_quarters(&picture, [RED, GREEN, BLUE, WHITE]);
    }
}

#[test]
fn a_texture_over_the_size_limit_of_the_gpu_is_scaled_down() {
    // Drivers allow 16,384 or 32,768.
    let wide = png(40_000, 2, |x, _| flag(x / 625, 0));
    assert_halves(&draw_map("map_Kd a.png", &wide), RED, GREEN);
    let tall = png(2, 40_000, |_, y| flag(0, y / 625));
    assert_quarters(&draw_map("map_Kd a.png", &tall), [RED, RED, BLUE, BLUE]);
}

#[test]
fn a_texture_that_cannot_be_decoded_is_reported_and_leaves_the_colour() {
    let whole = png(64, 64, flag);
    let files: [(&str, &[u8], &str); 5] = [
        ("text.png", b"not a picture at all", "signature"),
        ("cut.png", &whole[..whole.len() / 2], "end of file"),
        ("huge.ppm", b"P6 60000 60000 255 ", "limit"),
        ("huge-as-rgba.pgm", b"P5 20000 20000 255 ", "limit"),
        ("no-pixels.ppm", b"P6 0 0 255 ", "no pixels"),
    ];
    for (name, bytes, cause) in files {
        let (model, folder) = textured(&format!("Kd 0 1 0\nmap_Kd {name}"), &[(name, bytes)], "");
        let images = MaterialImages::load(&model);
        let [(path, error)] = images.failures().collect::<Vec<_>>()[..] else { panic!("{name} was decoded") };
        assert_eq!(path, folder.path().join(name));
        assert!(error.to_string().contains(cause), "{name}: {error}");
        assert_halves(&draw(&model), GREEN, GREEN);
    }
}

#[test]
fn survey_coordinates_give_the_same_picture_as_their_twin_at_zero() {
    // At 5,400,000 an `f32` moves in steps of 0.5, which is 16 pixels here.
    let [near, far] = [[0.0; 3], [512_345.0, 5_412_345.0, 310.0]].map(|place: [f64; 3]| {
        let corners = [[-0.83, -0.71, 0.0], [0.77, -0.59, 0.1], [0.13, 0.91, 0.0], [0.03, 0.07, 0.6]];
        let vertex = |[x, y, z]: [f64; 3]| format!("v {:.3} {:.3} {:.3}\n", place[0] + x, place[1] + y, place[2] + z);
        let model = model(&(corners.map(vertex).concat() + "f 1 2 4\nf 2 3 4\nf 3 1 4"), "");
        draw_with(&model, &Options::new(), |gl| {
            gl.rotate(20.0, [1.0, 2.0, 3.0]);
            gl.translate((model.origin() - wavelist::glam::DVec3::from(place)).as_vec3());
        })
    });
    assert_eq!(distinct_colors(&near), 4);
    assert_eq!(near.pixels(), far.pixels());
}
