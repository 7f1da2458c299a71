//! Clients that open windows, under AddressSanitizer.

use crate::support::*;

fn check(source: &str, dialect: &str) -> Outcome {
    let folder = Folder::new();
    let compiler = if source.ends_with(".cpp") { "c++" } else { "cc" };
    // Where addresses are very random, older sanitizers collide with a position-independent program.
    folder.build(compiler, source, &format!("-fsanitize=address -no-pie {dialect}"));
    // Mesa and GLUT leak. Valgrind looks for our own leaks, in the tests that need no window.
    folder.run_on_screen(&format!("ASAN_OPTIONS=detect_leaks=0 ./client {dialect}"))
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
        assert_eq!(stderr.matches("glmDraw() warning: ").count(), 3, "{stderr}");
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn buffers_are_found_by_content_and_bounded() {
    check("buffers.c", ROBINS);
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
