//! The command line, with no display.

use std::{fs, io};

use serde_json::{Value, json};
use wavelist::glam::{DVec3, Vec2};
use wavelist::image::Image;

use crate::picture::{Patch, is_red, look_alike, size};
use crate::support::{DRAGON, Folder, Outcome};

const SMALL: &str = "160x120";
const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const RED: (&str, &str) = ("red.mtl", "newmtl red\nKd 1 0 0\nKs 0 0 0\n");

/// A 2 by 3 rectangle, a polyline and a point.
const SAMPLER: &str = "mtllib red.mtl\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nvt 0 0\nvt 1 1\nvn 0 0 1\n\
    vp 0.1\nvp 0.2\nvp 0.3\ng sheet\nusemtl red\nf 1/1/1 2/1/1 3/2/1 4/2/1\nl 1 2 3 4\np 1\n";

fn cube(side: f64, center: DVec3) -> String {
    let vertex = |corner: u8| {
        let at = center + side * (DVec3::from([1, 2, 4].map(|bit| f64::from(corner & bit != 0))) - 0.5);
        format!("v {:e} {:e} {:e}\n", at.x, at.y, at.z)
    };
    let vertices: String = (0..8).map(vertex).collect();
    format!("mtllib red.mtl\nusemtl red\n{vertices}f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n")
}

#[track_caller]
fn assert_rows(text: &str, rows: &[(&str, &str)]) {
    for (label, value) in rows {
        let found = text.lines().find_map(|line| line.strip_prefix(label)?.strip_prefix(':'));
        assert_eq!(found.map(str::trim), Some(*value), "{label} in\n{text}");
    }
}

#[track_caller]
fn assert_mentions(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in {text:?}");
}

#[test]
fn the_summary_has_thousands_separators() {
    let lines =
        [("v 1 1 1\n", 12_342), ("vp 0.5\n", 999), ("vt 0 0\n", 1000), ("vn 0 0 1\n", 2001), ("f 1 2 3\n", 1233)];
    let obj = TRIANGLE.to_owned() + &lines.map(|(line, count)| line.repeat(count)).concat();
    let run = Folder::with(&[("many.obj", &obj)]).run(&["many.obj", "-o", "a.png", "--resolution", SMALL]).exits(0);
    assert_rows(&run.stdout, &[("Name", "many.obj"), ("Vertices", "12,345"), ("Parameters", "999")]);
    assert_rows(&run.stdout, &[("Texture coordinates", "1,000"), ("Normals", "2,001"), ("Faces", "1,234")]);
}

#[test]
fn info_reports_what_the_file_holds() {
    let run = Folder::with(&[("a.obj", SAMPLER), RED]).run(&["info", "a.obj"]).exits(0);
    assert_rows(&run.stdout, &[("Vertices", "4"), ("Faces", "1"), ("Triangles", "2"), ("Line segments", "3")]);
    assert_rows(&run.stdout, &[("Points", "1"), ("Bounds", "(0, 0, 0) to (2, 3, 0)"), ("Size", "2 x 3 x 0")]);
    assert_rows(&run.stdout, &[("Area", "6"), ("Groups", "1"), ("Materials", "1")]);
    assert_mentions(&run.stdout, "red (Kd 1 0 0)");
    assert_eq!(run.stderr, "");
}

#[test]
fn info_json_is_one_object() {
    let mtl = ("red.mtl", "newmtl red\nKd 0.8 0.1 0\nd 0.5\nNs 20\n");
    let run = Folder::with(&[("a.obj", SAMPLER), mtl]).run(&["info", "--json", "a.obj"]).exits(0);
    let expected = json!({
        "file": "a.obj", "vertices": 4, "texcoords": 2, "normals": 1, "parameters": 3,
        "faces": 1, "triangles": 2, "lines": 3, "points": 1, "groups": ["sheet"],
        "materials": {"red": {"diffuse": [0.8, 0.1, 0.0], "opacity": 0.5, "shininess": 20.0, "diffuse_map": null}},
        "vertex_colors": false, "bounds": {"min": [0.0, 0.0, 0.0], "max": [2.0, 3.0, 0.0]}, "area": 6.0,
        "warnings": [],
    });
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap(), expected);
}

#[test]
fn a_file_that_cannot_be_read_or_written_exits_1() {
    let folder = Folder::with(&[("a.obj", TRIANGLE)]);
    assert_mentions(&folder.run(&["absent.obj"]).exits(1).stderr, "absent.obj");
    assert_mentions(&folder.run(&["info", "absent.obj"]).exits(1).stderr, "absent.obj");
    assert_mentions(&folder.run(&["a.obj", "-o", "absent/a.png"]).exits(1).stderr, "absent/a.png");
    assert_mentions(&folder.run(&["a.obj", "-o", "a.obj"]).exits(1).stderr, ".png");
    assert_eq!(fs::read_to_string(folder.path("a.obj")).unwrap(), TRIANGLE);
}

#[test]
fn wrong_usage_exits_2() {
    let folder = Folder::with(&[("a.obj", TRIANGLE)]);
    folder.run(&[]).exits(2);
    folder.run(&["info"]).exits(2);
    for flag in ["--unheard-of", "--resolution=0x5", "--resolution=5", "--crease=181", "--crease=nan", "--shading=x"] {
        assert_mentions(&folder.run(&["a.obj", flag]).exits(2).stderr, flag.split('=').next().unwrap());
    }
    assert_mentions(&folder.run(&["--help"]).exits(0).stdout, "--output");
}

#[test]
fn strict_turns_warnings_into_failure() {
    let folder = Folder::with(&[("good.obj", TRIANGLE), ("bad.obj", &format!("{TRIANGLE}f 1 2 9\n"))]);
    folder.run(&["info", "--strict", "good.obj"]).exits(0);
    assert_mentions(&folder.run(&["info", "bad.obj"]).exits(0).stderr, "bad.obj:5");
    let run = folder.run(&["info", "--json", "--strict", "bad.obj"]).exits(1);
    assert_eq!(serde_json::from_str::<Value>(&run.stdout).unwrap()["warnings"][0]["line"], 5);
    assert_mentions(&folder.run(&["--strict", "bad.obj", "-o", "a.png"]).exits(1).stderr, "bad.obj:5");
    assert!(!folder.path("a.png").exists());
}

#[test]
fn output_draws_the_dragon_at_the_resolution_asked_for() {
    let picture = Folder::new().draw(&[DRAGON], "333x201");
    assert_eq!(size(&picture), [333, 201]);
    assert!(Patch::find(&picture, is_red).unwrap().area > 1000.0);
    assert!(picture.pixels().iter().all(|pixel| pixel[3] == 255));
}

#[test]
fn no_display_gives_a_new_picture_and_overwrites_nothing() {
    let kept = [("a.obj", TRIANGLE), ("a.png", "a texture"), ("a-view.png", "an older picture")];
    let folder = Folder::with(&kept);
    let expected = folder.draw(&["a.obj"], SMALL);
    for name in ["a-view-2.png", "a-view-3.png"] {
        assert_mentions(&folder.run(&["a.obj", "--resolution", SMALL]).exits(0).stdout, name);
        assert_eq!(Image::open(folder.path(name)).unwrap(), expected);
    }
    for (name, text) in kept {
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), text);
    }
}

#[test]
fn no_driver_says_what_to_install() {
    let folder = Folder::with(&[("a.obj", TRIANGLE)]);
    let run =
        |args| Outcome::of(folder.command(args).env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path("absent.json")));
    assert_mentions(&run(&["a.obj", "-o", "a.png"]).exits(1).stderr, "apt install libegl1");
    assert_mentions(&run(&["a.obj"]).exits(1).stderr, "apt install libegl1");
    run(&["info", "a.obj"]).exits(0);
    assert_eq!(fs::read_dir(folder.path(".")).unwrap().count(), 1, "no empty picture is left");
}

#[test]
fn shading_and_crease_choose_the_normals() {
    let obj = cube(1.0, DVec3::ZERO);
    let folder = Folder::with(&[("plain.obj", &obj), ("grouped.obj", &format!("s 1\n{obj}")), RED]);
    let draw = |args: &str| folder.draw(&args.split(' ').collect::<Vec<_>>(), SMALL);
    let [flat, round] = ["plain.obj --shading flat", "plain.obj --shading smooth --crease 100"].map(draw);

    // The share of the cube that its three commonest shades cover.
    let even_share = |picture: &Image| {
        let mut counts = [0_u32; 256];
        picture.pixels().iter().filter(|pixel| is_red(**pixel)).for_each(|pixel| counts[usize::from(pixel[0])] += 1);
        counts.sort_unstable();
        counts[253..].iter().sum::<u32>() as f32 / counts.iter().sum::<u32>() as f32
    };
    assert!(even_share(&flat) > 0.9, "three faces show, each of one colour");
    assert!(even_share(&round) < 0.5);

    for args in ["plain.obj", "plain.obj --shading smooth --crease 80", "grouped.obj --shading flat"] {
        assert!(look_alike(&draw(args), &flat), "{args}");
    }
    assert!(look_alike(&draw("grouped.obj"), &round));
}

#[test]
fn a_model_is_framed_whatever_its_size_and_place() {
    let draw = |obj: &str, resolution| Folder::with(&[("a.obj", obj), RED]).draw(&["a.obj"], resolution);
    let unit = cube(1.0, DVec3::ZERO);
    for resolution in [SMALL, "80x200"] {
        let expected = draw(&unit, resolution);
        let (patch, whole) = (Patch::find(&expected, is_red).unwrap(), Vec2::from(size(&expected).map(|it| it as f32)));
        assert!(patch.min.min_element() > 0.0 && (whole - patch.max).min_element() > 1.0, "cut off: {patch:?}");
        assert!(((patch.max - patch.min) / whole).max_element() > 0.7, "too small: {patch:?}");
        for (name, obj) in [
            ("tiny", cube(1e-9, DVec3::ZERO)),
            ("huge", cube(1e12, DVec3::ZERO)),
            ("far off", cube(1.0, DVec3::new(4e7, -5e8, 6e6))),
            ("with an unused vertex", format!("{unit}v 900 0 0\n")),
        ] {
            assert!(look_alike(&draw(&obj, resolution), &expected), "{name} at {resolution}");
        }
    }
}

#[test]
fn materials_are_found_from_another_folder_and_pictures_go_to_this_one() {
    let (models, here) = (Folder::with(&[("a.obj", &cube(1.0, DVec3::ZERO)), RED]), Folder::new());
    here.run(&[models.path("a.obj").to_str().unwrap(), "--strict", "--resolution", SMALL]).exits(0);
    assert!(Patch::find(&Image::open(here.path("a-view.png")).unwrap(), is_red).is_some());
    assert!(!models.path("a-view.png").exists());
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::with(&[("a.obj", TRIANGLE)]);
    for args in [&["info", "a.obj"][..], &["info", "--json", "a.obj"], &["a.obj", "-o", "a.png"], &["--help"]] {
        let (_, writer) = io::pipe().unwrap();
        let run = Outcome::of(folder.command(args).stdout(writer)).exits(0);
        assert!(!run.stderr.contains("panicked") && !run.stderr.contains("pipe"), "{run:?}");
    }
    assert!(folder.path("a.png").exists());
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    const NAME: &str = "odd\x1b[31m\x07\x08\x7f\u{9b}\u{202e}";
    let (file, absent, unwritable) = (format!("{NAME}.obj"), format!("{NAME}.absent"), format!("{NAME}/a.png"));
    let obj = format!(
        "mtllib a.mtl\nmtllib {NAME}.mtl\ng {NAME}\nusemtl {NAME}\n{TRIANGLE}usemtl {NAME}2\nf 1 2 3\n{NAME} 1\n"
    );
    let folder = Folder::with(&[(&file, &obj), ("a.mtl", &format!("newmtl {NAME}\nmap_Kd {NAME}.png\n"))]);
    for (args, code) in [
        (&["info", &file][..], 0),
        (&["info", "--json", &file], 0),
        (&[&file, "--resolution", SMALL], 0),
        (&[&file, "-o", &unwritable], 1),
        (&[&absent], 1),
    ] {
        let run = folder.run(args).exits(code);
        let text = run.stdout + &run.stderr;
        assert_mentions(&text, "odd");
        assert!(!text.contains(|it: char| it != '\n' && it.is_control() || it == '\u{202e}'), "{args:?}: {text:?}");
    }
}
