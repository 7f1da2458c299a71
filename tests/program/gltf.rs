//! glTF and GLB as the program draws and converts them.

use std::fs;

use serde_json::{Value, json};
use wavelist::image::Image;

use crate::gltf_file::{Gltf, png};
use crate::support::Folder;

/// A few pixels may differ, on edges, where a normal that was stored is now derived or two maps are filtered as one.
#[track_caller]
fn assert_same_picture(folder: &Folder, one: &str, other: &str) {
    let [first, second] = [folder.draw(&[one], "160x120"), folder.draw(&[other, "--strict"], "160x120")];
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2);
    let count = first.pixels().iter().zip(second.pixels()).filter(differs).count();
    assert!(count <= first.pixels().len() / 300, "{one} and {other} differ in {count} pixels");
}

#[test]
fn each_sample_reads_back_with_the_same_picture() {
    let folder = Folder::new();
    for name in ["ball", "car", "crate", "dragon", "dragon_smooth", "lantern", "scenery"] {
        let source = format!("{}/media/{name}.obj", env!("CARGO_MANIFEST_DIR"));
        folder.run(&["convert", &source, "a.glb"]).exits(0);
        assert_same_picture(&folder, &source, "a.glb");
    }
}

#[test]
fn each_kind_of_material_reads_back_with_the_same_picture_and_goes_on_to_obj_and_glb() {
    let folder = Folder::new();
    let pattern = Image::from_fn(16, 16, |x, y| [16 * x as u8, 16 * y as u8, 200, 255]);
    let mask = Image::from_fn(16, 16, |x, _| if x < 8 { [0, 0, 0, 255] } else { [255; 4] });
    pattern.save_png(folder.path("pattern.png")).and(mask.save_png(folder.path("mask.png"))).unwrap();
    // In one texture with the mask, the colours under its holes no longer blend into their edge.
    Image::from_fn(16, 16, |_, y| [90, 16 * y as u8, 200, 255]).save_png(folder.path("bands.png")).unwrap();
    folder.put("a.obj", format!("mtllib a.mtl\nusemtl Material #2\n{}", crate::support::BALL));
    for statements in [
        "Kd 0.2 0.4 0.9\nKs 1 0.5 0\nNs 80\nKe 0.2 0 0\nd 0.5",
        "illum 0\nKd 1 0.5 0.5\nmap_Kd -s 2 3 -o 0.25 0.5 pattern.png",
        "map_Kd -clamp on -s 2 2 pattern.png\nmap_Ks mask.png\nmap_Ke mask.png\nKe 0 0.3 0",
        "map_Kd bands.png\nmap_d mask.png",
        "Kd 0.9 0.7 0.2\nPm 1\nmap_Pr pattern.png\nnorm -bm 0.5 pattern.png",
    ] {
        folder.put("a.mtl", format!("newmtl Material #2\n{statements}\n"));
        folder.ends("convert a.obj a.glb --strict", 0);
        folder.ends("convert a.glb b.glb --strict", 0);
        fs::create_dir_all(folder.path("out")).unwrap();
        folder.ends("convert b.glb out/b.obj --strict", 0);
        assert_same_picture(&folder, "a.obj", "a.glb");
        assert_same_picture(&folder, "a.obj", "out/b.obj");
    }
}

/// An unlit square with a texture of one colour.
fn square(texel: [u8; 4], material: Value) -> Gltf {
    let mut gltf = Gltf::of(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0]);
    gltf.primitive()["mode"] = 5.into();
    gltf.attribute("TEXCOORD_0", "VEC2", &[0.5; 8]);
    gltf.json["images"] = json!([{"bufferView": gltf.view(&png(texel)), "name": "../../.bashrc"}]);
    gltf.json["textures"] = json!([{"source": 0}]);
    gltf.material(material);
    gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    gltf.json["materials"][0]["extensions"] = json!({"KHR_materials_unlit": {}});
    gltf
}

/// The middle of the picture, which a conversion to GLB must keep.
#[track_caller]
fn drawn(gltf: &Gltf) -> [u8; 4] {
    let folder = Folder::new();
    folder.put("a.glb", gltf.glb());
    folder.ends("convert a.glb b.glb --strict", 0);
    let middle =
        |name| folder.draw(&[name, "--no-background", "--azimuth", "0", "--elevation", "0"], "40x40").pixel(20, 20);
    let pixel = middle("a.glb");
    assert_eq!(middle("b.glb"), pixel);
    pixel
}

#[test]
fn the_alpha_mode_decides_what_a_textures_alpha_means() {
    let alpha = |material| drawn(&square([255, 0, 0, 100], material))[3];
    assert_eq!(alpha(json!({})), 255);
    assert_eq!(alpha(json!({"alphaMode": "BLEND"})), 100);
    assert_eq!(alpha(json!({"alphaMode": "MASK"})), 0);
    assert_eq!(alpha(json!({"alphaMode": "MASK", "alphaCutoff": 0.25})), 255);
}

#[test]
fn the_factor_and_the_vertex_colours_multiply_a_texture() {
    // In an MTL file this grey would be taken for one that nobody chose.
    let grey = json!({"pbrMetallicRoughness": {"baseColorFactor": [0.6038, 0.6038, 0.6038, 1]}});
    assert_eq!(drawn(&square([255, 255, 0, 255], grey)), [204, 204, 0, 255]);
    let mut gltf = square([255, 255, 0, 255], json!({}));
    gltf.attribute("COLOR_0", "VEC3", &[0.0, 1.0, 1.0].repeat(4));
    assert_eq!(drawn(&gltf), [0, 255, 0, 255]);
}

#[test]
fn converting_keeps_embedded_textures_and_sidedness_and_names_what_is_lost() {
    let folder = Folder::new();
    folder.put("a.glb", square([1, 2, 3, 100], json!({"doubleSided": false})).glb());
    assert!(folder.ends("convert a.glb a.obj", 0).stderr.contains("the alpha of a texture"));
    assert_eq!(fs::read(folder.path("bashrc.png")).unwrap(), png([1, 2, 3, 100]));
    assert!(folder.ends("convert a.glb a.glb", 1).stderr.contains("over itself"));
    assert!(folder.ends("convert a.glb a.gltf", 1).stderr.contains("should end in"));
    folder.ends("convert a.glb b.glb", 0);
    assert!(String::from_utf8_lossy(&fs::read(folder.path("b.glb")).unwrap()).contains(r#""doubleSided":false"#));
    for line in ["info a.glb --strict", "check a.glb", "diff a.glb a.obj", "convert b.glb b.glb --scale 2"] {
        folder.ends(line, 0);
    }
}

#[test]
fn files_that_uris_name_are_copied_only_from_the_models_folders() {
    let (folder, mut gltf) = (Folder::new(), Gltf::textured());
    gltf.json["images"] = json!([{"uri": "%2E%2E/private/photo.png"}]);
    for (name, bytes) in [
        ("private/photo.png", png([1, 2, 3, 255])),
        ("private/data.bin", gltf.buffer.clone()),
        ("model/a.bin", gltf.buffer.clone()),
        ("model/image.gltf", gltf.text("a.bin")),
        ("model/buffer.gltf", gltf.text("../private/data.bin")),
        ("out/other", Vec::new()),
    ] {
        folder.put(name, bytes);
    }
    folder.draw(&["model/buffer.gltf", "--strict"], "20x20");
    for format in ["obj", "stl", "ply", "glb"] {
        let refused = folder.ends(&format!("convert model/buffer.gltf out/a.{format}"), 1).stderr;
        assert!(refused.contains("data.bin") && refused.contains("--root"), "{refused}");
    }
    assert!(folder.ends("convert model/image.gltf out/a.glb", 1).stderr.contains("photo.png"));
    assert_eq!(fs::read_dir(folder.path("out")).unwrap().count(), 1);
    assert!(folder.ends("convert model/image.gltf out/a.obj", 0).stderr.contains("not copied"));
    assert!(!folder.path("out/photo.png").exists());
    folder.ends("convert model/buffer.gltf out/a.glb --root private --strict", 0);
    assert!(folder.ends("convert model/image.gltf out/b.obj --mtl model/a.bin", 1).stderr.contains("is read from"));
}
