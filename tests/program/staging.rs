//! The shadow on the ground, the brightness of textures, the depth of point clouds and the framing of a UV layout.

use wavelist::image::Image;

use crate::picture::{Patch, columns, is_red};
use crate::support::{DRAGON, Folder};

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/media/crate.obj");

/// A box of side 2 with its least corner at a place along X.
fn block(name: &str, x: i32) -> String {
    let corners = (0..8).map(|at| format!("v {} {} {}\n", x + at % 2 * 2, at / 2 % 2 * 2, at / 4 * 2));
    let faces = "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
    format!("g {name}\n{}{faces}", corners.collect::<String>())
}

fn blocks() -> Folder {
    Folder::with(&[("a.obj", &(block("left", 0) + &block("right", 6)))])
}

fn draw(folder: &Folder, line: &str) -> Image {
    folder.draw(&line.split_whitespace().collect::<Vec<_>>(), "200x200")
}

/// How much darker the shadow makes each pixel, in every channel of a picture.
fn shadow(folder: &Folder, line: &str) -> Image {
    let (with, without) = (draw(folder, line), draw(folder, &format!("{line} --shadow 0")));
    Image::from_fn(200, 200, |x, y| [without.pixel(x, y)[1].checked_sub(with.pixel(x, y)[1]).unwrap(); 4])
}

fn darkest(shadow: &Image) -> u8 {
    shadow.pixels().iter().map(|pixel| pixel[0]).max().unwrap()
}

#[test]
fn the_shadow_is_soft_and_below_the_model_and_reaches_no_edge() {
    for flags in ["", "--orthographic", "--up z", "--up=-x", "--elevation 40"] {
        let shadow = shadow(&Folder::new(), &format!("{CRATE} --background white {flags}"));
        let patch = Patch::find(&shadow, |pixel| pixel[0] > 8).unwrap();
        assert!(patch.area > 1000.0 && patch.center.y > 130.0 && darkest(&shadow) > 50, "{flags}: {patch:?}");
        let faint = Patch::find(&shadow, |pixel| (9..30).contains(&pixel[0])).unwrap();
        assert!(faint.area > 0.3 * patch.area, "{flags}: {faint:?} of {patch:?}");
        let mut edges = (0..200).flat_map(|at| [(at, 0), (at, 199), (0, at), (199, at)]);
        assert!(edges.all(|(x, y)| shadow.pixel(x, y)[0] <= 1), "{flags}");
    }
}

#[test]
fn the_shadow_shows_on_the_gradient_and_is_translucent_black_on_nothing() {
    let folder = Folder::new();
    assert!(darkest(&shadow(&folder, CRATE)) > 18);
    let [with, without] = [1, 0].map(|it| draw(&folder, &format!("{CRATE} --no-background --shadow {it}")));
    let ground = with.pixels().iter().zip(without.pixels()).filter(|(_, bare)| bare[3] == 0);
    let shaded: Vec<_> = ground.map(|(pixel, _)| *pixel).filter(|pixel| pixel[3] > 8).collect();
    assert!(shaded.len() > 1000 && shaded.iter().all(|pixel| pixel[..3] == [0; 3] && pixel[3] < 128));
}

#[test]
fn there_is_no_shadow_from_below_nor_without_the_studios_lights() {
    for flags in ["--elevation -30", "--elevation -5 --orthographic", "--look unlit", "--channel normals"] {
        assert_eq!(darkest(&shadow(&Folder::new(), &format!("{CRATE} --background white {flags}"))), 0, "{flags}");
    }
}

#[test]
fn what_is_hidden_or_cut_away_casts_no_shadow() {
    let folder = blocks();
    for (flags, expected) in [
        ("", [true, true]),
        ("--hide left", [false, true]),
        ("--section x", [true, false]),
        ("--section y", [true, true]),
    ] {
        let shadow = shadow(&folder, &format!("a.obj --azimuth 0 --background white {flags}"));
        assert_eq!([0..80, 120..200].map(|side| darkest(&columns(&shadow, side)) > 20), expected, "{flags}");
    }
}

#[test]
fn the_ground_follows_the_up_axis() {
    // With X up, one block hovers over the other, and the foot of the picture has the only shadow.
    let shadow = shadow(&blocks(), "a.obj --up x --background white");
    assert!(Patch::find(&shadow, |pixel| pixel[0] > 4).unwrap().min.y > 140.0);
}

#[test]
fn each_pane_has_its_shadow_once() {
    let alone = shadow(&blocks(), "a.obj --background white");
    let divided = shadow(&blocks(), "a.obj --background white --layout divider");
    assert!(darkest(&alone).abs_diff(darkest(&divided)) < 8);
    let beside = shadow(&blocks(), "a.obj --background white --shading compare");
    assert!([0..100, 100..200].into_iter().all(|side| darkest(&columns(&beside, side)) > 30));
}

#[test]
fn opengl_es_draws_the_same_shadow() {
    let folder = Folder::new();
    let mut command = folder.command(&[CRATE, "--background=white", "--resolution=200x200", "-o", "es.png"]);
    assert!(command.env("WAVELIST_GL", "es").status().unwrap().success());
    let (es, usual) =
        (Image::open(folder.path("es.png")).unwrap(), draw(&folder, &format!("{CRATE} --background white")));
    let is_shadow = |[red, green, blue, _]: [u8; 4]| red == green && green == blue && red < 245;
    let [es, usual] = [es, usual].map(|picture| Patch::find(&picture, is_shadow).unwrap().area);
    assert!(es > 1000.0 && (es / usual - 1.0).abs() < 0.05, "{es} {usual}");
}

#[test]
fn a_shadow_alone_is_a_blank_picture() {
    // Its one face looks down and away.
    let folder = Folder::with(&[("a.obj", "v 0 0 2\nv 2 0 2\nv 2 1 0\nv 0 1 0\nf 4 3 2 1\n")]);
    let line = "a.obj --azimuth 0 --back-faces culled --background white";
    assert!(darkest(&shadow(&folder, line)) > 30);
    let args: Vec<_> = line.split(' ').chain(["-o", "a.png", "--resolution", "300x200"]).collect();
    assert!(folder.run(&args).exits(0).stderr.contains("shows nothing"));
}

fn textured(obj: &str, color: [u8; 4]) -> Folder {
    let obj = format!("mtllib a.mtl\nusemtl a\n{obj}");
    let folder = Folder::with(&[("a.obj", &obj), ("a.mtl", "newmtl a\nKs 0 0 0\nmap_Kd map.png\n")]);
    Image::from_fn(4, 4, |_, _| color).save_png(folder.path("map.png")).unwrap();
    folder
}

#[test]
fn a_texture_is_as_bright_as_it_is_painted() {
    let square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n";
    for color in [[40, 40, 40, 255], [128, 128, 128, 255], [200, 120, 30, 255], [230, 230, 230, 255], [255; 4]] {
        for flags in ["", "--azimuth 0 --elevation 0"] {
            let found = draw(&textured(square, color), &format!("a.obj {flags}")).pixel(100, 100);
            let is_close = found.iter().zip(color).all(|(found, painted)| found.abs_diff(painted) <= 12);
            assert!(is_close, "{color:?} is {found:?} with '{flags}'");
        }
    }
}

#[test]
fn the_uv_layout_holds_every_face_but_a_wild_stray() {
    // Many faces are within the square, one is three squares off, and one is ninety.
    let near = "v 0 0 0\nv 1 0 0\nv 0 1 0\n".to_owned() + &"vt 0 0\nvt 1 0\nvt 0 1\nf 1/-3 2/-2 3/-1\n".repeat(400);
    let folder =
        textured(&(near + "vt 3 0\nvt 4 0\nvt 4 1\nf 1/-3 2/-2 3/-1\nvt 90 90\nf 1/-1 2/-1 3/-1\n"), [255, 0, 0, 255]);
    let picture = draw(&folder, "a.obj --channel uv-layout");
    let far = Patch::find(&columns(&picture, 100..200), is_red).unwrap();
    // Four squares fill 88% of the width, so each is 44 pixels wide.
    assert!((far.max.x - 88.0).abs() < 3.0 && (far.max.y - far.min.y - 44.0).abs() < 4.0, "{far:?}");
}

#[test]
fn a_point_cloud_is_darker_far_off_and_behind_an_edge() {
    for color in ["", "0.8 0.8 0.8"] {
        // A step, whose left half is the nearer.
        let point = |at: i32| format!("v {} {} {} {color}\n", at % 200, at / 200, if at % 200 < 100 { 60 } else { 0 });
        let folder = Folder::with(&[("a.obj", &(0..40_000).map(point).collect::<String>())]);
        let picture = draw(&folder, "a.obj --azimuth 0 --elevation 0 --orthographic");
        let [near, behind_edge, far] = [60, 102, 150].map(|x| picture.pixel(x, 100)[1]);
        assert!(near > far + 15 && far > behind_edge + 15, "'{color}': {near} {behind_edge} {far}");
    }
}

#[test]
fn the_dragons_belly_has_one_colour() {
    let loaded = wavelist::obj::load(DRAGON).unwrap();
    let model = loaded.model();
    let body = model.group_parts(model.find_group("body").unwrap());
    let colors = body.filter_map(|part| part.material()).map(|at| model.materials()[at].diffuse());
    let pale: Vec<_> = colors.filter(|color| color.y > 0.62).collect();
    assert!(!pale.is_empty() && pale.iter().all(|color| *color == pale[0]), "{pale:?}");
}
