//! Baked normals against worked-out values.

use wavelist::bake::{Options, bake};
use wavelist::glam::Vec3;
use wavelist::model::{Normals, Weighting};

use crate::support::{CORNERS, assert_near, clean};

/// With `f 1 2 3` and `f 2 1 4`, a floor that faces +z and a wall that faces +y, which meet along the x axis.
/// At vertex 1 the floor has an angle of 90 degrees and the wall 45. Their areas are 0.5 and 1.
const FOLD: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 2 0 2\n";

/// The mean of the fold's faces at vertex 1, by angle.
const MEAN: Vec3 = Vec3::new(0.0, 1.0, 2.0);

/// Asserts the direction of the normal of each triangle corner at the origin.
#[track_caller]
fn assert_at_origin(text: &str, normals: Normals, wanted: &[Vec3]) {
    let model = clean(text);
    let batch = &bake(&model, &Options::new().normals(normals))[0];
    let corners = batch.indices().iter().map(|&at| at as usize).filter(|&at| batch.positions()[at] == Vec3::ZERO);
    assert_eq!(corners.clone().count(), wanted.len());
    corners.zip(wanted).for_each(|(at, wanted)| assert_near(batch.normals()[at], wanted.normalize()));
}

#[test]
fn a_bent_polygon_has_one_flat_normal_also_beside_faces_with_normals() {
    for (other, count) in [("", 4), ("vn 3 0 0\nf 1//1 2//1 3//1", 7)] {
        let model = clean(format!("v 0 0 0\nv 1 0 0\nv 1 1 1\nv 0 1 0\nf 1 2 3 4\n{other}"));
        let batch = &bake(&model, &Options::new())[0];
        assert_eq!(batch.normals().len(), count);
        // The cross product of the diagonals.
        batch.normals()[..4].iter().for_each(|&normal| assert_near(normal, Vec3::new(-1.0, -1.0, 2.0).normalize()));
        assert!(batch.normals()[4..].iter().all(|&normal| normal == Vec3::X));
    }
}

#[test]
fn the_files_normals_yield_to_flat_and_when_they_are_zero() {
    let text = format!("{FOLD}vn 1 0 0\nvn 0 0 0\nf 1//1 2//1 3//1\nf 2//2 1//2 4//2");
    assert_at_origin(&text, Normals::File, &[Vec3::X, Vec3::Y]);
    assert_at_origin(&text, Normals::Flat, &[Vec3::Z, Vec3::Y]);
}

#[test]
fn the_crease_angle_decides_whether_an_edge_is_sharp() {
    let text = format!("{FOLD}f 1 2 3\nf 2 1 4");
    assert_at_origin(&text, Normals::smooth(89.0), &[Vec3::Z, Vec3::Y]);
    assert_at_origin(&text, Normals::smooth(90.0), &[MEAN; 2]);
    assert_at_origin(&text, Normals::smooth(180.0), &[MEAN; 2]);
}

#[test]
fn each_weighting_gives_its_own_mean() {
    for (weighting, y, z) in [(Weighting::Uniform, 1.0, 1.0), (Weighting::Area, 2.0, 1.0), (Weighting::Angle, 1.0, 2.0)]
    {
        let normals = Normals::Smooth { crease: 180.0, weighting };
        assert_at_origin(&format!("{FOLD}f 1 2 3\nf 2 1 4"), normals, &[Vec3::new(0.0, y, z); 2]);
    }
}

#[test]
fn a_reflex_corner_weighs_its_whole_angle() {
    // The floor has 270 degrees at the origin, in two triangles, and the wall 90.
    let text = "v 0 0 0\nv 1 0 0\nv -2 2 0\nv 0 -1 0\nv 0 0 1\nf 1 2 3 4\nf 2 1 5";
    assert_at_origin(text, Normals::smooth(180.0), &[Vec3::new(0.0, 1.0, 3.0); 3]);
}

#[test]
fn smoothing_crosses_texture_seams_and_duplicated_positions() {
    let seam = format!("{FOLD}vt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 2/2 1/2 4/2");
    assert_at_origin(&seam, Normals::smooth(100.0), &[MEAN; 2]);
    assert_at_origin(&format!("{FOLD}v -0 0 0\nv 1 0 0\nf 1 2 3\nf 6 5 4"), Normals::smooth(100.0), &[MEAN; 2]);
}

#[test]
fn faces_are_smooth_only_within_one_smoothing_group() {
    let text = |first, second| format!("{FOLD}s {first}\nf 1 2 3\ns {second}\nf 2 1 4");
    assert_at_origin(&text("1", "1"), Normals::File, &[MEAN; 2]);
    for (first, second) in [("1", "2"), ("1", "off"), ("0", "1"), ("off", "off")] {
        assert_at_origin(&text(first, second), Normals::File, &[Vec3::Z, Vec3::Y]);
    }
}

#[test]
fn the_two_sides_of_a_sheet_do_not_cancel() {
    assert_at_origin(&format!("{CORNERS}f 1 2 3\nf 3 2 1"), Normals::smooth(180.0), &[Vec3::Z, Vec3::NEG_Z]);
}

#[test]
fn aligning_reverses_normals_that_oppose_the_winding() {
    let model = clean(format!("{CORNERS}vn 0 0 -1\nf 1//1 2//1 3//1"));
    assert_eq!(bake(&model, &Options::new())[0].normals(), [Vec3::NEG_Z; 3]);
    assert_eq!(bake(&model, &Options::new().align_normals(true))[0].normals(), [Vec3::Z; 3]);
}

#[test]
fn a_sliver_has_little_say_and_a_cube_and_a_cylinder_stay_right() {
    // Two floors round the origin, and a sliver of nearly 180 degrees that stands up from the edge of one.
    let floor = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 0 0\nv -0.1 0 0.0001\nf 1 2 3\nf 1 3 4\nf 1 5 2";
    let tilt = |weighting| {
        let model = clean(floor);
        bake(&model, &Options::new().normals(Normals::Smooth { crease: 180.0, weighting }))[0].normals()[0]
            .angle_between(Vec3::Z)
    };
    assert!(tilt(Weighting::Angle) > 0.7 && tilt(Weighting::default()) < 0.01);

    let corner = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 1 1 0\nf 1 2 5\nf 1 5 3\nf 1 3 4\nf 1 4 2";
    assert_at_origin(corner, Normals::smooth(180.0), &[Vec3::ONE; 4]);
    let tall_wall =
        "v 0 0 0\nv 0 90 0\nv 1 0 -0.2\nv 1 90 -0.2\nv -1 0 -0.2\nv -1 90 -0.2\nf 1 3 4\nf 1 4 2\nf 5 1 2\nf 5 2 6";
    assert_at_origin(tall_wall, Normals::smooth(60.0), &[Vec3::Z; 3]);
}

#[test]
fn each_side_of_a_two_sided_fold_is_smooth_by_itself() {
    let text = format!("{FOLD}s 1\nf 1 2 3\nf 2 1 4\nf 3 2 1\nf 4 1 2");
    for normals in [Normals::File, Normals::smooth(180.0)] {
        assert_at_origin(&text, normals, &[MEAN, MEAN, -MEAN, -MEAN]);
    }
}

#[test]
fn smoothing_again_and_again_gives_what_a_fresh_model_does() {
    let mut model = wavelist::obj::load("media/dragon.obj").unwrap().into_model();
    model.triangulate();
    for round in 0..12 {
        let weighting = if round == 5 { Weighting::Area } else { Weighting::Robust };
        let options = Options::new().normals(Normals::Smooth { crease: 15.0 * round as f32, weighting });
        let options = options.split_by_material(round % 2 == 0);
        assert!(bake(&model, &options) == bake(&model.clone(), &options), "round {round}");
        match round {
            3 => model.move_vertices(|_, position| position * Vec3::new(1.0, 2.0, 3.0)),
            8 => model.reverse_winding(),
            _ => {}
        }
    }
}

#[test]
fn smoothing_crosses_every_edge_under_the_crease_angle_and_no_other() {
    let count = |text: &str, crease| {
        let mut model = clean(text);
        model.set_normals(Normals::smooth(crease));
        model.normals().len()
    };
    // No edge of the ball is sharper than 29.5 degrees, though faces that only share a vertex differ by more.
    let ball = include_str!("../../media/ball.obj");
    assert_eq!([count(ball, 30.0), count(ball, 35.0), count(ball, 0.0)], [86, 86, 96]);

    let bow_tie = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 0 0\nv 0 -1 0.2\nf 1 2 3\nf 1 4 5";
    assert_at_origin(bow_tie, Normals::smooth(60.0), &[Vec3::Z, Vec3::new(0.0, 0.2, 1.0)]);
    // A face with no area neither joins the sides of a sharp edge, nor parts those of a soft one.
    let split = format!("{FOLD}v 0.5 0 0\nf 1 2 3\nf 5 1 4\nf 2 1 5");
    assert_at_origin(&split, Normals::smooth(60.0), &[Vec3::Z, Vec3::Y, MEAN]);
    assert_at_origin(&split, Normals::smooth(100.0), &[MEAN; 3]);
}
