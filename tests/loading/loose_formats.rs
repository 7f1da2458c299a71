//! STL and PLY as careless writers leave them, and names in zips as other systems spell them.

use std::io::{Cursor, Write};

use wavelist::glam::Vec3;
use wavelist::model::Model;
use wavelist::obj::{LoadError, Loaded, Loader};
use wavelist::source::{File, Source};

use crate::support::{assert_near, assert_warnings, without_warnings};

fn open(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Loaded, LoadError> {
    Loader::new().open(&File::from_bytes(name, bytes))
}

/// Twenty triangles, each with an area of 1.5. That is more text than is searched for the kind of a file.
fn text_stl() -> String {
    let facet = |z| {
        format!("facet normal 0 0 1\nouter loop\nvertex 0 0 {z}\nvertex 1.5 0 {z}\nvertex 0 2 {z}\nendloop\nendfacet\n")
    };
    format!("solid part\n{}endsolid part\n", (0..20).map(facet).collect::<String>())
}

/// The same triangles, each followed by `attribute`.
fn binary_stl(count: u32, attribute: &[u8]) -> Vec<u8> {
    let mut bytes = [&[b' '; 80][..], &count.to_le_bytes()].concat();
    for z in (0..20_u8).map(f32::from) {
        bytes.extend([0.0, 0.0, 1.0, 0.0, 0.0, z, 1.5, 0.0, z, 0.0, 2.0, z].map(f32::to_le_bytes).as_flattened());
        bytes.extend(attribute);
    }
    bytes
}

/// `header` has the lines between the format and the end, with commas between them and without the word `property`.
pub fn ply(header: &str, rows: &str) -> String {
    let is_whole = |line: &str| ["element", "comment", "obj_info"].iter().any(|word| line.starts_with(word));
    let lines = header.split(", ").map(|it| if is_whole(it) { format!("{it}\n") } else { format!("property {it}\n") });
    format!("ply\nformat ascii 1.0\n{}end_header\n{rows}", lines.collect::<String>())
}

const TRIANGLE: &str = "element vertex 3, float x, float y, float z, element face 1, list uchar int vertex_indices";

#[test]
fn a_text_stl_may_be_spelled_loosely() {
    let stl = text_stl();
    for text in [
        stl.replace("end", "end "),
        stl.replace("end", "END_"),
        stl.replace("solid ", "solid"),
        stl.replace("endsolid part", "end"),
        stl.replacen("part", &format!("part{}", "\0".repeat(70)), 1),
        stl.replace('\n', "\0\0\n") + &"\0".repeat(2000),
        format!("# written by a script\n{stl}; done"),
        stl.replace("outer", "// a remark\nouter").replace("0 2 3", "0 2 3 # another"),
    ] {
        for name in ["a.stl", "-"] {
            let model = without_warnings(Loader::new().read(name, text.as_bytes()).unwrap());
            assert_eq!((model.area(), model.objects()[0].to_string()), (30.0, "part".into()), "{text}");
        }
    }
}

#[test]
fn text_outside_a_solid_is_skipped_with_a_warning() {
    let loaded = open("a.stl", format!("My part\n{}Exported by Example 2.1\n{}", text_stl(), text_stl())).unwrap();
    assert_warnings(&loaded, &[(1, "'My' stands outside any solid"), (144, "'Exported' stands outside")]);
    assert_eq!(loaded.model().area(), 60.0);
}

#[test]
fn a_binary_stl_with_a_wrong_count_gives_all_its_triangles() {
    for count in [0, 7, 21, 60, 1000, u32::MAX] {
        let loaded = open("a.stl", binary_stl(count, &[0; 2])).unwrap();
        assert_warnings(&loaded, &[(1, &format!("the header says {count} triangles"))]);
        assert_eq!(loaded.model().area(), 30.0);
    }
    let padded = open("a.stl", [binary_stl(20, &[0; 2]), vec![0; 100]].concat()).unwrap();
    assert_eq!(padded.model().faces().len(), 20);
}

#[test]
fn attribute_bytes_are_never_read_as_coordinates() {
    for attribute in [&b"\x04\0ABCD"[..], b"\x01\0A", &[&[50, 0][..], &[7; 50]].concat()] {
        let bytes = binary_stl(20, attribute);
        let loaded = open("a.stl", bytes.clone()).unwrap();
        assert_eq!((loaded.model().area(), loaded.first_loss().is_some()), (30.0, true));
        assert!(open("a.stl", &bytes[..bytes.len() - 1]).unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn gzip_is_unpacked_from_a_stream() {
    let obj = "v 0 0 0\nv 30 0 0\nv 0 2 0\nf 1 2 3\n";
    for bytes in
        [obj.into(), text_stl().into(), binary_stl(20, &[0; 2]), ply(TRIANGLE, "0 0 0\n30 0 0\n0 2 0\n3 0 1 2").into()]
    {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&bytes).unwrap();
        assert_eq!(without_warnings(Loader::new().read("-", &packed.finish().unwrap()[..]).unwrap()).area(), 30.0);
    }
}

#[test]
fn the_rows_of_a_ply_need_not_be_its_lines() {
    for (rows, warning) in [
        ("0 0\n0\n3 0\n0\n0 2\n0\n3\n0 1 2\n", None),
        ("0 0 0 3 0 0 0 2 0\n3 0 1 2\n", None),
        ("0 0 0 { first }\n# a remark\n3 0 0\n0 2 0\n3 0 1 2 # last\n", None),
        ("0 0 0 3\n0 0 0 2\n0 3 0 1\n2\n", Some("in the middle of lines")),
        ("0 0 0 255\n3 0 0 255\n0 2 0 255\n3 0 1 2\n", Some("more numbers than the header declares")),
        ("0 0 0\n3 0 0\n0 2 0\n3 0 1 2 255 0 0\n", Some("more numbers than the header declares")),
    ] {
        let loaded = open("a.ply", ply(TRIANGLE, rows)).unwrap();
        assert_eq!((loaded.model().area(), loaded.warnings().len()), (3.0, warning.iter().count()), "{rows}");
        assert!(loaded.warnings().iter().zip(warning).all(|(found, words)| found.message().contains(words)), "{rows}");
    }
    let uneven = open("a.ply", ply(TRIANGLE, "0 0 0\n3 5 0 0\n0 2 0\n3 0 1 2\n")).unwrap_err();
    assert_eq!(uneven.to_string(), "a.ply:11: the line has more numbers than the header gives 'vertex'");
}

#[test]
fn white_is_found_from_the_colours_of_a_ply() {
    let color = |kind: &str, names: &str, row: &str| {
        let channels: Vec<_> = names.split(' ').map(|name| format!("{kind} {name}")).collect();
        let header = format!("element vertex 1, float x, float y, float z, {}", channels.join(", "));
        without_warnings(open("a.ply", ply(&header, &format!("0 0 0 {row}"))).unwrap()).color(0).unwrap()
    };
    for (kind, row) in [
        ("uchar", "255 51 0"),
        ("uchar", "1 0.2 0"),
        ("char", "-1 51 0"),
        ("ushort", "255 51 0"),
        ("ushort", "65535 13107 0"),
        ("int", "65535 13107 0"),
        ("float", "1 0.2 0"),
        ("float", "255 51 0"),
    ] {
        assert_near(color(kind, "red green blue", row), Vec3::new(1.0, 0.2, 0.0));
    }
    assert_near(color("float", "f_dc_0 f_dc_1 f_dc_2", "9 0 -1"), Vec3::new(1.0, 0.5, 0.217_905));
}

#[test]
fn each_edge_of_a_ply_has_its_colour() {
    let rgb = "uchar red, uchar green, uchar blue";
    let header = TRIANGLE.replace("z,", &format!("z, {rgb},")) + ", element edge 2, int vertex1, int vertex2, " + rgb;
    let rows = "0 0 0 0 0 255\n1 0 0 0 0 0\n0 1 0 0 0 255\n3 0 1 2\n0 1 255 0 0\n1 2 0 255 0\n";
    let model: Model = without_warnings(open("a.ply", ply(&header, rows)).unwrap());
    let colors = |positions: &[u32]| positions.iter().map(|&it| model.color(it as usize).unwrap()).collect::<Vec<_>>();
    assert_eq!(colors(model.lines().positions()), [Vec3::X, Vec3::X, Vec3::Y, Vec3::Y]);
    assert_eq!(colors(model.faces().positions()), [Vec3::Z, Vec3::ZERO, Vec3::Z]);
}

#[test]
fn a_name_is_found_in_each_way_to_spell_its_accents() {
    let (composed, apart) = ("T\u{fc}r.png", "tu\u{308}r.png");
    for (wanted, stored) in [(composed, apart.as_bytes()), (apart, composed.as_bytes()), (composed, b"T\x81r.png")] {
        // The writer takes only UTF-8, so the name is put in afterwards.
        let placeholder = "#".repeat(stored.len());
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(&placeholder, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"image").unwrap();
        let mut bytes = zip.finish().unwrap().into_inner();
        for at in memchr::memmem::find_iter(&bytes.clone(), &placeholder) {
            bytes[at..at + stored.len()].copy_from_slice(stored);
        }
        assert_eq!(Source::zip("a.zip", Cursor::new(bytes)).unwrap().find(wanted).unwrap().read().unwrap(), b"image");
    }
}
