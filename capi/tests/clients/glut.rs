//! GLUT's windows, callbacks and menus.

use crate::support::{CORE_ONLY, Folder, GL_FLAGS, SYSTEM_FLAGS};

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_session_has_the_callbacks_and_the_pictures_of_freeglut() {
    let folder = Folder::new();
    folder.build_with("cc", "glut_session.c", &format!("{SYSTEM_FLAGS} -lX11"));
    let [theirs, ours] = folder.run_on_both("./client -geometry 240x200 -sync last");
    assert!(theirs.stdout.ends_with("exit\n"), "{}", theirs.stdout);
    for (number, (theirs, ours)) in theirs.stdout.lines().zip(ours.stdout.lines()).enumerate() {
        assert_eq!(ours, theirs, "line {number}");
    }
    assert_eq!(ours.stdout, theirs.stdout);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn only_a_window_that_cannot_be_had_ends_the_program() {
    let folder = Folder::new();
    folder.build_with("cc", "glut_alone.c", GL_FLAGS);
    let misuse = folder.run_on_screen(&format!("{CORE_ONLY} ./client misuse"));
    assert_eq!(misuse.stdout, "300 0 -1\nclosed 1\n");
    assert!(["no overlay", "no colour-index mode", "no window 9"].iter().all(|text| misuse.stderr.contains(text)));

    let index = folder.run_on_screen("./client index || echo ended with $?");
    assert_eq!(index.stdout, "ended with 1\n");
    assert!(index.stderr.contains("colour-index mode (GLUT_INDEX) is not supported"), "{}", index.stderr);
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn a_game_has_the_screen_and_the_joystick_and_can_start_again() {
    let folder = Folder::new();
    folder.build_with("c++ -x c++", "glut_alone.c", &format!("-x none {GL_FLAGS}"));
    assert_eq!(folder.run_on_screen("./client fullscreen").stdout, "1", "the first frame should fill the screen");

    // Linux's events for the second button and the second axis.
    let event = |value: i16, kind: u8| [&[0; 4], &value.to_ne_bytes()[..], &[kind, 1]].concat();
    std::fs::write(folder.path().join("stick"), [event(1, 1), event(-i16::MAX, 2)].concat()).unwrap();
    let lines = ["possible: 0 1", "buffers: 24 0", "1 is 640x480", "joystick 2 0 -1000 0", "closed 1", "returned"];
    let game = folder.run_on_screen("WAVELIST_JOYSTICK=stick ./client game");
    assert_eq!(Vec::from_iter(game.stdout.lines()), [&lines[..], &["window 1", "1 is 300x300"]].concat());
}
