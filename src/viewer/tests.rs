//! The state, input and picking, with no window and no GL.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};

use super::View;
use super::bindings::{self, Action, BINDINGS};
use super::choices::{Difference, Layout, Shading};
use super::defects::Defect;
use super::input::{Click, Mouse, Surroundings};
use super::panels::probe;
use super::panes::{pane_at, panes};
use super::pick::Pick;
use super::playlist::Playlist;
use super::recipe::Finding;
use super::scene::Scene;
use super::side::Side;
use super::state::State;
use super::subject::Subject;
use crate::model::{Bounds, Normals, Weighting};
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
    scene.pick(pane_at(&scene.state, SIZE, pixel), pixel, 0.0)
}

fn play(state: &mut State, modifiers: Modifiers, events: impl IntoIterator<Item = Event>) -> Vec<Click> {
    let (mut mouse, mut now) = (Mouse::default(), Instant::now());
    let handle = |event| {
        now += Duration::from_millis(50);
        mouse.handle(&event, state, Surroundings { size: SIZE, scale_factor: 1.0, modifiers, now, pointed: None })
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
        ("ouuu", "--look classic --channel uv-checker"),
        ("f ", "--fly --turntable 60"),
        ("j", "--show-defects"),
        ("cvvv", "--shading compare"),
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
    for binding in BINDINGS {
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
    assert_eq!(sides("--shading compare", true), [Side::FILE, Side::of(Shading::Second)]);
    assert_eq!(sides("--left flat", true), [Side::FLAT, Side::of(Shading::Second)]);
    assert_eq!(sides("--shading compare", false), [Side::FLAT, Side::SMOOTH]);
    assert_eq!(sides("--shading compare --lighting vertex", false), [Side::FLAT, Side::GOURAUD]);
    assert_eq!(sides("", true), [Side::FILE]);
}

#[test]
fn panes_fill_the_grid_that_makes_them_largest() {
    let corners = |list: &str, size| {
        let found = panes(&state(&format!("--panes {list}")), size);
        assert!(
            found
                .iter()
                .all(|&pane| pane_at(&state(&format!("--panes {list}")), size, pane.view.min.as_vec2()) == pane)
        );
        found.iter().map(|pane| pane.view.max.to_array()).collect::<Vec<_>>()
    };
    assert_eq!(corners("flat", [900, 600]), [[900, 600]]);
    assert_eq!(corners("flat,flat", [300, 600]), [[150, 600], [300, 600]]);
    assert_eq!(corners("flat,flat,flat", [1200, 600]), [[400, 600], [800, 600], [1200, 600]]);
    assert_eq!(corners("flat,flat,flat,flat", [900, 600]), [[450, 300], [900, 300], [450, 600], [900, 600]]);
    assert_eq!(corners("flat,flat,flat,flat,flat,flat", [900, 600])[2..4], [[900, 300], [300, 600]]);
}

#[test]
fn each_pane_has_its_own_settings_or_the_shared_ones() {
    let state = state("--panes phong,smooth@20@area,gouraud@uniform,flat@vertex,file,smooth@vertex --crease 45");
    let smooth = |crease, weighting| Normals::Smooth { crease, weighting };
    let found: Vec<_> = state.sides.iter().map(|&side| (state.normals(side), state.is_lit_per_pixel(side))).collect();
    let expected = [
        (Normals::smooth(45.0), true),
        (smooth(20.0, Weighting::Area), true),
        (smooth(45.0, Weighting::Uniform), false),
        (Normals::Flat, false),
        (Normals::File, true),
        (Normals::smooth(45.0), false),
    ];
    assert_eq!(found, expected);
    for wrong in ["", "flat,", "flat@20", "smooth@181", "smooth@", "flat,flat,flat,flat,flat,flat,flat"] {
        assert!(View::new().set("panes", wrong).is_err(), "{wrong}");
    }
}

#[test]
fn labels_keep_their_commas_and_stay_text() {
    assert_eq!(state("--labels a\\, b,,\u{1b}c").labels[..3], ["a, b", "", "\\x1bc"]);
    assert!(View::new().set("labels", "1,2,3,4,5,6,7").is_err());
}

#[test]
fn colour_is_compared_where_the_normals_are_the_same() {
    let measured = |flags: &str| scene(ROOF, &format!("--layout difference {flags}")).difference().unwrap();
    for same in ["--left gouraud", "--left file --right flat", "--difference color"] {
        assert_eq!(measured(same), Difference::Color, "{same}");
    }
    for other in ["", "--left gouraud@20", "--left gouraud --difference normals"] {
        assert_eq!(measured(other), Difference::Normals, "{other}");
    }
}

#[test]
fn a_turning_model_stays_in_the_picture_at_one_distance() {
    let mut scene = scene(PANES, "--turntable 24");
    let start = scene.state.clone();
    for frame in 0..24 {
        scene.state = start.at_frame(frame);
        scene.frame(SIZE);
        assert_eq!(scene.state.camera.distance, start.camera.distance);
        let mut pixels = scene.current().unwrap().drawn_points().map(|point| pixel_of(&scene, point));
        assert!(pixels.all(|pixel| pixel.min_element() > 15.0 && pixel.max_element() < 385.0), "{frame}");
    }
    let creases = [0, 1, 2].map(|frame| state("--sweep crease --turntable 3").at_frame(frame).crease);
    assert_eq!(creases, [0.0, 90.0, 180.0]);
}

#[test]
fn the_camera_is_placed_in_the_files_coordinates_and_copied_in_them() {
    for up in ["y", "z"] {
        let scene = scene(PANES, &format!("--camera-position 1,0.5,0.25 --camera-target -2,1,-1 --fov 80 --up {up}"));
        let eye = scene.placement(scene.current().unwrap()).inverse().transform_point3(scene.state.camera.eye());
        assert!(eye.abs_diff_eq(Vec3::new(1.0, 0.5, 0.25), 1e-4));
        assert!(pixel_of(&scene, Vec3::new(-2.0, 1.0, -1.0)).abs_diff_eq(Vec2::splat(200.0), 0.01));
        let flags = super::export::flags(&scene);
        assert!(
            flags.starts_with("--fov=80") && flags.ends_with("--camera-position=1,0.5,0.25 --camera-target=-2,1,-1")
        );
    }
    assert_eq!(super::export::flags(&scene(PANES, "--hide it's true --grid")), r"--grid --hide='it'\''s true'");
}

#[test]
fn in_flight_a_drag_turns_on_the_spot_and_the_wheel_never_slows() {
    let mut state = scene(PANES, "--fly").state;
    let before = state.camera;
    play(&mut state, Modifiers::default(), drag([100.0, 100.0], [150.0, 75.0]));
    assert!(state.camera.eye().abs_diff_eq(before.eye(), 1e-4) && state.camera.angles != before.angles);
    let mut step = || {
        let from = state.camera.eye();
        play(&mut state, Modifiers::default(), [Event::MouseMove(Vec2::splat(200.0)), Event::Wheel(40.0)]);
        state.camera.eye() - from
    };
    assert!(step().abs_diff_eq(step(), 1e-4) && step().length() > 2.0);
}

#[test]
fn the_depth_range_tells_close_faces_apart_from_within_a_model() {
    let camera = scene(PANES, "--camera-position 0,0,0.5 --camera-target 0,0,0.49").state.camera;
    let steps = |z| f64::from(camera.projection(1.0).project_point3(Vec3::Z * z).z) * f64::from(1 << 23);
    assert!(steps(-1.001) - steps(-1.0) > 4.0);
    let aloof = scene(PANES, "--camera-position 0,0,0.5 --camera-target 0,0,-5000").state.camera;
    assert!(aloof.projection(1.0).project_point3(Vec3::Z * -0.01).z > -1.0);
}

#[test]
fn an_orbited_model_stays_whole_when_the_panes_narrow() {
    let mut scene = scene(PANES, "");
    play(&mut scene.state, Modifiers::default(), drag([100.0, 100.0], [104.0, 100.0]));
    let before = scene.state.clone();
    press(&mut scene.state, "c");
    scene.keep_in_view(&before, SIZE);
    assert!((scene.state.framing.unwrap() - 1.0).abs() < 0.05);
}

#[test]
fn flat_normals_start_in_the_middle_of_faces_and_smooth_ones_at_vertices() {
    let lines = |flags: &str| {
        let scene = scene(ROOF, &format!("--show-normals {flags}"));
        let normals = scene.recipes(scene.state.single).normal_lines;
        normals.unwrap().make().batches[0].positions().to_vec()
    };
    let (flat, longer) = (lines(""), lines("--normal-length 2"));
    assert!(flat.len() == 4 && flat[0].abs_diff_eq(Vec3::new(-0.5, 0.182, 0.5), 1e-3));
    assert!((longer[1].distance(longer[0]) / flat[1].distance(flat[0]) - 2.0).abs() < 1e-3);
    assert_eq!(lines("--shading smooth").len(), 12);
}

#[test]
fn objects_are_picked_and_hidden_like_groups() {
    let text = PANES.replace("g near", "o front").replace("g far", "o near\ng front");
    let picked = |flags| pick(&scene(&text, flags), Vec3::new(0.1, 0.2, 1.0));
    let face = |flags| picked(flags).map(|pick| pick.hit.unwrap().face);
    assert!(probe::rows(&[picked("").unwrap()]).contains(&("Object", "front".into())));
    // A group comes before an object of the same name.
    let flags =
        ["--hide-object front", "--solo-object near", "--solo near", "--hide front", "--hide near --hide default"];
    assert_eq!(flags.map(face), [Some(1), Some(1), Some(1), Some(0), None]);
}

#[test]
fn only_a_drag_that_starts_on_the_divider_moves_it() {
    let mut state = state("--layout divider");
    let angles = state.camera.angles;
    play(&mut state, Modifiers::default(), drag([204.0, 50.0], [100.0, 80.0]));
    assert_eq!((state.comparison(), state.camera.angles), (Some(Layout::Divider), angles));
    assert_eq!(
        panes(&state, SIZE).iter().map(|pane| [pane.shown.min.x, pane.shown.max.x]).collect::<Vec<_>>(),
        [[0, 100], [100, 400]]
    );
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
    let face = |flags| pick(&scene(PANES, flags), Vec3::new(0.1, 0.2, 1.0)).map(|pick| pick.hit.unwrap().face);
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
    let wireframe = scene(ROOF, "--wireframe").recipes(Side::FILE).wireframe;
    assert_eq!(wireframe.unwrap().make().batches[0].indices(), [0, 1, 0, 3, 1, 2, 1, 4, 2, 5, 3, 4, 4, 5]);
}

#[test]
fn the_difference_is_the_angle_between_the_normals() {
    for (flags, at_ridge) in [("--layout difference", 20.0), ("--layout difference --crease 30", 0.0)] {
        let recipe = scene(ROOF, flags).all_recipes().remove(0);
        let made = recipe.make();
        let Some(Finding::Degrees(scale)) = made.finding else { panic!("{:?}", made.finding) };
        for (position, turn) in made.batches[0].positions().iter().zip(made.batches[0].texcoords()) {
            let degrees = (*turn - 0.5).length() * 2.0 * scale;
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
    let hides = |flags| subject.model.parts().map(state(flags).hidden.in_model(&subject.model)).collect::<Vec<_>>();
    assert_eq!(hides("--hide a"), [true, true, false]);
    assert_eq!(hides("--hide a --solo a"), [false, false, true]);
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
    let keys: Vec<char> = "1375ncv+-lwpbgktx[]iouf ".chars().collect();
    let starts = [
        "",
        "--shading smooth --lighting vertex --weighting area --up -z --background 102030 --light 10,-5",
        "--layout divider --divider 0.3 --left gouraud --right second --no-background --zoom 2",
        "--panes flat@vertex,phong@20@area,file --labels a\\,b,,c --difference color --exposure -1 --shininess 9",
        "--panes gouraud --sweep light --turntable 7 --fov 70 --camera-position 1,2,3 --hide-object a --specular 1",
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
            let look = (it.look, it.channel, it.exposure, it.shininess, it.labels.clone(), it.sweeping(), it.aim);
            (look, sides, it.comparison(), camera, it.section, it.hidden.clone(), it.background, it.crease, it.up)
        };
        assert!(shown(&after) == shown(&before), "{flags} and {pressed}: {:?}", View::of(&before));
        assert_eq!(View::of(&after), View::of(&before), "{flags} and {pressed}");
    }
}

/// A box between two corners, with its faces outwards. Its indices count back, so that several can follow each other.
fn solid(min: [f32; 3], max: [f32; 3]) -> String {
    let corners =
        Bounds::of([min.into(), max.into()]).unwrap().corners().map(|it| format!("v {} {} {}\n", it.x, it.y, it.z));
    corners.concat() + "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n"
}

fn pair(one: &str, other: &str, flags: &str) -> Scene {
    let mut scene = scene(one, &format!("--left file --right second {flags}"));
    scene.set_model(1, Some(subject(other)));
    scene.frame(SIZE);
    scene
}

#[test]
fn a_section_has_the_area_of_what_is_solid() {
    let found = |text: &str, section: &str| {
        let recipe = scene(text, &format!("--section {section}")).recipes(Side::FILE).section.unwrap();
        let Some(Finding::Section { area, is_open }) = recipe.make().finding else { panic!() };
        ((area * 1e4).round() / 1e4, is_open)
    };
    let outer = solid([0.0; 3], [2.0, 3.0, 4.0]);
    assert_eq!(
        ["x", "-y=0.2", "z=1"].map(|section| found(&outer, section)),
        [(12.0, false), (8.0, false), (6.0, false)]
    );
    let hollow = solid([1.5, 1.0, 1.0], [0.5, 2.0, 3.0])
        .lines()
        .map(|line| match line.strip_prefix("f ") {
            Some(corners) => format!("f {}\n", corners.rsplit(' ').collect::<Vec<_>>().join(" ")),
            None => format!("{line}\n"),
        })
        .collect::<String>();
    assert_eq!(found(&(outer.clone() + &hollow), "z"), (5.0, false));
    assert_eq!(found(&(outer.clone() + &solid([1.0, 1.0, 0.0], [4.0, 2.0, 4.0])), "z"), (8.0, false));
    assert_eq!(found(&(outer.clone() + &solid([2.0, 0.0, 0.0], [4.0, 3.0, 4.0])), "z"), (12.0, false));
    let backs = "f -7 -5 -6 -8\nf -2 -1 -3 -4\nf -4 -3 -7 -8\nf -5 -1 -2 -6\nf -6 -2 -4 -8\nf -3 -1 -5 -7\n";
    for more in [backs, "f -3 -1 -5 -7\n", &outer] {
        assert_eq!(found(&(outer.clone() + more), "z"), (6.0, false), "{more}");
    }
    assert_eq!(found(outer.strip_suffix("f -7 -5 -1 -3\n").unwrap(), "z"), (0.0, true));
}

#[test]
fn a_measurement_snaps_to_a_vertex_that_is_seen_even_from_just_outside() {
    for projection in ["", "--orthographic"] {
        let scene = scene(&solid([0.0; 3], [2.0, 3.0, 4.0]), projection);
        let near = |corner: [f32; 3], by: [f32; 2]| {
            let pixel = pixel_of(&scene, corner.into()) + Vec2::from(by);
            scene.pick(pane_at(&scene.state, SIZE, pixel), pixel, 10.0).unwrap()
        };
        let picks = [near([0.0, 0.0, 4.0], [-5.0, 5.0]), near([2.0, 3.0, 4.0], [3.0, 4.0])];
        let rows = probe::rows(&picks).into_iter().rev().take(4).map(|row| row.1).collect::<Vec<_>>();
        assert_eq!(rows, ["0.0000", "3.0000", "2.0000", "3.60555"]);
        assert_eq!([near([0.0; 3], [0.0; 2]).vertex, near([2.0, 3.0, 4.0], [20.0, 20.0]).vertex], [None; 2]);
    }
}

#[test]
fn a_pick_stops_at_the_cap_of_a_section_and_snaps_to_its_corners() {
    for projection in ["", "--orthographic"] {
        let scene = scene(&solid([0.0; 3], [2.0, 3.0, 4.0]), &format!("--section z=0.25 {projection}"));
        let near = |point: [f32; 3], by: [f32; 2]| {
            let pixel = pixel_of(&scene, point.into()) + Vec2::from(by);
            scene.pick(pane_at(&scene.state, SIZE, pixel), pixel, 10.0).unwrap()
        };
        assert_eq!(probe::rows(&[near([0.5, 2.0, 1.0], [0.0; 2])])[1].1, "0.5000, 2.0000, 1.0000");
        let rows = probe::rows(&[near([0.0, 0.0, 1.0], [-4.0, 4.0]), near([2.0, 3.0, 1.0], [-3.0, 4.0])]);
        assert_eq!([&rows[0].1, &rows[2].1], ["the section's cap", "3.60555"]);
        // The far corner lies behind the cap, and the side is a face as before.
        assert_eq!(near([0.0; 3], [0.0; 2]).position.z, 1.0);
        assert!(near([2.0, 1.5, 0.5], [0.0; 2]).hit.is_some());
    }
}

#[test]
fn two_files_share_one_frame_unless_each_is_fitted() {
    let (small, large) = (solid([0.0; 3], [1.0; 3]), solid([0.0; 3], [1000.0; 3]));
    let widths = |flags| {
        let scene = pair(&small, &large, flags);
        [0, 1].map(|place| scene.model(place).map(|it| scene.placement(it).x_axis.length() * it.radius()).unwrap())
    };
    assert!(Vec2::from(widths("")).abs_diff_eq(Vec2::new(0.001, 1.0), 1e-5));
    assert!(Vec2::from(widths("--fit-each")).abs_diff_eq(Vec2::ONE, 1e-5));
}

#[test]
fn a_deviation_is_positive_outside_the_first_file() {
    let (first, second) = (solid([0.0; 3], [4.0; 3]), solid([0.0; 3], [4.5, 3.75, 4.0]));
    let recipe = pair(&first, &second, "--layout deviation").all_recipes().remove(0);
    let made = recipe.make();
    assert_eq!(made.finding, Some(Finding::Distance(0.5)));
    let mut samples = made.batches[0].positions().iter().zip(made.batches[0].texcoords());
    for (middle, expected) in [([4.5, 2.0, 2.0], 1.0), ([2.0, 3.75, 2.0], 0.25), ([0.0, 2.0, 2.0], 0.5)] {
        let (_, texcoord) = samples.clone().find(|(position, _)| position.distance(middle.into()) < 0.1).unwrap();
        assert!((texcoord.x - expected).abs() < 1e-5, "{middle:?}: {texcoord}");
    }
    assert!(samples.all(|(position, texcoord)| position.x < 4.01 || texcoord.x > 0.5));
    let fitted = pair(&first, &solid([8.0; 3], [9.0; 3]), "--layout deviation --fit-each").all_recipes().remove(0);
    assert_eq!(fitted.make().finding, Some(Finding::Distance(0.0)));
}

#[test]
fn the_camera_steps_round_the_defects_and_faces_each_from_outside() {
    let text = solid([0.0; 3], [1.0; 3]).replace("f -7 -5 -1 -3\n", "").replace("f -4 -3 -1 -2", "f -2 -1 -3 -4");
    let mut scene = scene(&text, "");
    scene.current().unwrap().measure();
    for (is_forward, defect, outwards) in [
        (true, Defect::Flipped, Vec3::Z),
        (true, Defect::Hole, Vec3::X),
        (true, Defect::Flipped, Vec3::Z),
        (false, Defect::Hole, Vec3::X),
    ] {
        scene.visit(is_forward, None).unwrap();
        assert_eq!(scene.visited.unwrap().defect, defect);
        assert!(pixel_of(&scene, 0.5 + 0.5 * outwards).abs_diff_eq(Vec2::splat(200.0), 0.1));
        assert!(scene.state.camera.eye().normalize().dot(outwards) > 0.9);
    }
}
