//! Clients that open windows, under AddressSanitizer.

use crate::support::*;

fn check(source: &str, dialect: &str) -> Outcome {
    check_with(source, dialect, "")
}

fn check_with(source: &str, dialect: &str, variables: &str) -> Outcome {
    let folder = Folder::new();
    let compiler = if source.ends_with(".cpp") { "c++" } else { "cc" };
    // Where addresses are very random, older sanitizers collide with a position-independent program.
    folder.build(compiler, source, &format!("-fsanitize=address -no-pie {dialect}"));
    // Mesa and GLUT leak. Valgrind looks for our own leaks, in the tests that need no window.
    folder.run_on_screen(&format!("{variables} ASAN_OPTIONS=detect_leaks=0 ./client {dialect}"))
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn pictures_match_a_begin_loop() {
    for dialect in DIALECTS {
        check("pictures.c", dialect);
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn drawing_leaves_the_state_that_glm_left_and_warns_once() {
    for dialect in DIALECTS {
        let stderr = check("state.c", dialect).stderr;
        let start = if dialect == DEVERNAY { "GLM: Warning: glmDraw(): " } else { "glmDraw() warning: " };
        assert_eq!(stderr.matches(start).count(), 3, "{stderr}");
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn textures_follow_their_dialect() {
    for dialect in [DEVERNAY, CAREAN] {
        check("textures.c", dialect);
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn careans_additions_work() {
    check("carean.cpp", CAREAN);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_old_contexts_of_macos_and_windows_serve() {
    check_with("pictures.c", ROBINS, "MESA_GL_VERSION_OVERRIDE=2.1");
    check_with("textures.c", DEVERNAY, "MESA_GL_VERSION_OVERRIDE=1.4");
}
