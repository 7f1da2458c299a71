//! A model is seen, or a warning says why not.

use crate::picture::{Patch, is_green, is_red};
use crate::support::*;

#[test]
fn a_tiny_far_part_is_left_out_of_the_view() {
    let alone = Folder::with(TILES).draw(&["tiles.obj", "--strict"], "96x96");
    for far in [
        "v 9e4 0 0\nv 90000.1 0 0\nv 9e4 0.1 0\nf -3 -2 -1",
        "v 0 -500 0\nv 0.1 -500 0\nv 0 -500 0.1\nv 0 0 7e7\nf -4 -3 -2\np -1",
    ] {
        let folder = Folder::with(&[("a.obj", &format!("{}{far}", TILES[0].1)), TILES[1]]);
        assert!(folder.run(&["a.obj", "-o", "a.png"]).exits(0).stderr.contains("far-off part"));
        assert!(folder.draw(&["a.obj"], "96x96") == alone, "{far}");
    }
}

#[test]
fn a_blank_picture_comes_with_a_reason() {
    let folder = Folder::with(&[TILES[0], TILES[1], ("flat.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\nf 1 2 3")]);
    for (line, reason) in [
        ("flat.obj", "no area"),
        ("tiles.obj --hide left --hide right --no-background", "hidden"),
        ("tiles.obj --azimuth 180 --back-faces culled --shading compare", "culled"),
        ("tiles.obj --azimuth 90 --elevation 0 --orthographic --background white", "edge on"),
    ] {
        let args: Vec<_> = line.split(' ').chain(["-o", "a.png", "--resolution", "64x64"]).collect();
        let warnings = folder.run(&args).exits(0).stderr;
        assert!(warnings.contains("shows nothing") && warnings.contains(reason), "{line}: {warnings}");
    }
}

#[test]
fn a_front_hides_a_back_that_is_cut_into_other_triangles() {
    let obj = "mtllib tiles.mtl\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nusemtl green\nf 4 3 2\nf 4 2 1\nusemtl red\nf 1 2 3\nf 1 3 4";
    let folder = Folder::with(&[("a.obj", obj), TILES[1]]);
    for (azimuth, seen) in [("35", [true, false]), ("200", [false, true])] {
        let picture = folder.draw(&["a.obj", "--azimuth", azimuth], "96x96");
        assert_eq!([is_red, is_green].map(|hue| Patch::find(&picture, hue).is_some()), seen);
    }
}
