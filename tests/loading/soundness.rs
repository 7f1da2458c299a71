//! Checking and measuring, on shapes whose answers are known.

use wavelist::glam::DVec3;
use wavelist::model::{Distances, Model, Soundness};
use wavelist::obj::Loader;

use crate::solids::*;

#[test]
fn each_defect_is_counted_as_itself() {
    let unit = |order: fn(usize) -> &'static str| sides([0.0; 3], [1.0; 3], order);
    let hollow = |outer: &'static str, inner: &'static str| {
        sides([0.0; 3], [3.0; 3], |_| outer) + &sides([1.0; 3], [2.0; 3], |_| inner)
    };
    let mobius = "v 2 0 0\nv 0 2 1\nv -2 1 0\nv -1 -2 1\nv 1 -2 -1\nf 1 2 3\nf 2 3 4\nf 3 4 5\nf 4 5 1\nf 5 1 2";
    let cases = [
        (cube(1.0, 3.0), Some(8.0), [1, 0, 0, 0, 0, 0, 0, 0]),
        (cube(0.0, 1.0) + &cube(2.0, 4.0), Some(9.0), [2, 0, 0, 0, 0, 0, 0, 0]),
        (cube(0.0, 1.0) + &cube(1.0, 2.0), Some(2.0), [2, 0, 0, 0, 0, 0, 0, 0]),
        (unit(|side| if side < 2 { "" } else { OUT }), None, [1, 2, 8, 0, 0, 0, 0, 0]),
        (unit(|side| if side == 0 { IN } else { OUT }), Some(1.0), [1, 0, 0, 0, 1, 0, 0, 0]),
        (unit(|_| IN), Some(1.0), [1, 0, 0, 0, 6, 0, 0, 0]),
        (unit(|side| ["", IN, OUT, OUT, OUT, OUT][side]), None, [1, 1, 4, 0, 1, 0, 0, 0]),
        (hollow(OUT, IN), Some(26.0), [2, 0, 0, 0, 0, 0, 0, 0]),
        (hollow(IN, OUT), Some(26.0), [2, 0, 0, 0, 12, 0, 0, 0]),
        (cube(0.0, 3.0) + &sides([4.0; 3], [5.0; 3], |_| IN), Some(28.0), [2, 0, 0, 0, 6, 0, 0, 0]),
        (cube(0.0, 1.0) + "f 1 1 2", Some(1.0), [1, 0, 0, 0, 0, 1, 0, 0]),
        (cube(0.0, 1.0) + "v 2.1 .1 .1\nv 2.2 .2 .2\nv 2.7 .7 .7\nf -1 -2 -3", None, [2, 1, 3, 0, 0, 1, 0, 0]),
        (cube(0.0, 1.0) + IN, None, [1, 0, 0, 4, 0, 0, 1, 0]),
        (cube(0.0, 1.0) + &sides([1.0, 1.0, 0.0], [2.0, 2.0, 1.0], |_| OUT), None, [1, 0, 0, 1, 0, 0, 0, 0]),
        (cube(0.0, 2.0) + &cube(1.0, 3.0), Some(16.0), [2, 0, 0, 0, 0, 0, 0, 6]),
        ("v 0 0 0".into(), None, [0; 8]),
    ];
    for (number, (text, volume, counts)) in cases.into_iter().enumerate() {
        assert_eq!(figures(&model(&text)), (volume, counts), "case {number}");
    }
    assert!(!Soundness::of(&model(mobius)).flipped_faces().is_empty());
}

#[test]
fn two_holes_that_touch_at_a_vertex_are_two() {
    let octahedron =
        "v 1 0 0\nv 0 1 0\nv -1 0 0\nv 0 -1 0\nv 0 0 1\nv 0 0 -1\nf 1 2 5\nf 3 4 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6";
    assert_eq!(figures(&model(octahedron)).1[1..3], [2, 6]);
}

/// Whether more than a point is left of one when it is clipped to the other, and that is inside either.
fn meet(one: [DVec3; 3], other: [DVec3; 3]) -> bool {
    let normals = [one, other].map(|[a, b, c]| (b - a).cross(c - a));
    // What is left of one within the other's plane and edges.
    let mut left = one.to_vec();
    let walls = (0..3).map(|at| (other[at], normals[1].cross(other[(at + 1) % 3] - other[at])));
    for (point, inwards) in [(other[0], normals[1]), (other[0], -normals[1])].into_iter().chain(walls) {
        let height = |it: DVec3| Some((it - point).dot(inwards)).filter(|it| it.abs() > 1e-7).unwrap_or(0.0);
        let edges =
            left.iter().zip(left.iter().cycle().skip(1)).map(|(&from, &to)| (from, to, height(from), height(to)));
        let kept = edges.flat_map(|(from, to, a, b)| {
            [(a >= 0.0).then_some(from), (a * b < 0.0).then(|| from.lerp(to, a / (a - b)))]
        });
        left = kept.flatten().collect();
    }
    let middle = left.iter().sum::<DVec3>() / left.len() as f64;
    let is_inside = |corners: [DVec3; 3], normal: DVec3| {
        (0..3).all(|at| normal.cross(corners[(at + 1) % 3] - corners[at]).dot(middle - corners[at]) > 1e-7)
    };
    left.iter().any(|point| point.distance(middle) > 1e-7)
        && (is_inside(one, normals[0]) || is_inside(other, normals[1]))
}

#[test]
fn triangles_on_a_small_grid_intersect_just_where_clipping_leaves_something() {
    let (mut random, mut hits) = (fastrand::Rng::with_seed(19), 0);
    for _ in 0..4000 {
        let points: [DVec3; 6] =
            std::array::from_fn(|_| DVec3::new(random.u8(..3).into(), random.u8(..3).into(), random.u8(..2).into()));
        let text = points.map(|it| format!("v {} {} {}\n", it.x, it.y, it.z)).concat() + "f 1 2 3\nf 4 5 6";
        let found = Soundness::of(&model(&text));
        if found.degenerate_faces().is_empty() && found.duplicate_faces().is_empty() {
            let expected = meet(points[..3].try_into().unwrap(), points[3..].try_into().unwrap());
            assert_eq!(found.self_intersections(), usize::from(expected), "{text}");
            hits += usize::from(expected);
        }
    }
    assert!(hits > 500);
}

#[test]
fn distances_are_those_of_the_surfaces_whatever_their_faces() {
    let measured = |one: &str, other: &str| {
        let [there, back] = Distances::between(&model(one), &model(other)).unwrap();
        [there, back, there.together_with(back)].map(|it| DVec3::new(it.max(), it.mean(), it.rms()))
    };
    let recut = sides([0.0; 3], [1.0; 3], |_| "f -3 -2 -1\nf -3 -1 -4");
    assert!(measured(&cube(0.0, 1.0), &recut)[2].max_element() < 1e-12);

    // From the missing side, the distance to the nearest edge has the mean 1/6 and the mean square 1/24.
    let [there, back, both] =
        measured(&cube(0.0, 1.0), &sides([0.0; 3], [1.0; 3], |side| if side == 0 { "" } else { OUT }));
    let expected = |area: f64| DVec3::new(0.5, 1.0 / 6.0 / area, (1.0 / 24.0 / area).sqrt());
    assert!(there.abs_diff_eq(expected(6.0), 1e-4) && both.abs_diff_eq(expected(11.0), 1e-4), "{there} {both}");
    assert!(back.max_element() < 1e-12);

    let [inner, outer, _] = measured(&cube(1.0, 2.0), &cube(0.0, 3.0));
    assert!(inner.abs_diff_eq(DVec3::ONE, 1e-9) && (outer.x - 3_f64.sqrt()).abs() < 1e-9);
    let far = |x: &str| format!("v 5000000.{x} 0 0\nv 5000000.{x} 1 0\nv 5000000.{x} 0 1\nf 1 2 3");
    assert!(measured(&far("001"), &far("004"))[2].abs_diff_eq(DVec3::splat(0.003), 1e-7));
    assert!(
        measured("v .5 .5 3\nv .5 .5 2", &cube(0.0, 1.0))[0].abs_diff_eq(DVec3::new(2.0, 1.5, 2.5_f64.sqrt()), 1e-9)
    );
    assert_eq!(Distances::between(&Model::default(), &model(&recut)), None);
}

#[test]
fn the_noise_of_a_cad_export_is_no_hole_and_a_thin_gap_is_one() {
    let (volume, counts) = figures(&sample("cad-noise.stl"));
    assert!((volume.unwrap() - 1800.0).abs() < 1e-3 && counts == SOUND);
    let mut random = fastrand::Rng::with_seed(24);
    let noisy = moved(&cube(0.0, 10.0), |point| point + 1e-14 * DVec3::from([0; 3].map(|_| random.f64() - 0.5)));
    assert_eq!(figures(&model(&noisy)), (Some(1000.0), SOUND));
    let mut count = 0..;
    let ajar = moved(&cube(0.0, 10.0), |point| if count.next() < Some(4) { point - 1e-4 * DVec3::Z } else { point });
    assert_eq!(figures(&model(&ajar)).1[..3], [2, 2, 8]);
}

#[test]
fn a_hollow_is_not_flipped_because_its_shell_has_a_hole() {
    assert_eq!(figures(&sample("hollow-in-holed-shell.stl")).1[1..5], [1, 3, 0, 0]);
    for missing in 0..6 {
        let shell = |way| sides([0.0; 3], [3.0; 3], move |side| if side == missing { "" } else { way });
        let flipped = |text: String| Soundness::of(&model(&text)).flipped_faces().len();
        assert_eq!(flipped(shell(OUT) + &sides([1.0; 3], [2.0; 3], |_| IN)), 0);
        // A room is no solid, so what stands in it is no hollow.
        assert_eq!(flipped(shell(IN) + &cube(1.0, 2.0)), 0);
        assert_eq!(flipped(shell(IN) + &sides([1.0; 3], [2.0; 3], |_| IN)), 6);
    }
}

#[test]
fn normals_against_the_winding_and_textures_with_no_coordinates_are_found() {
    assert_eq!(Soundness::of(&sample("inward-normals.obj")).opposed_normals(), [0, 1, 2, 3, 4, 5]);
    let text = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nusemtl plain\nf 1//1 2//1 3//1\n\
        usemtl wood\nf 1/1 2/1 3/1\nf 1//1 3//1 2//1";
    let loaded = Loader::new()
        .library("a.mtl", b"newmtl plain\nrefl sky.png\nnewmtl wood\nmap_Kd wood.png")
        .parse(text)
        .unwrap();
    let found = Soundness::of(loaded.model());
    assert_eq!([found.opposed_normals(), found.textured_without_uv()], [[2]; 2]);
}

#[test]
fn long_thin_triangles_intersect_only_where_something_passes_through_them() {
    assert_eq!(figures(&model(&cylinder(1500, true))).1, SOUND);
    let pierced = cylinder(1500, true) + "v 0.2 0.21 -9\nv 0.2 0.21 1\nv 0.2001 0.21 1\nf -1 -2 -3";
    assert!((1..=2).contains(&Soundness::of(&model(&pierced)).self_intersections()));
}

#[test]
fn far_surfaces_need_few_samples_for_the_right_mean() {
    // From a point 9 above the middle of a square of side 2, the mean square distance is 81 + 2/3.
    let [there, _] = Distances::between(&model(&ground(|_, _| 0.0, &[])), &model("v 0 0 9")).unwrap();
    assert!(
        (there.rms().powi(2) - 245.0 / 3.0).abs() < 2e-3 && (there.max() - 83_f64.sqrt()).abs() < 1e-9,
        "{there:?}"
    );
}

#[test]
fn checking_and_measuring_tell_their_progress() {
    let (ball, shares) = (model(include_str!("../../media/ball.obj")), std::sync::Mutex::new(Vec::new()));
    for is_check in [true, false] {
        let note = |share| shares.lock().unwrap().push(share);
        match is_check {
            true => drop(Soundness::with_progress(&ball, note)),
            false => assert!(Distances::with_progress(&ball, &ball, note).is_some()),
        }
        let shares: Vec<f32> = std::mem::take(&mut shares.lock().unwrap());
        assert!(shares.len() > 2 && shares[0] == 0.0 && shares.contains(&1.0), "{shares:?}");
    }
}
