//! Checking, repairing, reducing and measuring, on shapes whose answers are known.

use wavelist::glam::{DVec3, Vec3};
use wavelist::model::{Bounds, Distances, Model, Soundness};
use wavelist::obj;

/// The sides of a box, outwards, by the corners of [`Bounds::corners`] counted from 1.
const SIDES: [[usize; 4]; 6] = [[1, 3, 4, 2], [5, 6, 8, 7], [1, 2, 6, 5], [3, 7, 8, 4], [1, 5, 7, 3], [2, 4, 8, 6]];

/// Each side has vertices of its own, as along a texture seam. `f` lines may follow for the last side's.
fn sides(min: [f32; 3], max: [f32; 3], order: impl Fn(usize) -> &'static str) -> String {
    let corners = Bounds::of([min.into(), max.into()]).unwrap().corners();
    let side = |(number, side): (usize, &[usize; 4])| {
        side.map(|it| corners[it - 1]).map(|it| format!("v {} {} {}\n", it.x, it.y, it.z)).concat()
            + order(number)
            + "\n"
    };
    SIDES.iter().enumerate().map(side).collect()
}

const OUT: &str = "f -4 -3 -2 -1";
const IN: &str = "f -1 -2 -3 -4";

fn cube(min: f32, max: f32) -> String {
    sides([min; 3], [max; 3], |_| OUT)
}

fn model(text: &str) -> Model {
    obj::parse(text).unwrap().into_model()
}

/// The volume; and the components, holes, open and non-manifold edges, flipped, degenerate and duplicate faces, and
/// intersections.
fn figures(model: &Model) -> (Option<f64>, [usize; 8]) {
    let it = Soundness::of(model);
    let edges = [it.holes().len(), it.open_edges().len(), it.non_manifold_edges().len()];
    let faces = [it.flipped_faces().len(), it.degenerate_faces().len(), it.duplicate_faces().len()];
    let counts = [&[it.components()][..], &edges, &faces, &[it.self_intersections()]].concat();
    assert_eq!(it.is_sound(), it.is_watertight() && counts[1..] == [0; 7]);
    (it.volume().map(|volume| (volume * 1e6).round() / 1e6), counts.try_into().unwrap())
}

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
fn a_repair_reports_each_cure_and_leaves_a_sound_solid() {
    let mut broken = model(&(sides([0.0; 3], [2.0; 3], |side| ["", IN, OUT, OUT, OUT, OUT][side]) + OUT + "\nf 1 1 2"));
    let done = broken.repair();
    assert_eq!(
        [done.degenerate_faces, done.duplicate_faces, done.flipped_faces, done.holes, done.new_faces],
        [1, 1, 1, 1, 2]
    );
    assert_eq!(figures(&broken), (Some(8.0), [1, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!(broken.repair(), Default::default());
}

#[test]
fn a_repair_closes_cracks_and_concave_holes_and_leaves_a_sheet_open() {
    let cracked = "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 0 0 1\nv 1 0 0\nf 1 3 2\nf 1 4 3\nf 2 3 4\nf 1 5 4\nf 5 2 4\n";
    let outline = [(0, 0), (1, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)];
    let points = outline.map(|(x, y)| format!("v {x} {y} 0\nv {x} {y} 1\n")).concat();
    let walls =
        (0..7).map(|at| [2 * at + 1, (2 * at + 2) % 14 + 1]).map(|[a, b]| format!("f {a} {b} {} {}\n", b + 1, a + 1));
    for (text, volume) in
        [(cracked.into(), 1.0), (format!("{cracked}f 1 2 5"), 1.0), (points + &walls.collect::<String>(), 5.0)]
    {
        let mut solid = model(&text);
        solid.repair();
        assert_eq!(figures(&solid), (Some(volume), [1, 0, 0, 0, 0, 0, 0, 0]), "{text}");
    }
    assert_eq!(model("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4").repair(), Default::default());
}

#[test]
fn a_repair_joins_the_rims_of_a_tube_and_keeps_its_bores_open() {
    let walls = |[left, right]: [f32; 2], [low, high]: [f32; 2], way| {
        sides([left, low, 0.0], [right, high, 9.0], |side| if side < 2 { "" } else { way })
    };
    let block = walls([0.0, 9.0], [0.0, 5.0], OUT);
    let bored = block.clone() + &walls([1.0, 4.0], [1.0, 4.0], IN) + &walls([6.0, 8.0], [1.0, 2.0], IN);
    let with_rod = bored.clone() + &walls([2.0, 3.0], [2.0, 3.0], OUT);
    let with_tube = with_rod.clone() + &walls([2.25, 2.75], [2.25, 2.75], IN);
    let beside = block + &walls([10.0, 11.0], [1.0, 2.0], IN);
    for (text, area, components) in [(bored, 34.0, 1), (with_rod, 35.0, 2), (with_tube, 34.75, 2), (beside, 46.0, 2)] {
        let mut solid = model(&text);
        solid.repair();
        assert_eq!(figures(&solid), (Some(9.0 * area), [components, 0, 0, 0, 0, 0, 0, 0]), "{text}");
    }
}

#[test]
fn a_ball_with_random_faces_lost_turned_or_doubled_comes_out_closed() {
    let (whole, mut random) = (include_str!("../../media/ball.obj"), fastrand::Rng::with_seed(7));
    let volume = Soundness::of(&model(whole)).volume().unwrap();
    for _ in 0..50 {
        let damage = |line: &str| match (line.strip_prefix("f "), random.u8(..20)) {
            (Some(_), 0) => String::new(),
            (Some(corners), 1 | 2) => format!("f {}\n", corners.rsplit(' ').collect::<Vec<_>>().join(" ")),
            (Some(_), 3) => format!("{line}\n{line}\n"),
            _ => format!("{line}\n"),
        };
        let mut ball = model(&whole.lines().map(damage).collect::<String>());
        ball.repair();
        let found = Soundness::of(&ball);
        assert!(
            found.flipped_faces().is_empty() && found.volume().is_some_and(|it| (it / volume - 1.0).abs() < 0.05),
            "{found:?}"
        );
    }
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
#[cfg(feature = "optimize")]
fn reducing_keeps_seams_and_the_borders_of_materials() {
    // A gently waved sheet of 24 by 24 cells. Its material changes at x = 8, and its texture jumps at y = 12.
    let mut text = String::new();
    for (x, y) in (0..=24).flat_map(|y| (0..=24).map(move |x| (x as f32, y as f32))) {
        text += &format!("v {x} {y} {}\nvt {x} {y}\nvt {x} {}\n", 0.2 * (x / 4.0).sin() * (y / 4.0).cos(), y + 100.0);
    }
    for (x, y) in (0..24).flat_map(|y| (0..24).map(move |x| (x, y))) {
        let corners =
            [0, 1, 26, 25].map(|step| 25 * y + x + step).map(|at| format!("{}/{}", at + 1, 2 * at + 1 + y / 12));
        text += &format!("usemtl {}\nf {}\n", if x < 8 { "left" } else { "right" }, corners.join(" "));
    }
    let (whole, mut reduced) = (model(&text), model(&text));
    reduced.reduce(0.1);
    assert!((100..=116).contains(&reduced.triangle_count()) && reduced.positions().len() < 100);
    for triangle in reduced.triangles() {
        let corners = triangle
            .corners()
            .map(|it| (reduced.positions()[it.position()], reduced.texcoords()[it.texcoord().unwrap()]));
        let middle = corners.iter().map(|it| it.0).sum::<Vec3>() / 3.0;
        let material = reduced.part_of_face(triangle.face()).and_then(|part| part.material()).unwrap();
        assert_eq!(reduced.materials()[material].name() == "left", middle.x < 8.0);
        assert!(
            corners
                .iter()
                .all(|(position, texcoord)| texcoord.y - position.y == if middle.y < 12.0 { 0.0 } else { 100.0 })
        );
    }
    assert!(Distances::between(&whole, &reduced).unwrap()[0].max() < 0.2 && Soundness::of(&reduced).holes().len() == 1);
}

#[test]
#[cfg(feature = "optimize")]
fn a_thin_blade_keeps_its_rim_when_reduced_or_simplified() {
    use wavelist::bake::{Options, bake, levels};

    // A lens of radius 1, whose two sides are 16 rings of 64 vertices and meet at the rim.
    let mut text = String::new();
    for (ring, step) in (0..31).flat_map(|ring| (0..64).map(move |step| (ring - 15, step))) {
        let (radius, angle) = (1.0 - (ring as f32).abs() / 16.0, step as f32 * std::f32::consts::TAU / 64.0);
        text += &format!("v {} {} {}\n", radius * angle.cos(), radius * angle.sin(), 1e-5 * ring as f32);
    }
    for (ring, step) in (0..30).flat_map(|ring| (0..64).map(move |step| (ring, step))) {
        let [a, b] = [step, (step + 1) % 64].map(|step| 64 * ring + step + 1);
        text += &format!("f {a} {b} {} {}\n", b + 64, a + 64);
    }
    let (whole, mut reduced) = (model(&text), model(&text));
    reduced.reduce(0.05);
    assert!(reduced.area() > 0.97 * whole.area(), "{} of {}", reduced.area(), whole.area());

    let levels = levels(&bake(&whole, &Options::new().normals(wavelist::model::Normals::None)));
    assert!(!levels.is_empty());
    for level in levels {
        let batch = &level.batches()[0];
        let triangles = batch.indices().as_chunks().0.iter().map(|it| it.map(|at| batch.positions()[at as usize]));
        let area: f32 = triangles.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        assert!(f64::from(area) > 0.95 * whole.area(), "{area} at {}", level.error());
    }
}
