//! `check`, `diff`, the other formats and batches, and what the viewer paints of them.

use std::fs;

use serde_json::{Value, json};
use wavelist::image::Image;

use crate::picture::{Patch, columns, is_red, look_alike};
use crate::support::{BALL, Folder, TILES};

const CORNERS: &str = "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 2 2 0\nv 0 0 2\nv 2 0 2\nv 0 2 2\nv 2 2 2\n";
const FACES: &str = "f 1 3 4 2\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\nf 5 6 8 7\n";

/// A cube, one that lacks its front and has its top turned over, and one that is half as large again.
fn cubes() -> Folder {
    let broken = FACES.replace("f 5 6 8 7\n", "").replace("3 7 8 4", "4 8 7 3");
    let texts = [format!("{CORNERS}{FACES}"), format!("{CORNERS}{broken}"), CORNERS.replace('2', "3") + FACES];
    Folder::with(&[("cube.obj", &texts[0]), ("broken.obj", &texts[1]), ("large.obj", &texts[2])])
}

fn run(folder: &Folder, line: &str, code: i32) -> crate::support::Outcome {
    folder.run(&line.split(' ').collect::<Vec<_>>()).exits(code)
}

fn report(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&run(folder, line, 0).stdout).unwrap()
}

fn draw(folder: &Folder, line: &str) -> Image {
    folder.draw(&line.split(' ').collect::<Vec<_>>(), "600x400")
}

#[test]
fn check_reports_and_fails_only_when_strict() {
    let folder = cubes();
    let expected = json!({
        "file": "broken.obj", "watertight": false, "volume": null, "components": 1, "holes": 1, "open_edges": 4,
        "non_manifold_edges": 0, "flipped_faces": 1, "degenerate_faces": 0, "duplicate_faces": 0, "self_intersections": 0,
        "opposed_normals": 0, "textured_without_uv": 0,
    });
    assert_eq!(report(&folder, "check --json broken.obj"), expected);
    assert_eq!(report(&folder, "check --json --strict cube.obj")["volume"], 8.0);
    let refused = run(&folder, "check --strict broken.obj", 1);
    assert!(
        refused.stdout.contains("Holes:               1") && refused.stderr.contains("flipped faces: 1"),
        "{refused:?}"
    );
}

#[test]
fn diff_reports_both_ways_and_each() {
    let found = report(&cubes(), "diff --json cube.obj broken.obj");
    let figure = |path| found.pointer(path).and_then(Value::as_f64).unwrap();
    let expected = [
        ("/max", 1.0),
        ("/a_to_b/max", 1.0),
        ("/b_to_a/rms", 0.0),
        ("/a_to_b/mean", 1.0 / 18.0),
        ("/mean", 1.0 / 33.0),
    ];
    assert!(expected.iter().all(|&(path, value)| (figure(path) - value).abs() < 1e-3), "{found}");
}

#[test]
fn convert_repairs_scales_and_says_what_a_format_cannot_hold() {
    let folder = cubes();
    for name in ["a.stl", "a.PLY", "a.obj"] {
        let done = run(&folder, &format!("convert broken.obj {name} --repair --scale 10"), 0);
        assert!(done.stdout.contains("1 turned outwards") && done.stdout.contains("1 filled"), "{done:?}");
        assert_eq!(report(&folder, &format!("check --json --strict {name}"))["volume"], 8000.0);
        assert!(look_alike(&draw(&folder, name), &draw(&folder, "cube.obj")), "{name}");
    }
    let lossy = run(&Folder::with(TILES), "convert tiles.obj a.stl", 0);
    assert!(lossy.stderr.contains("STL cannot hold materials, groups, texture coordinates"), "{lossy:?}");
    for wrong in ["--scale 0", "--scale -1", "--reduce 2", "--mtl a.mtl"] {
        run(&folder, &format!("convert cube.obj b.stl {wrong}"), 2);
    }
}

#[test]
fn convert_reports_the_error_that_diff_finds_after_reducing() {
    let folder = Folder::with(&[("ball.obj", BALL)]);
    let done = run(&folder, "convert ball.obj a.ply --reduce 50%", 0).stdout;
    let max = report(&folder, "diff --json ball.obj a.ply")["max"].as_f64().unwrap();
    assert!(done.contains("84 of 168") && done.contains(&format!("max {}", &max.to_string()[..5])), "{done} {max}");
}

#[test]
fn reducing_leaves_a_solid_and_reports_in_the_units_written() {
    let folder = cubes();
    fs::write(folder.path("ball.obj"), BALL).unwrap();
    for (name, share) in [("cube", 0.01), ("cube", 0.25), ("ball", 0.001), ("ball", 0.05)] {
        run(&folder, &format!("convert {name}.obj a.stl --reduce {share}"), 0);
        assert_eq!(report(&folder, "check --json a.stl")["watertight"], true, "{name} {share}");
    }
    let error = |flags: &str| {
        let printed = run(&folder, &format!("convert ball.obj a.stl --reduce 0.5{flags}"), 0).stdout;
        printed.split_once("max ").unwrap().1.split(' ').next().unwrap().parse::<f64>().unwrap()
    };
    assert!((error(" --scale 1000") / error("") - 1000.0).abs() < 0.1);
}

#[test]
fn a_far_model_is_scaled_by_the_factor_as_written() {
    let folder = Folder::with(&[("far.obj", "v 4000000 0 0\nv 4000001 0 0\nv 4000000 1 0\nf 1 2 3\n")]);
    run(&folder, "convert far.obj a.obj --scale 25.4", 0);
    let least = report(&folder, "info --json a.obj")["bounds"]["min"][0].as_f64().unwrap();
    assert!((least - 101_600_000.0).abs() < 1e-3, "{least}");
}

#[test]
fn a_wavy_sheet_gets_no_lid() {
    let sheet = "v 0 0 0.1\nv 1 0 -0.1\nv 1 1 0.1\nv 0 1 -0.1\nv 0.5 0.5 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n";
    assert!(run(&Folder::with(&[("a.obj", sheet)]), "convert a.obj b.obj --repair", 0).stdout.contains("0 filled"));
}

#[test]
fn two_files_far_apart_get_a_warning() {
    let folder = cubes();
    fs::write(folder.path("far.obj"), CORNERS.replace("v ", "v 100") + FACES).unwrap();
    for layout in ["--shading compare", "--layout deviation"] {
        assert!(run(&folder, &format!("cube.obj far.obj {layout} -o a.png"), 0).stderr.contains("--fit-each"));
    }
}

#[test]
fn a_file_is_not_converted_over_itself_at_a_loss() {
    let ply = "ply\nformat ascii 1.0\nelement vertex 3\nproperty int x\nproperty int y\nproperty int z\nelement tristrips 1\n\
        property list int int vertex_indices\nproperty int heat\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 9\n";
    let facet = "facet normal 0 0 0 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet";
    let stl = format!("solid a\n{facet}\nendsolid\nsolid b\n{facet}\nendsolid\n");
    let precise = format!("solid\n{}\nendsolid\n", facet.replace("1 0 0", "0.123456789012 0 0"));
    let files = [("a.ply", ply), ("a.stl", &stl), ("b.stl", &precise)];
    let folder = Folder::with(&files);
    for (name, text) in files {
        run(&folder, &format!("convert {name} {name}"), 1);
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), text);
        run(&folder, &format!("convert {name} {name} --force"), 0);
    }
}

#[test]
fn defects_are_painted_each_in_its_colour() {
    let folder = cubes();
    let is_blue = |[red, _, blue, _]: [u8; 4]| blue > 230 && red < 90;
    let painted = |name: &str| {
        let picture = columns(&draw(&folder, &format!("{name} --show-defects")), 150..600);
        [is_red, is_blue].map(|hue| Patch::find(&picture, hue).is_some_and(|patch| patch.area > 500.0))
    };
    assert_eq!([painted("broken.obj"), painted("cube.obj")], [[true; 2], [false; 2]]);
}

#[test]
fn a_section_is_capped_and_measured() {
    let folder = cubes();
    let cut = run(&folder, "large.obj --section z=0.25 -o a.png", 0);
    assert!(cut.stderr.contains("Section at z = 0.75, area 9"), "{cut:?}");
    let middle = |name: &str| draw(&folder, &format!("{name} --section x --azimuth 90 --elevation 0")).pixel(300, 200);
    assert!(middle("cube.obj") == [237, 168, 107, 255] && middle("broken.obj") != middle("cube.obj"));
}

#[test]
fn a_scaled_copy_looks_larger_unless_each_is_fitted() {
    let folder = cubes();
    let shares = |flags: &str| {
        let picture =
            draw(&folder, &format!("cube.obj large.obj --shading compare --orthographic --background ff0000{flags}"));
        let covered =
            |side| columns(&picture, side).pixels()[300 * 90..].iter().filter(|&&it| !is_red(it)).count() as f32;
        covered(300..600) / covered(0..300)
    };
    assert!((shares("") - 2.25).abs() < 0.15 && (shares(" --fit-each") - 1.0).abs() < 0.05, "{}", shares(""));
    assert!(
        run(&folder, "cube.obj large.obj --shading compare --fit-each -o a.png", 0)
            .stderr
            .contains("Fitted to the view")
    );
}

#[test]
fn a_deviation_is_red_outside_and_blue_inside() {
    let folder = cubes();
    let middle =
        |files: &str| draw(&folder, &format!("{files} --layout deviation --azimuth 0 --elevation 0")).pixel(300, 200);
    let ([red, _, blue, _], [other_red, _, other_blue, _]) =
        (middle("cube.obj large.obj"), middle("large.obj cube.obj"));
    assert!(red > 200 && blue < 100 && other_blue > 200 && other_red < 100);
    run(&folder, "convert cube.obj inverted.obj --reverse", 0);
    assert_eq!(middle("inverted.obj large.obj"), middle("cube.obj large.obj"));
    assert!(run(&folder, "cube.obj --layout deviation -o a.png", 2).stderr.contains("two files"));
}

#[test]
fn a_batch_goes_past_a_bad_file_and_keeps_namesakes_apart() {
    let folder = cubes();
    fs::write(folder.path("bad.ply"), "<html>").unwrap();
    run(&folder, "convert broken.obj cube.stl", 0);
    let outcome = run(&folder, ". --output thumbs/{name}.png --resolution 600x400", 1);
    assert!(outcome.stdout.contains("4 of 5") && outcome.stderr.contains("[5/5]"), "{outcome:?}");
    assert!(outcome.stderr.lines().last().unwrap().contains("bad.ply: not a PLY file"), "{outcome:?}");
    for (model, name) in
        [("broken.obj", "broken"), ("cube.obj", "cube-obj"), ("cube.stl", "cube-stl"), ("large.obj", "large")]
    {
        assert!(Image::open(folder.path(format!("thumbs/{name}.png"))).unwrap() == draw(&folder, model), "{name}");
    }
}

#[test]
fn a_batch_replaces_no_models_texture() {
    let folder = Folder::with(&[("a.obj", BALL), TILES[0], ("tiles.mtl", "newmtl red\nmap_Kd a.png\nnewmtl green\n")]);
    Image::from_fn(1, 1, |_, _| [9; 4]).save_png(folder.path("a.png")).unwrap();
    assert!(run(&folder, ". -o {name}.png --resolution 50x50", 1).stderr.contains("a model is read from that file"));
    assert!(Image::open(folder.path("a.png")).unwrap().width() == 1 && folder.path("tiles.png").exists());
}

#[test]
fn an_edit_that_would_leave_no_face_is_refused() {
    let flat = "v 0 0 0\nv 1 0 0\nv 2 0 0\nv 0 1 0\n";
    let folder = cubes();
    fs::write(folder.path("line.obj"), format!("{flat}f 1 2 3")).unwrap();
    fs::write(folder.path("sheet.obj"), format!("{flat}f 1 2 4")).unwrap();
    for line in ["cube.obj a.obj --weld 5", "line.obj a.obj --repair", "sheet.obj a.obj --close"] {
        assert!(run(&folder, &format!("convert {line}"), 1).stderr.contains("would leave no face"));
        assert!(!folder.path("a.obj").exists());
    }
}

#[test]
fn strict_refuses_the_warning_of_an_edit() {
    let folder = cubes();
    assert!(run(&folder, "convert cube.obj a.obj --reduce 0.01 --strict", 1).stderr.contains("stopped short"));
    assert!(!folder.path("a.obj").exists());
    run(&folder, "convert cube.obj a.obj --reduce 0.01", 0);
}

#[test]
fn the_defects_left_are_those_of_the_file_as_written() {
    let folder = Folder::with(&[("survey.obj", include_str!("../meshes/survey.obj")), ("ball.obj", BALL)]);
    for (line, is_sound) in [
        ("survey.obj a.obj --repair", true),
        ("survey.obj a.ply --repair", true),
        ("survey.obj a.stl --repair", false),
        ("ball.obj a.obj --repair --reverse", false),
    ] {
        let done = run(&folder, &format!("convert {line}"), 0).stdout;
        let left = done.lines().find_map(|it| it.strip_prefix("Defects left:")).unwrap().trim();
        let checked = run(&folder, &format!("check --strict {}", line.split(' ').nth(1).unwrap()), (!is_sound).into());
        assert!(if is_sound { left == "none" } else { checked.stderr.trim().ends_with(left) }, "{done} {checked:?}");
    }
}

#[test]
fn close_seals_what_repair_leaves_open() {
    let folder = Folder::with(&[("ground.obj", include_str!("../meshes/open-ground.obj"))]);
    assert!(run(&folder, "convert ground.obj a.stl --repair", 0).stdout.contains("--close seals it"));
    run(&folder, "convert ground.obj b.stl --close", 0);
    assert_eq!(
        ["a", "b"].map(|it| report(&folder, &format!("check --json {it}.stl"))["watertight"] == true),
        [false, true]
    );
}
