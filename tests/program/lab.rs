//! Panes, highlights, differences and animations, as `--output` draws them.

use std::fs;
use std::process::Command;

use wavelist::image::Image;

use crate::picture::{Patch, columns, is_green, is_red, look_alike};
use crate::support::{BALL, Folder, Outcome, TILES};

fn draw_ball(flags: &str, resolution: &str) -> Image {
    let args: Vec<_> = ["ball.obj"].into_iter().chain(flags.split_whitespace()).collect();
    Folder::with(&[("ball.obj", BALL)]).draw(&args, resolution)
}

fn brightest(picture: &Image) -> u8 {
    picture.pixels().iter().map(|pixel| pixel[1]).max().unwrap()
}

/// Each frame of an animation, as ImageMagick shows it.
fn frames(folder: &Folder, name: &str) -> Vec<Image> {
    let mut convert = Command::new("convert");
    Outcome::of(convert.arg(folder.path(name)).arg("-coalesce").arg(folder.path("split-%d.png"))).exits(0);
    (0..).map_while(|frame| Image::open(folder.path(format!("split-{frame}.png"))).ok()).collect()
}

#[test]
fn each_pane_is_its_own_shading_alone() {
    let all = draw_ball("--panes flat,gouraud,phong,smooth@25@area --labels a,b,c,d", "600x600");
    let alone = ["flat", "gouraud", "smooth", "smooth --crease 25 --weighting area"]
        .map(|shading| draw_ball(&format!("--labels x --shading {shading}"), "300x300"));
    for place in 0..4 {
        let pane = Image::from_fn(300, 300, |x, y| all.pixel(300 * (place % 2) + x, 300 * (place / 2) + y));
        let matches: Vec<u32> = (0..4).filter(|&other| look_alike(&pane, &alone[other as usize])).collect();
        assert_eq!(matches, [place]);
    }
}

#[test]
fn gouraud_loses_the_highlight_that_phong_has() {
    let peak = |flags: &str| brightest(&draw_ball(&format!("--azimuth 40 --shading {flags}"), "200x200"));
    assert!(peak("phong") > 245 && peak("phong") > peak("gouraud") + 15, "{} {}", peak("phong"), peak("gouraud"));
    assert!(peak("phong --specular 0") + 30 < peak("phong"));
    for look in ["studio", "classic"] {
        let flags = |shininess| format!("--shading phong --look {look} --specular 1 --shininess {shininess}");
        let area = |shininess| Patch::find(&draw_ball(&flags(shininess), "200x200"), |it| it[1] > 245).unwrap().area;
        assert!(area(30) > 4.0 * area(400), "{look}");
    }
}

#[test]
fn the_difference_between_gouraud_and_phong_is_largest_at_the_highlight() {
    let flags = "--azimuth 40 --specular 1 --shininess 300 --background black";
    let is_hot = |[red, green, ..]: [u8; 4]| red > 240 && green > 140;
    let heat = draw_ball(&format!("{flags} --layout difference --left gouraud --right phong"), "640x400");
    let heat = Image::from_fn(500, 400, |x, y| if y < 40 { [0; 4] } else { heat.pixel(x, y) });
    let lit = draw_ball(&format!("{flags} --labels x --shading phong"), "640x400");
    let lit = Image::from_fn(500, 400, |x, y| if y < 40 { [0; 4] } else { lit.pixel(x, y) });
    let (hot, highlight) = (Patch::find(&heat, is_hot).unwrap(), Patch::find(&lit, |it| it[1] > 250).unwrap());
    assert!(hot.center.distance(highlight.center) < 15.0, "{hot:?} {highlight:?}");
}

#[test]
fn face_and_vertex_normals_differ_in_colour() {
    let both = draw_ball("--shading compare --show-normals", "600x300");
    let hues: [fn([u8; 4]) -> bool; 2] =
        [|[red, _, blue, _]| red > 180 && blue < 90, |[red, _, blue, _]| blue > 180 && red < 90];
    let seen = [0..300, 300..600].map(|side| hues.map(|hue| Patch::find(&columns(&both, side.clone()), hue).is_some()));
    assert_eq!(seen, [[true, false], [false, true]]);
}

#[test]
fn a_picture_has_no_handle_on_its_divider() {
    let picture = draw_ball("--layout divider --divider 0.1 --background white", "1000x500");
    assert!(columns(&picture, 80..120).pixels()[40 * 100..].iter().all(|pixel| pixel[0] > 190));
}

#[test]
fn a_turntable_is_the_same_as_frames_as_a_gif_and_as_a_png() {
    let folder = Folder::with(TILES);
    for name in ["f-%03d.png", "a.gif", "a.png"] {
        folder.run(&["tiles.obj", "--turntable=4", "--azimuth=20", "--resolution=200x150", "-o", name]).exits(0);
    }
    let numbered: Vec<_> = (0..).map_while(|it| Image::open(folder.path(format!("f-{it:03}.png"))).ok()).collect();
    let is_red_left =
        |frame: &Image| Patch::find(frame, is_red).unwrap().center.x < Patch::find(frame, is_green).unwrap().center.x;
    assert_eq!(numbered.iter().map(is_red_left).collect::<Vec<_>>(), [true, false, false, true]);

    let gif = frames(&folder, "a.gif");
    assert_eq!(gif.len(), 4);
    for (ours, exact) in gif.iter().zip(&numbered) {
        let errors =
            ours.pixels().as_flattened().iter().zip(exact.pixels().as_flattened()).map(|(a, b)| a.abs_diff(*b));
        assert!(errors.map(usize::from).sum::<usize>() < 3 * 4 * 200 * 150);
    }
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(fs::read(folder.path("a.png")).unwrap())).read_info().unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_frames, 4);
    for exact in &numbered {
        let mut pixels = vec![0; 4 * 200 * 150];
        reader.next_frame(&mut pixels).unwrap();
        assert!(pixels == exact.pixels().as_flattened());
    }
}

#[test]
fn a_transparent_gif_leaves_no_trail() {
    let folder = Folder::with(TILES);
    folder
        .run(&["tiles.obj", "--turntable=4", "--azimuth=0", "--no-background", "--resolution=99x70", "-o", "a.gif"])
        .exits(0);
    let covered: Vec<_> =
        frames(&folder, "a.gif").iter().map(|it| it.pixels().iter().filter(|it| it[3] > 0).count()).collect();
    assert!(covered[0] > 500 && covered[1] < 50 && covered[2] > 500, "{covered:?}");
}

#[test]
fn a_sweep_varies_the_crease_or_the_light_and_keeps_the_camera() {
    let folder = Folder::with(&[("ball.obj", BALL)]);
    let frame = |sweep: &str, place: u32| {
        folder.run(&["ball.obj", "--sweep", sweep, "--turntable=4", "--resolution=300x300", "-o", "%d.png"]).exits(0);
        Image::open(folder.path(format!("{place}.png"))).unwrap()
    };
    assert!(look_alike(&frame("crease", 0), &draw_ball("--labels x --shading smooth --crease 0", "300x300")));
    assert!(look_alike(&frame("crease", 3), &draw_ball("--labels x --shading smooth --crease 180", "300x300")));
    assert!(look_alike(&frame("light", 1), &draw_ball("--light 50,35", "300x300")));
}

#[test]
fn a_frame_never_replaces_a_texture() {
    let folder = Folder::with(&[TILES[0], ("tiles.mtl", "newmtl red\nmap_Kd 1.png\nnewmtl green\n")]);
    Image::from_fn(1, 1, |_, _| [9; 4]).save_png(folder.path("1.png")).unwrap();
    let outcome = folder.run(&["tiles.obj", "--turntable=2", "-o", "%d.png"]).exits(1);
    assert!(outcome.stderr.contains("the model is read from that file") && !folder.path("0.png").exists());
}
