//! Indices, polygons, lines, colours and groups.

use proptest::prelude::*;
use wavelist::glam::{DQuat, DVec3, Vec3};
use wavelist::obj;

use crate::support::{CORNERS, assert_warnings, clean, polygon, polygons, seeded};

#[test]
fn negative_indices_count_back_from_their_own_line() {
    let model = clean(format!("o a\n{CORNERS}f -3 -2 -1\no b\n{CORNERS}f -3 -2 -1\nf -6 2 -1\n{CORNERS}"));
    assert_eq!(polygons(&model), [[0, 1, 2], [3, 4, 5], [0, 1, 5]]);
}

#[test]
fn a_face_on_a_missing_vertex_is_the_only_loss() {
    for (index, cause) in [
        ("4", "vertex 4, but only 3 are defined"),
        ("0", "indices count from 1"),
        ("-4", "counts back past"),
        ("-99999999999999999999", "counts back past"),
        ("-1e300", "counts back past"),
        ("4000000000", "vertex 4000000000"),
        ("4294967297", "only 3 are defined"),
        ("99999999999999999999", "only 3 are defined"),
    ] {
        let loaded = obj::parse(format!("{CORNERS}f 1 2 {index}\nf 3 2 1")).unwrap();
        assert_warnings(&loaded, &[(4, cause)]);
        assert_eq!(polygons(loaded.model()), [[2, 1, 0]]);
    }
}

#[test]
fn corners_of_one_face_may_differ_in_form() {
    let model = clean(format!("{CORNERS}vt 0 0\nvn 0 0 1\nf 1 2/1/ 3//1 1/1/1"));
    let forms: Vec<_> = model.faces().get(0).unwrap().corners().map(|at| (at.texcoord(), at.normal())).collect();
    assert_eq!(forms, [(None, None), (Some(0), None), (None, Some(0)), (Some(0), Some(0))]);
}

#[test]
fn a_missing_texture_coordinate_costs_only_itself() {
    let loaded = obj::parse(format!("{CORNERS}vt 0 0\nf 1/1 2/7 3/-2")).unwrap();
    assert_warnings(&loaded, &[(5, "texture coordinate 7")]);
    let texcoords: Vec<_> = loaded.model().faces().get(0).unwrap().corners().map(|at| at.texcoord()).collect();
    assert_eq!(texcoords, [Some(0), None, None]);
}

#[test]
fn a_vertex_cut_short_keeps_its_index() {
    let loaded = obj::parse(format!("v 9 9\nv 9\nv\n{CORNERS}f 4 5 6")).unwrap();
    assert_warnings(&loaded, &[(1, "2 numbers"), (2, "1 of the 3"), (3, "0 of the 3")]);
    assert_eq!(loaded.model().bounds().unwrap().max(), Vec3::new(1.0, 1.0, 0.0));
    assert_eq!(loaded.model().area(), 0.5);
}

#[test]
fn lines_and_points_take_the_index_forms_of_faces() {
    let model = clean(format!("{CORNERS}vt 0 0\nl 1/1 2/1 -1/-1 1/1\np -1 1"));
    assert_eq!(model.lines().get(0).unwrap().positions(), [0, 1, 2, 0]);
    assert_eq!(model.points().get(0).unwrap().positions(), [2, 0]);
}

#[test]
fn colours_come_as_fractions_bytes_or_polypaint() {
    for text in ["v 0 0 0 1 0.2 0", "v 0 0 0 1 0.2 0 0.5", "v 0 0 0 255 51 0 255", "v 0 0 0\n#MRGB 00ff3300"] {
        assert_eq!(clean(text).color(0), Some(Vec3::new(1.0, 0.2, 0.0)), "{text}");
    }
}

#[test]
fn a_group_that_returns_is_listed_once() {
    let model = clean(format!("{CORNERS}g a\nf 1 2 3\ng b#2 a # note\nf 1 2 3\ng empty\ng a\nl 1 2"));
    assert_eq!(model.groups().iter().map(ToString::to_string).collect::<Vec<_>>(), ["a", "b#2"]);
    assert_eq!(model.parts().map(|part| part.groups()).collect::<Vec<_>>(), [&[0][..], &[1, 0], &[0]]);
}

#[test]
fn skipping_a_face_leaves_the_others_in_their_groups() {
    let loaded = obj::parse(format!("{CORNERS}g a\nf 1 2 9\ng b\nf 1 2 9\nf 1 2 3\ng c\nf 3 2 1")).unwrap();
    let model = loaded.model();
    let parts: Vec<_> =
        model.parts().map(|part| (model.groups()[part.groups()[0]].to_string(), part.faces())).collect();
    assert_eq!(parts, [("b".into(), 0..1), ("c".into(), 1..2)]);
}

/// Counter-clockwise outlines and their areas: a dart, a U, an L with corners in line, an L with repeated corners.
const OUTLINES: [(&[[i8; 2]], f64); 4] = [
    (&[[0, 0], [2, 1], [4, 0], [2, 4]], 6.0),
    (&[[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]], 7.0),
    (&[[0, 0], [1, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2], [0, 1]], 3.0),
    (&[[0, 0], [2, 0], [2, 1], [1, 1], [1, 1], [1, 2], [0, 2], [0, 0]], 3.0),
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_concave_polygon_keeps_its_area_and_winding_at_any_size_and_place(
        (outline, area) in prop::sample::select(&OUTLINES[..]),
        first in 0..8_usize,
        turn in prop::array::uniform3(prop_oneof![Just(0.0), -3.0..3.0]),
        scale in prop::sample::select(&[1e-20, 1e-6, 1.0, 1e12][..]),
        distance in prop::sample::select(&[0.0, 1e4, 1e9][..]),
    ) {
        let turn = DQuat::from_scaled_axis(turn.into());
        let place = |&[x, y]: &[i8; 2]| (turn * DVec3::new(x.into(), y.into(), 0.0) + distance) * scale;
        let mut points: Vec<DVec3> = outline.iter().map(place).collect();
        points.rotate_left(first % outline.len());
        let model = polygon(&points);
        prop_assert!((model.area() / (scale * scale) - area).abs() < 1e-4, "area {}", model.area());
        prop_assert_eq!(model.triangles().count(), outline.len() - 2);
        for triangle in model.triangles() {
            let [a, b, c] = triangle.corners().map(|at| model.positions()[at.position()].as_dvec3() / scale);
            prop_assert!((b - a).cross(c - a).dot(turn * DVec3::Z) > -1e-4);
        }
    }
}
