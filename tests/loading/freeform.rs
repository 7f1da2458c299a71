//! Curves and surfaces against mathematics.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_4, PI};

use proptest::prelude::*;
use wavelist::glam::{DVec2, Vec2, Vec3, dvec2, vec3};
use wavelist::model::{Adjacency, Model, RayCaster};
use wavelist::obj::{self, Loader};

use crate::support::*;

const CIRCLE_KNOTS: &str = "0 0 0 1 1 2 2 3 3 4 4 4";

/// The control points and weights of a circle.
fn circle(center: DVec2, radius: f64) -> Vec<(DVec2, f64)> {
    let weights = (0..9).map(|step| (step, if step % 2 == 0 { 1.0 } else { FRAC_1_SQRT_2 }));
    weights.map(|(step, w)| (center + DVec2::from_angle(f64::from(step % 8) * FRAC_PI_4) * radius / w, w)).collect()
}

fn last(count: usize) -> String {
    (1..=count).rev().map(|back| format!(" -{back}")).collect()
}

/// A profile of radii and heights, turned round the z axis.
fn revolved(profile: &[(DVec2, f64)], degree: usize, knots: &str) -> String {
    let ring = |&(at, weight): &(DVec2, f64)| {
        circle(DVec2::ZERO, at.x).into_iter().map(move |(p, w)| format!("v {} {} {} {}\n", p.x, p.y, at.y, w * weight))
    };
    let (vertices, end) = (profile.iter().flat_map(ring).collect::<String>(), knots.rsplit(' ').next().unwrap());
    let controls = last(9 * profile.len());
    format!(
        "{vertices}cstype rat bspline\ndeg 2 {degree}\nsurf 0 4 0 {end}{controls}\n\
         parm u {CIRCLE_KNOTS}\nparm v {knots}\nend\n"
    )
}

fn sphere() -> String {
    let half: Vec<_> = circle(DVec2::ZERO, 1.0)[..5].iter().map(|&(at, w)| (dvec2(at.y, -at.x), w)).collect();
    revolved(&half, 2, "0 0 0 1 1 2 2 2")
}

fn torus(thickness: f64) -> String {
    revolved(&circle(dvec2(3.0, 0.0), thickness), 2, CIRCLE_KNOTS)
}

fn cylinder() -> String {
    revolved(&[(dvec2(1.0, 0.0), 1.0), (dvec2(1.0, 5.0), 1.0)], 1, "0 0 1 1")
}

/// A square from -2 to 2 at a height, with circular loops. It faces up.
fn plate(height: f64, loops: &[(&str, DVec2, f64)]) -> String {
    let (mut curves, mut trims) = (String::from("cstype rat bspline\ndeg 2\n"), String::new());
    for (index, &(keyword, center, radius)) in loops.iter().enumerate() {
        curves.extend(circle(center, radius).iter().map(|(at, w)| format!("vp {} {} {w}\n", at.x, at.y)));
        curves += &format!("curv2{}\nparm u {CIRCLE_KNOTS}\nend\n", last(9));
        trims += &format!("{keyword} 0 4 -{}\n", loops.len() - index);
    }
    format!(
        "{curves}v -2 -2 {height}\nv 2 -2 {height}\nv -2 2 {height}\nv 2 2 {height}\ncstype bezier\ndeg 1 1\n\
         surf -2 2 -2 2{}\nparm u -2 2\nparm v -2 2\n{trims}end\n",
        last(4)
    )
}

fn solids() -> [(&'static str, String, f64); 5] {
    [
        ("sphere", sphere(), 4.0 * PI),
        ("torus", torus(1.0), 12.0 * PI * PI),
        ("thin torus", torus(0.02), 0.24 * PI * PI),
        ("cylinder", cylinder(), 10.0 * PI),
        ("annulus", plate(0.0, &[("trim", DVec2::ZERO, 2.0), ("hole", DVec2::ZERO, 1.0)]), 3.0 * PI),
    ]
}

fn at_tolerance(text: &str, share: f32) -> Model {
    without_warnings(Loader::new().tolerance(share).parse(text).unwrap())
}

fn line(model: &Model) -> Vec<Vec3> {
    model.lines().positions().iter().map(|&at| model.positions()[at as usize]).collect()
}

#[test]
fn rational_shapes_reach_their_exact_areas() {
    for (name, text, exact) in solids() {
        let error = clean(text).area() / exact - 1.0;
        assert!(error.abs() < 0.005, "{name} is off by {error}");
    }
}

#[test]
fn the_error_falls_with_the_tolerance() {
    for (name, text, exact) in solids() {
        let errors = [1e-2, 1e-3, 1e-4].map(|share| (at_tolerance(&text, share).area() / exact - 1.0).abs());
        assert!(errors[1] < errors[0] / 3.0 && errors[2] < errors[1] / 3.0, "{name}: {errors:?}");
    }
}

#[test]
fn a_spheres_triangles_are_within_the_tolerance_and_its_normals_point_out_even_at_the_poles() {
    for share in [0.01, 0.001] {
        let model = at_tolerance(&sphere(), share);
        for corners in model.triangles().map(|triangle| triangle.corners()) {
            let [a, b, c] = corners.map(|corner| model.positions()[corner.position()]);
            assert!((b - a).cross(c - a).dot(a) > 0.0);
            for inner in [(a + b + c) / 3.0, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
                assert!((1.0 - inner.length()).abs() < share * 12_f32.sqrt(), "{inner}");
            }
            for (corner, position) in corners.into_iter().zip([a, b, c]) {
                assert!(model.normals()[corner.normal().unwrap()].abs_diff_eq(position, 0.01), "{position}");
            }
        }
    }
}

#[test]
fn surfaces_that_share_an_edge_leave_no_crack() {
    let caps = [0.0, 5.0].map(|height| plate(height, &[("trim", dvec2(0.0, 0.0), 1.0)])).concat();
    for text in [sphere(), torus(1.0), cylinder() + &caps] {
        assert_eq!(Adjacency::new(&clean(text)).open_edge_count(), 0);
    }

    // Hundreds of rims meet at each pole.
    assert_eq!(Adjacency::new(&at_tolerance(&sphere(), 5e-5)).open_edge_count(), 0);

    // The second patch bends much more, so it cuts the edge along y = 0 in other places.
    let edge = "v 0 0 0\nv 1 0 1\nv 2 0 0\n";
    let patch = |far: &str| format!("{edge}{far}surf 0 1 0 1{}\nparm u 0 1\nparm v 0 1\nend\n", last(6));
    let patches = ["v 0 1 0\nv 1 1 1\nv 2 1 0\n", "v 0 -1 0\nv 1 -1 -7\nv 2 -1 0\n"].map(patch);
    let on_edge = |model: &Model| {
        let mesh = Adjacency::new(model);
        let sides = (0..mesh.triangle_count()).flat_map(|triangle| [0, 1, 2].map(|side| (triangle, side)));
        let is_on_edge =
            |triangle, side: usize| [side, (side + 1) % 3].iter().all(|&at| mesh.corners(triangle)[at].y == 0.0);
        sides.filter(|&(it, side)| is_on_edge(it, side) && mesh.neighbors(it)[side].is_none()).count()
    };
    let open = |patches: &[String]| on_edge(&clean(format!("cstype bezier\ndeg 2 1\n{}", patches.concat())));
    assert_ne!(open(&patches[..1]), open(&patches[1..]));
    assert_eq!(open(&patches), 0);
}

fn assert_closed(text: &str, area: f64) -> Model {
    let model = clean(text);
    let mesh = Adjacency::new(&model);
    assert_eq!((mesh.open_edge_count(), mesh.non_manifold_edge_count()), (0, 0));
    assert!((model.area() / area - 1.0).abs() < 0.005, "{} for {area}", model.area());
    model
}

#[test]
fn the_two_sides_of_a_thin_wall_are_not_joined() {
    let wall = |radius, height| revolved(&[(dvec2(radius, 0.0), 1.0), (dvec2(radius, height), 1.0)], 1, "0 0 1 1");
    // A washer that is thinner than the tolerance, and a pipe whose wall is.
    for (inner, height) in [(1.0, 0.003), (1.99, 20.0)] {
        let cap = |height| plate(height, &[("trim", DVec2::ZERO, 2.0), ("hole", DVec2::ZERO, inner)]);
        let text = [wall(2.0, height), wall(inner, height), cap(0.0), cap(height)].concat();
        assert_closed(&text, 2.0 * PI * ((2.0 + inner) * height + 4.0 - inner * inner));
    }
}

#[test]
fn a_small_fillet_joins_its_neighbours_without_folding() {
    for size in [0.004, 0.02, 0.04] {
        let side = revolved(&[(dvec2(0.0, 0.0), 1.0), (dvec2(2.0, 0.0), 1.0), (dvec2(2.0, 1.0), 1.0)], 1, "0 0 1 2 2");
        let arc =
            [(dvec2(2.0, 1.0), 1.0), (dvec2(2.0, 1.0 + size), FRAC_1_SQRT_2), (dvec2(2.0 - size, 1.0 + size), 1.0)];
        let top = plate(1.0 + size, &[("trim", DVec2::ZERO, 2.0 - size)]);
        let area = PI * (8.0 + (2.0 - size).powi(2) + 2.0 * PI * size);
        let model = assert_closed(&[side, revolved(&arc, 2, "0 0 0 1 1 1"), top].concat(), area);
        for corners in model.triangles().map(|triangle| triangle.corners()) {
            let [a, b, c] = corners.map(|corner| model.positions()[corner.position()]);
            assert!((b - a).cross(c - a).dot(model.normals()[corners[0].normal().unwrap()]) > 0.0, "{size}: {a}");
        }
    }
}

#[test]
fn a_tapered_surface_bends_its_trims_and_its_texture() {
    let trapezium = |trim| {
        clean(format!(
            "v 0 0 0\nv 1 0 0\nv 0.4 1 0\nv 0.6 1 0\nvp 0 0\nvp 1 0\nvp 1 1\ncstype bezier\ndeg 1 1\n\
             curv2 1 2 3 1\nparm u 0 1 2 3\nend\nsurf 0 1 0 1 1 2 3 4\nparm u 0 1\nparm v 0 1\n{trim}\nend\n"
        ))
    };
    // The integral of the width, 1 - 0.8 v, where u is more than v.
    assert!((trapezium("trim 0 3 1").area() / (0.5 - 0.8 / 6.0) - 1.0).abs() < 0.005);
    let whole = trapezium("");
    let hit = RayCaster::new(&whole).cast(vec3(0.5, 0.5, 1.0), Vec3::NEG_Z).unwrap();
    assert!(hit.texcoord.unwrap().abs_diff_eq(Vec2::splat(0.5), 0.01), "{hit:?}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_same_curve_in_each_basis_gives_the_same_points(numbers in prop::array::uniform12(-4.0..4.0_f32)) {
        let [a, b, c, d] = [0, 3, 6, 9].map(|at| Vec3::from_slice(&numbers[at..]));
        let forms = [
            ("bezier", [a, b, c, d], "0 1"),
            ("bspline", [a, b, c, d], "0 0 0 0 1 1 1 1"),
            ("bspline", [6.0 * a - 7.0 * b + 2.0 * c, 2.0 * b - c, 2.0 * c - b, 2.0 * b - 7.0 * c + 6.0 * d], "-3 -2 -1 0 1 2 3 4"),
            ("cardinal", [d - 6.0 * (b - a), a, d, a + 6.0 * (d - c)], "0 1"),
            ("taylor", [a, 3.0 * (b - a), 3.0 * (a - 2.0 * b + c), d - a + 3.0 * (b - c)], "0 1"),
            ("bmatrix\nstep 3\nbmat u 1 -3 3 -1 0 3 -6 3 0 0 3 -3 0 0 0 1", [a, b, c, d], "0 1"),
        ];
        let mut curves = Vec::new();
        for (kind, controls, knots) in forms {
            for (rational, weight) in [("", ""), ("rat ", " 2")] {
                // Two far vertices give every form the same size, and so the same tolerance.
                let vertices = controls.map(|at| format!("v {} {} {}{weight}\n", at.x, at.y, at.z)).concat();
                let text = format!(
                    "{vertices}v -64 -64 -64\nv 64 64 64\ncstype {rational}{kind}\ndeg 3\ncurv 0 1 1 2 3 4\nparm u {knots}\nend"
                );
                // A rational Taylor curve's weights are coefficients too, so equal ones do not cancel.
                if kind != "taylor" || rational.is_empty() {
                    curves.push(line(&at_tolerance(&text, 1e-4)));
                }
            }
        }
        let exact = |t: f32| a.lerp(b, t).lerp(b.lerp(c, t), t).lerp(b.lerp(c, t).lerp(c.lerp(d, t), t), t);
        let samples: Vec<Vec3> = (0..=4000).map(|step| exact(step as f32 / 4000.0)).collect();
        prop_assert!(curves[0].iter().all(|point| samples.iter().any(|sample| sample.distance(*point) < 0.006)));
        for curve in &curves {
            prop_assert_eq!(curve.len(), curves[0].len());
            prop_assert!(curve.iter().zip(&curves[0]).all(|(one, other)| one.abs_diff_eq(*other, 1e-4)));
        }
    }

    #[test]
    fn a_hole_anywhere_takes_its_own_area(x in -1.0..1.0, y in -1.0..1.0, radius in 0.01..1.0) {
        let taken = 16.0 - clean(plate(0.0, &[("hole", dvec2(x, y), radius)])).area();
        prop_assert!((taken / (PI * radius * radius) - 1.0).abs() < 0.02, "{taken}");
    }
}

#[test]
fn loops_may_overlap_leave_the_surface_or_make_several_regions() {
    let lens = 2.0 * PI / 3.0 - 3_f64.sqrt() / 2.0;
    let cases: [(&[_], f64); 6] = [
        (&[("hole", DVec2::ZERO, 1.5), ("trim", DVec2::ZERO, 1.0)], 16.0 - 1.25 * PI),
        (&[("hole", DVec2::ZERO, 1.0), ("trim", DVec2::ZERO, 1.5)], 1.25 * PI),
        (&[("hole", dvec2(-0.5, 0.0), 1.0), ("hole", dvec2(0.5, 0.0), 1.0)], 16.0 - 2.0 * PI + lens),
        (&[("trim", dvec2(2.0, 2.0), 2.0)], PI),
        (&[("trim", dvec2(-1.0, 0.0), 1.0), ("trim", dvec2(1.0, 0.0), 1.0), ("hole", dvec2(1.0, 0.0), 0.5)], 1.75 * PI),
        (&[("trim", DVec2::ZERO, 2.0), ("hole", DVec2::ZERO, 1.5), ("trim", DVec2::ZERO, 1.0)], 2.75 * PI),
    ];
    for (loops, exact) in cases {
        let area = clean(plate(0.0, loops)).area();
        assert!((area / exact - 1.0).abs() < 0.005, "{loops:?}: {area}");
    }
}

#[test]
fn a_range_chooses_part_of_a_curve_and_its_direction() {
    let text =
        |range| format!("v 0 0 0\nv 4 0 0\nv 4 4 0\ncstype bezier\ndeg 1\ncurv {range} 1 2 3\nparm u 0 1 2\nend");
    let expected = [vec3(2.0, 0.0, 0.0), vec3(4.0, 0.0, 0.0), vec3(4.0, 1.0, 0.0)];
    assert_eq!(line(&clean(text("0.5 1.25"))), expected);
    assert!(line(&clean(text("1.25 0.5"))).iter().rev().eq(&expected));
}

#[test]
fn all_four_index_forms_give_texture_coordinates_and_normals() {
    let lists = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvt 8 0\nvt 0 8\nvt 8 8\nvn 0 2 0\n";
    for (form, scale, normal) in
        [("N", 2.0, Vec3::Z), ("N/N", 8.0, Vec3::Z), ("N//1", 2.0, Vec3::Y), ("N/N/-1", 8.0, Vec3::Y)]
    {
        let controls = ["1", "2", "3", "4"].map(|index| form.replace('N', index)).join(" ");
        let model =
            clean(format!("{lists}cstype bezier\ndeg 1 1\nsurf 0 2 0 2 {controls}\nparm u 0 2\nparm v 0 2\nend"));
        assert_eq!(model.triangle_count(), 2);
        for corner in model.triangles().flat_map(|triangle| triangle.corners()) {
            let expected: Vec2 = model.positions()[corner.position()].truncate() * scale;
            assert_eq!(model.texcoords()[corner.texcoord().unwrap()], expected);
            assert_near(model.normals()[corner.normal().unwrap()], normal);
        }
    }
}

#[test]
fn the_result_is_ordinary_geometry_that_is_not_counted_as_the_files() {
    let text =
        format!("mtllib a.mtl\n{CORNERS}g flat\nf 1 2 3\ng round\nusemtl red\n{}g flat\nusemtl\nf 3 2 1\n", sphere());
    let loaded = Loader::new().library("a.mtl", b"newmtl red").parse(text).unwrap();
    assert_eq!((loaded.counts().vertices, loaded.counts().faces, loaded.counts().normals), (48, 2, 0));
    let model = without_warnings(loaded);
    let parts: Vec<_> = model.parts().map(|it| (model.groups()[it.groups()[0]].to_string(), it.material())).collect();
    assert_eq!(parts, [("flat".into(), None), ("round".into(), Some(0))]);
    assert_eq!(model.control_net().len(), 8 * 5 + 9 * 4);

    let folder = Folder::new();
    obj::save(&model, folder.path("out.obj")).unwrap();
    let again = without_warnings(obj::load(folder.path("out.obj")).unwrap());
    assert_eq!((again.triangle_count(), again.area()), (model.triangle_count(), model.area()));
}

#[test]
fn a_file_of_many_chunks_keeps_its_weights_and_negative_indices() {
    let padded = sphere().replace('\n', &format!("\n#{}\n", "-".repeat(30_000)));
    assert_eq!(clean(padded).positions(), clean(sphere()).positions());
}

#[test]
fn the_lantern_is_pierced_but_its_floor_meets_its_shade() {
    let model = without_warnings(obj::load(in_repository("media/lantern.obj")).unwrap());
    let mesh = Adjacency::new(&model);
    let open = (0..mesh.triangle_count()).filter(|&triangle| mesh.neighbors(triangle).contains(&None));
    let lowest = open.flat_map(|triangle| mesh.corners(triangle)).map(|corner| corner.y).reduce(f32::min);
    assert!(lowest.unwrap() > 0.2 && model.lines().len() == 1, "{lowest:?}");
}
