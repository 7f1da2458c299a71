//! Opening, stepping through, watching and photographing files, in the real window.

use std::fs;
use std::io::Write;
use std::process::Command;

use wavelist::glam::Vec2;
use wavelist::image::Image;

use crate::desktop::{Button, Desktop, poll};
use crate::picture::{Patch, columns, is_alert, is_green, is_red, look_alike};
use crate::support::{DRAGON, Folder, TILES};

fn start(folder: &Folder, args: &[&str]) -> Desktop {
    Desktop::start(folder.command(&[args, &["--resolution", "640x480"]].concat()))
}

/// Waits until just these of the red tile, the green tile and an error message are seen.
#[track_caller]
fn wait_for_parts(desktop: &Desktop, expected: [bool; 3]) -> Image {
    let seen =
        |now: &Image| [is_red, is_green, is_alert].map(|hue| Patch::find(now, hue).is_some_and(|it| it.area > 30.0));
    desktop.wait_for(&format!("red, green and an error as {expected:?}"), |now| seen(now) == expected)
}

fn has_text_in_the_middle(picture: &Image) -> bool {
    (220..260).any(|y| (200..440).any(|x| picture.pixel(x, y)[0] > 180))
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn with_no_file_the_window_invites_one() {
    start(&Folder::new(), &[]).wait_for("an invitation", has_text_in_the_middle);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_window_shows_progress_while_the_file_is_still_coming() {
    let folder = Folder::with(TILES);
    assert!(Command::new("mkfifo").arg(folder.path("slow.obj")).status().unwrap().success());
    let desktop = start(&folder, &["slow.obj"]);
    desktop.wait_for("a progress bar", has_text_in_the_middle);
    fs::write(folder.path("slow.obj"), TILES[0].1).unwrap();
    wait_for_parts(&desktop, [true, true, false]);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn page_keys_step_through_a_folder_and_past_a_bad_file() {
    let folder = Folder::with(TILES);
    fs::write(folder.path("unfinished.obj"), "<html>").unwrap();
    fs::write(folder.path("verdant.obj"), TILES[0].1.replace("usemtl red", "usemtl green")).unwrap();
    let desktop = start(&folder, &["."]);
    wait_for_parts(&desktop, [true, true, false]);
    let steps = [("Next", [false, false, true]), ("Next", [false, true, false]), ("Prior Prior", [true, true, false])];
    for (keys, parts) in steps {
        desktop.key(keys);
        wait_for_parts(&desktop, parts);
    }
    assert!(desktop.title().contains("tiles.obj (1 of 3)"), "{}", desktop.title());
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn watching_keeps_the_camera_and_outlasts_a_broken_version() {
    let (folder, obj) = (Folder::with(TILES), TILES[0].1);
    let desktop = start(&folder, &["tiles.obj", "--watch"]);
    let center = |picture: &Image| Patch::find(picture, is_green).map_or(Vec2::ZERO, |patch| patch.center);
    let first = wait_for_parts(&desktop, [true, true, false]);
    desktop.drag(Button::Right, [320, 240], [-60, 0]);
    let moved = center(&desktop.wait_for("a pan", |now| center(now).distance(center(&first) - Vec2::X * 60.0) < 15.0));

    for broken in [&obj[..obj.len() - 12], ""] {
        fs::write(folder.path("tiles.obj"), broken).unwrap();
        wait_for_parts(&desktop, [true, true, true]);
        fs::write(folder.path("tiles.obj"), obj).unwrap();
        wait_for_parts(&desktop, [true, true, false]);
    }
    // Saved as editors do, and with other bounds.
    fs::write(folder.path("next"), obj.replace("f 1/1 2/1 3/1 4/1\n", "")).unwrap();
    fs::rename(folder.path("next"), folder.path("tiles.obj")).unwrap();
    assert!(center(&wait_for_parts(&desktop, [false, true, false])).distance(moved) < 1.0);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn watching_follows_materials_and_textures() {
    let folder = Folder::with(TILES);
    let paint = |color| Image::from_fn(2, 2, |_, _| color).save_png(folder.path("paint.png")).unwrap();
    paint([0, 255, 0, 255]);
    let desktop = start(&folder, &["tiles.obj", "--watch"]);
    wait_for_parts(&desktop, [true, true, false]);
    let mut library = fs::File::create(folder.path("tiles.mtl")).unwrap();
    library.write_all(TILES[1].1.replace("Kd 1 0 0", "Kd 1 1 1\nmap_Kd paint.png").as_bytes()).unwrap();
    drop(library);
    wait_for_parts(&desktop, [false, true, false]);
    paint([255, 0, 0, 255]);
    wait_for_parts(&desktop, [true, true, false]);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_screenshot_is_what_output_draws_and_replaces_no_file() {
    let folder = Folder::with(&[("dragon-view.png", "mine")]);
    let expected = folder.draw(&[DRAGON, "--shading=compare"], "640x480");
    let desktop = start(&folder, &[DRAGON, "--shading=compare"]);
    desktop.wait_for("the comparison", |now| look_alike(now, &expected));
    desktop.key("F12");
    assert_eq!(poll(|| Image::open(folder.path("dragon-view-2.png")).ok()), Some(expected));
    assert_eq!(fs::read(folder.path("dragon-view.png")).unwrap(), b"mine");
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn watching_outlasts_its_folder() {
    let folder = Folder::new();
    let export = |obj: &str| {
        fs::create_dir_all(folder.path("build/out")).unwrap();
        fs::write(folder.path("build/out/tiles.mtl"), TILES[1].1).unwrap();
        fs::write(folder.path("build/out/tiles.obj"), obj).unwrap();
    };
    export(TILES[0].1);
    let desktop = start(&folder, &["build/out/tiles.obj", "--watch"]);
    wait_for_parts(&desktop, [true, true, false]);
    fs::remove_dir_all(folder.path("build")).unwrap();
    wait_for_parts(&desktop, [true, true, true]);
    export(&TILES[0].1.replace("usemtl red", "usemtl green"));
    wait_for_parts(&desktop, [false, true, false]);
    fs::rename(folder.path("build"), folder.path("old")).unwrap();
    export(TILES[0].1);
    wait_for_parts(&desktop, [true, true, false]);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_refused_file_leaves_the_window_open_with_the_reason() {
    for name in ["page.obj", "page.zip"] {
        let folder = Folder::with(&[(name, "<html>")]);
        let mut desktop = start(&folder, &[name]);
        wait_for_parts(&desktop, [false, false, true]);
        desktop.key("q");
        assert_eq!(desktop.exit_code(), Some(1));
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_text_field_selects_all_copies_and_pastes() {
    let mut obj = TILES[0].1.replace("g right", "g abab");
    obj.extend((0..30).map(|group| format!("g ab{group}\nf 1 1 1\n")));
    let folder = Folder::with(&[("many.obj", &obj), TILES[1]]);
    let desktop = Desktop::start(folder.command(&["many.obj", "--inspector", "--resolution", "800x600"]));
    let has_green = |now: &Image| Patch::find(&columns(now, 0..530), is_green).is_some();
    let (search, first_box) = ([740, 249], [566, 274]);
    let before = columns(&desktop.wait_for("the panel", |now| now.pixel(534, 5)[2] < 45 && has_green(now)), 700..790);
    desktop.click(Button::Left, search);
    desktop.wait_for("a text cursor", |now| columns(now, 700..790) != before);
    desktop.key("x ctrl+a a b ctrl+a ctrl+c End");
    // The copy is made in the next frame.
    let has_rows = |now: &Image| (326..500).any(|y| now.pixel(first_box[0] as u32, y)[2] >= 45);
    desktop.key("q");
    desktop.wait_for("no match", |now| !has_rows(now));
    desktop.key("BackSpace");
    desktop.wait_for("many matches", has_rows);
    desktop.key("ctrl+v");
    desktop.wait_for("one match", |now| !has_rows(now));
    desktop.click(Button::Left, first_box);
    desktop.wait_for("that one hidden", |now| !has_green(now));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn escape_closes_the_help_first_and_a_held_key_acts_once() {
    let folder = Folder::with(TILES);
    let mut desktop = start(&folder, &["tiles.obj"]);
    wait_for_parts(&desktop, [true, true, false]);
    // X repeats a key after 660 ms.
    desktop.holding("F12", || std::thread::sleep(std::time::Duration::from_millis(1500)));
    desktop.key("h");
    desktop.wait_for("the help", |now| Patch::find(now, is_alert).is_some());
    desktop.key("Escape");
    wait_for_parts(&desktop, [true, true, false]);
    desktop.key("Escape");
    assert_eq!(desktop.exit_code(), Some(0));
    assert_eq!(["tiles-view.png", "tiles-view-2.png"].map(|name| folder.path(name).exists()), [true, false]);
}
