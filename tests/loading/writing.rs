//! Writing a model, and the edits that `convert` offers.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use wavelist::glam::Vec3;
use wavelist::model::{MapKind, Model, Normals, weld_targets};
use wavelist::obj::{self, Loader};

fn parsed(text: &str) -> Model {
    obj::parse(text).unwrap().into_model()
}

/// All that a model says, in a form that does not depend on where its files are.
fn contents(model: &Model) -> Vec<String> {
    let colors: Vec<_> = (0..model.positions().len()).map(|vertex| model.color(vertex)).collect();
    let mut lines = vec![format!(
        "{:?}",
        (model.origin(), model.positions(), colors, model.texcoords(), model.normals(), model.parameters())
    )];
    lines.push(format!("{:?}", (model.faces(), model.lines(), model.points(), model.groups())));
    for part in model.parts() {
        let ranges = (part.faces(), part.lines(), part.points());
        lines.push(format!("{:?}", (ranges, part.groups(), part.object(), part.material(), part.smoothing_group())));
    }
    for it in model.materials() {
        let colors = (it.ambient(), it.diffuse(), it.specular(), it.emission());
        lines.push(format!("{:?}", (it.name(), colors, it.shininess(), it.opacity(), it.illumination())));
        for map in it.maps() {
            let file = map.file().map(|file| file.read().unwrap());
            lines.push(format!(
                "{:?}",
                (map.keyword(), file, map.scale(), map.offset(), map.is_clamped(), map.bump_multiplier())
            ));
        }
    }
    lines
}

/// The model after a round trip, with its contents while its folder was still there.
fn saved_and_loaded(model: &Model) -> (Model, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    obj::save(model, folder.path().join("out.obj")).unwrap();
    let loaded = obj::load(folder.path().join("out.obj")).unwrap();
    assert_eq!(loaded.warnings(), []);
    let contents = contents(loaded.model());
    (loaded.into_model(), contents)
}

fn statement() -> impl Strategy<Value = String> {
    let number = || prop::num::f32::NORMAL | prop::num::f32::ZERO | prop::num::f32::SUBNORMAL;
    prop_oneof![
        ("v|vn|vp", number(), number(), number()).prop_map(|(keyword, x, y, z)| format!("{keyword} {x:e} {y:e} {z:e}")),
        "v( -?[0-9]\\.[0-9]{3}){3}( 0\\.[0-9]{2}){3}",
        "[flp]( [1-4](/[12]|//[12]|/[12]/[12])?){3,6}",
        "(g|o|usemtl)( [a-c#é\\\\\"\x1b]{1,3}){0,2} # end",
        "usemtl (red|two words)|s (off|[1-3])",
    ]
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn write_then_read_gives_the_same_model(statements in prop::collection::vec(statement(), 0..30)) {
        let start = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0.1\nvt 0 0.3\nvt 1 1\nvn 0 0 1\nvn 0 2 0\n";
        let library = b"newmtl red\nKd 1 0 0\nNs 9\nTr 0.25\nillum 1\nnewmtl two words\nKe 0.1 0.2 0.3";
        let model = Loader::new().library("a.mtl", library).parse(start.to_owned() + &statements.join("\n")).unwrap().into_model();
        prop_assert_eq!(saved_and_loaded(&model).1, contents(&model));
    }

    #[test]
    fn welding_agrees_with_comparing_every_pair(
        points in prop::collection::vec([-20..20_i8, -20..20_i8, -2..2_i8], 0..200),
        epsilon in 0.01..0.9_f32,
    ) {
        let points: Vec<Vec3> = points.into_iter().map(|point| Vec3::from(point.map(f32::from)) / 10.0).collect();
        let mut expected: Vec<u32> = Vec::new();
        for (index, &point) in points.iter().enumerate() {
            let is_near = |&at: &usize| expected[at] as usize == at && (points[at] - point).abs().max_element() < epsilon;
            expected.push((0..index).find(is_near).unwrap_or(index) as u32);
        }
        prop_assert_eq!(weld_targets(&points, epsilon), expected);
    }
}

#[test]
fn every_case_that_loads_cleanly_survives_writing() {
    let cases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap();
    let loaded = cases.filter_map(|case| obj::load(case.unwrap().path().join("model.obj")).ok());
    let clean: Vec<_> = loaded.filter(|loaded| loaded.warnings().is_empty()).collect();
    assert!(clean.len() > 80);
    for loaded in clean {
        assert_eq!(saved_and_loaded(loaded.model()).1, contents(loaded.model()));
    }
}

#[test]
fn tobj_reads_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let (source, copy) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("media/dragon_smooth.obj"), folder.path().join("a.obj"));
    obj::save(obj::load(&source).unwrap().model(), &copy).unwrap();
    let [before, after] = [source, copy].map(|path| {
        let (models, materials) = tobj::load_obj(path, &tobj::LoadOptions::default()).unwrap();
        let materials = materials.unwrap();
        let summary = |it: tobj::Model| {
            (it.name, it.mesh.positions, it.mesh.indices, materials[it.mesh.material_id.unwrap()].diffuse)
        };
        models.into_iter().map(summary).collect::<Vec<_>>()
    });
    assert_eq!(before, after);
}

#[test]
fn textures_with_awkward_names_and_unused_statements_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["-s 2 a.png", "b # c.png"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    fs::write(folder.path().join("in.mtl"), "newmtl a\nNi 1.45\nmap_Kd -clamp on ./-s 2 a.png\nmap_Ks \"b # c.png\"")
        .unwrap();
    fs::write(folder.path().join("in.obj"), "mtllib in.mtl\nv 0 0 0\nusemtl a\np 1").unwrap();
    let model = obj::load(folder.path().join("in.obj")).unwrap().into_model();
    assert!(model.materials()[0].map(MapKind::Diffuse).unwrap().file().is_some());
    let library = obj::save(&model, folder.path().join("out.obj")).unwrap().unwrap();
    assert!(fs::read_to_string(library).unwrap().contains("\nNi 1.45\n"));
    assert_eq!(contents(obj::load(folder.path().join("out.obj")).unwrap().model()), contents(&model));
}

#[test]
fn a_library_is_replaced_only_when_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let [model_path, library] = ["a.obj", "a.mtl"].map(|name| folder.path().join(name));
    fs::write(&library, "newmtl precious").unwrap();
    let model = parsed("v 0 0 0\nusemtl other\np 1");
    for _ in 0..2 {
        assert_eq!(obj::save(&model, &model_path).unwrap(), Some(folder.path().join("a-2.mtl")));
    }
    assert_eq!(fs::read_to_string(&library).unwrap(), "newmtl precious");
    assert_eq!(obj::load(&model_path).unwrap().warnings(), []);

    obj::save_with_library(&model, &model_path, &library).unwrap();
    assert!(fs::read_to_string(&library).unwrap().contains("newmtl other"));
    assert!(obj::save_with_library(&model, &model_path, &model_path).is_err());
}

#[test]
fn a_failure_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    // The line break could not stand in `mtllib`, which is found out only once writing has begun.
    let path = folder.path().join("a\nf 1 1 1.obj");
    fs::write(&path, "old").unwrap();
    assert!(obj::save(&parsed("v 0 0 0\nusemtl a\np 1"), &path).unwrap_err().to_string().contains("line break"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn damaged_vertices_keep_their_place() {
    let (again, _) = saved_and_loaded(&parsed("v 5 5 5\nv nan 0 0\nv 6 5 5\nv 5 6 5\nf 1 3 4"));
    assert_eq!(again.faces().get(0).unwrap().positions(), [0, 2, 3]);
    assert_eq!(again.dimensions(), Vec3::new(1.0, 1.0, 0.0));
}

#[test]
fn welding_joins_faces_and_removes_collapsed_ones() {
    let mut model =
        parsed("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 0 0\nv 1 1 0\nv 0 1.0001 0\nf 1 2 3\nf 2 4 5 6\ng sliver\nf 2 4 5");
    assert_eq!(model.weld(0.001), 2);
    assert_eq!(model.faces().iter().map(|face| face.positions()).collect::<Vec<_>>(), [[0, 1, 2], [1, 3, 2]]);
    assert_eq!(model.groups().len(), 1);
}

#[test]
fn unitizing_centres_an_off_centre_model() {
    let mut model = parsed("v 5000000 0 0\nv 5000004 0 0\nv 5000000 1 1\nf 1 2 3");
    assert_eq!(model.unitize(), 0.5);
    assert_eq!((model.origin().length(), model.positions()[0]), (0.0, Vec3::new(-1.0, -0.25, -0.25)));
}

#[test]
fn reversing_triangulating_and_new_normals_keep_the_surface() {
    let mut model = parsed("v 0 -1 0\nv 1 0 0\nv 0 1 0\nv 6 0 0\ng dart\nf 1 2 3 4\ng wire\nl 1 2");
    let normal = model.face_normals()[0];
    model.set_normals(Normals::Flat);
    model.reverse_winding();
    model.triangulate();
    assert_eq!((model.area(), model.face_normals(), model.normals()), (5.0, vec![-normal; 2], &[-normal][..]));
    assert_eq!(
        model.parts().map(|part| (part.faces(), part.lines())).collect::<Vec<_>>(),
        [(0..2, 0..0), (2..2, 0..1)]
    );
    model.set_normals(Normals::None);
    assert!(model.normals().is_empty() && model.faces().get(0).unwrap().corners().all(|it| it.normal().is_none()));
}

#[test]
fn a_stray_vertex_at_zero_leaves_a_survey_its_shape() {
    let survey = "v 512000.001 5412000.002 300\nv 512004.003 5412000.004 300\nv 512000.005 5412003.006 301\n";
    for stray in ["v 0 0 0\n", "v 0 0 0\nv 0 0 0\nv 0 0 0\nv 0 0 0\n", "v 0.1 0.1 0.1\n"] {
        let (clean, model) = (parsed(survey), parsed(&format!("{survey}{stray}")));
        assert_eq!((model.origin(), &model.positions()[..3]), (clean.origin(), clean.positions()));
    }
}

#[test]
fn a_shape_too_small_for_f32_keeps_its_place() {
    let model = parsed("v 1e-320 5 -7\nv 9e-320 5 -7\n");
    assert_eq!((model.origin().length(), model.positions()), (0.0, &[Vec3::new(0.0, 5.0, -7.0); 2][..]));
}

fn written_exactly(text: &str, edit: impl FnOnce(&mut Model)) -> String {
    let (mut model, mut written) = (Loader::new().exact(true).parse(text).unwrap().into_model(), Vec::new());
    edit(&mut model);
    obj::write(&model, None, &mut written).unwrap();
    String::from_utf8(written).unwrap().replace("# Written by wavelist\n", "")
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_exact_load_gives_back_every_number(
        text in "(v( (-?[1-9][0-9]{0,6}|541200[0-9])\\.([0-9]{0,6}[1-9]|25)){3}( 0\\.[0-9]{0,9}[1-9]|( 2[0-4][0-9]){3,4})?\n){1,6}\
                 (vt( 0\\.[0-9]{0,12}[1-9]){2,3}\n){0,2}(vn( -0\\.[0-9]{0,12}[1-9]){3}\n){0,2}"
    ) {
        prop_assert_eq!(written_exactly(&text, |_| ()), text);
    }
}

#[test]
fn an_edit_changes_only_its_own_numbers() {
    let text = "v 91250.118 437210.047 4.215 1 0 0\nv 91250.118 437210.047 4.215 0 1 0\nv 91250.118 437210.048 4.215 0 1 0\n\
        v 93810.563 437305.921 6.871\nv 93810.563 437305.921 6.871\nvt 0.123456789 0 0.5\nvn 0.123456789 0 1\n";
    let welded = text.replacen("v 93810.563 437305.921 6.871\n", "", 1);
    assert_eq!(written_exactly(text, |model| _ = model.weld(0.0)), welded);
    assert_eq!(written_exactly(text, |model| _ = model.weld(0.0005)), welded);
    assert_eq!(written_exactly(text, |model| _ = model.weld(0.01)).matches("v ").count(), 3);
    assert_eq!(
        written_exactly(text, Model::reverse_winding),
        text.replace("vn 0.123456789 0 1", "vn -0.123456789 0 -1")
    );
    assert!(written_exactly(text, |model| _ = model.unitize()).starts_with("v -1 "));
}

#[test]
fn an_exact_load_keeps_comments() {
    let text = "# Copyright someone\r\nv 0 0 0\n  # one vertex\n#MRGB ff00ff00\n# Written by wavelist\n";
    assert_eq!(written_exactly(text, |_| ()), "# Copyright someone\n# one vertex\nv 0 0 0 0 1 0\n");
}
