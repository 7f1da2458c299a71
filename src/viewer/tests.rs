//! The state, input and picking, with no window and no GL.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};

use super::View;
use super::bindings::{self, Action, BINDINGS};
use super::choices::{Layout, Side};
use super::input::{Click, Mouse, Surroundings};
use super::panels::probe;
use super::panes::{pane_at, panes};
use super::playlist::Playlist;
use super::scene::{Pick, Scene};
use super::state::State;
use super::subject::Subject;
use crate::model::Normals;
use crate::source::File;
use crate::window::{Event, Key, Modifiers, MouseButton};

const SIZE: [u32; 2] = [400, 400];

/// A 4 by 4 square that faces the front, before a larger one.
const PANES: &str = "v -2 -2 1\nv 2 -2 1\nv 2 2 1\nv -2 2 1\nv -4 -4 -1\nv 4 -4 -1\nv 4 4 -1\nv -4 4 -1\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\ng near\nusemtl glass\nf 1/1 2/2 3/3 4/4\ng far\nusemtl wall\nf 5 6 7 8\n";

/// Two squares whose normals are 40 degrees apart.
const ROOF: &str = "v -1 0 0\nv 0 0.36397 0\nv 1 0 0\nv -1 0 1\nv 0 0.36397 1\nv 1 0 1\nf 1 4 5 2\nf 2 5 6 3\n";

fn view(flags: &str) -> View {
    let mut view = View::new();
    for flag in flags.split("--").skip(1).map(str::trim) {
        let (name, value) = flag.split_once(' ').unwrap_or((flag, "true"));
        view.set(name, value).unwrap();
    }
    view
}

fn state(flags: &str) -> State {
    view(flags).state()
}

fn subject(text: &str) -> Arc<Subject> {
    Arc::new(Subject::new(File::from_bytes("model.obj", text), crate::obj::parse(text).unwrap()))
}

fn scene(text: &str, flags: &str) -> Scene {
    let mut scene = Scene::new(state(flags));
    scene.set_model(0, Some(subject(text)));
    scene.frame(SIZE);
    scene
}

fn press(state: &mut State, keys: &str) {
    for key in keys.chars() {
        let Some(Action::Set(change)) = bindings::action(Key::Char(key)) else { panic!("{key} changes nothing") };
        state.apply(change, true);
    }
}

/// The pixel at which a point of the first model is drawn.
fn pixel_of(scene: &Scene, point: Vec3) -> Vec2 {
    let camera = scene.state.camera;
    let to_picture = camera.projection(1.0) * camera.view() * scene.placement(scene.current().unwrap());
    (to_picture.project_point3(point).truncate() * Vec2::new(1.0, -1.0) + 1.0) * 200.0
}

fn pick(scene: &Scene, point: Vec3) -> Option<Pick> {
    let pixel = pixel_of(scene, point);
    scene.pick(pane_at(&scene.state, SIZE, pixel), pixel)
}

fn play(state: &mut State, modifiers: Modifiers, events: impl IntoIterator<Item = Event>) -> Vec<Click> {
    let (mut mouse, mut now) = (Mouse::default(), Instant::now());
    let handle = |event| {
        now += Duration::from_millis(50);
        mouse.handle(&event, state, Surroundings { size: SIZE, scale_factor: 1.0, modifiers, now })
    };
    events.into_iter().filter_map(handle).collect()
}

fn drag(from: [f32; 2], to: [f32; 2]) -> [Event; 4] {
    let left = MouseButton::Left;
    [Event::MouseMove(from.into()), Event::MouseDown(left), Event::MouseMove(to.into()), Event::MouseUp(left)]
}

#[test]
fn keys_reach_the_states_that_flags_ask_for() {
    let pairs = [
        ("c", "--shading compare"),
        ("cv", "--layout divider"),
        ("vvv", "--layout difference"),
        ("cn", "--left smooth --right flat"),
        ("n", "--shading smooth"),
        ("nn", "--shading flat"),
        ("++-", "--crease 65"),
        ("wlbg5", "--wireframe --show-normals --bounds --grid --orthographic"),
        ("t", "--texture-filter nearest"),
        ("k", "--back-faces tinted"),
        ("kk", "--back-faces culled"),
        ("xx", "--section y"),
        ("xxxxkkkww", ""),
    ];
    for (keys, flags) in pairs {
        let mut pressed = state("");
        press(&mut pressed, keys);
        assert_eq!(pressed, state(flags), "{keys}");
    }
}

#[test]
fn the_crease_angle_stays_in_range() {
    for (flags, keys, crease) in [("--crease 3", "-", 0.0), ("--crease 178", "+", 180.0)] {
        let mut state = state(flags);
        press(&mut state, keys);
        assert_eq!(state.crease, crease);
    }
}

#[test]
fn no_key_has_two_meanings_and_the_manual_lists_each() {
    let manual = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/viewer.md"));
    for binding in &BINDINGS {
        assert!(binding.keys.iter().all(|&(key, action)| bindings::action(key) == Some(action)), "{}", binding.input);
        assert!(manual.contains(&format!("| {} |", binding.input)), "{}", binding.input);
    }
}

#[test]
fn the_defaults_are_the_librarys_and_the_order_of_settings_does_not_matter() {
    assert_eq!(state("").normals(Side::SMOOTH), Normals::smooth(Normals::DEFAULT_CREASE));
    assert_eq!(
        state("--left flat --lighting vertex --shading smooth"),
        state("--shading smooth --lighting vertex --left flat")
    );
    assert_eq!(view("").set("crease", "181").unwrap_err().to_string(), "expected a number from 0 to 180");
    assert!(view("").set("creases", "1").is_err());
}

#[test]
fn two_files_are_compared_with_each_other() {
    let sides = |flags, is_pair: bool| {
        let mut view = view(flags);
        is_pair.then(|| view.compare_two_files());
        view.state().shown_sides().to_vec()
    };
    assert_eq!(sides("--shading compare", true), [Side::FILE, Side::SECOND]);
    assert_eq!(sides("--left flat", true), [Side::FLAT, Side::SECOND]);
    assert_eq!(sides("--shading compare", false), [Side::FLAT, Side::SMOOTH]);
    assert_eq!(sides("--shading compare --lighting vertex", false), [Side::FLAT, Side::GOURAUD]);
    assert_eq!(sides("", true), [Side::FILE]);
}

#[test]
fn any_number_of_sides_share_the_width() {
    let mut state = state("--shading compare");
    state.sides.push(Side { model: 2, ..Side::FILE });
    let columns: Vec<_> = panes(&state, SIZE).iter().map(|pane| pane.shown).collect();
    assert_eq!((columns, state.models_shown()), (vec![[0, 133], [133, 266], [266, 400]], 3));
}

#[test]
fn only_a_drag_that_starts_on_the_divider_moves_it() {
    let mut state = state("--layout divider");
    let angles = state.camera.angles;
    play(&mut state, Modifiers::default(), drag([204.0, 50.0], [100.0, 80.0]));
    assert_eq!((state.comparison(), state.camera.angles), (Some(Layout::Divider), angles));
    assert_eq!(panes(&state, SIZE).iter().map(|pane| pane.shown).collect::<Vec<_>>(), [[0, 100], [100, 400]]);
    play(&mut state, Modifiers::default(), drag([200.0, 50.0], [250.0, 50.0]));
    assert_eq!((state.divider, state.camera.angles), (0.25, angles - Vec2::X * 20.0));
}

#[test]
fn a_control_drag_moves_the_light_and_not_the_camera() {
    let (mut state, mut control) = (state("--light 0,0"), Modifiers::default());
    control.control = true;
    let camera = state.camera;
    play(&mut state, control, drag([100.0, 100.0], [150.0, 75.0]));
    assert_eq!((state.light, state.camera), (Vec2::new(20.0, 10.0), camera));
}

#[test]
fn clicks_are_told_from_drags_and_from_each_other() {
    let (plain, mut shift) = (Modifiers::default(), Modifiers::default());
    shift.shift = true;
    let click = |x| drag([x, 9.0], [x + 1.0, 9.0]);
    let clicks = |modifiers, events: &[[Event; 4]]| play(&mut state(""), modifiers, events.concat());
    assert_eq!(clicks(plain, &[drag([9.0, 9.0], [30.0, 9.0])]), []);
    assert_eq!(clicks(plain, &[click(9.0), click(9.0)]), [Click::Inspect, Click::Recenter]);
    assert_eq!(clicks(plain, &[click(9.0), click(90.0)]), [Click::Inspect, Click::Inspect]);
    assert_eq!(clicks(shift, &[click(9.0)]), [Click::Measure]);
}

#[test]
fn zooming_keeps_the_point_under_the_pointer() {
    for projection in ["", "--orthographic"] {
        let mut scene = scene(PANES, &format!("--azimuth 0 --elevation 0 {projection}"));
        let (point, other) = (Vec3::new(3.0, 1.0, 0.0), Vec3::ZERO);
        let (pixel, apart) = (pixel_of(&scene, point), pixel_of(&scene, point).distance(pixel_of(&scene, other)));
        play(&mut scene.state, Modifiers::default(), [Event::MouseMove(pixel), Event::Wheel(3.0)]);
        assert!(pixel_of(&scene, point).distance(pixel) < 0.01);
        assert!((pixel.distance(pixel_of(&scene, other)) / apart - 1.15_f32.powi(3)).abs() < 1e-3);
    }
}

#[test]
fn the_up_axis_points_up_the_picture() {
    for (axis, direction) in [("z", Vec3::Z), ("-y", Vec3::NEG_Y), ("x", Vec3::X)] {
        let scene = scene(PANES, &format!("--elevation 0 --up {axis}"));
        let step = pixel_of(&scene, direction) - pixel_of(&scene, Vec3::ZERO);
        assert!(step.normalize().abs_diff_eq(Vec2::NEG_Y, 1e-3), "{axis}");
    }
}

#[test]
fn a_pick_reports_the_point_and_the_distance_to_another() {
    for projection in ["", "--orthographic"] {
        let scene = scene(PANES, projection);
        let picks = [[-1.0, -1.5, 1.0], [1.0, 0.0, 1.0]].map(|point| pick(&scene, point.into()).unwrap());
        let rows = probe::rows(&picks);
        let value = |label| rows.iter().find(|row| row.0 == label).unwrap().1.as_str();
        assert_eq!([value("Face"), value("Group"), value("Material")], ["1", "near", "glass"]);
        assert_eq!([value("Position"), value("Vertices")], ["1.0000, 0.0000, 1.0000", "1, 2, 3"]);
        assert_eq!([value("Weights"), value("Normal")], ["0.250, 0.250, 0.500", "0.000, 0.000, 1.000"]);
        assert_eq!(value("Texture"), "0.750, 0.500");
        assert!((value("Distance").parse::<f32>().unwrap() - 2.5).abs() < 1e-4);
    }
}

#[test]
fn a_pick_passes_through_what_is_not_drawn() {
    let face = |flags| pick(&scene(PANES, flags), Vec3::new(0.1, 0.2, 1.0)).map(|pick| pick.hit.face);
    assert_eq!(face(""), Some(0));
    for flags in ["--hide near", "--hide-material glass", "--section z"] {
        assert_eq!(face(flags), Some(1), "{flags}");
    }
    assert_eq!([face("--azimuth 180"), face("--azimuth 180 --back-faces culled")], [Some(1), None]);
}

#[test]
fn a_pick_has_the_normal_of_the_shading_on_show() {
    let on_ridge = Vec3::new(-0.001, 0.3636, 0.5);
    let tilt = |flags| pick(&scene(ROOF, flags), on_ridge).unwrap().normal.angle_between(Vec3::Y).to_degrees();
    assert!((tilt("--elevation 80") - 20.0).abs() < 0.1);
    assert!(tilt("--elevation 80 --shading smooth") < 0.2);
}

#[test]
fn the_wireframe_has_each_edge_once_and_no_diagonal() {
    let [_, wireframe, ..] = scene(ROOF, "--wireframe").recipes(Side::FILE);
    assert_eq!(wireframe.unwrap().make().batches[0].indices(), [0, 1, 0, 3, 1, 2, 1, 4, 2, 5, 3, 4, 4, 5]);
}

#[test]
fn the_difference_is_the_angle_between_the_normals() {
    for (flags, at_ridge) in [("--layout difference", 20.0), ("--layout difference --crease 30", 0.0)] {
        let recipe = scene(ROOF, flags).all_recipes().remove(0);
        let made = recipe.make();
        for (position, turn) in made.batches[0].positions().iter().zip(made.batches[0].texcoords()) {
            let degrees = (*turn - 0.5).length() * 2.0 * made.scale.unwrap();
            assert!((degrees - if position.x == 0.0 { at_ridge } else { 0.0 }).abs() < 0.01, "{position}: {degrees}");
        }
    }
}

#[test]
fn going_back_to_a_shading_asks_for_the_same_geometry() {
    let mut scene = scene(ROOF, "--shading smooth");
    let first = scene.all_recipes();
    press(&mut scene.state, "+");
    assert!(scene.all_recipes() != first && scene.state.normals(Side::SMOOTH) == Normals::smooth(65.0));
    press(&mut scene.state, "-");
    assert!(scene.all_recipes() == first);
}

#[test]
fn a_solo_group_shows_the_faces_that_it_shares() {
    let subject = subject("v 0 0 0\nv 1 0 0\nv 0 1 0\ng a\nf 1 2 3\ng a b\nf 1 2 3\ng b\nf 1 2 3");
    let mut hidden = (*state("--hide a").hidden).clone();
    let hides = |hidden: &super::state::Hidden| -> Vec<_> {
        subject.model.parts().map(|part| hidden.hides(&subject.model, part)).collect()
    };
    assert_eq!(hides(&hidden), [true, true, false]);
    hidden.solo_group = Some(b"a"[..].into());
    assert_eq!(hides(&hidden), [false, false, true]);
}

#[test]
fn the_playlist_goes_round_and_a_dropped_file_comes_next() {
    let [a, b, c] = ["a.obj", "b.obj", "c.obj"].map(|name| File::from_bytes(name, ""));
    let mut playlist = Playlist::default();
    playlist.add(vec![a.clone(), b, c.clone()]);
    playlist.step(-1);
    assert_eq!([0, 1, 3].map(|by| playlist.ahead(by)), [Some(&c), Some(&a), None]);
    playlist.add(vec![a.clone()]);
    assert_eq!((playlist.ahead(0), playlist.files.len()), (Some(&a), 3));
}

#[test]
fn a_file_cut_short_does_not_replace_a_whole_one() {
    let whole = subject(ROOF);
    let is_refused = |end: &str| subject(&ROOF[..ROOF.find(end).unwrap() + end.len()]).objection(&whole).is_some();
    assert_eq!(
        ["v 1 0 1\n", "f 1 4 5", "f 2 5", "f 1 4 5 2\n", "6 3\n"].map(is_refused),
        [true, true, true, false, false]
    );
}

#[test]
fn a_view_that_is_read_from_a_state_gives_that_state_again() {
    assert_eq!(View::of(&state("")), View::new());
    let keys: Vec<char> = "1375ncv+-lwpbgktx[]i".chars().collect();
    let starts = [
        "",
        "--shading smooth --lighting vertex --weighting area --up -z --background 102030 --light 10,-5",
        "--layout divider --divider 0.3 --left gouraud --right second --no-background --zoom 2",
        "--distance 1.5 --pan 0.1,0.2,-0.3 --hide a b --hide \\xE9 --hide-material c --solo d --solo-material e",
    ];
    let mut random = fastrand::Rng::with_seed(15);
    for flags in starts.into_iter().cycle().take(200) {
        let (mut before, pressed) = (state(flags), (0..6).map(|_| random.choice(&keys).unwrap()).collect::<String>());
        press(&mut before, &pressed);
        let after = View::of(&before).state();
        let shown = |it: &State| {
            let sides = it.comparison().map_or(vec![it.single], |_| it.sides.clone());
            let camera = (it.framing, it.framing.is_none().then_some(it.camera), it.camera.angles);
            (sides, it.comparison(), camera, it.section, it.hidden.clone(), it.background, it.crease, it.up)
        };
        assert!(shown(&after) == shown(&before), "{flags} and {pressed}: {:?}", View::of(&before));
        assert_eq!(View::of(&after), View::of(&before), "{flags} and {pressed}");
    }
}
