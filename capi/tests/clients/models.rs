//! Everything that needs no window.

use crate::support::*;

/// Unlike AddressSanitizer, valgrind also sees the library's own reads and writes.
fn check_under_valgrind(source: &str) {
    let folder = Folder::new();
    for dialect in DIALECTS {
        folder.build("cc", source, dialect);
        let leaks = "--leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite";
        let outcome = folder.run(&format!("valgrind --quiet --error-exitcode=9 {leaks} ./client {dialect}"));
        assert_eq!(outcome.stdout, "");
    }
}

#[test]
fn structs_have_the_original_layouts() {
    let folder = Folder::new();
    for dialect in DIALECTS {
        for compiler in ["cc", "c++"] {
            folder.build(compiler, "layout.c", dialect);
            folder.run("./client");
        }
    }
}

#[test]
fn reading_fills_the_fields_as_glm_did() {
    check_under_valgrind("reading.c");
}

#[test]
fn operations_give_the_original_numbers() {
    check_under_valgrind("geometry.c");
}

#[test]
fn written_models_read_back() {
    check_under_valgrind("writing.c");
}

#[test]
fn a_missing_model_ends_the_program() {
    let folder = Folder::new();
    for (dialect, start) in [(ROBINS, "glmReadOBJ() failed: "), (DEVERNAY, "GLM: Fatal Error: ")] {
        folder.build("cc", "old_program.c", dialect);
        let Outcome { status, stderr, .. } = folder.try_run("./client missing.obj");
        assert!(status == Some(1) && stderr.starts_with(start) && stderr.contains("missing.obj"), "{stderr}");
    }
}

#[test]
fn a_damaged_model_loads_with_the_viewers_warnings() {
    let folder = Folder::new();
    folder.build("cc", "old_program.c", ROBINS);
    folder.write("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 9\nnonsense\nf 1 2 3\n");
    folder.write("bad.mtl", "newmtl red\n");
    let path = folder.path().join("bad.obj");
    let Outcome { stdout, stderr, .. } = folder.run(&format!("./client '{}'", path.display()));
    assert_eq!(stdout, "1 triangles, the last ending at 3\n");

    let loaded = wavelist::obj::load(path).unwrap();
    assert_eq!(loaded.warnings().len(), 3);
    let expected: String = loaded.warnings().iter().map(|it| format!("glmReadOBJ() warning: {it}\n")).collect();
    assert!(stderr.strip_prefix(&expected).is_some_and(|rest| rest.contains("the materials are left out")), "{stderr}");
}
