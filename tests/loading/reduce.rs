//! What reducing keeps.

use wavelist::glam::{DVec3, Vec3};
use wavelist::model::{Distances, Model, Soundness};

use crate::solids::*;

const BALL: &str = include_str!("../../media/ball.obj");

fn reduced(model: &Model, share: f32) -> Model {
    let mut model = model.clone();
    model.reduce(share);
    model
}

#[test]
fn flat_sides_lose_their_vertices_and_get_no_slivers() {
    let whole = sample("askew-box.ply");
    for (share, triangles) in [(0.5, 96), (0.25, 48), (0.0625, 12)] {
        let fewer = reduced(&whole, share);
        let (volume, counts) = figures(&fewer);
        assert!(fewer.triangle_count() == triangles && counts == SOUND, "{share}: {counts:?}");
        assert!((volume.unwrap() - 8000.0).abs() < 0.01, "{share}: {volume:?}");
    }
    assert_eq!(figures(&reduced(&model(&cylinder(600, true)), 0.1)).1, SOUND);
}

#[test]
fn every_part_stays_and_stays_closed_however_small_or_thin() {
    let part = |size: DVec3, x: f64| model(&moved(BALL, |point| point * size + x * DVec3::X));
    let loose = model("v 9 0 0\nv 9.01 0 0\nv 9.01 0.01 0\nv 9 0.01 0\nf 1 2 3 4");
    let solids = [part(DVec3::ONE, 0.0), part(DVec3::splat(0.001), 3.0), part(DVec3::new(1.0, 1.0, 0.002), 6.0)];
    let whole: Model = solids.iter().chain([&loose]).collect();
    for share in [0.5, 0.1, 0.001] {
        let [components, holes, _, rest @ ..] = figures(&reduced(&whole, share)).1;
        assert_eq!((components, holes, rest), (4, 1, [0; 5]), "{share}");
    }
}

#[test]
fn a_part_keeps_half_its_volume_and_its_side() {
    let (ball, dragon) = (model(BALL), model(include_str!("../../media/dragon.obj")));
    assert!(figures(&reduced(&ball, 0.001)).0.unwrap() >= 0.5 * figures(&ball).0.unwrap());
    assert_eq!(figures(&reduced(&dragon, 0.1)).1[..7], figures(&dragon).1[..7]);
}

#[test]
fn the_walls_of_a_thin_shell_do_not_come_to_cross() {
    let mut inner = model(&moved(BALL, |point| 0.97 * point));
    inner.reverse_winding();
    let shell: Model = [model(BALL), inner].into_iter().collect();
    for share in [0.8, 0.5, 0.05] {
        let fewer = reduced(&shell, share);
        assert!(fewer.triangle_count() < shell.triangle_count() && figures(&fewer).1 == [2, 0, 0, 0, 0, 0, 0, 0]);
        assert!((figures(&fewer).0.unwrap() / figures(&shell).0.unwrap() - 1.0).abs() <= 0.501, "{share}");
    }
}

#[test]
fn a_rough_sheet_keeps_its_holes_and_gains_no_defect() {
    let mut random = fastrand::Rng::with_seed(24);
    for _ in 0..20 {
        let phase = random.f64() * 9.0;
        let sheet = model(&ground(|x, y| 0.3 * (phase * x * y + 7.0 * x).sin(), &[40, 120, 121]));
        let [components, holes, _, rest @ ..] = figures(&reduced(&sheet, random.f32() * 0.5)).1;
        assert_eq!((components, holes, rest), (1, 3, [0; 5]));
    }
}

#[test]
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
