//! Our OpenGL and GLX, under programs that were built for the system's.

use std::collections::BTreeSet;

use wavelist::legacy::get;
use wavelist::window::{Headless, Options};

use crate::support::*;

const GLX_FLAGS: &str = "-I. -lGL -lX11 -lpthread";
const HEADER: &str = include_str!("../../include/wavelist-gl/GL/gl.h");

#[test]
fn the_header_is_the_generated_one_and_has_the_extensions_that_are_claimed() {
    let generated = concat!(env!("OUT_DIR"), "/gl.h");
    assert!(HEADER == std::fs::read_to_string(generated).unwrap(), "copy {generated} to capi/include");
    let defined = HEADER.lines().filter_map(|line| line.strip_prefix("#define ")?.strip_suffix(" 1"));
    let defined: BTreeSet<_> = defined.filter(|name| name.contains(char::is_lowercase)).collect();
    let claimed = Headless::new(&Options::new().size(1, 1)).unwrap().gl().get(get::EXTENSIONS);
    assert_eq!(defined, claimed.split_whitespace().collect());
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn extensions_lists_fonts_and_threads_agree_with_mesa() {
    let folder = Folder::new();
    folder.build_with("cc", "opengl.c", GLX_FLAGS);
    let [theirs, ours] = folder.run_on_both("./client");
    assert_eq!(ours.stdout, theirs.stdout);
    assert!(ours.stdout.contains("shared with thread 1: 500 052 005 545 error 0"), "{}", ours.stdout);
    assert_eq!(ours.stderr, "");
}

/// The beginnings of the lines that may differ.
const MAY_DIFFER: [&[&str]; 3] = [
    // Each implementation has its own limits.
    &["MAX_", "ALIASED_", "LINE_WIDTH_", "POINT_SIZE_", "SUBPIXEL_BITS glGet"],
    // Mesa has more of later versions, and of colour-index mode.
    &[
        "FOG_COORDINATE_",
        "SECONDARY_COLOR_",
        "TEXTURE_3D_",
        "GENERATE_MIPMAP glGet",
        "UNSIGNED_INT_2_10_10_10_REV glVertex",
        "MAP1_INDEX glGetMap",
        "MAP2_INDEX glGetMap",
    ],
    // Mesa scales a matrix as if it were colours, and takes a query's name for a capability.
    &[
        "MODELVIEW_MATRIX glGetInt",
        "PROJECTION_MATRIX glGetInt",
        "TEXTURE_MATRIX glGetInt",
        "TRANSPOSE_",
        "SAMPLE_COVERAGE_INVERT",
    ],
];

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn every_constant_gives_mesas_error_or_initial_value() {
    let folder = Folder::new();
    let constants = HEADER.lines().filter_map(|line| line.strip_prefix("#define GL_")?.split_once(" 0x"));
    let entries = constants.map(|(name, value)| format!("{{\"{name}\", 0x{value}}},\n"));
    folder.write("constants.inc", &entries.collect::<String>());
    folder.build_with("cc", "constants.c", GLX_FLAGS);
    let [theirs, ours] = folder.run_on_both("./client");
    assert!(ours.stdout.lines().count() == theirs.stdout.lines().count() && ours.stdout.lines().count() > 20_000);
    let may_differ = |line: &str| MAY_DIFFER.into_iter().flatten().any(|start| line.starts_with(start));
    let pairs = ours.stdout.lines().zip(theirs.stdout.lines());
    let differences: Vec<_> = pairs.filter(|(ours, theirs)| ours != theirs && !may_differ(ours)).collect();
    assert!(differences.is_empty(), "ours, and Mesa's: {differences:#?}");
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn the_environment_chooses_the_shading_of_an_unchanged_program() {
    let folder = Folder::new();
    folder.build_with("cc", "shading.c", GLX_FLAGS);
    let run = |variables| folder.run_on_screen(&format!("{variables} {ON_OURS} ./client"));
    let [smooth, flat] = ["", "ASK_FLAT=1"].map(|variables| run(variables).stdout);
    assert_ne!(smooth, flat);
    assert_eq!(run("WAVELIST_SHADING=flat").stdout, flat);
    assert_eq!(run("WAVELIST_SHADING=smooth ASK_FLAT=1").stdout, smooth);
    let middle = |output: &str| output.split(' ').next().unwrap().parse::<u8>().unwrap();
    assert!(middle(&run("WAVELIST_SHADING=pixel ASK_FLAT=1").stdout) > 180 && middle(&smooth) < 100);
    assert!(run("WAVELIST_SHADING=phong").stderr.contains("flat, smooth or pixel"));
}
