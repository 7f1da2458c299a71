//! What GLM had, and neighbours, silhouettes and rays.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use wavelist::glam::{Vec2, Vec3};
use wavelist::model::{Adjacency, Model, Normals, RayCaster};

fn parsed(text: &str) -> Model {
    wavelist::obj::parse(text).unwrap().into_model()
}

const CUBE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n\
    g walls\nf 4 3 2 1\nf 5 6 7 8\nf 2 3 7 6\nf 1 5 8 4\ng floor\nf 1 2 6 5\ng lid walls\nf 3 4 8 7\n";

fn dragon() -> Model {
    wavelist::obj::load(concat!(env!("CARGO_MANIFEST_DIR"), "/media/dragon.obj")).unwrap().into_model()
}

#[test]
fn scaling_and_moving_act_on_the_file_s_coordinates() {
    let mut model = parsed("v 5000000 0 0\nv 5000002 1 0\nv 5000000 0 1\nf 1 2 3");
    model.scale(2.0);
    model.translate([1.0, 0.0, 0.0]);
    assert_eq!(model.dimensions(), Vec3::new(4.0, 2.0, 2.0));
    assert_eq!(model.origin().x + f64::from(model.positions()[0].x), 10_000_001.0);
}

#[test]
fn a_group_s_triangles_are_those_of_all_its_parts() {
    let cube = parsed(CUBE);
    let faces: Vec<_> = cube.group_triangles(cube.find_group("walls").unwrap()).map(|it| it.face()).collect();
    assert_eq!(faces, [0, 0, 1, 1, 2, 2, 3, 3, 5, 5]);
    assert_eq!(cube.find_group("roof"), None);
}

#[test]
fn generated_texture_coordinates_have_worked_out_values() {
    let mut model = parsed("v 10 0 0\nv 14 0 0\nv 10 1 2\nvn 0 1 1\nvn 2 0 0\nf 1//1 2//2 3//1");
    let texcoords = |model: &Model| -> Vec<Vec2> {
        model.faces().get(0).unwrap().corners().map(|it| model.texcoords()[it.texcoord().unwrap()]).collect()
    };
    model.set_linear_texcoords();
    assert_eq!(texcoords(&model), [Vec2::new(0.0, 0.25), Vec2::new(1.0, 0.25), Vec2::new(0.0, 0.75)]);
    model.set_sphere_texcoords();
    assert_eq!(texcoords(&model)[..2], [Vec2::new(0.75, 0.5), Vec2::new(0.5, 0.0)]);
}

#[test]
fn a_cube_has_six_normals_below_a_right_angle_and_eight_above() {
    for (crease, count) in [(89.0, 6), (91.0, 8)] {
        let mut cube = parsed(CUBE);
        cube.set_normals(Normals::smooth(crease));
        assert_eq!(cube.normals().len(), count);
    }
}

#[test]
fn neighbours_cross_seams_and_count_open_and_crowded_edges() {
    let seam = Adjacency::new(&parsed("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 4 5 6"));
    assert_eq!([seam.neighbors(0), seam.neighbors(1)], [[None, Some(1), None], [None, None, Some(0)]]);
    let counts = |it: Adjacency| (it.open_edge_count(), it.non_manifold_edge_count());
    assert_eq!(counts(seam), (4, 0));
    assert_eq!(counts(Adjacency::new(&parsed(CUBE))), (0, 0));
    assert_eq!(counts(Adjacency::new(&parsed(&format!("{CUBE}v 0 -1 -1\nf 1 2 9")))), (2, 1));
}

#[test]
fn a_cube_s_silhouette_depends_on_where_the_light_is() {
    let cube = Adjacency::new(&parsed(CUBE));
    for (light, lit, edges) in
        [([1.0, 2.0, 3.0, 0.0], 6, 6), ([0.5, 9.0, 0.5, 1.0], 2, 4), ([0.5, 0.5, 0.5, 1.0], 0, 0)]
    {
        let facing = cube.facing(light);
        assert_eq!((facing.iter().filter(|&&it| it).count(), cube.silhouette(&facing).count()), (lit, edges));
    }
}

#[test]
fn a_hit_has_interpolated_attributes() {
    let text = "v 0 0 0\nv 4 0 0\nv 0 4 0\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 0 2\nvn 1 0 0\n\
        f 1 2 1\ng sail\nusemtl cloth\nf 1/1/1 2/2/2 3/3/1";
    let caster = RayCaster::new(parsed(text));
    let hit = caster.cast([2.0, 1.0, 6.0], [0.0, 0.0, -2.0]).unwrap();
    assert_eq!((hit.distance, hit.face, hit.group, hit.material), (3.0, 1, 1, Some(0)));
    assert_eq!((hit.barycentric, hit.position), (Vec3::new(0.25, 0.5, 0.25), Vec3::new(2.0, 1.0, 0.0)));
    assert!(hit.normal.abs_diff_eq(Vec3::new(1.0, 0.0, 1.0).normalize(), 1e-6));
    assert_eq!(hit.texcoord, Some(Vec2::new(0.5, 0.25)));
    for direction in [Vec3::Z, Vec3::ZERO, Vec3::NAN] {
        assert_eq!(caster.cast([2.0, 1.0, 6.0], direction), None);
    }
}

#[test]
fn rays_can_pass_hidden_faces_and_find_nothing_in_nothing() {
    let cube = parsed(CUBE);
    let caster = RayCaster::new(&cube);
    assert_eq!(caster.cast([0.5, 1e6, 0.5], Vec3::NEG_Y).unwrap().face, 5);
    assert_eq!(caster.cast_where([0.5, 2.0, 0.5], Vec3::NEG_Y, |hit| hit.face != 5).unwrap().face, 4);
    assert_eq!(RayCaster::new(parsed("v 0 0 0")).cast(Vec3::Z, Vec3::NEG_Z), None);
}

#[test]
fn rays_find_what_testing_every_triangle_finds() {
    let model = dragon();
    let (caster, adjacency) = (RayCaster::new(&model), Adjacency::new(&model));
    let mut hits = 0;
    for step in 0..200 {
        let wander = |rates: Vec3| (rates * step as f32).map(f32::sin);
        let origin = wander(Vec3::new(1.3, 2.9, 4.7)) * 12.0;
        let direction = Vec3::Y * 3.0 + wander(Vec3::new(5.1, 0.7, 3.3)) * 2.0 - origin;
        let crossings = (0..adjacency.triangle_count()).filter_map(|triangle| {
            let [a, b, c] = adjacency.corners(triangle);
            let normal = (b - a).cross(c - a);
            let distance = (a - origin).dot(normal) / direction.dot(normal);
            let point = origin + direction * distance;
            let is_inside =
                [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
            (distance > 0.0 && is_inside).then_some(distance)
        });
        let (expected, found) = (crossings.reduce(f32::min), caster.cast(origin, direction));
        assert_eq!(found.is_some(), expected.is_some());
        if let Some((found, expected)) = found.zip(expected) {
            assert!((found.distance - expected).abs() < 1e-4);
            hits += 1;
        }
    }
    assert!(hits > 50);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn silhouettes_are_closed_on_any_tangle(triangles in prop::collection::vec(([0..6_u32, 0..6_u32, 0..6_u32], any::<bool>()), 0..30)) {
        let positions: Vec<Vec3> = (0..6).map(|x| Vec3::X * x as f32).collect();
        let (triangles, chosen): (Vec<_>, Vec<_>) = triangles.into_iter().unzip();
        let mut balance: HashMap<u32, i32> = HashMap::new();
        for [from, to] in Adjacency::of_triangles(&positions, triangles).silhouette(&chosen) {
            *balance.entry(from.x as u32).or_default() += 1;
            *balance.entry(to.x as u32).or_default() -= 1;
        }
        prop_assert!(balance.values().all(|&count| count == 0));
    }
}

#[test]
fn our_dragon_has_no_crowded_edges() {
    assert_eq!(Adjacency::new(&dragon()).non_manifold_edge_count(), 0);
}
