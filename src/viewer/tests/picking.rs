//! Picks and measurements.

use super::*;

#[test]
fn objects_are_picked_and_hidden_like_groups() {
    let text = PANES.replace("g near", "o front").replace("g far", "o near\ng front");
    let picked = |flags| pick(&scene(&text, flags), Vec3::new(0.1, 0.2, 1.0));
    let face = |flags| picked(flags).map(|pick| pick.hit.unwrap().face);
    assert!(probe::rows(&[picked("").unwrap()]).contains(&("Object", "front".into())));
    // A group comes before an object of the same name.
    let flags =
        ["--hide-object front", "--solo-object near", "--solo near", "--hide front", "--hide near --hide default"];
    assert_eq!(flags.map(face), [Some(1), Some(1), Some(1), Some(0), None]);
}

#[test]
fn a_pick_reports_the_point_and_the_distance_to_another() {
    for projection in ["", "--orthographic"] {
        let scene = scene(PANES, projection);
        let picks = [[-1.0, -1.5, 1.0], [1.0, 0.0, 1.0]].map(|point| pick(&scene, point.into()).unwrap());
        let rows = probe::rows(&picks);
        let value = |label| rows.iter().find(|row| row.0 == label).unwrap().1.as_str();
        assert_eq!([value("Face"), value("Group"), value("Material")], ["1", "near", "glass"]);
        assert_eq!([value("Position"), value("Vertices")], ["1.0000, 0.0000, 1.0000", "1, 2, 3"]);
        assert_eq!([value("Weights"), value("Normal")], ["0.250, 0.250, 0.500", "0.000, 0.000, 1.000"]);
        assert_eq!(value("Texture"), "0.750, 0.500");
        assert!((value("Distance").parse::<f32>().unwrap() - 2.5).abs() < 1e-4);
    }
}

#[test]
fn a_pick_passes_through_what_is_not_drawn() {
    let face = |flags| pick(&scene(PANES, flags), Vec3::new(0.1, 0.2, 1.0)).map(|pick| pick.hit.unwrap().face);
    assert_eq!(face(""), Some(0));
    for flags in ["--hide near", "--hide-material glass", "--section z"] {
        assert_eq!(face(flags), Some(1), "{flags}");
    }
    assert_eq!([face("--azimuth 180"), face("--azimuth 180 --back-faces culled")], [Some(1), None]);
}

#[test]
fn a_pick_has_the_normal_of_the_shading_on_show() {
    let on_ridge = Vec3::new(-0.001, 0.3636, 0.5);
    let tilt = |flags| pick(&scene(ROOF, flags), on_ridge).unwrap().normal.angle_between(Vec3::Y).to_degrees();
    assert!((tilt("--elevation 80") - 20.0).abs() < 0.1);
    assert!(tilt("--elevation 80 --shading smooth") < 0.2);
}

#[test]
fn a_measurement_snaps_to_a_vertex_that_is_seen_even_from_just_outside() {
    for projection in ["", "--orthographic"] {
        let scene = scene(&solid([0.0; 3], [2.0, 3.0, 4.0]), projection);
        let near = |corner: [f32; 3], by: [f32; 2]| {
            let pixel = pixel_of(&scene, corner.into()) + Vec2::from(by);
            scene.pick(pane_at(&scene.state, SIZE, pixel), pixel, 10.0).unwrap()
        };
        let picks = [near([0.0, 0.0, 4.0], [-5.0, 5.0]), near([2.0, 3.0, 4.0], [3.0, 4.0])];
        let rows = probe::rows(&picks).into_iter().rev().take(4).map(|row| row.1).collect::<Vec<_>>();
        assert_eq!(rows, ["0.0000", "3.0000", "2.0000", "3.60555"]);
        assert_eq!([near([0.0; 3], [0.0; 2]).vertex, near([2.0, 3.0, 4.0], [20.0, 20.0]).vertex], [None; 2]);
    }
}

#[test]
fn a_pick_stops_at_the_cap_of_a_section_and_snaps_to_its_corners() {
    for projection in ["", "--orthographic"] {
        let scene = scene(&solid([0.0; 3], [2.0, 3.0, 4.0]), &format!("--section z=0.25 {projection}"));
        let near = |point: [f32; 3], by: [f32; 2]| {
            let pixel = pixel_of(&scene, point.into()) + Vec2::from(by);
            scene.pick(pane_at(&scene.state, SIZE, pixel), pixel, 10.0).unwrap()
        };
        assert_eq!(probe::rows(&[near([0.5, 2.0, 1.0], [0.0; 2])])[1].1, "0.5000, 2.0000, 1.0000");
        let rows = probe::rows(&[near([0.0, 0.0, 1.0], [-4.0, 4.0]), near([2.0, 3.0, 1.0], [-3.0, 4.0])]);
        assert_eq!([&rows[0].1, &rows[2].1], ["the section's cap", "3.60555"]);
        // The far corner lies behind the cap, and the side is a face as before.
        assert_eq!(near([0.0; 3], [0.0; 2]).position.z, 1.0);
        assert!(near([2.0, 1.5, 0.5], [0.0; 2]).hit.is_some());
    }
}

#[test]
fn a_wide_survey_is_measured_to_its_own_digits() {
    let text = "v 412000.001 5403000 0\nv 442000.003 5403000.1 0\nv 412000 5433000 0\nf 1 2 3";
    let scene = scene(text, "--azimuth 0 --elevation 0");
    let picks = [0, 1].map(|vertex| {
        let pixel = pixel_of(&scene, scene.current().unwrap().model.positions()[vertex]);
        scene.pick(pane_at(&scene.state, SIZE, pixel), pixel, 10.0).unwrap()
    });
    let rows = probe::rows(&picks).into_iter().rev().take(4).map(|row| row.1).collect::<Vec<_>>();
    assert_eq!(rows, ["0.000", "0.100", "30000.002", "30000.002"]);
    assert_eq!(super::super::panels::widgets::size(glam::DVec3::new(1234.5, 0.3_f32.into(), 2.0)), "1234.5 × 0.3 × 2");
}
