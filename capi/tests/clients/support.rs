//! Installing the library, and building and running a client in a folder of its own.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

pub const ROBINS: &str = "";
pub const GLUT37: &str = "-DWAVELIST_GLM_GLUT37";
pub const DEVERNAY: &str = "-DWAVELIST_GLM_DEVERNAY";
pub const CAREAN: &str = "-DWAVELIST_GLM_CAREAN";
pub const DIALECTS: [&str; 4] = [ROBINS, GLUT37, DEVERNAY, CAREAN];

pub const WARNINGS: &str = "-Wall -Wextra -Werror";
pub const INCLUDES: &str = "$(pkg-config --cflags wavelist-glm)";
pub const FLAGS: &str = "$(pkg-config --cflags --libs wavelist-glm) -lglut";
pub const STATIC_FLAGS: &str = "$(pkg-config --cflags wavelist-glm) $PREFIX/lib/libwavelist_glm.a \
    $(pkg-config --static --libs-only-l wavelist-glm | sed 's/-lwavelist_glm//') -lglut";

/// Cargo for the one build of the library that all these tests share.
///
/// `cargo test` cannot stand in for that build: it makes no C library for a test, and it would give `wavelist` the
/// features of the whole workspace, which the installed library must be seen to link without.
pub const CARGO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cargo-unoptimized");

/// `make` for the library. Cargo has let go of the target folder by the time that tests run, so this shares it.
pub fn make() -> Command {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut make = Command::new("make");
    make.current_dir(env!("CARGO_MANIFEST_DIR")).env("CARGO_TARGET_DIR", target);
    make.arg("PROFILE=dev").arg(format!("CARGO='{CARGO}'"));
    make
}

static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("glm");
    // A file from an earlier run must not make up for one that is no longer installed.
    let _ = std::fs::remove_dir_all(&prefix);
    Outcome::of(make().arg("install").env("PREFIX", &prefix)).success();
    prefix
});

pub struct Outcome {
    command: String,
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}; see scripts/test"));
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into());
        Self { command: format!("{:?}", command.get_args()), status: output.status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn success(self) -> Self {
        assert_eq!(self.status, Some(0), "{}\n{}{}", self.command, self.stdout, self.stderr);
        self
    }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        LazyLock::force(&PREFIX);
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path().join(name), text).unwrap();
    }

    /// Runs a line of shell here, in which `$SOURCES` is `tests/c` and `$PREFIX` is the installation.
    pub fn try_run(&self, line: &str) -> Outcome {
        let mut shell = Command::new("sh");
        shell.args(["-ec", line]).current_dir(self.path()).env_remove("LD_LIBRARY_PATH");
        shell.env("SOURCES", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/c")).env("PREFIX", &*PREFIX);
        Outcome::of(shell.env("PKG_CONFIG_PATH", PREFIX.join("lib/pkgconfig")))
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Outcome {
        self.try_run(line).success()
    }

    /// Builds `./client`.
    #[track_caller]
    pub fn build(&self, compiler: &str, source: &str, options: &str) {
        self.run(&format!("{compiler} {WARNINGS} {options} \"$SOURCES/{source}\" -o client {FLAGS}"));
    }

    /// Runs a line of shell on an X server of its own.
    #[track_caller]
    pub fn run_on_screen(&self, line: &str) -> Outcome {
        // Unlike `xvfb-run -a`, this cannot pick the same display as a test that runs beside it.
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb should be installed; see scripts/test");
        let mut display = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut display).unwrap();
        let outcome = self.try_run(&format!("export DISPLAY=:{}; {line}", display.trim()));
        // Asked gently, it removes its socket.
        self.run(&format!("kill {}", server.id()));
        server.wait().unwrap();
        outcome.success()
    }
}
