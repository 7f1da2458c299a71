//! The examples that use GLUT's menus, windows and text, driven by real events. `cargo test` builds them.

use std::path::Path;
use std::process::Command;

use wavelist::image::Image;

use crate::desktop::{Button, Desktop, Screen, poll};
use crate::picture::{Patch, columns, is_green, is_red};
use crate::support::{DRAGON, Folder};

fn example(name: &str) -> Command {
    let examples = Path::new(env!("CARGO_BIN_EXE_wavelist")).with_file_name("examples");
    let program = examples.join(name).with_extension(std::env::consts::EXE_EXTENSION);
    assert!(program.exists(), "build the examples first, as scripts/test does");
    Command::new(program)
}

fn has(picture: &Image, hue: fn([u8; 4]) -> bool) -> bool {
    Patch::find(picture, hue).is_some_and(|patch| patch.area > 200.0)
}

/// The middle of a row of the menu that was opened at a place.
fn row([x, y]: [i32; 2], number: i32) -> [i32; 2] {
    [x + 20, y + 20 * number - 9]
}

fn choose(desktop: &Desktop, at: [i32; 2], number: i32) {
    desktop.click(Button::Right, at);
    desktop.click(Button::Left, row(at, number));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_click_picks_the_shape_under_it() {
    let desktop = Desktop::start(example("picking"));
    for x in [124, 300, 430] {
        desktop.click(Button::Left, [x, 150]);
        let is_there = |patch: Patch| (patch.center.x - x as f32).abs() < 60.0;
        desktop.wait_for("that shape in red", |now| Patch::find(now, is_red).is_some_and(is_there));
    }
    desktop.click(Button::Left, [5, 5]);
    desktop.wait_for("none in red", |now| !has(now, is_red));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn sub_windows_and_a_further_window_share_a_scene() {
    let mut desktop = Desktop::start(example("windows"));
    let both = |now: &Image, hue| has(&columns(now, 20..290), hue) && has(&columns(now, 310..580), hue);
    let has_hint = |now: &Image| (0..20).any(|y| (20..200).any(|x| now.pixel(x, y)[0] == 255));
    desktop.wait_for("two teapots", |now| both(now, is_green));
    let first = desktop.wait_for("the timer's end to the hint", |now| !has_hint(now));
    assert_eq!(
        [[19, 20], [20, 20], [579, 289], [580, 289]].map(|[x, y]| first.pixel(x, y)[0] > 100),
        [true, false, false, true]
    );

    // The drag leaves the view that it began in.
    desktop.drag(Button::Left, [280, 100], [90, 0]);
    desktop.wait_for("both turned", |now| {
        [20..290, 310..580].into_iter().all(|it| columns(now, it.clone()) != columns(&first, it))
    });
    desktop.click(Button::Right, [50, 50]);
    desktop.point(row([50, 50], 1));
    desktop.click(Button::Left, row([170, 50], 2));
    desktop.wait_for("both in red", |now| both(now, is_red));

    choose(&desktop, [50, 50], 2);
    desktop.turn_to("View");
    assert!(desktop.geometry().contains("700,40") && desktop.geometry().contains("240x240"), "{}", desktop.geometry());
    desktop.wait_for("a third", |now| has(now, is_red));
    desktop.click(Button::Right, [10, 50]);
    desktop.point(row([10, 50], 1));
    desktop.click(Button::Left, row([130, 50], 1));
    desktop.wait_for("the third in green", |now| has(now, is_green));
    choose(&desktop, [10, 50], 3);

    desktop.turn_to("Windows");
    desktop.wait_for("both in green", |now| both(now, is_green));
    choose(&desktop, [350, 50], 3);
    desktop.resize([800, 400]);
    desktop.wait_for("one larger view", |now| {
        now.width() == 800 && [389, 410].map(|x| now.pixel(x, 370)[0] > 100) == [false, true]
    });
    desktop.point([5, 5]);
    desktop.key("Escape");
    assert_eq!(desktop.exit_code(), Some(0));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn windows_keep_their_layout_on_a_scaled_screen() {
    let mut command = example("windows");
    command.env("WINIT_X11_SCALE_FACTOR", "2");
    let mut desktop = Desktop::start_on(Screen::new("1920x1080"), command);
    desktop.resize([500, 300]);
    desktop.wait_for("small teapots", |now| now.width() == 500 && has(now, is_green));
    desktop.point([5, 5]);
    desktop.key("Return");
    desktop.wait_for("its first size", |now| [now.width(), now.height()] == [1200, 620] && has(now, is_green));

    desktop.click(Button::Right, [50, 50]);
    desktop.click(Button::Left, [70, 90]);
    desktop.turn_to("View");
    assert!(desktop.geometry().contains("1400,80") && desktop.geometry().contains("480x480"), "{}", desktop.geometry());
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_pumped_loop_draws_in_two_windows_from_its_handlers() {
    let mut desktop = Desktop::start(example("paint"));
    let has_dab = |now: &Image, hue, x: f32, side: f32| {
        Patch::find(now, hue).is_some_and(|it| (it.center.x - x).abs() < 2.0 && (it.area.sqrt() - side).abs() < 2.0)
    };
    desktop.turn_to("Paint");
    desktop.drag(Button::Left, [20, 40], [20, 0]);
    desktop.wait_for("a red dab", |now| has_dab(now, is_red, 40.0, 20.0));
    // The menu's last entry lies below the window.
    choose(&desktop, [100, 10], 15);
    desktop.key("shift+r");
    desktop.drag(Button::Left, [50, 150], [10, 0]);
    desktop.wait_for("a large green dab", |now| has_dab(now, is_green, 60.0, 60.0));
    desktop.drag(Button::Middle, [20, 40], [20, 0]);
    desktop.turn_to("Mirror");
    desktop.wait_for("only the green one, mirrored", |now| has_dab(now, is_green, 140.0, 60.0) && !has(now, is_red));
    desktop.key("Escape");
    assert_eq!(desktop.exit_code(), Some(0));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn each_command_of_the_glm_viewer_shows() {
    let (folder, mut command) = (Folder::new(), example("smooth"));
    command.arg(DRAGON).current_dir(folder.path(""));
    let mut desktop = Desktop::start(command);
    let with_text = desktop.wait_for("the dragon", |now| has(now, |[red, _, blue, _]| red / 2 > blue));
    choose(&desktop, [20, 20], 15);
    let is_bare = |now: &Image| (0..100).all(|y| (0..150).all(|x| now.pixel(x, y) == with_text.pixel(0, 0)));
    let mut last = desktop.wait_for("no text and no menu", |now| !is_bare(&with_text) && is_bare(now));
    desktop.drag(Button::Left, [256, 256], [100, 40]);
    for key in ["", "n", "m", "c", "r", "w", "b", "s", "o", "p"] {
        (!key.is_empty()).then(|| desktop.key(key));
        last = desktop.wait_for(&format!("a change for '{key}'"), |now| *now != last);
    }
    desktop.key("shift+w");
    let written = poll(|| wavelist::obj::load(folder.path("out.obj")).ok()).unwrap().into_model();
    assert_eq!(written.triangle_count(), wavelist::obj::load(DRAGON).unwrap().into_model().triangle_count());
    desktop.key("q");
    assert_eq!(desktop.exit_code(), Some(0));
}
