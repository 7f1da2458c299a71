//! The way of a port: the command that compares pictures, and the viewer in its three stages.

use crate::support::*;

const COMPARE: &str = "$PREFIX/bin/wavelist-compare";

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_three_stages_draw_the_same_picture() {
    let folder = Folder::new();
    // This is what the example's Makefile does, with rustc for cargo, so that wavelist is not compiled again.
    let rustc = "rustc --edition 2024 -L dependency=$DEPS --extern wavelist_gl=$DEPS/libwavelist_gl.rlib";
    folder.write("reexport.rs", "pub use wavelist_gl::wavelist::*;");
    folder.run(&format!(
        "viewer=$SOURCES/../../examples/viewer
        cc {WARNINGS} $viewer/c/main.c $viewer/c/draw.c -o stage1 {GL_FLAGS}
        {rustc} --crate-type staticlib $viewer/mixed/src/lib.rs -o libdrawing.a
        cc $viewer/c/main.c -o stage2 -L. $(echo {GL_FLAGS} | sed s/-lwavelist_gl/-ldrawing/)
        {rustc} --crate-type lib reexport.rs
        {rustc} --extern wavelist=libreexport.rlib $viewer/rust/src/main.rs -o stage3"
    ));
    for stage in ["stage2", "stage3"] {
        let model = "$SOURCES/../../../media/car.obj";
        let said = folder
            .run(&format!("{CORE_ONLY} {COMPARE} --tolerance 1 --allowed 0.1 ./stage1 {model} -- ./{stage} {model}"))
            .stdout;
        assert!(said.split(' ').nth(2).unwrap().parse::<u32>().unwrap() > 10_000, "{said}");
    }
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn an_animation_is_stopped_at_the_same_moment_on_both_libraries() {
    let folder = Folder::new();
    folder.build_with("cc", "turning.c", SYSTEM_FLAGS);
    folder.run(&format!("{COMPARE} --allowed 0.1 ./client 1"));
    assert_eq!(folder.run("identify -format %wx%h difference.png").stdout, "897x299");

    let Outcome { status, stdout, stderr, .. } = folder.try_run(&format!("{COMPARE} ./client 1 -- ./client 1.1"));
    assert!(status == Some(1) && stdout.contains("within") && stderr.is_empty(), "{stdout}{stderr}");
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_swap_counts_where_the_compiler_has_made_it_a_jump() {
    let folder = Folder::new();
    folder.build_with("cc -O2", "turning.c", SYSTEM_FLAGS);
    folder.run("mv client optimized");
    folder.build_with("cc", "turning.c", SYSTEM_FLAGS);
    folder.run(&format!("{COMPARE} --allowed 0.1 ./client 1 -- ./optimized 1"));
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn timers_still_fire_where_our_event_loop_is_part_of_the_program() {
    let folder = Folder::new();
    folder.build_with("cc", "turning.c", GL_FLAGS);
    // Only a program that has gone on has turned at all.
    let outcome = folder.try_run(&format!("{COMPARE} --frame 3 ./client 0 -- ./client 0.1"));
    assert!(outcome.status == Some(1) && outcome.stdout.contains("within"), "{}{}", outcome.stdout, outcome.stderr);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn drawing_nothing_is_no_match_and_wrong_usage_is_told_apart() {
    let folder = Folder::new();
    let outcome = folder.try_run(&format!("{COMPARE} true"));
    assert!(outcome.status == Some(1) && outcome.stderr.contains("nothing was drawn"), "{}", outcome.stderr);
    for arguments in ["", "--frame soon true", "--unknown true", "true --"] {
        assert_eq!(folder.try_run(&format!("{COMPARE} {arguments}")).status, Some(2), "{arguments}");
    }
}
