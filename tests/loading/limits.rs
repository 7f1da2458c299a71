//! Sizes past which a file is refused, and the cap on warnings.

use wavelist::obj::{self, LoadErrorKind};

use crate::support::{CORNERS, Folder, assert_warnings, clean};

#[track_caller]
fn assert_too_large(text: String, line: u64) {
    let error = obj::parse(text).map(drop).unwrap_err();
    assert!(matches!(error.kind(), LoadErrorKind::TooLarge(_)), "{error}");
    assert_eq!(error.line(), Some(line));
}

#[test]
fn a_face_may_have_a_million_corners_and_no_more() {
    let face = format!("{CORNERS}f{}", " 1".repeat(1_000_000));
    assert_eq!(clean(&face).triangle_count(), 999_998);
    assert_too_large(face + " 1", 4);
}

#[test]
fn a_line_may_be_longer_than_a_chunk_but_not_than_64_mib() {
    assert_eq!(clean(format!("#{}\n{CORNERS}", "x".repeat(1 << 20))).positions().len(), 3);
    assert_too_large(format!("{CORNERS}#{}\n", "x".repeat(64 << 20)), 4);
}

#[test]
fn a_library_over_256_mib_is_not_read() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("a.mtl")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_warnings(&folder.load("mtllib a.mtl"), &[(1, "larger than 256 MiB")]);
}

#[test]
fn a_flood_of_one_fault_is_counted_and_hides_no_other() {
    let loaded = obj::parse(format!("{CORNERS}{}f 1 2 9", "junk\n".repeat(1_000_000))).unwrap();
    let mut expected: Vec<_> = (4..9).map(|line| (line, "'junk'")).collect();
    expected.extend([(9, "999995 more unknown statements"), (1_000_004, "vertex 9")]);
    assert_warnings(&loaded, &expected);
}

#[test]
fn a_long_word_is_cut_short_in_its_warning() {
    let loaded = obj::parse(format!("{CORNERS}{}", "x".repeat(100_000))).unwrap();
    assert!(loaded.warnings()[0].message().len() < 200);
}
