//! `wavelist drive`, by picture.

use wavelist::image::Image;

use crate::desktop::Desktop;
use crate::picture::{Patch, is_red, look_alike};
use crate::support::Folder;

const RESOLUTION: &str = "640x360";

/// One red square, 2 m over a small foot: an open mesh with room for the camera under it.
const CANOPY: &[(&str, &str)] = &[
    (
        "canopy.obj",
        "mtllib canopy.mtl\nusemtl red\nv -1.7 2 -2\nv 1.7 2 -2\nv 1.7 2 2\nv -1.7 2 2\nv 0 0 0\nf 1 2 3 4\np 5\n",
    ),
    ("canopy.mtl", "newmtl red\nKd 1 0 0\nKs 0 0 0\n"),
];

fn args(flags: &str) -> Vec<&str> {
    ["drive"].into_iter().chain(flags.split_whitespace()).collect()
}

fn draw(flags: &str) -> Image {
    Folder::with(CANOPY).draw(&args(flags), RESOLUTION)
}

/// Red where the shadow darkens the picture.
fn shadow(flags: &str) -> Image {
    let (with, without) = (draw(flags), draw(&format!("{flags} --no-shadow")));
    let is_darker = |x, y| f32::from(with.pixel(x, y)[1]) < 0.75 * f32::from(without.pixel(x, y)[1]);
    Image::from_fn(with.width(), with.height(), |x, y| [255 * u8::from(is_darker(x, y)), 0, 0, 255])
}

fn is_sky([red, green, blue, _]: [u8; 4]) -> bool {
    blue > 150 && blue >= green && green >= red
}

fn is_grass([red, green, blue, _]: [u8; 4]) -> bool {
    green > red && green > blue.saturating_add(20)
}

#[test]
fn the_chase_view_shows_the_car_between_grass_and_sky() {
    let picture = draw("");
    let car = Patch::find(&picture, is_red).unwrap();
    assert!((car.center.x - 320.0).abs() < 10.0 && car.area > 1000.0, "{car:?}");
    assert!(is_sky(picture.pixel(600, 5)) && is_grass(picture.pixel(600, 350)));
    assert!(!look_alike(&picture, &draw("--seed 2")));
}

#[test]
fn the_driver_sees_the_dashboard_and_the_land_through_the_windscreen() {
    let picture = draw("--view driver");
    assert!((300..640).all(|x| !is_grass(picture.pixel(x, 300))));
    assert!(Patch::find(&picture, is_grass).unwrap().area > 10_000.0);
    assert!((350..600).filter(|&x| is_sky(picture.pixel(x, 60))).count() > 150);
}

#[test]
fn the_cars_shadow_lies_on_the_side_away_from_the_sun() {
    let side = |flags| Patch::find(&shadow(flags), is_red).unwrap().center.x - 320.0;
    assert!(side("") > 30.0 && side("--azimuth 180") < -30.0);
}

#[test]
fn an_open_mesh_casts_its_own_outline_and_no_streaks() {
    let mask = shadow("canopy.obj --elevation 85 --distance 20");
    let Patch { area, min, max, .. } = Patch::find(&mask, is_red).unwrap();
    // From there a metre is about 20 pixels, and the canopy itself hides a third of its shadow.
    let size = max - min;
    assert!((70.0..100.0).contains(&size.y) && size.x < 80.0 && area > 0.6 * size.x * size.y, "{size} {area}");
}

#[test]
fn the_shadow_is_right_from_inside_it() {
    // The sun's ray through this eye meets the canopy.
    let mask = shadow("canopy.obj --azimuth 90 --elevation -20 --distance 2.5");
    let above_horizon = Image::from_fn(640, 180, |x, y| mask.pixel(x, y));
    assert!(Patch::find(&above_horizon, is_red).is_none());
    let beside = shadow("canopy.obj --azimuth -90 --elevation 10 --distance 2.5");
    assert!(Patch::find(&beside, is_red).is_some_and(|patch| patch.min.y > 180.0));
}

#[test]
fn axes_that_agree_are_wrong_usage_and_a_point_cannot_be_driven() {
    let folder = Folder::with(&[("point.obj", "v 1 2 3\np 1\n")]);
    folder.run(&args("--up x --forward -x")).exits(2);
    assert!(folder.run(&args("point.obj")).exits(1).stderr.contains("no size"));
}

#[test]
fn the_benchmark_reports_its_frames() {
    let outcome = Folder::new().run(&args("--benchmark 3 --resolution 64x36")).exits(0);
    assert!(outcome.stdout.starts_with("median ") && outcome.stdout.contains("3 frames with no window"));
}

/// As `look_alike`, for a window that has no anti-aliasing.
fn is_same_scene(one: &Image, other: &Image) -> bool {
    let differs = |(one, other): &(&[u8; 4], &[u8; 4])| (0..3).any(|at| one[at].abs_diff(other[at]) > 24);
    one.pixels().iter().zip(other.pixels()).filter(differs).count() < one.pixels().len() / 40
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_window_has_both_views_and_drives_in_each() {
    let (folder, chase, seat) = (Folder::new(), draw(""), draw("--view driver"));
    let mut desktop = Desktop::start(folder.command(&args("--resolution 640x360")));
    let first = desktop.wait_for("the chase view", |now| is_same_scene(now, &chase));
    let middle = Patch::find(&shadow(""), is_red).unwrap().center.as_uvec2();
    assert!(
        f32::from(first.pixel(middle.x, middle.y)[1])
            < 0.75 * f32::from(draw("--no-shadow").pixel(middle.x, middle.y)[1])
    );

    desktop.wait_for("smooth edges at rest", |now| *now == chase);

    // Half the window's width is half a turn.
    let front = draw("--azimuth 180");
    desktop.point([160, 180]);
    desktop.key("c");
    desktop.point([480, 180]);
    desktop.wait_for("the car's front", |now| is_same_scene(now, &front));

    desktop.key("v");
    desktop.wait_for("the driver's view", |now| is_same_scene(now, &seat));
    desktop.holding("Up", || _ = desktop.wait_for("the land passing", |now| !is_same_scene(now, &seat)));

    desktop.key("v");
    let before = desktop.wait_for("the chase view again", |now| is_grass(now.pixel(600, 350)));
    desktop.holding("s a", || _ = desktop.wait_for("a turn in reverse", |now| !is_same_scene(now, &before)));
    desktop.key("Escape");
    assert_eq!(desktop.exit_code(), Some(0));
}
