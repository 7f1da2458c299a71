//! Sections, measurements, edits and materials.

use super::*;
use crate::viewer::panels::materials::{MapStatus, map_statuses};
use crate::viewer::scene::edited;
use crate::viewer::view::choices::Axis;

#[test]
fn a_section_is_placed_in_the_files_units() {
    let scene = scene(&solid([100.0, 0.0, 0.0], [140.0, 3.0, 4.0]), "--section -x@110");
    let loaded = scene.current().unwrap();
    assert_eq!(loaded.model.origin().x + f64::from(scene.cut(loaded).unwrap().level), 110.0);
    assert_eq!(scene.state.section.unwrap().place, 0.25);
    assert_eq!(View::of(&scene.state), view("--section -x@110"));
    assert!(View::new().set("section", "x@1e99").is_err());
}

#[test]
fn a_new_section_opens_towards_the_camera() {
    let axes = |flags| {
        let mut state = state(flags);
        [(); 3].map(|()| {
            press(&mut state, "x");
            state.section.unwrap().axis
        })
    };
    assert_eq!(axes(""), [Axis::X, Axis::Y, Axis::Z]);
    assert_eq!(axes("--azimuth -120 --elevation -10"), [Axis::MinusX, Axis::MinusY, Axis::MinusZ]);
    assert_eq!(axes("--up z"), [Axis::X, Axis::MinusY, Axis::Z]);
}

#[test]
fn points_of_a_cloud_are_measured_and_the_nearer_of_two_is_taken() {
    let scene = scene("v 0 0 0\nv 3 4 0\nv 3 4 -2\nv -1 5 1\n", "--azimuth 0 --elevation 0 --orthographic");
    let picks = [Vec3::ZERO, Vec3::new(3.0, 4.0, -2.0)].map(|point| pick(&scene, point + 0.02).unwrap());
    assert_eq!(probe::rows(&picks)[0], ("Point", "2".into()));
    assert_eq!(probe::distance(&picks[0], &picks[1]), "5");
    assert!(pick(&scene, Vec3::new(1.0, 2.0, 0.0)).is_none());
}

#[test]
fn an_edited_copy_takes_the_second_pane_and_leaves_the_original() {
    let mut scene = scene(&solid([0.0; 3], [1.0; 3]).replace("f -7 -5 -1 -3\n", ""), "--repair");
    assert_eq!((scene.state.shown_sides().len(), scene.state.files_shown()), (2, 1));
    let (original, edit) = scene.missing_edit().unwrap();
    scene.set_edited(Arc::new(edited::edit(&original, edit)));
    let watertight = [0, 1].map(|place| scene.model(place).unwrap().measure().soundness.is_watertight());
    assert_eq!((watertight, &*scene.model(1).unwrap().name()), ([false, true], "model-repaired.obj"));
    assert!(scene.missing_edit().is_none());

    scene.set_model(0, Some(loaded(ROOF)));
    assert!(scene.model(1).is_none() && scene.missing_edit().is_some());
    scene.state.set_edit(Default::default());
    assert_eq!(View::of(&scene.state), View::new());
}

#[test]
fn a_map_is_found_missing_or_unreadable() {
    let source = crate::source::Source::memory([
        ("a.obj", &b"mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"[..]),
        ("a.mtl", b"newmtl m\nmap_Kd good.ppm\nmap_Ks lost.png\nmap_Ke bad.png\n"),
        ("good.ppm", b"P3 1 1 255 1 2 3\n"),
        ("bad.png", b"no picture"),
    ]);
    let file = source.file("a.obj");
    let loaded = LoadedModel::new(file.clone(), crate::formats::loader::Loader::new().open(&file).unwrap());
    let statuses: Vec<_> = loaded.model.materials()[0].maps().iter().map(map_statuses(&loaded)).collect();
    assert_eq!(statuses, [MapStatus::Found, MapStatus::Missing, MapStatus::Unreadable]);
}
