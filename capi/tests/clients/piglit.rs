//! Piglit's tests of OpenGL 1.0 and 1.1: those that Mesa passes when it is held to 1.1 with no extensions.

use crate::support::*;

const PARTS: usize = 4;

/// Each part has a screen of its own, as some tests read their window's front buffer. One that skips has failed.
fn run(part: usize) {
    let commands: Vec<_> = include_str!("../piglit.txt").lines().skip(part).step_by(PARTS).collect();
    let folder = Folder::new();
    folder.write("commands", &(commands.join("\n") + "\n"));
    let outcome = folder.run_on_screen(&format!(
        r#"export PIGLIT_PLATFORM=glx PIGLIT_SOURCE_DIR=/usr/lib/$(cc -print-multiarch)/piglit
        while read -r command; do
            {ON_OURS} timeout 200 $PIGLIT_SOURCE_DIR/bin/$command -auto >log 2>&1 </dev/null &&
                grep -q '^PIGLIT: {{"result": "pass"' log && echo "$command" || {{ echo "$command"; tail log; }} >&2
        done <commands"#
    ));
    assert_eq!(outcome.stdout.lines().collect::<Vec<_>>(), commands, "these failed:\n{}", outcome.stderr);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn first_quarter() {
    run(0);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn second_quarter() {
    run(1);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn third_quarter() {
    run(2);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn last_quarter() {
    run(3);
}
