//! `wavelist convert`.

use std::fs;

use wavelist::glam::Vec3;
use wavelist::obj;

use crate::support::Folder;

/// Two quads at a right angle, each with its own copy of the edge between them.
const FOLD: &str = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nv 4 0 0\nv 4 0 -4\nv 4 4 -4\nv 4 4 0\nf 1 2 3 4\nf 5 6 7 8\n";

#[test]
fn a_textured_model_looks_the_same_from_its_new_place() {
    let (folder, source) = (Folder::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/media/crate.obj"));
    fs::create_dir(folder.path("deep")).unwrap();
    folder.run(&["convert", source, "deep/my box.obj"]).exits(0);
    assert_eq!(folder.draw(&["deep/my box.obj", "--strict"], "96x96"), folder.draw(&[source], "96x96"));
}

#[test]
fn the_options_combine() {
    let folder = Folder::with(&[("a.obj", FOLD)]);
    let options =
        ["--weld", "0.01", "--reverse", "--normals", "smooth", "--crease", "91", "--triangulate", "--unitize"];
    folder.run(&[&["convert", "a.obj", "a.obj"], &options[..]].concat()).exits(0);
    let model = obj::load(folder.path("a.obj")).unwrap().into_model();
    assert_eq!((model.positions().len(), model.faces().len(), model.dimensions()), (6, 4, Vec3::splat(2.0)));
    assert_eq!(model.face_normals()[0], Vec3::NEG_Z);
    assert!(model.normals().iter().any(|normal| normal.abs_diff_eq(Vec3::new(-1.0, 0.0, -1.0).normalize(), 1e-5)));
}

#[test]
fn nothing_is_written_after_a_failure() {
    let folder =
        Folder::with(&[("bad.obj", "v 0 0 0\nf 1 2 3\n"), ("a.obj", FOLD), ("out.obj", "old"), ("a.mtl", "old")]);
    folder.run(&["convert", "bad.obj", "out.obj", "--strict"]).exits(1);
    folder.run(&["convert", "a.obj", "a.mtl"]).exits(1);
    assert!(folder.run(&["convert", "a.obj", "missing/out.obj"]).exits(1).stderr.contains("missing/out.obj"));
    assert_eq!(["out.obj", "a.mtl"].map(|name| fs::read_to_string(folder.path(name)).unwrap()), ["old"; 2]);
}

#[test]
fn up_turns_an_axis_to_the_outputs_up_and_changes_no_digit() {
    let folder = Folder::with(&[("a.obj", "v 0.1 0.2 0.3\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nf 1//1 2//1 3//1\n")]);
    let first = |line: &str| {
        folder.ends(&format!("convert a.obj {line}"), 0);
        obj::load(folder.path(&line[..5])).unwrap().model().positions()[0].to_array()
    };
    for name in ["b.obj", "b.ply", "b.glb"] {
        assert_eq!(first(&format!("{name} --up y")), [0.1, 0.2, 0.3]);
        assert_eq!(first(&format!("{name} --up Z")), [0.1, 0.3, -0.2]);
    }
    assert_eq!(obj::load(folder.path("b.obj")).unwrap().model().normals(), [Vec3::Y]);
    assert_eq!([first("b.stl"), first("b.stl --up z")], [[0.1, 0.2, 0.3]; 2]);
    assert_eq!(first("b.stl --up y"), [0.1, -0.3, 0.2]);
    for (axis, height) in [("x", 0.1), ("-x", -0.1), ("-y", -0.2), ("-z", -0.3)] {
        assert_eq!([first(&format!("b.obj --up {axis}"))[1], first(&format!("b.stl --up {axis}"))[2]], [height; 2]);
    }

    folder.put("far.obj", "v 5000000.001 4000000.002 30.003\nv 5000001 4000000 30\nv 5000000 4000001 30\nf 1 2 3\n");
    assert!(folder.ends("convert far.obj - --up z", 0).stdout.contains("v 5000000.001 30.003 -4000000.002\n"));
    folder.put("long.obj", "v 0.123456789012 2 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert!(folder.ends("convert long.obj - --up z", 0).stdout.contains("v 0.123456789012 0 -2\nv 1 0 0\n"));
}
