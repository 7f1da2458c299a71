//! Curves and surfaces that are repaired, skipped or past a limit.

use wavelist::obj::{self, Loader};

use crate::support::*;

/// A square of area 16 with a hole of area 4. The `curv2` is on line 11, the `surf` on 15 and the `hole` on 18.
const PLATE: &str = "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 4 4 0\nvp 0.25 0.25\nvp 0.75 0.25\nvp 0.75 0.75\nvp 0.25 0.75\n\
    cstype bspline\ndeg 1\ncurv2 1 2 3 4 1\nparm u 0 0 1 2 3 4 4\nend\n\
    deg 1 1\nsurf 0 1 0 1 1 2 3 4\nparm u 0 0 1 1\nparm v 0 0 1 1\nhole 0 4 1\nend # surface\n";

#[track_caller]
fn assert_changed(from: &str, to: &str, area: f64, warnings: &[(u64, &str)]) {
    assert!(PLATE.contains(from));
    let loaded = obj::parse(format!("{}f 1 2 3\n", PLATE.replace(from, to))).unwrap();
    assert_warnings(&loaded, warnings);
    assert!((loaded.model().area() - 8.0 - area).abs() < 1e-4, "{}", loaded.model().area() - 8.0);
}

#[test]
fn statements_with_no_effect_and_other_spellings_pass_silently() {
    assert_changed("hole", "scrv 0 4 1\nsp 1\nctech cparm 1\nstech curv 1 5\nmg 1 0.5\nhole", 12.0, &[]);
    assert_changed("# surface", "\ncon 1 0 1 1 1 0 1 1", 12.0, &[]);
    assert_changed("surf 0 1 0 1 1", "SURF 0.0 1e0 \\\r\n 0 1\t1", 12.0, &[]);
    assert_changed("hole 0 4 1", "hole 4 2 1 2 0 -1 # backwards", 12.0, &[]);
}

#[test]
fn plain_faults_are_repaired() {
    assert_changed("parm u 0 0 1 1", "parm u 0 1", 12.0, &[(15, "2 'parm u' values where 4 belong")]);
    assert_changed("parm v 0 0 1 1", "parm v 0 0 0 1 1 1", 12.0, &[(15, "6 'parm v' values where 4 belong")]);
    assert_changed("parm v 0 0 1 1", "", 12.0, &[(15, "0 'parm v' values")]);
    assert_changed("end # surface", "", 12.0, &[(15, "no 'end'")]);
    assert_changed("4 4\nend", "4 4\n", 12.0, &[(11, "no 'end'")]);
    assert_changed("hole 0 4", "hole 0 3", 12.0, &[(18, "does not close")]);
    assert_changed("surf 0 1", "surf 0 0", 12.0, &[(15, "empty parameter range")]);
    assert_changed("deg 1 1", "", 12.0, &[(15, "degree for u only")]);
    assert_changed("hole 0 4 1", "hole 0 2 1 2 2 1 2 4 1", 12.0, &[(18, "left out")]);
}

#[test]
fn surplus_bezier_parameters_lose_no_part_of_the_shape() {
    let surface = "deg 1 1\nsurf 0 1 0 1 1 2 3 4\nparm u 0 0 1 1\nparm v 0 0 1 1";
    let surplus = "cstype bezier\nsurf 0 1 0 1 1 2 3 4\nparm u 0 1 2\nparm v 0 1";
    assert_changed(surface, surplus, 12.0, &[(15, "degree for u only"), (15, "spread evenly")]);
    let curve = "deg 1\ncurv2 1 2 3 4 1\nparm u 0 0 1 2 3 4 4\nend\n";
    let surplus = "deg 1\ncstype bezier\ncurv2 1 2 3 4 1\nparm u 0 1 2 3 4 5\nend\ncstype bspline\n";
    assert_changed(curve, surplus, 12.0, &[(12, "spread evenly")]);
}

#[test]
fn knots_without_the_outermost_two_give_the_same_curve() {
    let curve = |knots| {
        let points = "v 0 0 0\nv 1 2 0\nv 2 0 0\nv 3 2 0\nv 4 0 0\n";
        obj::parse(format!("{points}cstype bspline\ndeg 3\ncurv 0 2 1 2 3 4 5\nparm u {knots}\nend\n")).unwrap()
    };
    let short = curve("0 0 0 1 2 3 4");
    assert_warnings(&short, &[(8, "repeated as needed")]);
    assert_eq!(short.model().positions(), curve("0 0 0 0 1 2 3 4 5").model().positions());
}

#[test]
fn other_faults_skip_only_their_element() {
    assert_changed("parm u 0 0 1 1", "parm u 0 0 0.2 0.4 0.6 1 1", 0.0, &[(15, "do not fit")]);
    assert_changed("parm u 0 0 1 1", "parm u 1 1 0 0", 0.0, &[(15, "fall")]);
    assert_changed("parm u 0 0 1 1", "parm u 0 0 x 1", 0.0, &[(16, "'parm' cannot be read")]);
    assert_changed("surf 0 1", "surf 2 3", 0.0, &[(15, "outside its parameters")]);
    assert_changed("0 1 1 2 3 4\n", "0 1 1 2 3 5\n", 0.0, &[(15, "vertex 5")]);
    assert_changed("hole 0 4 1", "hole 0 4 2", 0.0, &[(15, "trimming curve 2")]);
    assert_changed("curv2 1", "curv2 9", 0.0, &[(11, "parameter vertex 9"), (15, "trimming curve 1")]);
    assert_changed("deg 1 1", "cstype nurbs", 0.0, &[(14, "'cstype'"), (15, "no usable 'cstype'")]);
    assert_changed("deg 1 1", "deg 33 1", 0.0, &[(15, "from 1 to 32")]);
    assert_changed("# surface", "\nparm u 0 1", 12.0, &[(20, "outside any curve")]);
}

#[test]
fn weights_that_cancel_skip_the_curve() {
    let text = "v 0 0 0 1\nv 1 1 0 -1\ncstype rat bezier\ndeg 1\ncurv 0 1 1 2\nparm u 0 1\nend\n";
    assert_warnings(&obj::parse(text).unwrap(), &[(5, "infinity")]);
}

#[test]
fn a_surface_that_needs_too_many_triangles_is_skipped() {
    let side = 24;
    let vertices: String = (0..side * side)
        .map(|at| format!("v {} {} {}\n", at % side, at / side, (at % side + at / side) % 2 * 20))
        .collect();
    let controls: String = (1..=side * side).map(|at| format!(" {at}")).collect();
    let knots: String = (0..side + 3).map(|knot| format!(" {knot}")).collect();
    let text =
        format!("{vertices}cstype bspline\ndeg 2 2\nsurf 2 24 2 24{controls}\nparm u{knots}\nparm v{knots}\nend\n");
    assert_warnings(&Loader::new().tolerance(1e-6).parse(text).unwrap(), &[(579, "more than 5000000 pieces")]);
}

/// Cutting these to find out would take many minutes.
#[test]
fn surfaces_of_high_degree_that_are_too_large_are_all_skipped() {
    let mut random = fastrand::Rng::with_seed(1);
    let vertices: String =
        (0..33 * 33).map(|_| format!("v {} {} {}\n", random.f32(), random.f32(), random.f32())).collect();
    let controls: String = (1..=33 * 33).map(|at| format!(" {at}")).collect();
    let surface = format!("surf 0 1 0 1{controls}\nparm u 0 1\nparm v 0 1\nend\n");
    let text = format!("{vertices}cstype bezier\ndeg 32 32\n{}", surface.repeat(2));
    let too_large = "more than 5000000 pieces";
    assert_warnings(&Loader::new().tolerance(1e-6).parse(text).unwrap(), &[(1092, too_large), (1096, too_large)]);
}
