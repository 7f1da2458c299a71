//! Fixtures and assertions that the other modules share.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use wavelist::glam::{DVec3, Vec3};
use wavelist::model::Model;
use wavelist::obj::{self, Loaded};

/// Three lines: the corners of a right triangle in the plane z = 0.
pub const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The model of a text that must give no warning.
#[track_caller]
pub fn clean(text: impl AsRef<[u8]>) -> Model {
    without_warnings(obj::parse(text).unwrap())
}

#[track_caller]
pub fn without_warnings(loaded: Loaded) -> Model {
    assert_eq!(loaded.warnings(), []);
    loaded.into_model()
}

/// Asserts the line and part of the message of every warning.
#[track_caller]
pub fn assert_warnings(loaded: &Loaded, expected: &[(u64, &str)]) {
    let warnings = loaded.warnings();
    assert_eq!(warnings.len(), expected.len(), "{warnings:#?}");
    for (warning, &(line, words)) in warnings.iter().zip(expected) {
        assert!(warning.line() == line && warning.message().contains(words), "{warning}\nwanted {line}: {words}");
    }
}

#[track_caller]
pub fn assert_near(got: Vec3, wanted: Vec3) {
    assert!(got.abs_diff_eq(wanted, 1e-5), "got {got}, wanted {wanted}");
}

/// The position indices of each face.
pub fn polygons(model: &Model) -> Vec<&[u32]> {
    model.faces().iter().map(|face| face.positions()).collect()
}

/// A temporary folder of files.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Loads `model.obj`: these statements, then one triangle.
    pub fn load(&self, statements: impl AsRef<[u8]>) -> Loaded {
        let text = [statements.as_ref(), b"\n", CORNERS.as_bytes(), b"f 1 2 3\n"].concat();
        fs::write(self.path("model.obj"), text).unwrap();
        obj::load(self.path("model.obj")).unwrap()
    }
}

/// One face through these points.
pub fn polygon(points: &[DVec3]) -> Model {
    let vertices: String =
        points.iter().map(|point| format!("v {:e} {:e} {:e}\n", point.x, point.y, point.z)).collect();
    let corners: String = (1..=points.len()).map(|index| format!(" {index}")).collect();
    clean(format!("{vertices}f{corners}"))
}
