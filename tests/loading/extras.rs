//! What PLY and STL files hold besides the model comes back when they are written.

use wavelist::export;
use wavelist::model::Model;
use wavelist::obj::{self, Loader};

use crate::loose_formats::ply;
use crate::support::without_warnings;

fn exactly(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    without_warnings(Loader::new().exact(true).read(name, bytes.as_ref()).unwrap())
}

/// The PLY file of a model, turned into text by the format's description, and what was left out.
fn written(model: &Model) -> (String, Vec<&'static str>) {
    let mut bytes = Vec::new();
    let left_out = export::ply(model, &mut bytes).unwrap();
    let (header, mut body) = bytes.split_at(memchr::memmem::find(&bytes, b"end_header\n").unwrap() + 11);
    let header = str::from_utf8(header).unwrap();
    let mut number = |kind: &str| {
        macro_rules! read {
            ($kind:ty) => {
                <$kind>::from_le_bytes(body.split_off(..size_of::<$kind>()).unwrap().try_into().unwrap()).to_string()
            };
        }
        match kind {
            "uchar" => read!(u8),
            "short" => read!(i16),
            "ushort" => read!(u16),
            "int" => read!(i32),
            "uint64" => read!(u64),
            "float" => read!(f32),
            "double" => read!(f64),
            other => panic!("{other}"),
        }
    };
    let mut text = header.replace("binary_little_endian", "ascii");
    for element in header.split("\nelement ").skip(1) {
        let lines: Vec<Vec<&str>> = element.lines().map(|line| line.split(' ').collect()).collect();
        for _ in 0..lines[0][1].parse().unwrap() {
            let mut row = Vec::new();
            for property in lines.iter().filter(|words| words[0] == "property") {
                if let ["property", "list", length, kind, _] = property[..] {
                    let length: usize = row.push_mut(number(length)).parse().unwrap();
                    row.extend((0..length).map(|_| number(kind)));
                } else {
                    row.push(number(property[1]));
                }
            }
            text += &(row.join(" ") + "\n");
        }
    }
    assert!(body.is_empty());
    (text, left_out)
}

/// A quad and a triangle. The second and the fifth vertex are in one place.
fn labelled() -> String {
    ply(
        "element vertex 6, float x, float y, float z, ushort label, element face 2, uchar class, list uchar int vertex_indices",
        "0 0 0 10\n1 0 0 11\n1 1 0 12\n0 1 0 13\n1 0 0 14\n2 0 0 15\n7 4 0 1 2 3\n8 3 4 5 2\n",
    )
}

#[test]
fn a_ply_comes_back_whole() {
    let rgb = "uchar red, uchar green, uchar blue";
    for text in [
        labelled(),
        ply(
            "comment scanner 7, obj_info num_cols 2, element vertex 2, int x, int y, int z, ushort red, ushort green, ushort blue, \
             uchar alpha, double nx, double ny, double nz, uint64 time, list uchar short views, \
             element camera 1, float focal, element range_grid 2, list uchar int vertex_indices",
            "16777217 2 3 40001 300 7 128 0.123456789012 0 1 18446744073709551613 2 -1 5\n4 5 6 1 2 3 4 0 1 0 9 0\n35.5\n1 1\n0\n",
        ),
        ply(
            "element vertex 1, double x, double y, double z, float f_dc_0, float f_dc_1, float f_dc_2, float opacity",
            "0.123456789012 0 0 9.5 -0.25 0 -3\n",
        ),
        ply(
            &format!(
                "element vertex 4, float x, float y, float z, float s, float t, element face 2, list uchar int vertex_index, {rgb}, \
                 element edge 2, int vertex1, int vertex2, {rgb}, float weight"
            ),
            "0 0 0 0 0\n1 0 0 1 0\n1 1 0 1 1\n0 1 0 0 1\n3 0 1 2 255 0 0\n3 0 2 3 0 9 0\n0 1 1 2 3 0.5\n1 2 4 5 6 1.5\n",
        ),
        ply(
            &format!(
                "element vertex 4, float x, float y, float z, float nx, float ny, float nz, {rgb}, element face 1, \
                 list uchar int vertex_indices, list uchar float texcoord, {rgb}"
            ),
            "0 0 0 0 0 1 1 2 3\n1 0 0 0 0 1 4 5 6\n1 1 0 0 0 1 7 8 9\n5 5 5 0 1 0 0 0 0\n3 0 1 2 6 0 0 1 0 1 1 255 0 0\n",
        ),
    ] {
        let model = exactly("a.ply", &text);
        assert_eq!(written(&model), (text.clone(), vec![]));
        let mut binary = Vec::new();
        export::ply(&model, &mut binary).unwrap();
        assert_eq!(written(&exactly("a.ply", binary)).0, text);
    }
}

#[test]
fn a_value_that_its_type_cannot_hold_gets_a_wider_one() {
    let text = ply("element vertex 2, float x, float y, float z, uchar label", "0 0 0 7\n1 0 0 300\n");
    assert_eq!(written(&exactly("a.ply", &text)).0, text.replace("uchar", "double"));
    let mut model = exactly("a.ply", ply("element vertex 1, uchar x, uchar y, uchar z", "1 2 3\n"));
    model.scale(0.5);
    assert_eq!(written(&model).0, ply("element vertex 1, float x, float y, float z", "0.5 1 1.5\n"));
}

#[test]
fn properties_follow_their_vertices_and_faces_through_edits() {
    let rows = |model: &Model| written(model).0.split_once("end_header\n").unwrap().1.to_owned();
    let mut model = exactly("a.ply", labelled());
    model.weld(0.0);
    model.triangulate();
    let expected = "0 0 0 10\n1 0 0 11\n1 1 0 12\n0 1 0 13\n2 0 0 15\n7 3 0 1 2\n7 3 0 2 3\n8 3 1 4 2\n";
    assert_eq!(rows(&model), expected);
    assert_eq!(rows(&model.extract([0])), expected);

    let mut model = exactly("a.ply", labelled().replace("7 4 0 1 2 3", "7 3 0 1 1"));
    model.repair();
    assert!(rows(&model).lines().last().unwrap().starts_with("8 3 ") && model.faces().len() == 1);
}

#[test]
fn a_reduced_ply_has_the_properties_of_what_is_left() {
    let (mut vertices, mut faces) = (String::new(), String::new());
    for (x, y) in (0..5).flat_map(|y| (0..5).map(move |x| (x, y))) {
        let first = 5 * y + x;
        vertices += &format!("{x} {y} 0 {}\n", 10 * x + y);
        if x < 4 && y < 4 {
            faces += &format!("4 {first} {} {} {} 7\n", first + 1, first + 6, first + 5);
        }
    }
    let header =
        "element vertex 25, int x, int y, int z, int label, element face 16, list uchar int vertex_indices, int class";
    let mut model = exactly("a.ply", ply(header, &(vertices + &faces)));
    model.reduce(0.25);
    let (text, left_out) = written(&model);
    let rows = text.split_once("end_header\n").unwrap().1.lines();
    let rows: Vec<Vec<i32>> = rows.map(|row| row.split(' ').map(|it| it.parse().unwrap()).collect()).collect();
    let (vertices, faces) = rows.split_at(model.positions().len());
    assert!(left_out.is_empty() && vertices.len() < 25 && !faces.is_empty(), "{text}");
    assert!(vertices.iter().all(|row| row[3] == 10 * row[0] + row[1]) && faces.iter().all(|row| row[4] == 7), "{text}");
}

#[test]
fn what_cannot_be_kept_is_named() {
    let inexact = Loader::new().read("a.ply", labelled().as_bytes()).unwrap();
    assert_eq!((written(inexact.model()).1, inexact.first_loss().unwrap().1), (vec!["further properties"], 3));
    let model = exactly("a.ply", labelled().replacen("element", "comment mine\nelement", 1));
    assert_eq!(export::left_out_of_obj(&model), ["comments", "further properties (vertex.label, face.class)"]);

    let grid =
        labelled().replace("end_header", "element range_grid 1\nproperty list uchar int vertex_indices\nend_header");
    let mut model = exactly("a.ply", grid + "1 5\n");
    model.weld(0.0);
    let (text, left_out) = written(&model);
    assert!(!text.contains("range_grid") && left_out == ["further properties"]);
}

#[test]
fn an_stl_keeps_its_header_and_its_attributes() {
    let mut plain = Vec::new();
    export::stl(obj::parse("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4").unwrap().model(), &mut plain).unwrap();
    for (header, attributes) in [
        (&b"solid part 7, in mm\0\0"[..], [3, 0]),
        (b"", [0x801f, 0x83e0_u16]),
        (b"COLOR=\0\xff\0\xff", [0x1f, 0x8000]),
    ] {
        let (mut bytes, mut again) = (plain.clone(), Vec::new());
        bytes[..header.len()].copy_from_slice(header);
        bytes[132..134].copy_from_slice(&attributes[0].to_le_bytes());
        bytes[182..].copy_from_slice(&attributes[1].to_le_bytes());
        assert_eq!(export::stl(&exactly("a.stl", &bytes), &mut again).unwrap(), [""; 0]);
        assert_eq!(again, bytes);
    }
    let text = "solid left hinge\nfacet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet\nendsolid";
    let mut bytes = Vec::new();
    export::stl(&exactly("a.stl", text), &mut bytes).unwrap();
    assert_eq!(bytes[..80].trim_ascii(), b"left hinge");
}

#[test]
fn a_ply_gets_doubles_just_where_floats_would_move_a_vertex() {
    for (vertices, kind) in [
        ("0.1 0.25 3\n1 0 0\n0 1 0\n", "float"),
        ("412000.123 5412000.456 3\n452000.789 5412000 0\n412000 5452000.001 0\n", "double"),
        ("0.123456789012 0 0\n1 0 0\n0 1 0\n", "double"),
    ] {
        let model = exactly("a.obj", vertices.lines().map(|it| format!("v {it}\n")).collect::<String>() + "f 1 2 3");
        let text = written(&model).0;
        assert!(text.contains(&format!("property {kind} x")) && text.contains(vertices), "{text}");
        let left_out = export::stl(&model, Vec::new()).unwrap();
        assert_eq!(left_out.iter().any(|phrase| phrase.contains("precision")), kind == "double");
    }
}
