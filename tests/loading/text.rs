//! Encodings, line endings, continuations and number spellings, and files that are no OBJ.

use wavelist::glam::Vec3;
use wavelist::obj::{self, Encoding, LoadErrorKind, Loader};

use crate::support::{CORNERS, assert_warnings, clean, polygons, without_warnings};

const OBJ: &str =
    "mtllib a.mtl\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nvt 0.5 1\nvn 0 0 1\ng tür\nusemtl grün\nf 1/1/1 2/1/1 3/1/1\n";
const MTL: &str = "newmtl grün\nKd 0.25 0.5 0.75\nd 0.5\n";

/// Asserts that rewriting both files changes nothing in the model and brings no warning.
#[track_caller]
fn assert_twin<Text: AsRef<[u8]>>(encoding: Option<&str>, rewrite: impl Fn(&str) -> Text) {
    let load = |obj: &[u8], mtl: &[u8], encoding: Option<Encoding>| {
        format!("{:?}", without_warnings(Loader::new().encoding(encoding).library("a.mtl", mtl).parse(obj).unwrap()))
    };
    let twin = load(rewrite(OBJ).as_ref(), rewrite(MTL).as_ref(), encoding.map(|label| label.parse().unwrap()));
    assert_eq!(twin, load(OBJ.as_bytes(), MTL.as_bytes(), None));
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_byte_order_mark_decides_the_encoding() {
    for encoding in [None, Some("latin1")] {
        assert_twin(encoding, |text| format!("\u{feff}{text}"));
        assert_twin(encoding, |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes));
        assert_twin(encoding, |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes));
    }
}

#[test]
fn a_named_encoding_is_decoded() {
    assert_twin(Some("utf-16be"), |text| utf16(text, u16::to_be_bytes));
    assert_twin(Some("latin1"), |text| text.chars().map(|character| character as u8).collect::<Vec<_>>());
}

#[test]
fn every_line_ending_ends_a_line() {
    for ending in ["\r\n", "\r", "\r\r\n", "\n\r", " \t\r\n", "\n \n\t\n", "\n\u{feff}", "\n\x0c", " # note\n"] {
        assert_twin(None, |text| text.replace('\n', ending));
    }
}

#[test]
fn every_blank_separates() {
    for blank in ["\t", "  \t ", "\u{a0}"] {
        assert_twin(None, |text| text.replace(' ', blank));
    }
}

#[test]
fn any_statement_may_be_continued_anywhere() {
    for joint in [" \\\n", "\\\n", " \\\r\n  ", " \\\r", " \\ \t\n", " \\\n\\\n"] {
        assert_twin(None, |text| text.replace(' ', joint));
    }
}

#[test]
fn the_last_line_may_end_in_any_way() {
    for ending in ["", " \\", " \\\n", " \\\r\n", "\0\0\0", "\n\0\0", "\x1a", "\r\n\x1a", "\n#", "#note"] {
        assert_twin(None, |text| format!("{}{ending}", text.trim_end()));
    }
}

#[test]
fn line_numbers_count_every_physical_line() {
    let loaded = obj::parse("v 0 \\\r\n0 \\\n0\rjunk\r\n\nf 1 \\\n1\nmore").unwrap();
    assert_warnings(&loaded, &[(4, "'junk'"), (6, "2 of the 3 corners"), (8, "'more'")]);
}

#[test]
fn numbers_are_read_in_every_spelling() {
    for spelling in ["+1.5", "15e-1", "1.5E+000", ".15e1", "1,5", "1,5e0", "1.5f", "0.15D+01", "0x1.8p0", "0001.50"] {
        assert_eq!(clean(format!("v {spelling} 2 {spelling}")).positions(), [Vec3::new(1.5, 2.0, 1.5)], "{spelling}");
    }
    assert_eq!(clean("v 1.5,2.0,-3.5").positions(), [Vec3::new(1.5, 2.0, -3.5)]);
    assert_eq!(clean("v 1e-400 -0 4.9e-324").positions(), [Vec3::ZERO]);
}

#[test]
fn an_unusable_number_costs_its_vertex_but_not_its_index() {
    for word in ["NaN", "-nan(ind)", "inf", "-Infinity", "1.#INF", "-1.#IND00", "1e39", "1e999", "1e", "-", "1.2.3"] {
        let loaded = obj::parse(format!("v 0 {word} 0\n{CORNERS}f 2 3 4")).unwrap();
        assert_warnings(&loaded, &[(1, word)]);
        assert_eq!(loaded.model().area(), 0.5);
    }
}

#[test]
fn whole_numbers_in_any_spelling_are_indices() {
    for face in ["+1 +2 +3", "01 002 0000000003", "1. 2.0 3,00", "1e0 2.000e+00/ 0.3E1", "-3e0 -2.0 -1"] {
        assert_eq!(polygons(&clean(format!("{CORNERS}f {face}"))), [[0, 1, 2]], "{face}");
    }
    assert_warnings(&obj::parse(format!("{CORNERS}f 1 2 2.5")).unwrap(), &[(4, "'2.5' where an index belongs")]);
}

#[test]
fn other_files_are_refused_by_name() {
    let stl = |header: &str| [format!("{header:80}").as_bytes(), &1_u32.to_le_bytes(), &[0; 50]].concat();
    let utf32 = |bytes: fn(u32) -> [u8; 4]| format!("\u{feff}{OBJ}").chars().map(u32::from).flat_map(bytes).collect();
    let files: [(Vec<u8>, &str); 15] = [
        (stl("exported"), "STL"),
        (stl("solid part"), "STL"),
        (b"ply\nformat ascii 1.0\n".into(), "PLY"),
        (b"\x1f\x8b\x08\0".into(), "gzip"),
        (b"\x4c\x01\x03\0".into(), "COFF"),
        (b"\xef\xbb\xbf\n<!DOCTYPE HTML>\n".into(), "HTML"),
        (b"{\"asset\": {}}".into(), "JSON"),
        (b" \r\n\n".into(), "empty"),
        (b"\xef\xbb\xbf".into(), "empty"),
        (vec![0; 5000], "binary"),
        (b"\x07\0\x91\nv \x83\x01\n\x02".into(), "binary"),
        (MTL.into(), "MTL"),
        (utf16(OBJ, u16::to_le_bytes), "--encoding"),
        (utf32(u32::to_le_bytes), "UTF-32"),
        (utf32(u32::to_be_bytes), "UTF-32"),
    ];
    for (bytes, word) in files {
        let error = obj::parse(bytes).unwrap_err();
        assert!(matches!(error.kind(), LoadErrorKind::NotObj(what) if what.contains(word)), "{error}; wanted {word}");
    }
}

#[test]
fn control_characters_never_reach_a_message() {
    let evil = "\x1b]0;x\x07\u{9b}\u{202e}";
    let library = format!("newmtl {evil}\n{evil}\nKd {evil}\nmap_Kd {evil}\nnewmtl {evil}");
    let text = format!("mtllib a\n{CORNERS}{evil}\nv {evil}\ns {evil}\nf {evil}\ng {evil}\nusemtl b{evil}\nf 1 2 3");
    let loaded = Loader::new().library("a", library.as_bytes()).parse(text).unwrap();
    assert_eq!(loaded.warnings().len(), 9);
    let mut shown: Vec<String> = loaded.warnings().iter().map(ToString::to_string).collect();
    shown.push(loaded.model().groups()[0].to_string());
    shown.push(obj::load(evil).unwrap_err().to_string());
    for text in shown {
        assert!(text.contains("\\x1b") && text.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{text:?}");
    }
}
