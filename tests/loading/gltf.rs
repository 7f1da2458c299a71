//! Reading glTF and GLB.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use wavelist::bake::{Options, bake};
use wavelist::export::{self, Format};
use wavelist::glam::{DVec3, Vec2, Vec3};
use wavelist::model::{MapKind, Model};
use wavelist::obj::{self, LoadErrorKind, Loader};
use wavelist::source::{OutsideError, Source};

use crate::gltf_file::{Gltf, TRIANGLE, png};
use crate::support::{Folder, assert_near, assert_warnings, polygons, without_warnings};

const SQUARE: [f32; 12] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0];

#[track_caller]
fn model(gltf: &Gltf) -> Model {
    without_warnings(gltf.load().unwrap())
}

#[track_caller]
fn assert_refused(gltf: &Gltf, words: &str) {
    let error = gltf.load().unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

#[test]
fn nodes_place_their_meshes_and_a_mirrored_one_still_faces_outwards() {
    let mut gltf = Gltf::of(&TRIANGLE);
    gltf.attribute("NORMAL", "VEC3", &[0.6, 0.0, 0.8].repeat(3));
    let half = 0.5_f64.sqrt();
    gltf.json["nodes"] = json!([
        {"translation": [10, 0, 0], "children": [1, 2]},
        {"name": "left wheel", "mesh": 0, "rotation": [0, 0, half, half], "scale": [2, 2, 2]},
        {"name": "left wheel", "mesh": 0, "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]},
        {"name": "in no scene", "mesh": 0},
    ]);
    let model = model(&gltf);
    assert_eq!(model.objects().iter().map(ToString::to_string).collect::<Vec<_>>(), ["left wheel", "left wheel-2"]);
    assert_eq!(model.groups().len(), 2);
    assert_near(model.positions()[1], Vec3::new(10.0, 2.0, 0.0));
    assert_near(model.positions()[4], Vec3::new(8.0, 0.0, 5.0));
    assert_eq!(model.face_normals(), [Vec3::Z; 2]);
    assert_near(model.normals()[0], Vec3::new(0.0, 0.6, 0.8));
    assert_near(model.normals()[3], Vec3::new(-0.3, 0.0, 0.8).normalize());
}

#[test]
fn every_mode_gives_its_elements() {
    let of = |mode: u32| {
        let mut gltf = Gltf::of(&SQUARE);
        gltf.primitive()["mode"] = mode.into();
        model(&gltf)
    };
    let lines = |mode| of(mode).lines().iter().map(|line| line.positions().to_vec()).collect::<Vec<_>>();
    assert!(of(0).is_point_cloud() && of(0).positions().len() == 4);
    assert_eq!(lines(1), [[0, 1], [2, 3]]);
    assert_eq!(lines(2), [[0, 1, 2, 3, 0]]);
    assert_eq!(lines(3), [[0, 1, 2, 3]]);
    assert_eq!(polygons(&of(4)), [[0, 1, 2]]);
    assert_eq!(polygons(&of(5)), [[0, 1, 2], [1, 3, 2]]);
    assert_eq!(polygons(&of(6)), [[0, 1, 2], [0, 2, 3]]);
}

#[test]
fn a_primitive_takes_only_the_vertices_that_it_uses() {
    let mut gltf = Gltf::of(&SQUARE);
    gltf.primitive()["indices"] = gltf.indices(&[3, 2, 1]).into();
    let model = model(&gltf);
    assert_eq!(model.positions(), [Vec3::X, Vec3::Y, Vec3::new(1.0, 1.0, 0.0)]);
    assert_eq!(polygons(&model), [[2, 1, 0]]);
}

#[test]
fn accessors_may_be_quantized_interleaved_and_sparse() {
    let mut gltf = Gltf::of(&TRIANGLE);
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    // Three shorts and their padding, then a normal of three bytes and its own.
    let vertex = |x: i16, y: i16| [x.to_le_bytes(), y.to_le_bytes(), [0; 2], [0; 2], [0, 0], [128, 0]].concat();
    let view = gltf.view(&[vertex(0, 0), vertex(-300, 0), vertex(0, 7)].concat());
    gltf.json["bufferViews"][view]["byteStride"] = 12.into();
    let sparse = json!({
        "count": 1,
        "indices": {"bufferView": gltf.view(&[2]), "componentType": 5121},
        "values": {"bufferView": gltf.view(&vertex(1, 500)[..6])},
    });
    gltf.json["accessors"] = json!([
        {"bufferView": view, "componentType": 5122, "count": 3, "type": "VEC3", "sparse": sparse},
        {"bufferView": view, "byteOffset": 8, "componentType": 5120, "normalized": true, "count": 3, "type": "VEC3"},
    ]);
    gltf.primitive()["attributes"]["NORMAL"] = 1.into();
    assert_eq!(model(&gltf).positions(), [Vec3::ZERO, Vec3::new(-300.0, 0.0, 0.0), Vec3::new(1.0, 500.0, 0.0)]);
    assert_eq!(model(&gltf).normals(), [Vec3::NEG_Z; 3]);
    gltf.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    gltf.json["accessors"][0]["normalized"] = true.into();
    assert_eq!(model(&gltf).positions(), [Vec3::ZERO, Vec3::ZERO, Vec3::new(1.0, 500.0, 0.0) / 32767.0]);
}

#[test]
fn instances_morph_weights_and_skins_give_the_rest_pose() {
    let mut gltf = Gltf::of(&TRIANGLE);
    let (shift, places) = (gltf.floats("VEC3", &[0.0, 0.0, 4.0].repeat(3)), gltf.floats("VEC3", &TRIANGLE));
    gltf.primitive()["targets"] = json!([{"POSITION": shift}]);
    gltf.json["meshes"][0]["weights"] = json!([0.25]);
    gltf.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    let firsts: Vec<Vec3> = model(&gltf).positions().iter().step_by(3).copied().collect();
    assert_eq!(firsts, [Vec3::ZERO, Vec3::X, Vec3::Y].map(|place| place + Vec3::Z));

    let mut gltf = Gltf::of(&TRIANGLE);
    gltf.primitive()["attributes"]["JOINTS_0"] = gltf.accessor("VEC4", 5121, 3, &[0, 1, 0, 0].repeat(3)).into();
    gltf.attribute("WEIGHTS_0", "VEC4", &[0.75, 0.25, 0.0, 0.0].repeat(3));
    let bound = gltf.floats("MAT4", &wavelist::glam::Mat4::from_translation(Vec3::NEG_Y).to_cols_array().repeat(2));
    gltf.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": bound}]);
    gltf.json["nodes"] =
        json!([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 1, 0]}, {"translation": [0, 1, 8]}]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1, 2]);
    assert_near(model(&gltf).positions()[1], Vec3::new(1.0, 0.0, 2.0));
}

#[test]
fn a_survey_keeps_its_place_and_its_digits() {
    let far = obj::parse("v 5000000.001 0 0\nv 5000001 0 0\nv 5000000 1 0\nf 1 2 3\n").unwrap().into_model();
    let mut bytes = Vec::new();
    export::glb(&far, &mut bytes).unwrap();
    let model = without_warnings(Loader::new().read("a.glb", &bytes[..]).unwrap());
    assert!(model.precise_position(0).abs_diff_eq(DVec3::new(5000000.001, 0.0, 0.0), 1e-6));
    assert!(model.materials().is_empty());
}

#[test]
fn colours_become_srgb_and_those_of_vertices_take_in_the_materials() {
    let mut gltf = Gltf::of(&TRIANGLE);
    gltf.primitive()["attributes"]["COLOR_0"] = gltf.accessor("VEC4", 5121, 3, &[255, 0, 255, 51].repeat(3)).into();
    gltf.material(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.2140411, 1, 1, 0.5], "roughnessFactor": 0.25},
        "emissiveFactor": [0.5, 0, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
    }));
    let opaque = model(&gltf);
    let material = &opaque.materials()[0];
    assert_near(material.diffuse(), Vec3::new(0.5, 1.0, 1.0));
    assert_near(opaque.color(0).unwrap(), Vec3::new(0.5, 0.0, 1.0));
    assert_eq!((material.roughness(), material.metallic()), (Some(0.25), Some(1.0)));
    assert_eq!((material.emission(), material.opacity()), (Vec3::X, 1.0));
    gltf.json["materials"][0]["alphaMode"] = "BLEND".into();
    assert_eq!(model(&gltf).materials()[0].opacity(), 0.1);

    gltf.material(json!({"extensions": {"KHR_materials_unlit": {}}}));
    assert_eq!(model(&gltf).materials()[0].illumination(), 0);
    let glossy = json!({"diffuseFactor": [1, 0, 0, 1], "specularFactor": [0, 1, 0], "glossinessFactor": 0.5});
    gltf.material(json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}}));
    let material = model(&gltf).materials()[0].clone();
    assert_eq!((material.diffuse(), material.specular(), material.shininess()), (Vec3::X, Vec3::Y, 30.0));
}

#[test]
fn a_texture_is_read_where_its_set_and_its_transform_say() {
    // Where the third corner, at (0, 0.25), lies in the image, with `v` from the top.
    let place = |gltf: &Gltf| {
        let model = model(gltf);
        let map = model.materials()[0].map(MapKind::Diffuse).unwrap();
        let point = model.texcoords()[2] * map.scale() + map.offset();
        Vec2::new(point.x, 1.0 - point.y)
    };
    let mut gltf = Gltf::textured();
    gltf.attribute("TEXCOORD_1", "VEC2", &[0.5; 6]);
    let quarter = std::f32::consts::FRAC_PI_2;
    for (transform, wanted) in [
        (json!({}), [0.0, 0.25]),
        (json!({"scale": [3, 2], "offset": [0.1, 0.2]}), [0.1, 0.7]),
        (json!({"scale": [3, 2], "offset": [0.1, 0.2], "rotation": quarter}), [0.6, 0.2]),
        (json!({"texCoord": 1}), [0.5, 0.5]),
    ] {
        let texture = &mut gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"];
        texture["extensions"] = json!({"KHR_texture_transform": transform});
        assert!(place(&gltf).abs_diff_eq(wanted.into(), 1e-5), "{transform}: {}", place(&gltf));
    }
    gltf.json["materials"][0]["normalTexture"] = json!({"index": 0});
    assert_warnings(&gltf.load().unwrap(), &[(1, "other coordinates for texture 0")]);
}

#[test]
fn it_is_read_from_every_source() {
    let mut gltf = Gltf::textured();
    let glb = gltf.glb();
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&glb).unwrap();
    let packed = packed.finish().unwrap();
    let data = |bytes: &[u8]| format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes));
    let image = png([9, 8, 7, 255]);
    gltf.json["images"] = json!([{"uri": data(&image)}]);
    let inline = gltf.text(&data(&gltf.buffer));
    gltf.json["images"] = json!([{"uri": "maps/t%C3%BCr%20%231.png"}]);
    let files = [
        ("a.GLB", glb.clone()),
        ("b.glb.gz", packed.clone()),
        ("c.gltf", [&b"\xef\xbb\xbf"[..], &inline].concat()),
        ("d.gltf", gltf.text("my%20data.bin")),
        ("my data.bin", gltf.buffer.clone()),
        ("maps/tür #1.png", image.clone()),
    ];
    let folder = files.iter().fold(Folder::new(), |folder, (name, bytes)| folder.with(name, bytes));
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, bytes) in &files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    let zip = Source::zip("a.zip", io::Cursor::new(zip.finish().unwrap().into_inner())).unwrap();
    let sources = [Source::folder(folder.path("")), Source::memory(files), zip];
    let opened = sources.iter().flat_map(|source| source.models().unwrap()).map(|file| Loader::new().open(&file));
    let streamed = [&glb, &packed, &inline].map(|bytes| Loader::new().read("-", &bytes[..]));
    let mut found = Vec::new();
    for loaded in opened.chain(streamed).map(Result::unwrap) {
        found.push((loaded.format(), loaded.used_files().count(), loaded.paths().count()));
        let model = without_warnings(loaded);
        assert_eq!(model.area(), 0.5);
        assert_eq!(model.materials()[0].maps()[0].file().unwrap().read().unwrap(), image);
    }
    let each = [(Format::Glb, 0, 1), (Format::Glb, 0, 1), (Format::Gltf, 0, 1), (Format::Gltf, 2, 3)];
    assert_eq!(found, [&each.repeat(3)[..], &each[..3]].concat());
}

#[test]
fn what_is_lacking_is_named() {
    for name in ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_texture_basisu", "ACME_new"] {
        let mut gltf = Gltf::of(&TRIANGLE);
        gltf.json["extensionsUsed"] = json!([name, "KHR_texture_transform"]);
        assert_warnings(&gltf.load().unwrap(), &[(1, name)]);
        gltf.json["extensionsRequired"] = json!([name]);
        assert!(matches!(gltf.load().unwrap_err().kind(), LoadErrorKind::Unsupported(cause) if cause.contains(name)));
    }
    let mut gltf = Gltf::textured();
    gltf.json["images"] = json!([{"uri": "gone.png"}]);
    gltf.json["animations"] = json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}], "samplers": []}]);
    gltf.push("scenes", json!({"name": "empty"}));
    let loaded = gltf.load().unwrap();
    assert_warnings(&loaded, &[(1, "'gone.png' not found"), (1, "animations")]);
    assert_eq!(loaded.missing()[0].to_string(), "gone.png");
    let error = Loader::new().read("a.gltf", &gltf.text("gone.bin")[..]).unwrap_err().to_string();
    assert!(error.contains("buffer 'gone.bin' was not found"), "{error}");
    gltf.json["asset"]["version"] = "1.0".into();
    assert_refused(&gltf, "version '1.0'");
}

#[test]
fn no_writer_copies_a_buffer_from_outside() {
    let gltf = Gltf::of(&TRIANGLE);
    let folder =
        Folder::new().with("private/a.bin", &gltf.buffer).with("model/a.gltf", gltf.text("..%2Fprivate/a.bin"));
    let model = without_warnings(obj::load(folder.path("model/a.gltf")).unwrap());
    for model in [model.extract([0]), [&model, &model].into_iter().collect(), model] {
        for written in [
            obj::write(&model, None, io::sink()),
            export::stl(&model, io::sink()).map(drop),
            export::ply(&model, io::sink()).map(drop),
            export::glb(&model, io::sink()).map(drop),
        ] {
            assert!(written.unwrap_err().get_ref().unwrap().is::<OutsideError>());
        }
    }
    let allowed = Loader::new().root(folder.path("private")).load(folder.path("model/a.gltf")).unwrap();
    export::stl(allowed.model(), io::sink()).unwrap();
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    let with_nodes = |nodes: Vec<Value>| {
        let mut gltf = Gltf::of(&TRIANGLE);
        gltf.json["nodes"] = nodes.into();
        gltf
    };
    assert_refused(&with_nodes(vec![json!({"children": [1]}), json!({"children": [0]})]), "its own ancestor");
    let chain = |length: usize, copies: usize| {
        let links = (1..=length).map(|next| json!({"children": vec![next; copies]}));
        with_nodes(links.chain([json!({"mesh": 0})]).collect())
    };
    assert_refused(&chain(64, 2), "two parents");
    assert_eq!(model(&chain(20_000, 1)).faces().len(), 1);

    let mut wide = Gltf::of(&TRIANGLE.repeat(10_000));
    wide.json["nodes"] = vec![json!({"mesh": 0}); 2000].into();
    wide.json["scenes"][0]["nodes"] = (0..2000).collect();
    assert_refused(&wide, "too large");

    let mut gltf = Gltf::of(&TRIANGLE);
    for (count, words) in [(u64::MAX, "too large"), (40_000_000, "past the end")] {
        gltf.json["accessors"][0]["count"] = count.into();
        assert_refused(&gltf, words);
    }
    gltf.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_refused(&gltf, "no data");
}

#[test]
fn every_prefix_is_refused() {
    let gltf = Gltf::textured();
    let text = gltf.text(&format!("data:;base64,{}", BASE64_STANDARD.encode(&gltf.buffer)));
    for (name, bytes) in [("a.glb", gltf.glb()), ("a.gltf", text)] {
        assert!(Loader::new().read(name, &bytes[..]).is_ok());
        assert!((0..bytes.len()).all(|end| Loader::new().read(name, &bytes[..end]).is_err()));
    }
}

#[test]
fn any_wrong_value_or_byte_gives_an_error_or_a_sound_model() {
    fn pointers(value: &Value, at: String) -> Vec<String> {
        let inner: Vec<(String, &Value)> = match value {
            Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), value)).collect(),
            Value::Array(items) => items.iter().enumerate().map(|(key, value)| (key.to_string(), value)).collect(),
            _ => Vec::new(),
        };
        inner.into_iter().flat_map(|(key, value)| pointers(value, format!("{at}/{key}"))).chain([at.clone()]).collect()
    }
    let check = |bytes: &[u8]| match Loader::new().read("a.glb", bytes) {
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error}"),
        Ok(loaded) => {
            for batch in bake(loaded.model(), &Options::new()) {
                assert!(batch.indices().iter().all(|&at| batch.positions()[at as usize].is_finite()));
                assert!(batch.texcoords().iter().all(|it| it.is_finite()));
            }
            obj::write(loaded.model(), None, io::sink()).unwrap();
        }
    };
    let mut gltf = Gltf::textured();
    gltf.primitive()["indices"] = gltf.indices(&[0, 1, 2]).into();
    gltf.primitive()["mode"] = 4.into();
    gltf.attribute("NORMAL", "VEC3", &TRIANGLE);
    gltf.attribute("COLOR_0", "VEC3", &TRIANGLE);
    gltf.json["bufferViews"][0]["byteStride"] = 12.into();
    gltf.json["nodes"][0] = json!({"mesh": 0, "name": "a", "scale": [1, 1, 1], "rotation": [0, 0, 0, 1]});
    let numbers = [0, 1, 2, 5, 6, 5121, u64::from(u32::MAX), u64::MAX].map(Value::from);
    let others = [json!(-1), json!(1e38), json!(null), json!("\u{1b}\n"), json!([]), json!({})];
    for pointer in pointers(&gltf.json, String::new()).iter().filter(|pointer| !pointer.is_empty()) {
        for value in numbers.iter().chain(&others) {
            let mut changed = gltf.clone();
            *changed.json.pointer_mut(pointer).unwrap() = value.clone();
            check(&changed.glb());
        }
    }
    let bytes = gltf.glb();
    for (at, byte) in (0..bytes.len()).flat_map(|at| [(at, 0), (at, 0x7f), (at, 0xff)]) {
        check(&[&bytes[..at], &[byte], &bytes[at + 1..]].concat());
    }
}
