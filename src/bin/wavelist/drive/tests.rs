//! The simulation, without GL.

use std::collections::HashMap;
use std::time::Duration;

use wavelist::glam::{DVec2, IVec2, Quat, Vec3, Vec4, dvec2, vec3};
use wavelist::model::Model;

use super::camera::{CLEARANCE, Camera, View};
use super::caster::ShadowCaster;
use super::game::{Autopilot, Game};
use super::motion::{Controls, Motion, TOP_SPEED};
use super::terrain::{CELL, Terrain, place_of, tiles_between};
use super::vehicle::{Joint, MAX_SIZE, Vehicle, our_car};

fn car() -> Vehicle {
    Vehicle::new(our_car().into_model(), Quat::IDENTITY).unwrap()
}

fn game() -> Game {
    Game::new(car(), 1, Camera::new(View::Chase))
}

fn drive(game: &mut Game, throttle: f32, steering: f32, seconds: f32) -> Motion {
    game.controls = Controls { throttle, steering };
    game.advance(Duration::from_secs_f32(seconds));
    game.motion()
}

fn model(text: &str) -> Model {
    wavelist::obj::parse(text).unwrap().into_model()
}

/// Places and headings all over the world, some of them very far out.
fn scattered() -> impl Iterator<Item = Motion> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..300).map(move |index| Motion {
        place: dvec2(random.f64() - 0.5, random.f64() - 0.5) * if index % 2 == 0 { 1e3 } else { 1e7 },
        heading: 7.0 * random.f32(),
        trailing_heading: 7.0 * random.f32(),
        ..Motion::default()
    })
}

#[test]
fn terrain_depends_on_the_seed_alone_and_meets_its_nodes() {
    let heights = |seed| scattered().map(|it| Terrain::new(seed).height(it.place)).collect::<Vec<_>>();
    assert_eq!(heights(1), heights(1));
    assert_ne!(heights(1), heights(2));
    let terrain = Terrain::new(1);
    for node in scattered().map(|it| it.place.as_ivec2()) {
        assert!((terrain.height(node.as_dvec2() * f64::from(CELL)) - terrain.node_height(node)).abs() < 1e-4);
    }
}

#[test]
fn the_frame_rate_does_not_change_the_drive() {
    let [slow, fast] = [250, 4].map(|milliseconds| {
        let mut game = game();
        game.controls = Controls { throttle: 1.0, steering: 0.3 };
        for _ in 0..2000 / milliseconds {
            game.advance(Duration::from_millis(milliseconds));
        }
        game.motion()
    });
    assert!(slow == fast && slow.place.length() > 5.0, "{slow:?} {fast:?}");
}

#[test]
fn it_accelerates_brakes_reverses_and_comes_to_rest() {
    let mut game = game();
    assert!(drive(&mut game, 0.0, 0.0, 1.0) == Motion::default() && game.is_at_rest());
    let going = drive(&mut game, 1.0, 0.0, 1.2);
    assert!(going.speed > 3.0 && going.place.y > 2.0 && going.place.x == 0.0);
    assert!(drive(&mut game, -1.0, 0.0, 0.3).speed < going.speed / 2.0);
    assert!(drive(&mut game, -1.0, 0.0, 1.0).speed < 0.0);
    drive(&mut game, 0.0, 0.0, 30.0);
    assert!(game.is_at_rest());

    let flat_out = Controls { throttle: 1.0, steering: 0.0 };
    assert_eq!((0..5000).fold(Motion::default(), |motion, _| motion.stepped(flat_out, -0.3)).speed, TOP_SPEED);
}

#[test]
fn it_steers_to_its_own_left_and_only_while_it_moves() {
    assert_eq!(drive(&mut game(), 0.0, 1.0, 1.0).heading, 0.0);
    assert!(drive(&mut game(), 1.0, 1.0, 1.5).place.x > 1.0);
    assert!(drive(&mut game(), 1.0, -1.0, 1.5).place.x < -1.0);
}

#[test]
fn the_wheels_stand_on_the_ground() {
    let (game, mut steepest) = (game(), 0.0_f32);
    for motion in scattered() {
        let pose = game.pose(&motion);
        steepest = steepest.max(pose.y_axis.truncate().angle_between(Vec3::Y));
        for (_, joint) in &game.vehicle.joints {
            if let Joint::Wheel { center, .. } = joint {
                let clearance = game.terrain.clearance(motion.place, pose.transform_point3(center.with_y(0.0)));
                assert!(clearance.abs() < 0.06, "{clearance} at {motion:?}");
            }
        }
    }
    assert!(steepest > 0.15);
}

#[test]
fn all_wheels_spin_and_the_front_ones_steer() {
    let joints = car().joints;
    assert_eq!(joints.len(), 5);
    let (rolled, steered) =
        (Motion { travelled: 0.01, ..Motion::default() }, Motion { steering: 0.3, ..Motion::default() });
    for (_, joint) in joints {
        if let Joint::Wheel { center, .. } = joint {
            // The bottom of a wheel goes back as far as the car goes forward.
            let bottom = center.with_y(0.0);
            assert!((joint.transform(&rolled).transform_point3(bottom) - bottom).abs_diff_eq(Vec3::Z * -0.01, 1e-3));
            assert_eq!(joint.transform(&steered).transform_vector3(Vec3::Z).x > 0.2, center.z > 0.0);
        }
    }
}

#[test]
fn any_model_is_scaled_turned_and_set_on_the_ground() {
    // Far away and huge, with z up, a point towards -y, and a stray vertex.
    let text = "v 9000 -800 50\nv 8900 0 50\nv 9100 0 50\nv 9000 0 150\nv 0 0 -9e6\nf 1 2 3\nf 1 2 4\nf 1 3 4";
    let vehicle = Vehicle::new(model(text), Quat::from_rotation_x(-90_f32.to_radians())).unwrap();
    let [nose, .., top] = vehicle.model.positions()[..4] else { unreachable!() };
    assert!(nose.abs_diff_eq(Vec3::Z * MAX_SIZE.z / 2.0, 1e-3), "{nose}");
    assert!(top.abs_diff_eq(vec3(0.0, MAX_SIZE.z / 8.0, -MAX_SIZE.z / 2.0), 1e-3), "{top}");
    assert!(Vehicle::new(model("v 1 1 1\np 1"), Quat::IDENTITY).is_none());
}

#[test]
fn the_chase_camera_stays_above_ground() {
    let game = game();
    for (motion, distance) in scattered().zip([2.5, 8.0, 30.0].into_iter().cycle()) {
        let camera = Camera { elevation: -60.0, distance, ..game.camera };
        let [eye, ..] = camera.aim(&game.vehicle, &motion, game.terrain);
        assert!(game.terrain.clearance(motion.place, eye) > 0.99 * CLEARANCE);
    }
}

#[test]
fn every_kind_of_obstacle_stops_the_vehicle_which_can_back_away() {
    let mut game = game();
    let tiles = tiles_between(DVec2::splat(-100.0), DVec2::splat(100.0));
    let kinds: HashMap<_, _> =
        tiles.flat_map(|tile: IVec2| game.obstacles.in_tile(tile)).map(|it| (it.group, it)).collect();
    assert_eq!(kinds.len(), game.obstacles.model().groups().len());
    for obstacle in kinds.values() {
        game.put(Motion { place: place_of(obstacle.place, Vec3::Z * -6.0), speed: TOP_SPEED, ..Motion::default() });
        let stopped = drive(&mut game, 1.0, 0.0, 2.0);
        let gap = obstacle.place.y - stopped.place.y;
        assert!(stopped.speed < 0.2 && (2.0..5.0).contains(&gap), "{stopped:?} is {gap} from kind {}", obstacle.group);
        assert!(drive(&mut game, -1.0, 0.0, 1.0).place.y < stopped.place.y - 0.5);
    }
}

#[test]
fn the_autopilot_gets_somewhere() {
    let mut game = game();
    Autopilot::default().drive(&mut game, Duration::from_secs(60));
    assert!(game.motion().place.length() > 200.0);
}

/// A gap in a volume is what draws streaks.
#[test]
fn shadow_volumes_are_closed_whatever_the_mesh() {
    let vertices = "v 0 1 0\nv 1 1 0\nv 0 1 1\nv 0 2 0\nv 1 2 1\n";
    let meshes =
        ["f 1 2 3", "f 3 2 1", "f 1 2 3\nf 1 2 4\nf 1 2 5", "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 3 4", "f 1 2 3\nf 1 2 3"];
    for model in meshes.map(|faces| model(&format!("{vertices}{faces}"))).iter().chain([&car().model]) {
        for sun in [Vec3::Y, vec3(0.6, 0.5, -0.3), vec3(-0.2, 0.3, 0.9)] {
            let mut balance = HashMap::new();
            ShadowCaster::new(model, |_| true).volume(sun, Vec4::new(0.0, 1.0, 0.0, 1.0), true, |corners| {
                let [a, b, c] = corners.map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
                }
            });
            assert!(!balance.is_empty() && balance.values().all(|&sum| sum == 0));
        }
    }
}
