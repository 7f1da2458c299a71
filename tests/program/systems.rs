//! Other drivers, keyboards, screens and scripts than the usual, and systems that lack a library.

use std::process::Command;

use wavelist::image::Image;

use crate::desktop::{Desktop, Screen, poll};
use crate::picture::{Patch, is_red, look_alike, size};
use crate::support::{DRAGON, Folder, Outcome, TILES};

const SIZE: &str = "480x360";

/// X11's numbers for the keys in these places.
const Q: &str = "24";
const W: &str = "25";
const C: &str = "54";

fn drawing(folder: &Folder, args: &[&str]) -> Command {
    folder.command(&[args, &["--output", "other.png", "--resolution", SIZE]].concat())
}

#[track_caller]
fn assert_draws(folder: &Folder, command: &mut Command, expected: &Image) {
    Outcome::of(command).exits(0);
    assert!(look_alike(&Image::open(folder.path("other.png")).unwrap(), expected), "{command:?}");
}

/// The loader gives up on a library whose first file is damaged.
fn without(library: &str, folder: &Folder, mut command: Command) -> Command {
    for ending in ["so", "so.0", "so.1"] {
        std::fs::write(folder.path(format!("{library}.{ending}")), "").unwrap();
    }
    command.env("LD_LIBRARY_PATH", folder.path(""));
    command
}

#[test]
fn each_kind_of_context_draws_the_same() {
    let folder = Folder::new();
    for view in [&[DRAGON, "--wireframe", "--grid"][..], &[DRAGON, "--show-normals", "--bounds"], &["drive"]] {
        let usual = folder.draw(view, SIZE);
        for kind in ["core", "es"] {
            assert_draws(&folder, drawing(&folder, view).env("WAVELIST_GL", kind), &usual);
        }
    }
    let stderr = Outcome::of(drawing(&folder, &[DRAGON]).env("WAVELIST_GL", "vulkan")).exits(1).stderr;
    assert!(stderr.contains("compat, core or es"), "{stderr}");
}

#[test]
fn glass_is_drawn_under_the_framebuffer_rules_of_opengl_3_3() {
    let (folder, view) = (Folder::new(), [concat!(env!("CARGO_MANIFEST_DIR"), "/media/car.obj")]);
    let mut old = drawing(&folder, &view);
    old.env("MESA_GL_VERSION_OVERRIDE", "3.3FC").env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_ES2_compatibility");
    assert_draws(&folder, old.env("WAVELIST_GL", "core"), &folder.draw(&view, SIZE));
}

#[test]
fn a_section_on_es_differs_only_along_the_cut() {
    let (folder, view) = (Folder::new(), [DRAGON, "--section", "x"]);
    let [usual, es] = ["core", "es"].map(|kind| {
        Outcome::of(drawing(&folder, &view).env("WAVELIST_GL", kind)).exits(0);
        Image::open(folder.path("other.png")).unwrap()
    });
    let differing =
        |other: &Image| usual.pixels().iter().zip(other.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 4).count();
    assert!(20 * differing(&es) < differing(&folder.draw(&[DRAGON], SIZE)));
}

#[test]
fn es_stands_in_for_an_old_opengl_unless_another_kind_is_forced() {
    let folder = Folder::with(TILES);
    let mut old = drawing(&folder, &["tiles.obj"]);
    old.env("MESA_GL_VERSION_OVERRIDE", "2.1").env_remove("WAVELIST_GL");
    assert_draws(&folder, &mut old, &folder.draw(&["tiles.obj"], SIZE));
    assert!(Outcome::of(old.env("WAVELIST_GL", "core")).exits(1).stderr.contains("no OpenGL 3.3"));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_window_stays_open_on_the_last_kind_of_context() {
    let folder = Folder::new();
    let mut command = folder.command(&[DRAGON, "--resolution", SIZE]);
    command.env("MESA_GL_VERSION_OVERRIDE", "3.1");
    let (desktop, expected) = (Desktop::start(command), folder.draw(&[DRAGON], SIZE));
    desktop.wait_for("the model", |now| look_alike(now, &expected));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn without_egl_a_picture_comes_through_glx() {
    let (folder, screen) = (Folder::with(TILES), Screen::new("640x480"));
    let mut command = without("libEGL", &folder, drawing(&folder, &["tiles.obj"]));
    assert!(Outcome::of(&mut command).exits(1).stderr.contains("apt install libegl1"));
    let usual = folder.draw(&["tiles.obj"], SIZE);
    assert_draws(&folder, command.env("DISPLAY", &screen.display), &usual);
    // A refused context is an X error.
    assert_draws(&folder, command.env("MESA_GL_VERSION_OVERRIDE", "2.1"), &usual);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_missing_keyboard_library_is_named() {
    let (folder, screen) = (Folder::with(TILES), Screen::new("640x480"));
    let mut command = without("libxkbcommon-x11", &folder, folder.command(&["tiles.obj"]));
    let stderr = Outcome::of(command.env("DISPLAY", &screen.display)).exits(0).stderr;
    assert!(stderr.contains("libxkbcommon-x11 is not installed") && folder.path("tiles-view.png").exists(), "{stderr}");
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_first_window_fits_a_1080p_screen_at_150_percent() {
    let folder = Folder::with(TILES);
    let window = |scale| {
        let mut command = folder.command(&["tiles.obj"]);
        command.env("WINIT_X11_SCALE_FACTOR", scale);
        size(&Desktop::start_on(Screen::new("1920x1080"), command).screenshot())
    };
    assert_eq!([window("1"), window("1.5")], [[1280, 720], [1536, 864]]);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_title_is_sent_only_when_it_changes() {
    let folder = Folder::with(TILES);
    let desktop = Desktop::start(folder.command(&["tiles.obj", DRAGON, "--resolution", SIZE]));
    let first = desktop.wait_for("the tiles", |now| Patch::find(now, is_red).is_some());
    desktop.set_title("untouched");
    desktop.key("3");
    desktop.wait_for("another view", |now| !look_alike(now, &first));
    assert_eq!(desktop.title(), "untouched");
    desktop.key("Next");
    poll(|| desktop.title().contains("dragon.obj").then_some(())).expect("the title should name the next file");
}

#[test]
#[cfg(unix)]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_window_has_the_class_of_its_desktop_file_whatever_the_program_is_called() {
    use std::os::unix::process::CommandExt;

    let entry = include_str!("../../packaging/wavelist.desktop");
    let class = entry.lines().find_map(|line| line.strip_prefix("StartupWMClass=")).unwrap();
    let folder = Folder::new();
    let mut command = folder.command(&["--resolution", SIZE]);
    command.arg0("wavelist-x86_64");
    assert!(Desktop::start(command).has_class(class));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn letter_keys_work_in_other_alphabets_and_not_with_control() {
    let folder = Folder::new();
    let [plain, wires] = [&[DRAGON][..], &[DRAGON, "--wireframe"]].map(|view| folder.draw(view, SIZE));
    assert!(!look_alike(&plain, &wires));
    for layout in ["ru", "gr"] {
        let mut desktop = Desktop::start(folder.command(&[DRAGON, "--resolution", SIZE]));
        desktop.wait_for("the model", |now| look_alike(now, &plain));
        desktop.set_layout(layout);
        desktop.holding("Control_L", || desktop.key(&format!("{C} {Q}")));
        desktop.key(W);
        desktop.wait_for("wires, and no comparison", |now| look_alike(now, &wires));
        desktop.key(Q);
        assert_eq!(desktop.exit_code(), Some(0));
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn wasd_goes_by_place() {
    let folder = Folder::new();
    let desktop = Desktop::start(folder.command(&["drive", "--resolution", SIZE]));
    let parked = folder.draw(&["drive"], SIZE);
    let parked = desktop.wait_for("the car", |now| now.pixel(5, 5) == parked.pixel(5, 5));
    // This key is Z there.
    desktop.set_layout("fr");
    desktop.holding(W, || _ = desktop.wait_for("movement", |now| !look_alike(now, &parked)));
}

#[test]
fn two_chinese_names_are_not_the_same_boxes() {
    let [one, other] = ["木箱.obj", "车轮.obj"]
        .map(|name| Folder::with(&[(name, TILES[0].1), TILES[1]]).draw(&[name, name, "--shading", "compare"], SIZE));
    assert!(one != other, "a Chinese font is needed; scripts/test installs one");
}
