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
