//! Running the program with no display, in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use wavelist::image::Image;

pub const DRAGON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/media/dragon.obj");

pub const DRAGON_SMOOTH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/media/dragon_smooth.obj");

/// It has few faces, texture coordinates and no material.
pub const BALL: &str = include_str!("../../media/ball.obj");

/// Two squares that face the front, 2 wide and 1 apart: red on the left, and green on the right.
pub const TILES: &[(&str, &str)] = &[
    (
        "tiles.obj",
        "mtllib tiles.mtl\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 3 0 0\nv 5 0 0\nv 5 2 0\nv 3 2 0\nvt 0 0\n\
         g left\nusemtl red\nf 1/1 2/1 3/1 4/1\ng right\nusemtl green\nf 5/1 6/1 7/1 8/1\n",
    ),
    ("tiles.mtl", "newmtl red\nKd 1 0 0\nKs 0 0 0\nnewmtl green\nKd 0 1 0\nKs 0 0 0\n"),
];

/// How a run ended, and what it printed.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }
}

/// A temporary folder to run the program in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        for (name, text) in files {
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// The program, cut off from any display that the tests themselves have.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wavelist"));
        command.args(args).current_dir(&self.0);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.command(args))
    }

    /// What `--output` draws.
    pub fn draw(&self, args: &[&str], resolution: &str) -> Image {
        self.run(&[args, &["--output", "drawn.png", "--resolution", resolution]].concat()).exits(0);
        Image::open(self.path("drawn.png")).unwrap()
    }
}
