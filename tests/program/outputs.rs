//! What is written loses nothing, and destroys nothing.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use wavelist::image::Image;

use crate::desktop::poll;
use crate::support::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

impl Folder {
    fn textured(more: &str) -> Self {
        let obj = format!("mtllib a.mtl\nusemtl m\n{TRIANGLE}{more}");
        let folder = Self::with(&[("a.obj", &obj), ("a.mtl", "newmtl m\nKd 0.123456789 0 0\nmap_Kd a.png\n")]);
        Image::from_fn(2, 2, |_, _| [255; 4]).save_png(folder.path("a.png")).unwrap();
        folder
    }

    /// Runs a line of shell, in which `$W` is the program.
    fn shell(&self, line: &str) -> Outcome {
        Outcome::of(
            Command::new("sh").args(["-c", line]).env("W", env!("CARGO_BIN_EXE_wavelist")).current_dir(self.path("")),
        )
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn contents(&self) -> Vec<(String, Vec<u8>)> {
        let files = wavelist::source::Source::folder(self.path("")).files();
        files.iter().map(|file| (file.to_string(), file.read().unwrap_or_default())).collect()
    }
}

#[test]
fn unknown_statements_and_a_missing_library_are_kept() {
    let folder = Folder::with(&[
        ("a.obj", &format!("mtllib ../gone.mtl\nmtllib a.mtl\nusemtl lost\n{TRIANGLE}")),
        ("a.mtl", "newmtl m\nKd 0.123456789 0 0\nshader toon 3\n"),
        ("lone.obj", &format!("mtllib gone.mtl\nusemtl lost\n{TRIANGLE}")),
    ]);
    fs::rename(folder.path("a.obj"), folder.path("in.obj")).unwrap();
    folder.shell("$W convert in.obj b.obj && $W convert lone.obj c.obj").exits(0);
    assert!(folder.text("b.obj").contains("mtllib b.mtl\nmtllib ../gone.mtl\n"));
    assert!(folder.text("b.mtl").ends_with("\nnewmtl m\nKd 0.123456789 0 0\nshader toon 3\n"));
    assert!(folder.text("c.obj").contains("\nmtllib gone.mtl\nv ") && !folder.path("c.mtl").exists());
}

#[test]
fn no_output_replaces_a_file_that_was_read() {
    let folder = Folder::textured("");
    symlink("a.png", folder.path("link.png")).unwrap();
    let before = folder.contents();
    for line in [
        "convert a.obj b.obj --mtl a.obj",
        "convert a.obj b.obj --mtl a.obj --force",
        "convert a.obj b.obj --mtl ./a.mtl",
        "convert a.obj a.obj --mtl a.png --force",
        "convert - b.obj --mtl a.obj < a.obj",
        "a.obj -o a.png",
        "a.obj -o link.png",
        "drive a.obj -o a.png",
    ] {
        assert!(folder.shell(&format!("$W {line}")).exits(1).stderr.contains("read from that file"), "{line}");
        assert!(folder.contents() == before, "{line}");
    }
    folder.shell("$W convert a.obj a.obj && $W convert a.obj a.obj --mtl a-2.mtl --force").exits(0);
}

#[test]
fn a_model_is_not_converted_in_place_with_a_loss_unless_forced() {
    for lost in ["f 1 2 9\n", "junk\n", "lod 3\n", "cdc 1 2 3 1\n"] {
        let folder = Folder::textured(lost);
        assert!(folder.shell("$W convert a.obj ./a.obj").exits(1).stderr.contains("a.obj:8 would be lost"), "{lost}");
        assert!(folder.text("a.obj").ends_with(lost));
        folder.shell("$W convert a.obj a.obj --force").exits(0);
        assert!(!folder.text("a.obj").ends_with(lost));
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let folder = Folder::with(&[("out.png", "old"), ("out.obj", "old")]);
    let before = folder.contents();
    for line in [format!("{DRAGON} -o out.png"), format!("convert {DRAGON} out.obj")] {
        folder.shell(&format!("ulimit -f 16; MESA_SHADER_CACHE_DISABLE=true $W {line}")).exits(1);
        assert!(folder.contents() == before, "{line}");
    }
}

#[test]
fn permissions_are_kept_and_respected() {
    let folder = Folder::textured("");
    for (name, line) in [("out.png", "$W a.obj --resolution 8x8 -o out.png"), ("out.obj", "$W convert a.obj out.obj")] {
        for (mode, code) in [(0o640, 0), (0o444, 1)] {
            fs::write(folder.path(name), "old").unwrap();
            fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
            folder.shell(line).exits(code);
            assert_eq!(fs::read(folder.path(name)).unwrap() == b"old", code == 1);
            assert_eq!(folder.path(name).metadata().unwrap().permissions().mode() & 0o777, mode);
        }
    }
    let private = |out: &mut dyn std::io::Write| {
        let files = fs::read_dir(folder.path("")).unwrap().map(Result::unwrap);
        let temporary = files.filter(|file| file.file_name().as_encoded_bytes().starts_with(b"."));
        assert_eq!(
            temporary.map(|it| it.metadata().unwrap().permissions().mode() & 0o777).collect::<Vec<_>>(),
            [0o600]
        );
        out.write_all(b"secret")
    };
    wavelist::output::save(folder.path("a.mtl"), private).unwrap();
}

#[test]
fn a_link_is_followed_and_the_library_goes_beside_the_real_file() {
    let folder = Folder::textured("");
    fs::create_dir(folder.path("real")).unwrap();
    symlink("real/model.obj", folder.path("link.obj")).unwrap();
    folder.shell("$W convert a.obj link.obj && $W info --strict link.obj && $W info --strict real/model.obj").exits(0);
    assert!(folder.path("link.obj").is_symlink() && folder.text("real/model.mtl").contains("map_Kd a.png"));
    assert_eq!(fs::read(folder.path("real/a.png")).unwrap(), fs::read(folder.path("a.png")).unwrap());
}

#[test]
fn standard_output_is_written_to_and_gets_nothing_else() {
    for name in ["-", "/dev/stdout", "/dev/fd/1"] {
        let folder = Folder::textured("");
        folder.shell(&format!("echo first > log; $W convert a.obj {name} >> log")).exits(0);
        assert!(folder.text("log").starts_with("first\n# Written by wavelist\nmtllib a.mtl\n"), "{name}");
        assert!(folder.text("log").ends_with("3/1\n") && folder.contents().len() == 4, "{name}");
        folder.shell(&format!("$W a.obj --resolution 32x32 -o {name} | cat > piped.png")).exits(0);
        assert_eq!(Image::open(folder.path("piped.png")).unwrap(), folder.draw(&["a.obj"], "32x32"));
    }
}

#[test]
fn an_interrupted_save_leaves_nothing_behind() {
    let folder = Folder::textured("");
    assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    let before = folder.contents();
    // The library is finished first, and the model then waits for a reader for ever.
    let mut program = folder.command(&["convert", "a.obj", "pipe", "--mtl", "b.mtl"]).spawn().unwrap();
    poll(|| (folder.contents().len() > before.len()).then_some(())).unwrap();
    folder.shell(&format!("kill -INT {}", program.id())).exits(0);
    assert_eq!(program.wait().unwrap().signal(), Some(2));
    assert!(folder.contents() == before);
}
