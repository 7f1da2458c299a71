//! What the viewer's flags draw with `--output`.

use wavelist::glam::Vec2;
use wavelist::image::Image;

use crate::picture::{Patch, columns, is_green, is_red, look_alike};
use crate::support::{DRAGON, DRAGON_SMOOTH, Folder, TILES};

fn tiles(flags: &str) -> Image {
    let front = ["tiles.obj", "--elevation=0", "--orthographic"].into_iter();
    let azimuth = (!flags.contains("--azimuth")).then_some("--azimuth=0");
    Folder::with(TILES).draw(&front.chain(azimuth).chain(flags.split_whitespace()).collect::<Vec<_>>(), "400x300")
}

fn is_white(pixel: [u8; 4]) -> bool {
    pixel[..3].iter().all(|&channel| channel > 235)
}

#[test]
fn each_side_of_a_comparison_is_that_shading_alone_under_a_label() {
    let folder = Folder::new();
    let alone = |args: &[&str]| folder.draw(&[&[DRAGON], args].concat(), "500x500");
    let (flat, smooth) = (alone(&["--shading=flat"]), alone(&["--shading=smooth"]));
    let gouraud = alone(&["--shading=smooth", "--lighting=vertex", "--crease=180", "--weighting=area"]);
    let second = folder.draw(&[DRAGON_SMOOTH], "500x500");
    assert!(!look_alike(&flat, &smooth) && !look_alike(&smooth, &gouraud) && !look_alike(&smooth, &second));

    let comparisons: [(&[&str], _); 3] = [
        (&["--shading=compare"], [&flat, &smooth]),
        (&["--left=gouraud", "--right=file", "--crease=180", "--weighting=area"], [&gouraud, &flat]),
        (&["--shading=compare", DRAGON_SMOOTH], [&flat, &second]),
    ];
    for (args, sides) in comparisons {
        let both = folder.draw(&[&[DRAGON], args].concat(), "1000x500");
        for (side, expected) in [columns(&both, 0..500), columns(&both, 500..1000)].iter().zip(sides) {
            assert!(look_alike(side, expected), "{args:?}");
            assert!(Patch::find(side, is_white).unwrap().min.y < 30.0, "{args:?} has no label");
        }
    }
}

#[test]
fn the_divider_cuts_one_picture() {
    let folder = Folder::new();
    let [flat, smooth, cut] = ["--right=flat", "--left=smooth", "--left=flat"]
        .map(|side| folder.draw(&[DRAGON, "--layout=divider", "--divider=0.45", side], "800x500"));
    for (range, like, unlike) in [(150..350, &flat, &smooth), (370..570, &smooth, &flat)] {
        let [cut, like, unlike] = [&cut, like, unlike].map(|picture| columns(picture, range.clone()));
        assert!(look_alike(&cut, &like) && !look_alike(&cut, &unlike));
    }
}

#[test]
fn equal_normals_have_the_lowest_colour_of_the_difference_scale() {
    assert_eq!(
        tiles("--layout difference").pixel(100, 150)[..3].iter().map(|it| it / 8).collect::<Vec<_>>(),
        [2, 3, 13]
    );
    let outcome = Folder::with(TILES).run(&["tiles.obj", DRAGON, "--layout=difference", "-o", "x.png"]).exits(1);
    assert!(outcome.stderr.contains("the same faces"), "{outcome:?}");
}

#[test]
fn backgrounds_are_plain_or_transparent() {
    assert_eq!(tiles("--background #336699").pixel(2, 2), [0x33, 0x66, 0x99, 255]);
    assert_eq!(tiles("--background 1,1,0").pixel(2, 2), [255, 255, 0, 255]);
    let cutout = tiles("--no-background");
    assert_eq!((cutout.pixel(2, 2)[3], cutout.pixel(100, 150)), (0, tiles("").pixel(100, 150)));
}

#[test]
fn groups_and_materials_can_be_hidden() {
    let seen = |flags| [is_red, is_green].map(|hue| Patch::find(&tiles(flags), hue).is_some());
    assert_eq!(["", "--hide left", "--hide-material green"].map(seen), [[true, true], [false, true], [true, false]]);
    let outcome = Folder::with(TILES).run(&["tiles.obj", "--hide=lft", "-o", "x.png"]).exits(0);
    assert!(outcome.stderr.contains("no group 'lft'"), "{outcome:?}");
}

#[test]
fn camera_flags_move_the_model() {
    let red = |flags| Patch::find(&tiles(flags), is_red).unwrap();
    let from_middle = |flags| red(flags).center - Vec2::new(199.5, 149.5);
    assert!(from_middle("--azimuth 180").abs_diff_eq(-from_middle(""), 1.0) && from_middle("").x < -50.0);
    assert!((red("--zoom 0.5").area / red("").area - 0.25).abs() < 0.01);
    assert!(from_middle("--up x").normalize().abs_diff_eq(Vec2::Y, 0.02));
}

#[test]
fn a_wireframe_outlines_a_quad_without_its_diagonal() {
    let (plain, wired) = (tiles(""), tiles("--wireframe"));
    let Patch { min, max, center, .. } = Patch::find(&plain, is_red).unwrap();
    let is_changed = |x: f32| wired.pixel(x as u32, center.y as u32) != plain.pixel(x as u32, center.y as u32);
    assert!((-1..=1).any(|step| is_changed(min.x + step as f32)));
    assert!(!(min.x as u32 + 3..max.x as u32 - 3).any(|x| is_changed(x as f32)));
}

#[test]
fn back_faces_are_tinted_or_culled_and_fronts_are_not() {
    let at_green = |flags: &str| tiles(&format!("--background black {flags}")).pixel(100, 150);
    assert!(is_green(at_green("--azimuth 180")));
    let [red, green, ..] = at_green("--azimuth 180 --back-faces tinted");
    assert!(red > green && green > 40);
    assert_eq!(at_green("--azimuth 180 --back-faces culled"), [0, 0, 0, 255]);
    assert!(look_alike(&tiles(""), &tiles("--back-faces tinted")));
}

#[test]
fn a_section_cuts_at_its_place() {
    let width = |flags| Patch::find(&tiles(flags), is_red).map(|it| it.max.x - it.min.x).unwrap();
    // The model is 5 wide, and the red tile is the first 2 of that.
    assert!((width("--section x=0.2") / width("") - 0.5).abs() < 0.03);
    assert!(Patch::find(&tiles("--section x=0.2"), is_green).is_none());
}

#[test]
fn guides_and_the_light_change_the_picture() {
    let folder = Folder::new();
    let plain = folder.draw(&[DRAGON], "320x240");
    for flag in ["--bounds", "--grid", "--show-normals", "--light=80,0"] {
        assert!(!look_alike(&plain, &folder.draw(&[DRAGON, flag], "320x240")), "{flag}");
    }
}

#[test]
fn the_control_net_is_drawn_and_the_tolerance_sets_the_density() {
    let arch = "v 0 0 0\nv 1 4 0\nv 2 0 0\nv 0 0 1\nv 1 4 1\nv 2 0 1\n\
        cstype bezier\ndeg 2 1\nsurf 0 1 0 1 1 2 3 4 5 6\nparm u 0 1\nparm v 0 1\nend\n";
    let folder = Folder::with(&[("arch.obj", arch)]);
    let is_yellow = |[red, green, blue, _]: [u8; 4]| red > 240 && green > 190 && blue < 70;
    assert!(Patch::find(&folder.draw(&["arch.obj"], "320x240"), is_yellow).is_none());
    let net = Patch::find(&folder.draw(&["arch.obj", "--control-net"], "320x240"), is_yellow).unwrap();
    // The net is twice as tall as the arch, and is framed whole.
    assert!(net.min.y > 5.0 && net.max.y - net.min.y > 120.0, "{net:?}");

    let triangles = |share| {
        let report = folder.run(&["info", "--json", "arch.obj", "--tolerance", share]).exits(0).stdout;
        serde_json::from_str::<serde_json::Value>(&report).unwrap()["triangles"].as_u64().unwrap()
    };
    // Chords go with the root of the tolerance, once it asks for more than the limit on their angle does.
    assert!(triangles("0.00001") > 5 * triangles("0.001"));
}

#[test]
fn the_thumbnailer_entry_makes_a_thumbnail() {
    let entry = include_str!("../../packaging/wavelist.thumbnailer");
    let line = entry.lines().find_map(|line| line.strip_prefix("Exec=wavelist ")).unwrap();
    let line = line.replace("%s", "128").replace("%o", "thumb.png").replace("%i", "tiles.obj");
    let folder = Folder::with(TILES);
    folder.run(&line.split(' ').collect::<Vec<_>>()).exits(0);
    let thumbnail = Image::open(folder.path("thumb.png")).unwrap();
    assert!(thumbnail.width() == 128 && Patch::find(&thumbnail, is_red).is_some());
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(Folder::new().run(&["completions", shell]).exits(0).stdout.contains("hide-material"), "{shell}");
    }
}

#[test]
fn the_manual_lists_every_flag_of_the_viewer() {
    let (help, manual) = (Folder::new().run(&["--help"]).exits(0).stdout, include_str!("../../docs/viewer.md"));
    let flags: Vec<_> = help.split_whitespace().filter(|word| word.starts_with("--")).collect();
    assert!(flags.len() > 30);
    for flag in flags.into_iter().filter(|flag| !["--help", "--version"].contains(flag)) {
        assert!(manual.contains(&format!("`{flag}")), "{flag}");
    }
}
