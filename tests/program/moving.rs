//! Getting around in the real window: flying, spinning, and reaching other files.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use wavelist::image::Image;

use crate::desktop::{Button, Desktop, poll};
use crate::picture::{Patch, is_green, is_red, look_alike};
use crate::support::{Folder, TILES};

const RESOLUTION: &str = "480x320";

/// A small green tile far behind the middle of a large red frame.
const CORRIDOR: &str = "mtllib tiles.mtl\nv -9 -9 9\nv 9 -9 9\nv 0 -8 9\nv -9 9 9\nv 9 9 9\nv 0 8 9\n\
    v -.5 -.5 -9\nv .5 -.5 -9\nv .5 .5 -9\nv -.5 .5 -9\nusemtl red\nf 1 2 3\nf 4 6 5\nusemtl green\nf 7 8 9 10\n";

fn open(folder: &Folder, args: &[&str]) -> (Desktop, Image) {
    let desktop = Desktop::start(folder.command(&[args, &["--resolution", RESOLUTION]].concat()));
    let first = desktop.wait_for("the model", |now| Patch::find(now, is_green).is_some());
    (desktop, first)
}

fn green_area(picture: &Image) -> f32 {
    Patch::find(picture, is_green).map_or(0.0, |patch| patch.area)
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_wheel_goes_on_past_the_middle_of_a_hollow_model() {
    let folder = Folder::with(&[("a.obj", CORRIDOR), TILES[1]]);
    let (desktop, _) = open(&folder, &["a.obj", "--azimuth=0", "--elevation=0", "--distance=0.05"]);
    // From the middle, where it would stall, the tile covers 4,400 pixels.
    (0..6).for_each(|_| desktop.click(Button::WheelUp, [240, 160]));
    desktop.wait_for("the tile from close by", |now| green_area(now) > 15_000.0);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_flight_is_copied_as_flags_that_draw_the_same() {
    let folder = Folder::with(&[("a.obj", CORRIDOR), TILES[1]]);
    let (desktop, first) = open(&folder, &["a.obj", "--camera-position=0,0,5", "--fov=60", "--fly-speed=0.2"]);
    desktop.key("f");
    desktop.holding("w", || {
        _ = desktop.wait_for("the tile coming near", |now| green_area(now) > 1.5 * green_area(&first))
    });
    desktop.key("q");
    desktop.drag(Button::Left, [200, 100], [40, 0]);
    desktop.key("Escape y");
    let mut paste = Command::new("xclip");
    paste.args(["-out", "-selection", "clipboard"]).env("DISPLAY", desktop.display());
    let flags = poll(|| Some(paste.output().unwrap().stdout).filter(|text| !text.is_empty())).unwrap();
    let flags = String::from_utf8(flags).unwrap();
    assert!(flags.contains("--camera-position=0,-0.0") && !flags.contains("--fly "), "{flags}");
    let expected = folder.draw(&["a.obj"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), RESOLUTION);
    assert!(Patch::find(&expected, is_green).unwrap().center.x < 220.0);
    desktop.wait_for("what the flags draw", |now| look_alike(now, &expected));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn space_spins_the_model_and_stops_it() {
    let (desktop, _) = open(&Folder::with(TILES), &["tiles.obj"]);
    desktop.key("space");
    let middle = |picture: &Image, hue| Patch::find(picture, hue).map_or(f32::NAN, |patch| patch.center.x);
    let mut last = desktop.wait_for("its back", |now| middle(now, is_red) > middle(now, is_green));
    desktop.key("space");
    desktop.wait_for("a still picture", |now| std::mem::replace(&mut last, now.clone()) == *now);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn page_keys_reach_the_neighbours_in_natural_order() {
    let names = ["part2.obj", "Part9.obj", "part10.obj"];
    let folder = Folder::with(&[&names.map(|name| (name, TILES[0].1))[..], &TILES[1..]].concat());
    let (desktop, _) = open(&folder, &[names[1]]);
    for (key, title) in
        [("Next", "part10.obj (3 of 3)"), ("Next", "part2.obj (1 of 3)"), ("Prior", "part10.obj (3 of 3)")]
    {
        desktop.key(key);
        assert!(poll(|| desktop.title().starts_with(title).then_some(())).is_some(), "{}", desktop.title());
    }
}

/// A script stands in for the dialog that the desktop would show.
#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn control_o_opens_the_file_that_the_dialog_gives() {
    let folder =
        Folder::with(&[TILES, &[("b.obj", CORRIDOR), ("zenity", "#!/bin/sh\necho \"$PWD/b.obj\"\n")]].concat());
    fs::set_permissions(folder.path("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = folder.command(&["tiles.obj"]);
    command
        .env("PATH", folder.path(""))
        .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", folder.path("none").display()));
    let desktop = Desktop::start(command);
    desktop.wait_for("the model", |now| Patch::find(now, is_green).is_some());
    desktop.key("ctrl+o");
    assert!(poll(|| desktop.title().contains("b.obj").then_some(())).is_some(), "{}", desktop.title());
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_menu_puts_the_file_that_the_dialog_gives_beside_the_model() {
    let dialog = ("zenity", "#!/bin/sh\necho \"$PWD/b.obj\"\n");
    let folder =
        Folder::with(&[TILES, &[("b.obj", &*TILES[0].1.replace("usemtl red", "usemtl green")), dialog]].concat());
    fs::set_permissions(folder.path("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = folder.command(&["tiles.obj", "--resolution=800x600"]);
    command
        .env("PATH", folder.path(""))
        .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", folder.path("none").display()));
    let desktop = Desktop::start(command);
    let first = desktop.wait_for("the model", |now| Patch::find(now, is_green).is_some());
    desktop.click(Button::Left, [770, 580]);
    desktop.wait_for("the menu", |now| now.pixel(770, 97) != first.pixel(770, 97));
    desktop.click(Button::Left, [770, 97]);
    let expected = folder.draw(&["tiles.obj", "b.obj", "--shading=compare"], "800x600");
    desktop.wait_for("both files", |now| look_alike(now, &expected));
}
