//! Looks, physically based materials and channels, as `--output` draws them.

use std::collections::HashSet;

use wavelist::image::Image;

use crate::picture::{Patch, is_green, is_red, look_alike};
use crate::support::{BALL, Folder, TILES};

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/media/crate.obj");
const FRONT: &str = "--azimuth 0 --elevation 0";
const SQUARE: &str =
    "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

fn draw(folder: &Folder, line: &str) -> Image {
    folder.draw(&line.split_whitespace().collect::<Vec<_>>(), "200x200")
}

/// A model with one material, beside an image whose left half has one colour and whose right half another.
fn painted(obj: &str, material: &str, halves: [[u8; 4]; 2], flags: &str) -> Image {
    let folder = Folder::with(&[("a.obj", obj), ("a.mtl", &format!("newmtl a\n{material}\n"))]);
    Image::from_fn(64, 64, |x, _| halves[x as usize / 32]).save_png(folder.path("map.png")).unwrap();
    draw(&folder, &format!("a.obj {flags}"))
}

fn painted_ball(material: &str, texel: [u8; 4], flags: &str) -> Image {
    painted(&format!("mtllib a.mtl\nusemtl a\n{BALL}"), material, [texel; 2], &format!("--shading smooth {flags}"))
}

#[test]
fn the_three_sides_of_a_box_have_three_tones() {
    let picture = draw(&Folder::new(), &format!("{CRATE} --channel untextured"));
    let [top, front, side] = [(100, 45), (65, 110), (140, 110)].map(|(x, y)| picture.pixel(x, y)[1]);
    assert!(top > 200 && top > front + 30 && front > side + 30 && side > 80, "{top} {front} {side}");
}

#[test]
fn classic_is_opengls_lighting_equation() {
    // The ambient light, and the three lights on a face that looks at the camera.
    let expected = 255.0 * (0.08 * 0.2 + 0.5 * (0.80 * 0.6275 + 0.24 * 0.3145 + 0.36 * 0.8803));
    let found = painted(SQUARE, "Kd .5 .5 .5", [[0; 4]; 2], &format!("{FRONT} --look classic")).pixel(100, 100)[1];
    assert!((f32::from(found) - expected).abs() < 1.5, "{found} {expected}");
}

#[test]
fn unlit_shows_a_textures_own_colours() {
    let halves = [[200, 120, 30, 255], [10, 60, 250, 255]];
    let picture = painted(SQUARE, "Kd .6 .6 .6\nKs 1 1 1\nmap_Kd map.png", halves, "--look unlit");
    assert_eq!([picture.pixel(70, 100), picture.pixel(130, 100)], halves);
}

#[test]
fn a_stop_of_exposure_doubles_the_light() {
    for look in ["studio", "classic", "unlit", "matcap"] {
        let light = |stops| {
            let picture = painted(SQUARE, "Kd .4 .4 .4", [[0; 4]; 2], &format!("--look {look} --exposure {stops}"));
            ((f32::from(picture.pixel(100, 100)[0]) / 255.0 + 0.055) / 1.055).powf(2.4)
        };
        assert!((light(0) / light(-1) - 2.0).abs() < 0.2, "{look}: {}", light(0) / light(-1));
    }
}

#[test]
fn occlusion_darkens_an_inner_corner_and_nothing_else() {
    let folder =
        Folder::with(&[("a.obj", "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 0 0 1\nv 2 0 1\nf 1 2 3 4\nf 1 5 6 2\n")]);
    for projection in ["", "--orthographic"] {
        let darkening = |elevation: i32| -> Vec<u8> {
            let flags = format!("a.obj --azimuth 0 --elevation {elevation} {projection}");
            let (with, without) = (draw(&folder, &flags), draw(&folder, &format!("{flags} --occlusion 0")));
            (0..200).map(|y| without.pixel(100, y)[1] - with.pixel(100, y)[1]).collect()
        };
        let inside = darkening(45);
        assert!(inside[97..103].iter().all(|&it| it > 15), "{inside:?}");
        assert!(inside[..70].iter().chain(&inside[130..]).all(|&it| it < 2), "{inside:?}");
        assert!(darkening(-45).iter().all(|&it| it < 2));
    }
}

#[test]
fn roughness_and_metalness_come_from_numbers_or_maps_alike() {
    let gold = |rest: &str, texel| painted_ball(&format!("Kd 1 .8 .4\n{rest}"), texel, "");
    let plain = ["Pr .2\nPm 1", "Pr .8\nPm 1", "Pr .2\nPm 0", ""].map(|rest| gold(rest, [0; 4]));
    assert!((0..4).all(|one| (0..one).all(|other| !look_alike(&plain[one], &plain[other]))));
    for (rest, texel) in [
        ("Pr 1\nPm 1\nmap_Pr map.png", [51, 51, 51, 255]),
        ("Pr .2\nPm 0\nmap_Pm map.png", [255; 4]),
        ("map_Pr -imfchan g map.png\nmap_Pm -imfchan b map.png", [0, 51, 255, 255]),
        ("map_ORM map.png", [255, 51, 255, 255]),
        ("map_RMA map.png", [51, 255, 0, 255]),
    ] {
        assert!(look_alike(&gold(rest, texel), &plain[0]), "{rest}");
    }
    let halved = painted(SQUARE, "Kd .8 .8 .8\nPr .1\nmap_Pm map.png", [[0, 0, 0, 255], [255; 4]], "");
    assert!(halved.pixel(70, 100)[1] > halved.pixel(130, 100)[1] + 30);
}

#[test]
fn emission_and_bumps_show_in_the_studio() {
    let halves = [[255, 0, 0, 255], [0, 255, 0, 255]];
    let glowing = painted(SQUARE, "Kd 0 0 0\nPr 1\nKe 1 1 1\nmap_Ke map.png", halves, "");
    assert!(is_red(glowing.pixel(70, 100)) && is_green(glowing.pixel(130, 100)));
    let tilted = painted(SQUARE, "norm map.png", [[40, 128, 220, 255], [215, 128, 220, 255]], FRONT);
    assert!(tilted.pixel(70, 100)[1] > tilted.pixel(130, 100)[1] + 30);
    let step = painted(SQUARE, "bump map.png", [[255; 4], [0, 0, 0, 255]], FRONT);
    // The slope faces away from the light.
    assert!(step.pixel(100, 100)[1] + 8 < step.pixel(70, 100)[1]);
}

#[test]
fn matcap_ignores_materials() {
    let [red, mapped] =
        ["Kd 1 0 0\nKe 0 1 0", "map_Kd map.png"].map(|it| painted_ball(it, [0, 0, 255, 255], "--look matcap"));
    assert!(look_alike(&red, &mapped) && red.pixel(80, 80)[0] > red.pixel(130, 130)[0] + 40);
}

#[test]
fn normals_are_in_the_models_axes_from_either_side() {
    for azimuth in [20, 160] {
        let picture = painted(SQUARE, "Kd 1 0 0", [[0; 4]; 2], &format!("--channel normals --azimuth {azimuth}"));
        assert!(picture.pixel(100, 100).iter().zip([128, 128, 255]).all(|(found, it)| found.abs_diff(it) <= 1));
    }
}

#[test]
fn channels_replace_textures_and_colours() {
    let red = [[255, 0, 0, 255]; 2];
    let square = |flags: &str| painted(SQUARE, "Kd 0 0 0\nmap_Kd map.png", red, &format!("{FRONT} --channel {flags}"));
    let [red, green, ..] = square("untextured").pixel(100, 100);
    assert!(red > 150 && red.abs_diff(green) < 8);
    let changes = |picture: &Image| {
        (25..175).filter(|&at| picture.pixel(at, 105)[1].abs_diff(picture.pixel(at + 2, 105)[1]) > 25).count()
    };
    assert!(changes(&square("uv-checker")) >= 12 && changes(&square("shaded")) == 0);

    let folder = Folder::with(&[("a.obj", "v 0 0 0 .2 .4 .6\nv 2 0 0 .2 .4 .6\nv 1 2 0 .2 .4 .6\nf 1 2 3\n")]);
    assert_eq!(draw(&folder, "a.obj --channel vertex-colors").pixel(100, 110), [51, 102, 153, 255]);
    let outcome = folder.run(&["a.obj", "--channel=uv-layout", "-o", "a.png"]).exits(0);
    assert!(outcome.stderr.contains("no texture coordinates"), "{outcome:?}");
}

#[test]
fn each_group_or_object_has_a_colour_and_materials_still_hide() {
    for keyword in ["g ", "o "] {
        let folder = Folder::with(&[
            ("tiles.obj", &TILES[0].1.replace("g ", keyword)),
            ("tiles.mtl", "newmtl red\nnewmtl green\n"),
        ]);
        let colors = |flags: &str| {
            let picture =
                draw(&folder, &format!("tiles.obj {FRONT} --channel groups --look unlit --background black {flags}"));
            [50, 150].map(|x| picture.pixel(x, 100))
        };
        assert_eq!(colors("").into_iter().chain([[0, 0, 0, 255]]).collect::<HashSet<_>>().len(), 3);
        assert_eq!(colors("--hide-material red"), [[0, 0, 0, 255], colors("")[1]]);
    }
}

#[test]
fn the_uv_layout_has_faces_at_their_texture_coordinates_from_any_angle() {
    let corner = SQUARE.replace("vt 1 0\nvt 1 1\nvt 0 1", "vt .5 0\nvt .5 .25\nvt 0 .25");
    let picture = painted(&corner, "map_Kd map.png", [[255, 0, 0, 255]; 2], "--channel uv-layout --azimuth 130");
    let Patch { min, max, .. } = Patch::find(&picture, |[red, green, ..]| red > 100 && green < 10).unwrap();
    // The square of the texture fills 88% of the picture.
    assert!(min.abs_diff_eq([12.0, 144.0].into(), 3.0) && max.abs_diff_eq([100.0, 188.0].into(), 3.0), "{min} {max}");
}

#[test]
fn zebra_stripes_cross_a_smooth_ball() {
    let picture = painted_ball("Kd 1 0 0", [0; 4], "--channel zebra");
    let is_white: Vec<bool> = (30..170).map(|y| picture.pixel(100, y)[1] > 120).collect();
    assert!(
        is_white.windows(2).filter(|pair| pair[0] != pair[1]).count() >= 12 && Patch::find(&picture, is_red).is_none()
    );
}
