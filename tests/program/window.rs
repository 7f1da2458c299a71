//! The viewer's window, driven by real key and mouse events.

use std::fmt::Write;

use wavelist::glam::{Vec2, Vec3};
use wavelist::image::Image;

use crate::desktop::{Button, Desktop, poll};
use crate::picture::{Patch, is_green, is_red, look_alike, size};
use crate::support::{DRAGON, Folder};

const RESOLUTION: &str = "640x480";
const MIDDLE: [i32; 2] = [320, 240];

/// A model's window, once it shows what `--output` draws, and that first picture.
fn open(folder: &Folder, model: &str) -> (Desktop, Image) {
    let desktop = Desktop::start(folder.command(&[model, "--resolution", RESOLUTION]));
    let first = wait_for_picture(&desktop, &folder.draw(&[model], RESOLUTION));
    (desktop, first)
}

#[track_caller]
fn wait_for_picture(desktop: &Desktop, expected: &Image) -> Image {
    desktop.wait_for("the expected picture", |now| look_alike(now, expected))
}

/// Octahedra: a red one near the default camera and a green one far from it, or else just a red one at the centre.
/// Two grey ones above and below leave room for those to move.
fn markers(has_depth: bool) -> Folder {
    let near = Vec3::new(0.5, 0.0, 0.8);
    let colored = if has_depth { vec![("red", near), ("green", -near)] } else { vec![("red", Vec3::ZERO)] };
    let mut obj = String::from("mtllib markers.mtl\n");
    for (material, center) in colored.into_iter().chain([("grey", Vec3::Y * 2.0), ("grey", Vec3::Y * -2.0)]) {
        writeln!(obj, "usemtl {material}").unwrap();
        for octant in 0..8 {
            for (bit, axis) in Vec3::AXES.into_iter().enumerate() {
                let corner = center + axis * if octant >> bit & 1 == 0 { 0.15 } else { -0.15 };
                writeln!(obj, "v {} {} {}", corner.x, corner.y, corner.z).unwrap();
            }
            obj += "f -3 -2 -1\n";
        }
    }
    let mtl = "newmtl red\nKd 1 0 0\nKs 0 0 0\nnewmtl green\nKd 0 1 0\nKs 0 0 0\nnewmtl grey\nKd 0.5 0.5 0.5\n";
    Folder::with(&[("markers.obj", &obj), ("markers.mtl", mtl)])
}

fn shift(before: &Image, now: &Image, has_hue: fn([u8; 4]) -> bool) -> Option<Vec2> {
    Some(Patch::find(now, has_hue)?.center - Patch::find(before, has_hue)?.center)
}

/// Waits for the near marker to go one way and the far one the other, which no pan does.
#[track_caller]
fn wait_for_orbit(desktop: &Desktop, before: &Image, way: Vec2) {
    desktop.wait_for(&format!("an orbit towards {way}"), |now| {
        let went = |has_hue, way: Vec2| shift(before, now, has_hue).is_some_and(|shift| shift.dot(way) > 8.0);
        went(is_red, way) && went(is_green, -way)
    });
}

fn reset(desktop: &Desktop, first: &Image) {
    desktop.key("Return");
    wait_for_picture(desktop, first);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_dragon_shows() {
    let (desktop, first) = open(&Folder::new(), DRAGON);
    assert_eq!(size(&first), [640, 480]);
    let hide = Patch::find(&first, is_red).unwrap();
    assert!(hide.area > 5000.0, "{hide:?}");
    assert!(desktop.title().contains("dragon.obj"));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn left_drag_orbits() {
    let (desktop, first) = open(&markers(true), "markers.obj");
    for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        desktop.drag(Button::Left, MIDDLE, (way * 100.0).as_ivec2().into());
        wait_for_orbit(&desktop, &first, way);
        reset(&desktop, &first);
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn arrows_orbit() {
    let (desktop, first) = open(&markers(true), "markers.obj");
    for (key, way) in [("Right ", Vec2::X), ("Left ", Vec2::NEG_X), ("Down ", Vec2::Y), ("Up ", Vec2::NEG_Y)] {
        desktop.key(&key.repeat(2));
        wait_for_orbit(&desktop, &first, way);
        reset(&desktop, &first);
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn right_middle_and_shift_left_drags_keep_the_model_under_the_pointer() {
    let (desktop, first) = open(&markers(false), "markers.obj");
    let pans: [&dyn Fn(); 3] = [
        &|| desktop.drag(Button::Right, MIDDLE, [60, -40]),
        &|| desktop.drag(Button::Middle, MIDDLE, [60, -40]),
        &|| desktop.holding("shift", || desktop.drag(Button::Left, MIDDLE, [60, -40])),
    ];
    for pan in pans {
        pan();
        desktop.wait_for("a pan", |now| {
            shift(&first, now, is_red).is_some_and(|shift| shift.distance(Vec2::new(60.0, -40.0)) < 2.0)
        });
        reset(&desktop, &first);
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_drag_ends_when_the_button_comes_up() {
    let (desktop, first) = open(&markers(false), "markers.obj");
    desktop.drag(Button::Right, MIDDLE, [30, 0]);
    desktop.point([100, 100]);
    desktop.drag(Button::Right, MIDDLE, [0, 30]);
    desktop.wait_for("just the two pans", |now| {
        shift(&first, now, is_red).is_some_and(|shift| shift.distance(Vec2::splat(30.0)) < 2.0)
    });
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_wheel_zooms() {
    let (desktop, first) = open(&markers(false), "markers.obj");
    let area = Patch::find(&first, is_red).unwrap().area;
    for (button, growth) in [(Button::WheelUp, 1.2..3.0), (Button::WheelDown, 0.3..0.85)] {
        desktop.click(button, MIDDLE);
        desktop.wait_for("a zoom", |now| Patch::find(now, is_red).is_some_and(|it| growth.contains(&(it.area / area))));
        reset(&desktop, &first);
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn enter_restores_the_first_picture() {
    let (desktop, first) = open(&Folder::new(), DRAGON);
    desktop.drag(Button::Left, MIDDLE, [90, 30]);
    desktop.drag(Button::Right, MIDDLE, [-40, 20]);
    desktop.click(Button::WheelUp, MIDDLE);
    desktop.wait_for("another view", |now| !look_alike(now, &first));
    reset(&desktop, &first);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn n_switches_between_flat_and_smooth() {
    let folder = Folder::new();
    let (desktop, flat) = open(&folder, DRAGON);
    let smooth = folder.draw(&[DRAGON, "--shading", "smooth"], RESOLUTION);
    assert!(!look_alike(&flat, &smooth));
    for expected in [&smooth, &flat] {
        desktop.key("n");
        wait_for_picture(&desktop, expected);
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn escape_and_q_quit() {
    for key in ["Escape", "q", "shift+q"] {
        let (mut desktop, _) = open(&markers(false), "markers.obj");
        desktop.key(key);
        assert_eq!(desktop.exit_code(), Some(0), "{key}");
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn resizing_frames_the_model_again() {
    let folder = Folder::new();
    let (desktop, _) = open(&folder, DRAGON);
    for [width, height] in [[900, 600], [401, 703]] {
        desktop.resize([1, 1]);
        desktop.resize([width, height]);
        wait_for_picture(&desktop, &folder.draw(&[DRAGON], &format!("{width}x{height}")));
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn resizing_keeps_a_camera_that_the_user_moved() {
    let (desktop, _) = open(&markers(false), "markers.obj");
    let is_at = |now: &Image, at| Patch::find(now, is_red).is_some_and(|it| it.center.distance(at) < 3.0);
    desktop.drag(Button::Right, MIDDLE, [60, 0]);
    desktop.wait_for("a pan", |now| is_at(now, Vec2::new(380.0, 240.0)));
    desktop.resize([840, 480]);
    desktop.wait_for("the same pan", |now| is_at(now, Vec2::new(480.0, 240.0)));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_hidpi_window_has_twice_the_pixels_and_orbits_by_points() {
    let folder = Folder::new();
    let (plain, first) = open(&folder, DRAGON);
    plain.drag(Button::Left, MIDDLE, [50, 0]);
    let turned = plain.wait_for("an orbit", |now| !look_alike(now, &first));

    let mut command = folder.command(&[DRAGON, "--resolution", "320x240"]);
    command.env("WINIT_X11_SCALE_FACTOR", "2");
    let dense = Desktop::start(command);
    wait_for_picture(&dense, &first);
    dense.drag(Button::Left, MIDDLE, [100, 0]);
    wait_for_picture(&dense, &turned);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn an_idle_window_uses_no_processor() {
    let (desktop, first) = open(&Folder::new(), DRAGON);
    let at_start = desktop.cpu_ticks();
    desktop.key(&"Left ".repeat(10));
    desktop.wait_for("an orbit", |now| !look_alike(now, &first));
    reset(&desktop, &first);
    assert!(desktop.cpu_ticks() > at_start, "drawing should count");

    // Each screenshot gives a busy program another turn on the processor.
    let is_at_rest = || {
        let ticks = desktop.cpu_ticks();
        (0..20).all(|_| look_alike(&desktop.screenshot(), &first) && desktop.cpu_ticks() == ticks)
    };
    poll(|| is_at_rest().then_some(())).expect("the program should come to rest");
}
