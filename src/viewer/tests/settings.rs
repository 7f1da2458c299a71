//! Keys, flags and panes, and the state that they make.

use super::*;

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
