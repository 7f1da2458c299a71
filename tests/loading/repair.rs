//! What a repair mends, and what it must leave alone.

use wavelist::glam::DVec3;
use wavelist::model::{Model, Repairs, Soundness};

use crate::solids::*;

fn repaired(mut model: Model) -> (Model, Repairs) {
    let done = model.repair();
    (model, done)
}

#[test]
fn a_repair_reports_each_cure_and_leaves_a_sound_solid() {
    let mut broken = model(&(sides([0.0; 3], [2.0; 3], |side| ["", IN, OUT, OUT, OUT, OUT][side]) + OUT + "\nf 1 1 2"));
    let done = broken.repair();
    assert_eq!(
        [done.degenerate_faces, done.duplicate_faces, done.flipped_faces, done.holes, done.new_faces],
        [1, 1, 1, 1, 2]
    );
    assert_eq!(figures(&broken), (Some(8.0), SOUND));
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
        assert_eq!(figures(&solid), (Some(volume), SOUND), "{text}");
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
    let beside = block + &walls([10.0, 11.0], [1.0, 2.0], OUT);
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
fn cracks_that_are_only_rounding_close_with_no_new_face() {
    let (part, done) = repaired(sample("cad-noise.stl"));
    assert!(part.faces().len() == 48 && done.welded_vertices > 0 && figures(&part).1 == SOUND);
    let mut random = fastrand::Rng::with_seed(24);
    for error in [1e-14, 1e-6, 2e-5] {
        let text = moved(&cube(0.0, 10.0), |point| point + error * DVec3::from([0; 3].map(|_| random.f64() - 0.5)));
        let (solid, done) = repaired(model(&text));
        assert!(done.new_faces == 0 && figures(&solid).1 == SOUND, "{error}");
        // Other programs compare coordinates exactly.
        let places: std::collections::HashSet<_> = (0..24).map(|at| solid.precise_position(at).to_string()).collect();
        assert_eq!(places.len(), 8);
    }
}

#[test]
fn open_ground_and_rooms_stay_open_and_keep_their_side() {
    let bump = |x: f64, y: f64| (1.0 - x * x) * (1.0 - y * y);
    let room = sides([0.0; 3], [4.0, 2.5, 5.0], |side| if side == 1 { "" } else { IN }) + &cube(1.0, 2.0);
    let sheets = [-1.5, -0.3, 0.0, 0.4].map(|height| ground(|x, y| height * bump(x, y), &[]));
    let rough = ground(|x, y| 2.0 * bump(x, y) + 0.2 * (5.0 * x + y).sin(), &[]);
    for open in sheets.iter().chain([&room, &rough]).map(|text| model(text)).chain([sample("open-ground.obj")]) {
        assert_eq!(repaired(open).1, Repairs::default());
    }
    for height in [-1.5, 0.0, 0.4] {
        let (scan, done) = repaired(model(&ground(|x, y| height * bump(x, y), &[40, 200])));
        assert_eq!([done.holes, done.flipped_faces, figures(&scan).1[1]], [2, 0, 1], "{height}");
    }
    let tray = sides([0.0; 3], [10.0, 10.0, 0.25], |side| if side == 1 { "" } else { OUT });
    assert_eq!(figures(&repaired(model(&tray)).0), (Some(25.0), SOUND));
}

#[test]
fn a_lid_that_would_cut_through_something_is_left_off() {
    let cup = |x: f32| sides([x, 0.0, 0.0], [x + 3.0, 3.0, 3.0], |side| if side == 1 { "" } else { OUT });
    let text = cup(0.0) + &sides([1.0; 3], [2.0, 2.0, 5.0], |_| OUT) + &cup(5.0);
    let (cups, done) = repaired(model(&text));
    assert_eq!((done.holes, figures(&cups).1), (1, [3, 1, 4, 0, 0, 0, 0, 0]));
    let mut sealed = model(&text);
    assert!(sealed.close().holes == 2 && Soundness::of(&sealed).is_watertight());
}

#[test]
fn solids_that_touch_lose_both_copies_of_their_wall_or_neither() {
    let block = |x: f32, y: f32| sides([x, y, 0.0], [x + 1.0, y + 1.0, 1.0], |_| OUT);
    let four = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|(x, y)| block(x, y));
    assert_eq!(figures(&repaired(model(&four.concat())).0), (Some(4.0), SOUND));

    let fin = four[0].clone() + "v 0 0 0\nv 1 0 0\nv 1 -1 -1\nv 0 -1 -1\n" + OUT + "\n" + IN;
    // Each of two objects needs its own wall.
    for (mut closed, volume) in [(sample("touching-solids.stl"), 2.0), (model(&fin), 1.0)] {
        assert_eq!(closed.repair(), Repairs::default());
        closed.close();
        assert_eq!(figures(&closed), (Some(volume), SOUND));
    }
}

#[test]
fn closing_makes_a_solid_of_anything_that_is_not_flat() {
    let on_edge = cube(0.0, 1.0) + &sides([1.0, 1.0, 0.0], [2.0, 2.0, 1.0], |_| OUT);
    let room = sides([0.0; 3], [3.0; 3], |side| if side == 1 { "" } else { IN });
    for mut open in [model(&on_edge), model(&room), sample("open-ground.obj")] {
        open.close();
        let found = Soundness::of(&open);
        assert!(found.volume() > Some(0.0) && found.flipped_faces().is_empty(), "{found:?}");
    }
}

#[test]
fn a_finely_divided_rim_gets_a_lid_with_no_slivers() {
    assert_eq!(figures(&repaired(model(&cylinder(2000, false))).0).1, SOUND);
}

#[test]
fn no_random_damage_makes_a_repair_add_a_defect() {
    let mut random = fastrand::Rng::with_seed(24);
    for round in 0..60 {
        let dented = moved(include_str!("../../media/ball.obj"), |point| match random.u8(..12) {
            0 => point * (2.0 * random.f64() - 0.7),
            1 => (point * 2.0).round() / 2.0,
            _ => point,
        });
        let kept = dented.lines().filter(|line| !line.starts_with("f ") || random.u8(..30) >= round % 6);
        let ball = model(&kept.collect::<Vec<_>>().join("\n"));
        let (before, after) = (Soundness::of(&ball), Soundness::of(&repaired(ball).0));
        assert!(after.self_intersections() <= before.self_intersections(), "round {round}");
        assert!(after.degenerate_faces().len() <= before.degenerate_faces().len(), "round {round}");
        assert!(after.is_watertight() || !before.is_watertight(), "round {round}");
    }
}

#[test]
fn a_hall_keeps_its_small_door_and_a_ball_that_is_inside_out_is_mended() {
    let walls = sides([0.0; 3], [40.0, 3.0, 40.0], |side| if side == 0 { "" } else { IN });
    let front = "v 0 0 0\nv 40 0 0\nv 40 3 0\nv 0 3 0\nv 4 1 0\nv 5 1 0\nv 5 2 0\nv 4 2 0\n\
        f -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";
    let hall = model(&(walls + front));
    assert!(figures(&hall).1 == [1, 1, 4, 0, 0, 0, 0, 0] && repaired(hall).1 == Repairs::default());

    let (whole, mut faces) = (include_str!("../../media/ball.obj"), 0..);
    let kept = whole.lines().filter(|line| !line.starts_with("f ") || faces.next() != Some(40));
    let mut ball = model(&kept.collect::<Vec<_>>().join("\n"));
    ball.reverse_winding();
    let (ball, done) = repaired(ball);
    assert_eq!((done.flipped_faces, figures(&ball).1), (95, SOUND));
}

#[test]
fn thin_parts_keep_their_thickness_also_in_a_wide_survey() {
    let foil = sides([0.0; 3], [100.0, 100.0, 0.001], |side| if side == 2 { "f -4 -3 -2" } else { OUT });
    assert_eq!(figures(&repaired(model(&foil)).0), (Some(10.0), SOUND));
    let beam =
        sides([0.0; 3], [300.0, 0.5, 0.25], |_| OUT) + &sides([3e4, 3e4, 0.0], [30_010.0, 30_010.0, 10.0], |_| OUT);
    let survey = model(&moved(&beam, |point| point + DVec3::new(412_000.0, 5_403_000.0, 0.0)));
    assert!(figures(&survey).1 == [2, 0, 0, 0, 0, 0, 0, 0] && repaired(survey).1 == Repairs::default());
}

#[test]
fn a_crack_closes_that_runs_all_round_a_finer_face() {
    let text = ground(|_, _| 1.0, &[]) + &sides([-1.0; 3], [1.0; 3], |side| if side == 1 { "" } else { OUT });
    let turn = wavelist::glam::DQuat::from_scaled_axis(DVec3::new(0.4, 0.7, 0.2));
    for text in [text.clone(), moved(&text, |point| (turn * point).as_vec3().as_dvec3())] {
        let (solid, done) = repaired(model(&text));
        let (volume, counts) = figures(&solid);
        assert!(done.new_faces == 0 && counts == SOUND && (volume.unwrap() - 8.0).abs() < 1e-5, "{done:?} {counts:?}");
    }
}
