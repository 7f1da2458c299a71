//! Materials, textures and translucency as exporters really write them.

use std::fmt::Write;

use wavelist::bake::Options;
use wavelist::image::Image;
use wavelist::legacy::{Buffers, Filter, LightModel};
use wavelist::material::MaterialImages;
use wavelist::obj::Loader;
use wavelist::source::Source;
use wavelist::window::Sampling;

use crate::studio::*;

const RED: [f32; 3] = [1.0, 0.0, 0.0];
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

fn plain(color: [u8; 4]) -> Image {
    Image::from_fn(4, 4, |_, _| color)
}

/// The square, whose statements name `a.png`.
fn draw_square(statements: &str, image: Image) -> Image {
    let obj = format!("{SQUARE}usemtl a\nf 1/1 2/2 3/3 4/4");
    draw(&textured(&obj, &format!("newmtl a\nKa 0\n{statements}"), &[("a.png", image)]))
}

fn middle(statements: &str, color: [u8; 4]) -> [u8; 4] {
    at(&draw_square(statements, plain(color)), 0.0, 0.0)
}

#[test]
fn a_diffuse_colour_tints_a_map_unless_the_exporter_chose_it() {
    let brown = [153, 102, 51, 255];
    for replaced in ["0.6 0.6 0.6", "0.64", "0.588", "0", "0.61 0.39 0.22"] {
        assert_color(middle(&format!("Kd {replaced}\nmap_Kd a.png"), brown), [0.6, 0.4, 0.2]);
    }
    assert_color(middle("Kd 0.5\nmap_Kd a.png", brown), [0.3, 0.2, 0.1]);
    assert_color(middle("Kd 1 0.5 0\nmap_Kd a.png", brown), [0.6, 0.2, 0.0]);
}

#[test]
fn an_ambient_map_stands_in_only_for_no_diffuse_map() {
    assert_color(middle("map_Ka a.png", [0, 255, 0, 255]), GREEN);
    let images = [("a.png", plain([0, 255, 0, 255])), ("b.png", plain([0, 0, 255, 255]))];
    let model =
        textured(&format!("{SQUARE}usemtl a\nf 1/1 2/2 3/3 4/4"), "newmtl a\nmap_Ka a.png\nmap_Kd b.png", &images);
    assert_color(at(&draw(&model), 0.0, 0.0), BLUE);
}

#[test]
fn illum_0_is_unlit() {
    let model = model(&format!("{SQUARE}usemtl a\nf 1 2 3 4"), "newmtl a\nKd 0.2 0.4 0.6\nillum 0");
    let turned = draw_with(&model, &Options::new(), |gl| gl.rotate(70.0, [0.0, 1.0, 0.0]));
    assert_color(at(&turned, 0.0, 0.0), [0.2, 0.4, 0.6]);
}

#[test]
fn a_map_reads_its_channel_with_its_base_and_gain() {
    let texel = [51, 102, 153, 204];
    for (options, opacity) in
        [("", 0.8), ("-imfchan r", 0.2), ("-imfchan b", 0.6), ("-imfchan l", 0.4), ("-imfchan g -mm 0.1 0.5", 0.3)]
    {
        assert_color(middle(&format!("Kd 1 0 0\nmap_d {options} a.png"), texel), [opacity, 0.0, 0.0]);
    }
    assert_color(middle("map_Kd -mm 0.2 0.5 a.png", [0, 102, 255, 255]), [0.2, 0.4, 0.7]);
}

#[test]
fn each_face_takes_the_tile_that_it_lies_in() {
    let obj = "v -1 -1 0\nv 0 -1 0\nv 0 3 0\nv 4 -1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 2 1\nvt 3 1\nvt 2 2\n\
        usemtl a\nf 1/1 2/2 3/3\nf 2/4 4/5 3/6";
    for (pattern, names) in
        [("t.<UDIM>.png", ["t.1001.png", "t.1013.png"]), ("<uvtile>.png", ["u1_v1.png", "u3_v2.png"])]
    {
        let images = [(names[0], plain([255, 0, 0, 255])), (names[1], plain([0, 0, 255, 255]))];
        let model = textured(obj, &format!("newmtl a\nKa 0\nmap_Kd {pattern}"), &images);
        let folder = tempfile::tempdir().unwrap();
        wavelist::obj::save(&model, folder.path().join("a.obj")).unwrap();
        for picture in [draw(&model), draw(wavelist::obj::load(folder.path().join("a.obj")).unwrap().model())] {
            assert_color(at(&picture, -0.2, -0.5), RED);
            assert_color(at(&picture, 0.5, -0.5), BLUE);
        }
    }
}

#[test]
fn every_further_format_is_upright_and_in_colour() {
    let files = Source::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/textures")).files();
    assert!(files.len() > 7);
    for file in files.iter().filter(|file| !file.path().ends_with("README.md")) {
        if file.path().ends_with("palette.tif") {
            assert!(Image::read(file).unwrap_err().to_string().contains("Palette"));
            continue;
        }
        let image = Image::read(file).unwrap_or_else(|error| panic!("{file}: {error}"));
        let corners = [(2, 2), (30, 2), (2, 14), (30, 14)].map(|(x, y)| image.pixel(x, y));
        assert_eq!(corners, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]], "{file}");
    }
}

#[test]
fn the_gaps_of_an_atlas_make_no_seams() {
    // Islands of 100 texels with 2 of padding, each on a face of 8 pixels.
    let atlas = Image::from_fn(1024, 1024, |x, y| {
        if [x, y].iter().all(|at| (12..116).contains(&(at % 128))) { [0, 255, 0, 255] } else { [255, 0, 0, 255] }
    });
    let mut obj = String::from("usemtl a\n");
    for cell in 0..64 {
        for [x, y] in [[0, 0], [1, 0], [1, 1], [0, 1]] {
            let place = [cell % 8 + x, cell / 8 + y].map(|step| step as f32 * 0.31 - 1.2);
            let texel = [cell % 8 * 128 + 14 + 100 * x, cell / 8 * 128 + 14 + 100 * y].map(|at| at as f32 / 1024.0);
            writeln!(obj, "v {} {} 0\nvt {} {}", place[0], place[1], texel[0], texel[1]).unwrap();
        }
        obj += "f -4/-4 -3/-3 -2/-2 -1/-1\n";
    }
    let mut headless = studio();
    headless.set_sampling(Sampling::Multi(4)).unwrap();
    let gl = headless.gl();
    let list = gl.compile(&textured(&obj, "newmtl a\nKa 0\nmap_Kd a.png", &[("a.png", atlas)])).unwrap();
    gl.clear(Buffers::COLOR | Buffers::DEPTH);
    gl.call_list(&list).unwrap();
    headless.picture().unwrap().pixels().iter().for_each(|&pixel| assert_color(pixel, GREEN));
}

#[test]
fn a_cut_out_has_no_fringe_and_keeps_its_coverage_from_afar() {
    for (side, period) in [(16, 8), (1024, 4)] {
        let wires =
            Image::from_fn(
                side,
                side,
                |x, _| if x % period < period / 4 { [0, 255, 0, 255] } else { [255, 255, 255, 0] },
            );
        let picture = draw_square("map_Kd a.png", wires);
        assert!(picture.pixels().iter().all(|pixel| pixel[0] == 0), "{side}");
        let green =
            picture.pixels().iter().map(|pixel| f32::from(pixel[1]) / 255.0).sum::<f32>() / (SIDE * SIDE) as f32;
        assert!((green - 0.25).abs() < 0.02, "{side}: {green}");
    }
}

#[test]
fn the_nearest_filter_keeps_texels_square() {
    let checks = Image::from_fn(2, 2, |x, y| if x == y { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let model =
        textured(&format!("{SQUARE}usemtl a\nf 1/1 2/2 3/3 4/4"), "newmtl a\nmap_Kd a.png", &[("a.png", checks)]);
    let colors = |filter| distinct_colors(&draw_with(&model, &Options::new(), |gl| gl.model_filter(filter)));
    assert!(colors(Filter::Nearest) == 2 && colors(Filter::Linear) > 20);
}

#[test]
fn textures_past_the_budget_are_scaled_down_and_a_file_counts_once() {
    // A bitmap of 8192 by 8192 takes half of the budget.
    let white = [&b"P4 8192 8192 "[..], &vec![0; 8 << 20]].concat();
    let warnings = |names: &[&str]| {
        let library: String = (0..).zip(names).map(|(at, name)| format!("newmtl m{at}\nmap_Kd {name}\n")).collect();
        let faces: String = (0..names.len()).map(|at| format!("usemtl m{at}\nf 1/1 2/2 3/3 4/4\n")).collect();
        let files = ["a.pbm", "b.pbm", "x/c.pbm"]
            .map(|name| (name, white.clone()))
            .into_iter()
            .chain([("a.mtl", library.into())]);
        let loaded = Loader::new().source(Source::memory(files)).parse(format!("mtllib a.mtl\n{SQUARE}{faces}"));
        MaterialImages::load(loaded.unwrap().model()).warnings().collect::<Vec<_>>()
    };
    assert_eq!(warnings(&["a.pbm", "./a.pbm", "A.PBM", "x/../a.pbm"]), [""; 0]);
    assert!(
        warnings(&["a.pbm", "b.pbm", "x/c.pbm"])[0].ends_with("512 MiB, so the largest, 3 in all, are scaled down")
    );
}

#[test]
fn crossing_panes_blend_in_order_on_both_sides_of_the_crossing() {
    let library = [("r", "1 0 0"), ("g", "0 1 0"), ("b", "0 0 1")]
        .map(|(name, color)| format!("newmtl {name}\nKa 0\nKd 0\nKe {color}\nd 0.5\n"));
    let panes = [("r", 0.3), ("g", 0.0), ("b", -0.3)].map(|(name, slope)| {
        format!("usemtl {name}\nv -1 -1 {0}\nv 1 -1 {slope}\nv 1 1 {slope}\nv -1 1 {0}\nf -4 -3 -2 -1\n", -slope)
    });
    for sampling in [Sampling::Multi(1), Sampling::Multi(4), Sampling::Super] {
        let mut headless = studio();
        headless.set_sampling(sampling).unwrap();
        let gl = headless.gl();
        let list = gl.compile(&model(&panes.concat(), &library.concat())).unwrap();
        gl.clear(Buffers::COLOR | Buffers::DEPTH);
        gl.call_list(&list).unwrap();
        let picture = headless.picture().unwrap();
        // Every pixel, so that a diagonal that was drawn twice or not at all would show.
        for (at, &pixel) in picture.pixels().iter().enumerate() {
            assert_color(pixel, if at as u32 % SIDE < SIDE / 2 { [0.125, 0.25, 0.5] } else { [0.5, 0.25, 0.125] });
        }
    }
}

#[test]
fn back_to_back_faces_show_the_side_that_faces_the_eye() {
    let obj = "v -1 -1 0\nv 1 -1 0.2\nv 1 1 0\nv -1 1 0.2\nv -1 -1 0\nusemtl back\nf 4 3 2 5\nusemtl front\nf 1 2 3 4";
    for opacity in [1.0, 0.5] {
        let library =
            format!("newmtl front\nKa 0\nKd 0\nKe 1 0 0\nd {opacity}\nnewmtl back\nKa 0\nKd 0\nKe 0 0 1\nd {opacity}");
        for (turn, color) in [(0.0, RED), (180.0, BLUE)] {
            let picture = draw_with(&model(obj, &library), &Options::new(), |gl| {
                gl.light_model(LightModel::TwoSide(true));
                gl.rotate(turn, [0.0, 1.0, 0.0]);
            });
            picture.pixels().iter().for_each(|&pixel| assert_color(pixel, color.map(|channel| channel * opacity)));
        }
    }
}
