//! Our GLU against the system's.

use std::fs;

use crate::support::*;

/// The pixels that either picture covers, and those of them that differ by over 12/255.
fn compare_pictures(folder: &Folder, name: &str) -> [usize; 2] {
    let [theirs, ours] =
        ["theirs", "ours"].map(|side| fs::read(folder.path().join(format!("{side}/{name}.rgb"))).unwrap());
    let covered = || theirs.chunks(3).zip(ours.chunks(3)).filter(|(a, b)| a.iter().chain(*b).any(|&it| it > 0));
    [covered().count(), covered().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 12)).count()]
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn results_and_pictures_are_those_of_the_systems_glu() {
    let folder = Folder::new();
    folder.build_with("cc", "glu.c", SYSTEM_FLAGS);
    let theirs = folder.run_on_screen("mkdir theirs; cd theirs; ../client").stdout;
    let ours = folder.run_on_screen(&format!("mkdir ours; cd ours; {ON_OURS} ../client")).stdout;
    assert!(theirs.lines().count() > 80 && theirs.lines().count() == ours.lines().count(), "{ours}");

    let mut failures = Vec::new();
    for (theirs, ours) in theirs.trim().lines().zip(ours.trim().lines()) {
        let [(name, expected), (_, found)] = [theirs, ours].map(|line| line.split_once(": ").unwrap());
        if expected == "picture" {
            let [covered, differing] = compare_pictures(&folder, name);
            println!("{name}: {differing} of {covered} differ");
            if covered < 100 || differing > covered * allowed_percent(name) / 100 {
                failures.push(format!("{name}: {differing} of {covered} pixels differ"));
            }
            continue;
        }
        let [expected, found] =
            [expected, found].map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<f64>>());
        if expected.len() != found.len() || expected.iter().zip(&found).any(|(a, b)| !(a - b).abs().le(&expected[0])) {
            failures.push(format!("expected {theirs}\n   found {ours}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Along a trimming loop, the triangles are our own.
fn allowed_percent(name: &str) -> usize {
    if name.contains("trimmed") { 3 } else { 1 }
}

#[test]
fn the_header_and_the_library_have_what_the_systems_have() {
    let folder = Folder::new();
    let functions =
        |library: &str| folder.run(&format!("nm -D --defined-only {library} | grep -o ' glu[A-Z].*'")).stdout;
    assert_eq!(functions("$PREFIX/lib/wavelist/libGLU.so.1"), functions("$(cc -print-file-name=libGLU.so)"));
    let macros = |flags: &str| {
        folder.run(&format!("echo '#include <GL/glu.h>' | cc -E -dM {flags} - | grep ' GLU_' | sort")).stdout
    };
    assert_eq!(macros("$(pkg-config --cflags wavelist-gl)"), macros(""));
    // A compiler refuses a second declaration of another type.
    folder.run("grep -v '^typedef\\|^#include' $PREFIX/include/wavelist-gl/GL/glu.h | cc -fsyntax-only -include GL/glu.h -xc -");
    folder.run(&format!("cc {WARNINGS} -fsyntax-only $SOURCES/glu.c $(pkg-config --cflags wavelist-gl)"));
}
