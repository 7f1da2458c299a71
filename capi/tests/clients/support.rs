//! Installing the libraries, and building and running a client in a folder of its own.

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

/// For a client with our headers and our static library.
pub const GL_FLAGS: &str = "$(pkg-config --cflags --libs wavelist-gl)";
/// For a client with the system's headers and libraries, as somebody else would have compiled it.
pub const SYSTEM_FLAGS: &str = "-lglut -lGLU -lGL -lm";
/// Leaves Mesa no fixed function. It goes before a command.
pub const CORE_ONLY: &str = "MESA_GL_VERSION_OVERRIDE=4.1FC";
/// Likewise, and runs a client that was built with [`SYSTEM_FLAGS`] on our libraries.
pub const ON_OURS: &str = "MESA_GL_VERSION_OVERRIDE=4.1FC LD_LIBRARY_PATH=$PREFIX/lib/wavelist";

/// Cargo for these tests, which builds `wavelist-glm` and takes `wavelist-gl` from `cargo test`.
pub const CARGO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cargo-for-clients");

pub fn target_folder() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// Where `cargo test` has put this test, and each kind of library of `wavelist-gl`.
fn deps_folder() -> PathBuf {
    std::env::current_exe().unwrap().parent().unwrap().into()
}

/// `make` for the libraries. Cargo has let go of the target folder by the time that tests run, so this shares it.
pub fn make() -> Command {
    let mut make = Command::new("make");
    make.current_dir(env!("CARGO_MANIFEST_DIR")).env("CARGO_TARGET_DIR", target_folder()).env("DEPS", deps_folder());
    make.arg("PROFILE=dev").arg(format!("CARGO='{CARGO}'"));
    make
}

static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("prefix");
    // A file from an earlier run must not make up for one that is no longer installed.
    let _ = std::fs::remove_dir_all(&prefix);
    Outcome::of(make().args(["--always-make", "install"]).env("PREFIX", &prefix)).success();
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

    /// Runs a line of shell here, in which `$SOURCES` is `tests/c`, `$PREFIX` is the installation and `$DEPS` has
    /// the crates that `cargo test` built.
    pub fn try_run(&self, line: &str) -> Outcome {
        let mut shell = Command::new("sh");
        shell.args(["-ec", line]).current_dir(self.path()).env_remove("LD_LIBRARY_PATH");
        shell.env("SOURCES", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/c")).env("PREFIX", &*PREFIX);
        shell.env("DEPS", deps_folder());
        Outcome::of(shell.env("PKG_CONFIG_PATH", PREFIX.join("lib/pkgconfig")))
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Outcome {
        self.try_run(line).success()
    }

    /// Builds `./client` with `wavelist-glm`.
    #[track_caller]
    pub fn build(&self, compiler: &str, source: &str, options: &str) {
        self.build_with(&format!("{compiler} {options}"), source, FLAGS);
    }

    /// Builds `./client` with [`GL_FLAGS`], [`SYSTEM_FLAGS`] or others.
    #[track_caller]
    pub fn build_with(&self, compiler: &str, source: &str, flags: &str) {
        self.run(&format!("{compiler} {WARNINGS} \"$SOURCES/{source}\" -o client {flags}"));
    }

    /// Runs a command on a screen, with the system's libraries and then with ours.
    #[track_caller]
    pub fn run_on_both(&self, command: &str) -> [Outcome; 2] {
        [self.run_on_screen(command), self.run_on_screen(&format!("{ON_OURS} {command}"))]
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
