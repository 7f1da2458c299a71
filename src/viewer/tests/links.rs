//! The view as one value, which a link holds.

use super::*;
use crate::viewer::view::choices::{Axis, Choice, Lighting, Sweep};
use crate::viewer::view::section::Section;
use crate::viewer::view::state::Edit;

/// What a key, the mouse or a control of the panels does.
fn act(state: &mut State, random: &mut fastrand::Rng) {
    fn any<T: Choice>(random: &mut fastrand::Rng) -> T {
        random.choice(T::values()).unwrap()
    }
    let place = random.usize(..state.sides.len());
    match random.u32(..16) {
        0 => _ = play(state, Modifiers::default(), drag([100.0, 100.0], [random.f32() * 400.0, 90.0])),
        1 => _ = play(state, Modifiers::default(), [Event::MouseMove(Vec2::splat(90.0)), Event::Wheel(random.f32())]),
        2 => state.set_layout(any(random)),
        3 if state.sides.len() < 6 => state.sides.push(Side::of(any(random))),
        4 if state.sides.len() > 1 => _ = state.sides.remove(place),
        5 => state.labels[place] = random.choice(["", "a, b", "c"]).unwrap().into(),
        6 => {
            state.sides[place] =
                Side::parse(random.choice(["smooth@20@area", "flat@vertex", "second"]).unwrap()).unwrap()
        }
        7 => state.lighting = any::<Lighting>(random),
        8 => state.set_edit(Edit { repairs: random.bool(), share: random.bool().then_some(0.3) }),
        9 => state.choose_up(any(random)),
        10 => state.section = Some(Section { level: Some(random.f64()), ..Section::halving(any(random)) }),
        11 => state.start_sweep(any::<Sweep>(random)),
        12 => state.apply(Change::Reset, false),
        _ => {
            press(state, &random.choice("1375ncv+-lwpbgktx[]iouf eas".chars().collect::<Vec<_>>()).unwrap().to_string())
        }
    }
}

/// With nothing that is only on its way, or that the scene works out.
fn settled(state: &State) -> State {
    let mut scene = Scene::new(state.clone());
    scene.set_model(0, Some(loaded(ROOF)));
    scene.frame(SIZE);
    let mut state = scene.state;
    state.make_home();
    // What the animation would vary is not kept once it has stopped.
    state.sweep = state.sweeping().unwrap_or_default();
    state
}

#[test]
fn after_any_actions_the_link_restores_the_whole_view() {
    assert_eq!(View::of(&state("")), View::new());
    let starts = [
        "",
        "--shading smooth --lighting vertex --weighting area --up -z --background 102030 --light 10,-5",
        "--layout divider --divider 0.3 --left gouraud --right second --no-background --zoom 2",
        "--panes flat@vertex,phong@20@area,file --labels a\\,b,,c --difference color --exposure -1 --shininess 9",
        "--panes gouraud --sweep light --turntable 7 --fov 70 --camera-position 1,2,3 --hide-object a --specular 1",
        "--distance 1.5 --pan 0.1,0.2,-0.3 --hide a b --hide \\xE9 --hide-material c --solo d --solo-material e",
        "--labels alone --reduce 25%",
        "--labels alone",
        "--lesson 4",
    ];
    let mut random = fastrand::Rng::with_seed(15);
    for flags in starts.into_iter().cycle().take(900) {
        let mut before = settled(&state(flags));
        for _ in 0..random.u32(..10) {
            act(&mut before, &mut random);
        }
        let link = View::of(&before);
        assert_eq!(settled(&link.state()), settled(&before), "{flags}: {link:?}");
    }
}

#[test]
fn three_panes_outlast_a_deviation_and_no_label_goes_to_another_picture() {
    let mut state = state("--panes flat,gouraud,phong --labels a,b,c");
    let labels = |state: &State| (0..state.shown_sides().len()).map(|it| state.shown_label(it)).collect::<String>();
    state.set_layout(Layout::Deviation);
    assert_eq!((state.shown_sides(), &*labels(&state)), (&[Side::FILE, Side::of(Shading::Second)][..], ""));
    state.set_layout(Layout::SideBySide);
    press(&mut state, "c");
    assert_eq!(labels(&state), "");
    let mut state = View::of(&state).state();
    press(&mut state, "c");
    assert_eq!((state.shown_sides(), &*labels(&state)), (&[Side::FLAT, Side::GOURAUD, Side::SMOOTH][..], "abc"));
}

#[test]
fn a_reset_gives_the_view_that_the_file_opened_with_and_from_a_placed_camera_the_default() {
    for flags in ["--azimuth 80 --zoom 2", "--distance 2 --pan 0.1,0,0", "--camera-position 1,2,9 --light 5,5"] {
        let mut scene = scene(PANES, flags);
        let opened = scene.state.clone();
        play(&mut scene.state, Modifiers::default(), drag([100.0, 100.0], [150.0, 75.0]));
        let mut reset = || {
            scene.state.apply(Change::Reset, false);
            scene.frame(SIZE);
            scene.state.clone()
        };
        assert_eq!(reset(), opened, "{flags}");
        assert_eq!(View::of(&reset()) == View::new(), opened.framing.is_none(), "{flags}");
    }
}

#[test]
fn a_distance_that_was_chosen_for_a_wide_picture_crops_nothing_in_a_narrow_one() {
    let long = solid([0.0; 3], [9.0, 1.0, 1.0]);
    let opened = |flags: &str, size| {
        let mut scene = Scene::new(state(flags));
        scene.set_model(0, Some(loaded(&long)));
        scene.frame(size);
        scene.state.camera.distance
    };
    let [wide, phone] = [[1600, 900], [360, 640]];
    let whole = opened("", wide);
    let link = format!("--distance {whole} --aspect 1.78");
    assert_eq!(opened(&link, wide), whole);
    assert!(opened(&link, phone) > 2.0 * whole && (opened(&link, phone) / opened("", phone) - 1.0).abs() < 0.01);
    assert_eq!(opened("--distance 4 --aspect 0.56", phone), 4.0);
    assert_eq!(opened("--distance 0.5 --aspect 1.78", phone), 0.5);
}

#[test]
fn an_stl_has_z_up_unless_another_axis_is_chosen() {
    let text = "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n";
    let file = File::from_bytes("part.STL", text);
    for (flags, up, link) in [("", Axis::Z, "--up z"), ("--up y", Axis::Y, "--up y")] {
        let mut scene = Scene::new(state(flags));
        let read = crate::formats::loader::Loader::new().open(&file).unwrap();
        scene.set_model(0, Some(Arc::new(LoadedModel::new(file.clone(), read))));
        scene.frame(SIZE);
        assert_eq!((scene.state.up, View::of(&scene.state)), (up, view(link)));
    }
}
