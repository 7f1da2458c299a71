//! Comparing and inspecting, in the real window.

use std::fmt::Write;

use wavelist::glam::Vec2;
use wavelist::image::Image;

use crate::desktop::{Button, Desktop};
use crate::picture::{Patch, columns, is_green, is_red, look_alike};
use crate::support::{DRAGON, Folder, TILES};

const RESOLUTION: &str = "800x600";

const LESSON_IN_MENU: i32 = 150;
const EDIT_TAB: [i32; 2] = [726, 42];
const SAVE_STL: [i32; 2] = [614, 343];

/// A window, once it shows what `--output` draws with the same arguments, and that first picture.
fn open(folder: &Folder, args: &[&str]) -> (Desktop, Image) {
    let desktop = Desktop::start(folder.command(&[args, &["--resolution", RESOLUTION]].concat()));
    let first = wait_for_flags(&desktop, folder, args);
    (desktop, first)
}

#[track_caller]
fn wait_for_flags(desktop: &Desktop, folder: &Folder, args: &[&str]) -> Image {
    let expected = folder.draw(args, RESOLUTION);
    desktop.wait_for(&format!("the picture of {args:?}"), |now| look_alike(now, &expected))
}

fn center(picture: &Image, has_hue: fn([u8; 4]) -> bool) -> [i32; 2] {
    Patch::find(picture, has_hue).unwrap().center.as_ivec2().into()
}

/// The height of the card in the top left corner, which grows by a row for each fact.
fn card_height(picture: &Image) -> usize {
    (12..300).take_while(|&y| picture.pixel(14, y)[2] < 45).count()
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn keys_show_what_the_flags_draw() {
    let folder = Folder::new();
    let (desktop, _) = open(&folder, &[DRAGON]);
    let steps: [(&str, &[&str]); 7] = [
        ("c", &["--shading=compare"]),
        ("v minus minus minus minus minus minus minus minus", &["--layout=divider", "--crease=20"]),
        ("v", &["--layout=difference", "--crease=20"]),
        ("c w l", &["--wireframe", "--show-normals"]),
        ("w l x k", &["--section=x", "--back-faces=tinted"]),
        ("x x x k k 5 3", &["--orthographic", "--azimuth=90", "--elevation=0"]),
        ("7 b g", &["--orthographic", "--azimuth=0", "--elevation=90", "--bounds", "--grid"]),
    ];
    for (keys, flags) in steps {
        desktop.key(keys);
        wait_for_flags(&desktop, &folder, &[&[DRAGON], flags].concat());
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_divider_the_light_and_the_crease_slider_can_be_dragged() {
    let folder = Folder::new();
    let (desktop, _) = open(&folder, &[DRAGON, "--layout=divider"]);
    desktop.drag(Button::Left, [400, 100], [-100, 0]);
    wait_for_flags(&desktop, &folder, &[DRAGON, "--layout=divider", "--divider=0.375"]);
    desktop.holding("ctrl", || desktop.drag(Button::Left, [600, 100], [150, 50]));
    wait_for_flags(&desktop, &folder, &[DRAGON, "--layout=divider", "--divider=0.375", "--light=20,15"]);
    desktop.while_stopped(|| desktop.drag(Button::Left, [385, 580], [-200, 0]));
    wait_for_flags(&desktop, &folder, &[DRAGON, "--layout=divider", "--divider=0.375", "--light=20,15", "--crease=0"]);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn clicks_inspect_measure_and_recentre() {
    let (desktop, first) = open(&Folder::with(TILES), &["tiles.obj"]);
    let (red, green) = (center(&first, is_red), center(&first, is_green));
    let area = |picture: &Image| Patch::find(picture, is_red).map_or(0.0, |patch| patch.area);
    desktop.click(Button::Left, [red[0], red[1] + 40]);
    let picked = desktop.wait_for("a card and one triangle lit", |now| {
        card_height(now) > 100 && (0.35..0.65).contains(&(area(now) / area(&first)))
    });
    desktop.holding("shift", || desktop.click(Button::Left, green));
    desktop.wait_for("a distance", |now| card_height(now) > card_height(&picked) + 20);
    desktop.click(Button::Left, [700, 30]);
    desktop.wait_for("no pick", |now| card_height(now) == 0 && look_alike(now, &first));

    desktop.double_click(green);
    desktop.wait_for("the green tile in the middle", |now| {
        let is_tile = |[red, green, ..]: [u8; 4]| red / 2 < green / 3 && green > 100;
        Patch::find(now, is_tile).is_some_and(|patch| patch.center.distance(Vec2::new(400.0, 300.0)) < 15.0)
    });
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_inspector_hides_and_solos_one_of_twenty_thousand_groups() {
    let mut obj = TILES[0].1.to_owned();
    (0..19_998).for_each(|group| writeln!(obj, "g filler{group}\nf 1 1 1").unwrap());
    let (desktop, _) = open(&Folder::with(&[("many.obj", &obj), TILES[1]]), &["many.obj"]);
    let wait_for_tiles = |expected: [bool; 2]| {
        desktop.wait_for(&format!("red and green as {expected:?}"), |now| {
            let has_panel = now.pixel(534, 5)[2] < 45;
            has_panel && [is_red, is_green].map(|hue| Patch::find(&columns(now, 0..530), hue).is_some()) == expected
        });
    };
    let (search, first_box, first_solo) = ([740, 249], [566, 274], [757, 274]);
    desktop.key("i");
    wait_for_tiles([true, true]);
    desktop.click(Button::Left, first_box);
    wait_for_tiles([false, true]);
    desktop.click(Button::Left, first_solo);
    wait_for_tiles([true, false]);
    desktop.click(Button::Left, first_solo);
    wait_for_tiles([false, true]);

    // These letters are also keys of the viewer, which must not act on them.
    let before = columns(&desktop.screenshot(), 700..790);
    desktop.click(Button::Left, search);
    desktop.wait_for("a text cursor", |now| columns(now, 700..790) != before);
    desktop.key("r i g h");
    desktop.wait_for("one match", |now| (326..500).all(|y| now.pixel(first_box[0] as u32, y)[2] < 45));
    desktop.click(Button::Left, first_box);
    wait_for_tiles([false, false]);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_inspector_steps_the_camera_to_each_hole() {
    let (desktop, _) = open(&Folder::with(TILES), &["tiles.obj"]);
    desktop.key("i");
    desktop.wait_for("the panel", |now| now.pixel(534, 5)[2] < 45);
    desktop.click(Button::Left, [625, 40]);
    let button =
        desktop.wait_for("buttons beside the holes", |now| Patch::find(&columns(now, 540..800), is_red).is_some());
    let next =
        Patch::find(&columns(&button, 540..800), is_red).unwrap().max.as_ivec2() + wavelist::glam::IVec2::new(532, -8);
    desktop.click(Button::Left, next.into());
    let rims = |now: &Image| Patch::find(&columns(now, 0..530), is_red).map_or(0.0, |patch| patch.center.x);
    let first = rims(&desktop.wait_for("one rim in the middle", |now| now.pixel(265, 300)[1] > 90 && rims(now) > 0.0));
    desktop.key("period");
    desktop.wait_for("the other", |now| (rims(now) - 265.0) * (first - 265.0) < 0.0);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn help_comes_and_goes() {
    let (desktop, first) = open(&Folder::new(), &[DRAGON]);
    desktop.key("h");
    desktop.wait_for("the help", |now| !look_alike(now, &first));
    desktop.key("h");
    desktop.wait_for("the model", |now| look_alike(now, &first));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_lesson_has_a_ball_of_its_own_and_escape_gives_the_view_back() {
    let folder = Folder::new();
    let (desktop, _) = open(&folder, &[DRAGON, "--azimuth=100", "--wireframe"]);
    let first = wait_for_flags(&desktop, &folder, &[DRAGON, "--azimuth=100", "--wireframe"]);
    desktop.click(Button::Left, [770, 580]);
    desktop.wait_for("the menu", |now| now.pixel(770, 200) != first.pixel(770, 200));
    desktop.key("Escape");
    desktop.wait_for("no menu", |now| now.pixel(770, 200) == first.pixel(770, 200));
    desktop.click(Button::Left, [770, 580]);
    desktop.wait_for("the menu", |now| now.pixel(770, 200) != first.pixel(770, 200));
    desktop.click(Button::Left, [770, LESSON_IN_MENU]);
    desktop.wait_for("grey balls", |now| now.pixel(534, 5)[2] < 45 && Patch::find(now, is_red).is_none());
    desktop.key("Escape");
    desktop.wait_for("the dragon as it was", |now| look_alike(now, &first));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_repaired_copy_is_saved_under_a_new_name() {
    let open_box = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1\nv 1 1 1\n\
        f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\n";
    let folder = Folder::with(&[("box.v2.obj", open_box), ("box.v2-repaired.stl", "not to be replaced")]);
    let desktop =
        Desktop::start(folder.command(&["box.v2.obj", "--inspector", "--repair", "--resolution", RESOLUTION]));
    desktop.wait_for("the first tab, lit", |now| now.pixel(570, 35)[2] > 100);
    desktop.click(Button::Left, EDIT_TAB);
    let is_enabled_button = |now: &Image, x| now.pixel(x, SAVE_STL[1] as u32)[..3] == [50; 3];
    desktop.wait_for("the buttons that save", |now| (596..602).all(|x| is_enabled_button(now, x)));
    desktop.click(Button::Left, SAVE_STL);
    let is_sound = || (folder.run(&["check", "box.v2-repaired-2.stl"]).code == Some(0)).then_some(());
    assert!(crate::desktop::poll(is_sound).is_some());
    assert_eq!(std::fs::read_to_string(folder.path("box.v2-repaired.stl")).unwrap(), "not to be replaced");
}
