//! Zips, gzipped files and standard input, wherever an OBJ is taken.

use std::fs::{self, File};
use std::io::Write;

use flate2::write::GzEncoder;
use wavelist::image::Image;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desktop::Desktop;
use crate::picture::{Patch, is_green, is_red};
use crate::support::*;

const CRATE: [&str; 3] = ["crate.obj", "crate.mtl", "crate.png"];

fn media(name: &str) -> Vec<u8> {
    fs::read(format!("{}/media/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn write_zip(folder: &Folder, name: &str, files: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>) {
    let mut zip = ZipWriter::new(File::create(folder.path(name)).unwrap());
    for (name, bytes) in files {
        zip.start_file(name.to_string(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn every_command_takes_every_form_of_a_textured_model() {
    let (loose, packed) = (Folder::new(), Folder::new());
    CRATE.into_iter().for_each(|name| fs::write(loose.path(name), media(name)).unwrap());
    let mut gzip = GzEncoder::new(File::create(loose.path("crate.obj.gz")).unwrap(), Default::default());
    gzip.write_all(&media("crate.obj")).and_then(|()| gzip.finish()).unwrap();
    write_zip(&packed, "crate.zip", CRATE.map(|name| (format!("Crate/{}", name.to_uppercase()), media(name))));

    let results = [(&loose, "crate.obj"), (&loose, "crate.obj.gz"), (&loose, "-"), (&packed, "crate.zip")].map(
        |(folder, name)| {
            let run = |line: String| {
                let mut command = folder.command(&line.split(' ').collect::<Vec<_>>());
                Outcome::of(command.arg("--strict").stdin(File::open(loose.path("crate.obj")).unwrap())).exits(0).stdout
            };
            let picture = |line: String| {
                run(format!("{line} -o drawn.png --resolution 96x72"));
                Image::open(folder.path("drawn.png")).unwrap()
            };
            assert!(run(format!("info --json {name}")).contains("\"faces\": 6"));
            run(format!("convert {name} out.obj"));
            [picture(name.into()), picture("out.obj".into()), picture(format!("drive {name}"))]
        },
    );
    assert!(results.iter().all(|pictures| *pictures == results[0]) && results[0][0] == results[0][1]);
}

fn two_models() -> Folder {
    let (folder, green) = (Folder::new(), TILES[0].1.replace("usemtl red", "usemtl green"));
    write_zip(&folder, "two.zip", [TILES[0], TILES[1], ("z/green.obj", &green.replace("mtllib ", "mtllib ../"))]);
    folder
}

#[test]
fn a_zip_of_several_models_is_like_a_folder() {
    let folder = two_models();
    assert!(folder.run(&["info", "two.zip"]).exits(1).stderr.contains("two.zip/z/green.obj"));
    assert!(folder.run(&["two.zip", "-o", "a.png"]).exits(2).stderr.contains("two.zip/tiles.obj"));
    folder.run(&["two.zip", "--resolution", "64x48"]).exits(0);
    assert_eq!(Image::open(folder.path("green-view.png")).unwrap(), folder.draw(&["two.zip/z/green.obj"], "64x48"));
    assert!(folder.path("tiles-view.png").exists());
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_window_steps_through_a_zip_and_watches_it() {
    let folder = two_models();
    let desktop = Desktop::start(folder.command(&["two.zip", "--watch", "--resolution", "320x240"]));
    let wait_for = |expected| {
        desktop.wait_for("the tiles", |now| [is_red, is_green].map(|hue| Patch::find(now, hue).is_some()) == expected)
    };
    wait_for([true, true]);
    desktop.key("Next");
    wait_for([false, true]);
    assert!(desktop.title().contains("two.zip/z/green.obj (2 of 2)"), "{}", desktop.title());
    write_zip(&folder, "two.zip", [("z/green.obj", TILES[0].1), ("z/tiles.mtl", TILES[1].1)]);
    wait_for([true, true]);
}
