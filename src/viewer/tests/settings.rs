//! Keys, flags and panes, and the state that they make.

use super::*;
use crate::viewer::panels::status::shading_on_show;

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
    assert_eq!(corners("flat,flat,flat", [600, 600]), [[200, 600], [400, 600], [600, 600]]);
    assert_eq!(corners("flat,flat,flat", [500, 600]), [[500, 200], [500, 400], [500, 600]]);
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
    assert_eq!(state("--shading compare --labels a\\, b,,\u{1b}c").labels[..3], ["a, b", "", "\\x1bc"]);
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
fn the_strips_of_a_divider_share_the_model_equally() {
    let mut scene =
        scene(&solid([0.0; 3], [1.0; 3]), "--panes flat,gouraud,phong --layout divider --azimuth 0 --elevation 0");
    scene.frame([1200, 400]);
    let [left, right] = [0.0, 1.0].map(|x| pixel_of(&scene, Vec3::new(x, 0.5, 1.0)).x + 400.0);
    let cuts: Vec<_> = panes(&scene.state, [1200, 400]).iter().map(|pane| pane.shown.max.x as f32).collect();
    assert!((cuts[0] - (2.0 * left + right) / 3.0).abs() < 1.0 && (cuts[1] - (left + 2.0 * right) / 3.0).abs() < 1.0);
    assert_eq!(cuts[2], 1200.0);
}

#[test]
fn the_status_line_names_the_shading_that_is_drawn() {
    let chip = |text: &str, flags, drawn| shading_on_show(&scene(text, flags), Some(drawn));
    let triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nvn 0 1 1\n";
    for faces in ["f 1 2 3", "f 1//1 2//1 3//1"] {
        assert_eq!(chip(&format!("{triangle}{faces}"), "", Normals::File).unwrap(), "Flat");
    }
    for faces in ["f 1//1 2//1 3//2", "s 1\nf 1 2 3"] {
        assert_eq!(chip(&format!("{triangle}{faces}"), "", Normals::File).unwrap(), "File's normals");
    }
    assert_eq!(chip(ROOF, "--shading smooth", Normals::Flat).unwrap(), "Flat");
    assert_eq!(chip(ROOF, "--shading flat", Normals::smooth(30.0)).unwrap(), "Smooth (Phong), crease 30°");
    assert_eq!([chip(triangle, "", Normals::File), chip(ROOF, "--look unlit", Normals::File)], [None, None]);
}
