//! STL and PLY, read and written.

use wavelist::export;
use wavelist::glam::{DVec3, Vec2, Vec3};
use wavelist::model::{Model, Soundness};
use wavelist::obj::{self, LoadError, Loaded, Loader};
use wavelist::source::{File, Source};

const STL: &str = "solid my part\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 0\n   vertex 1.5 0 0\n   vertex 0 2 0\n  \
    endloop\n endfacet\n facet normal 0 0 1\n  outer loop\n   vertex 1.5 0 0\n   vertex 1.5 2 0\n   vertex 0 2 0\n  endloop\n \
    endfacet\nendsolid my part\n";

const HEADER: &str = "element vertex 4\nproperty float x\nproperty float y\nproperty double z\nproperty uchar red\n\
    property uchar green\nproperty uchar blue\nproperty short quality\nelement face 1\nproperty list uchar int vertex_indices\n\
    end_header\n";
const ROWS: &str = "0 0 0 255 0 0 -1\n1.5 0 0 0 255 0 2\n1.5 2 0 0 0 255 3\n0 2 0 51 51 51 4\n4 0 1 2 3\n";

fn open(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Loaded, LoadError> {
    Loader::new().open(&File::from_bytes(name, bytes))
}

#[track_caller]
fn clean(name: &str, bytes: impl Into<Vec<u8>>) -> Model {
    let loaded = open(name, bytes).unwrap();
    assert_eq!(loaded.warnings(), []);
    loaded.into_model()
}

/// The position and colour of each corner of each face.
fn corners(model: &Model) -> Vec<Vec<(Vec3, Option<Vec3>)>> {
    let corner = |&index: &u32| (model.positions()[index as usize], model.color(index as usize));
    model.faces().iter().map(|face| face.positions().iter().map(corner).collect()).collect()
}

fn text_ply() -> String {
    format!("ply\nformat ascii 1.0\ncomment made by hand\n{HEADER}{ROWS}")
}

fn binary_ply(is_big: bool, ending: &str) -> Vec<u8> {
    let header = format!("ply\nformat binary_{}_endian 1.0\n{HEADER}", if is_big { "big" } else { "little" });
    let mut bytes = header.replace('\n', ending).into_bytes();
    let mut put = |least_first: &[u8]| {
        bytes.extend((0..least_first.len()).map(|at| least_first[if is_big { least_first.len() - 1 - at } else { at }]))
    };
    for row in ROWS.lines().take(4).map(|row| row.split(' ').map(|it| it.parse().unwrap()).collect::<Vec<f64>>()) {
        row[..2].iter().for_each(|&it| put(&(it as f32).to_le_bytes()));
        put(&row[2].to_le_bytes());
        row[3..6].iter().for_each(|&it| put(&[it as u8]));
        put(&(row[6] as i16).to_le_bytes());
    }
    put(&[4]);
    (0..4_i32).for_each(|index| put(&index.to_le_bytes()));
    bytes
}

fn binary_stl(header: &[u8], attributes: [u16; 2]) -> Vec<u8> {
    let mut bytes = Vec::new();
    export::stl(&clean("a.stl", STL), &mut bytes).unwrap();
    bytes[..header.len()].copy_from_slice(header);
    [132, 182]
        .into_iter()
        .zip(attributes)
        .for_each(|(at, word)| bytes[at..at + 2].copy_from_slice(&word.to_le_bytes()));
    bytes
}

fn resavings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n\n"),
        text.replace(' ', "\t"),
        text.replace("1.5", "+1,50E+00"),
        text.trim_end().into(),
        format!("\u{feff}{text}"),
        format!("{text}\x1a\0\0"),
    ];
    others.map(String::into_bytes).into_iter().chain([utf16]).collect()
}

#[test]
fn an_stl_is_the_same_however_it_was_saved() {
    let expected = clean("a.stl", STL);
    assert_eq!(
        (expected.positions().len(), expected.area(), expected.objects()[0].to_string()),
        (4, 3.0, "my part".into())
    );
    let others =
        [STL.to_uppercase().into(), STL.replace('\n', " ").into(), STL.replace("0 0 1", "nan -1.#IND ?").into()];
    for bytes in resavings(STL).into_iter().chain(others).chain([binary_stl(b"solid facet", [0; 2])]) {
        assert_eq!(corners(&clean("A.STL", bytes.clone())), corners(&expected), "{}", bytes.escape_ascii());
    }
    assert_eq!(clean("a.stl", STL.to_owned() + &STL.replace("my", "other")).objects().len(), 2);
}

#[test]
fn both_ways_to_colour_an_stl_are_read() {
    let colors = |bytes| corners(&clean("a.stl", bytes)).iter().map(|face| face[2].1).collect::<Vec<_>>();
    assert_eq!(colors(binary_stl(b"", [0x801f, 0])), [Some(Vec3::Z), None]);
    assert_eq!(colors(binary_stl(b"COLOR=\0\xff\0\xff", [0x001f, 0x8000])), [Some(Vec3::X), Some(Vec3::Y)]);
}

#[test]
fn what_meshlab_writes_has_its_colours() {
    let header = b"COLOR=\x7f\x7f\x7f MATERIAL=";
    assert!(!clean("a.stl", binary_stl(header, [0; 2])).has_colors());
    assert_eq!(clean("a.stl", binary_stl(header, [0x801f; 2])).color(0), Some(Vec3::X));
    let color = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    let ply = format!(
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n{color}\
         element face 1\nproperty list uchar int vertex_indices\n{color}end_header\n\
         0 0 0 255 255 255\n1 0 0 255 255 255\n0 1 0 255 255 255\n3 0 1 2 255 0 0\n"
    );
    assert_eq!(clean("a.ply", ply).color(2), Some(Vec3::X));
}

#[test]
fn the_name_of_a_solid_may_have_that_word() {
    let facet = "facet normal 0 0 0 outer loop vertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop endfacet";
    for gap in ["\n", " "] {
        let text = ["solid Solid Body 1", facet, "endsolid", "solid b", facet, "endsolid my solid part"].join(gap);
        let names: Vec<_> = clean("a.stl", text).objects().iter().map(ToString::to_string).collect();
        assert_eq!(names, ["Solid Body 1", "b"]);
    }
}

#[test]
fn a_ply_is_the_same_however_it_was_saved() {
    let expected = corners(&clean("a.ply", text_ply()));
    assert_eq!(expected[0][2..], [(Vec3::new(1.5, 2.0, 0.0), Some(Vec3::Z)), (Vec3::Y * 2.0, Some(Vec3::splat(0.2)))]);
    let binaries = [binary_ply(false, "\n"), binary_ply(true, "\n"), binary_ply(false, "\r\n")];
    for bytes in resavings(&text_ply()).into_iter().chain(binaries) {
        assert_eq!(corners(&clean("a.ply", bytes.clone())), expected, "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_ply_may_be_a_far_cloud_or_have_strips_edges_and_a_texture() {
    let ply = |elements: &str, rows: &str| {
        let lines = elements
            .split(", ")
            .map(|it| if it.starts_with("element") { format!("{it}\n") } else { format!("property {it}\n") });
        format!("ply\nformat ascii 1.0\n{}end_header\n{rows}", lines.collect::<String>())
    };
    let properties =
        "element vertex 2, double x, double y, double z, float nx, float ny, float nz, float r, float g, float b";
    let cloud = clean("a.ply", ply(properties, "5000000.001 0 0 0 0 1 1 .5 0\n5000000.002 0 0 0 1 0 0 0 0\n"));
    assert!(
        cloud.is_point_cloud()
            && cloud.normals() == [Vec3::Z, Vec3::Y]
            && cloud.color(0) == Some(Vec3::new(1.0, 0.5, 0.0))
    );
    assert!((cloud.dimensions().x - 0.001).abs() < 1e-8);

    let (vertices, square) = ("element vertex 4, int x, int y, int z", "0 0 0\n1 0 0\n0 1 0\n1 1 0\n");
    let elements = format!(
        "{vertices}, element tristrips 1, list int int vertex_indices, element edge 1, int vertex1, int vertex2"
    );
    let strip = clean("a.ply", ply(&elements, &format!("{square}5 0 1 2 3 -1\n0 3\n")));
    assert_eq!((strip.face_normals(), strip.segment_count()), (vec![Vec3::Z; 2], 1));

    let elements = format!(
        "{vertices}, element face 1, list uchar int vertex_index, list uchar float texcoord, uchar red, uchar green, uchar blue"
    );
    let text = ply(&elements, &format!("{square}3 0 1 2 6 0 0 1 0 .5 1 255 0 0\n"))
        .replace("1.0\n", "1.0\ncomment TextureFile My Wood.png\n");
    let loaded =
        Loader::new().open(&Source::memory([("a.ply", text), ("my wood.png", String::new())]).file("a.ply")).unwrap();
    let (model, last) = (loaded.model(), loaded.model().triangles().next().unwrap().corners()[2]);
    assert_eq!((model.texcoords()[last.texcoord().unwrap()], model.color(2)), (Vec2::new(0.5, 1.0), Some(Vec3::X)));
    assert_eq!((loaded.paths().count(), model.parts().next().unwrap().material()), (2, Some(0)));
}

#[test]
fn a_stream_is_known_by_its_start() {
    for bytes in
        [STL.into(), binary_stl(b"", [0; 2]), binary_stl(b"solid", [0; 2]), text_ply().into(), binary_ply(true, "\n")]
    {
        assert_eq!(Loader::new().read("-", &bytes[..]).unwrap().model().area(), 3.0);
    }
}

#[test]
fn a_malformed_file_is_refused_with_its_line_and_the_cause() {
    let huge = [&binary_stl(b"", [0; 2])[..80], &[255; 4], &[0; 50]].concat();
    let cases: [(&str, Vec<u8>, &str); 15] = [
        ("a.stl", STL.replace("1.5 2 0", "1.5 two 0").into(), "a.stl:12: 'two' stands where a number belongs"),
        ("a.stl", STL[..100].into(), "the file is cut short"),
        (
            "a.stl",
            STL.replacen("endfacet", "", 1).into(),
            "a.stl:9: 'facet' stands where vertex, endloop or endfacet belongs",
        ),
        ("a.stl", huge, "says 4294967295 triangles, and it has room for 1"),
        ("a.stl", "<html>".into(), "not an STL file: it is an HTML web page"),
        ("a.stl", "v 0 0 0\n".into(), "it is an OBJ model"),
        ("a.ply", Vec::new(), "not a PLY file: it is empty"),
        ("a.ply", text_ply().replace("vertex 4", "vertex 1999999999").into(), "a.ply:19: the file is cut short"),
        ("a.ply", text_ply().replace("vertex 4", "vertex 99999999999").into(), "a.ply:4: too large"),
        ("a.ply", text_ply().replace("0 255 0 2", "0 255").into(), "a.ply:16: the line has too few numbers"),
        ("a.ply", text_ply().replace("4 0 1", "-4 0 1").into(), "a.ply:19: a list cannot have the length -4"),
        ("a.ply", text_ply().replace("float y", "\x1bquad y").into(), "a.ply:6: 'quad' stands where a type belongs"),
        ("a.ply", text_ply().replace("end_header\n", "").into(), "a.ply:14: '0' stands where end_header belongs"),
        ("a.3mf", "PK\x03\x04".into(), "it is a 3MF model"),
        ("a.step", "ISO-10303-21;\n".into(), "it is a STEP model"),
    ];
    for (name, bytes, expected) in cases {
        let error = open(name, bytes).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}; wanted {expected}");
    }
}

#[test]
fn a_face_on_a_missing_or_damaged_vertex_is_skipped_with_a_warning() {
    for (name, text, line, faces) in [
        ("a.ply", text_ply().replace("1 2 3\n", "1 2 4\n"), 19, 0),
        ("a.ply", text_ply().replace("1.5 2", "nan 2"), 17, 0),
        ("a.stl", STL.replace("1.5 2 0", "1e39 2 0"), 12, 1),
    ] {
        let loaded = open(name, text).unwrap();
        assert_eq!((loaded.warnings()[0].line(), loaded.model().faces().len()), (line, faces));
    }
}

#[test]
fn no_file_that_is_cut_short_passes_in_silence_and_no_damage_panics() {
    let mut random = fastrand::Rng::with_seed(19);
    for (name, bytes) in [
        ("a.stl", STL.into()),
        ("a.stl", binary_stl(b"solid", [0; 2])),
        ("a.ply", text_ply().into()),
        ("a.ply", binary_ply(false, "\n")),
    ] {
        let whole = corners(&clean(name, bytes.clone()));
        for end in 0..bytes.len() {
            let is_noticed = |loaded: Loaded| !loaded.warnings().is_empty() || corners(loaded.model()) == whole;
            assert!(open(name, &bytes[..end]).map_or(true, is_noticed), "{name} to {end}");
        }
        for _ in 0..1000 {
            let mut damaged = bytes.clone();
            (0..3).for_each(|_| damaged[random.usize(..bytes.len())] = *random.choice(b"\0\xff\x7f-9e \n3").unwrap());
            if let Ok(loaded) = open(name, damaged) {
                assert!(loaded.model().area().is_finite() && Soundness::of(loaded.model()).components() <= 2);
            }
        }
    }
}

#[test]
fn what_is_written_loads_again() {
    let colored = "v 5000000.001 0 0 1 0 0\nv 5000001 0 0 0 1 0\nv 5000000 1 0 0 0 1\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\nl 1 2 3";
    let samples = ["crate", "car", "ball"].map(|name| obj::load(format!("media/{name}.obj")));
    for model in samples.into_iter().chain([obj::parse(colored)]).map(|loaded| loaded.unwrap().into_model()) {
        let (mut ply, mut stl) = (Vec::new(), Vec::new());
        export::ply(&model, &mut ply).and(export::stl(&model, &mut stl)).unwrap();
        let (ply, stl) = (clean("a.ply", ply), clean("a.stl", stl));
        let texcoords = |it: &Model| {
            it.triangles()
                .flat_map(|it| it.corners())
                .map(|corner| Some(it.texcoords()[corner.texcoord()?]))
                .collect::<Vec<_>>()
        };
        assert!(corners(&ply) == corners(&model) && texcoords(&ply) == texcoords(&model));
        assert_eq!((ply.origin(), ply.segment_count()), (model.origin(), model.segment_count()));
        // STL has only `f32`, which far from zero moves in large steps.
        let tolerance = if model.origin() == DVec3::ZERO { 1e-6 } else { 1e-2 };
        assert!(stl.faces().len() == model.triangle_count() && (stl.area() / model.area() - 1.0).abs() < tolerance);
    }
    assert!(export::stl(&obj::parse("v 0 0 0").unwrap().into_model(), Vec::new()).is_err());
}
