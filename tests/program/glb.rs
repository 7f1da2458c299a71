//! A GLB file looks as the viewer does.

use std::fs;

use serde_json::{Value, json};
use wavelist::image::Image;
use wavelist::source::File;

use crate::support::Folder;

const SQUARE: &str =
    "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    fn of(folder: &Folder, statements: &str) -> Self {
        folder.put("a.obj", SQUARE);
        folder.put("a.mtl", format!("newmtl m\n{statements}\n"));
        folder.ends("convert a.obj a.glb --strict", 0);
        let bytes = fs::read(folder.path("a.glb")).unwrap();
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self { json: serde_json::from_slice(&bytes[20..end]).unwrap(), buffer: bytes[end + 8..].into() }
    }

    fn material(&self) -> &Value {
        &self.json["materials"][0]
    }

    fn image(&self, reference: &Value) -> Image {
        let index = |value: &Value| value.as_u64().unwrap() as usize;
        let image = &self.json["images"][index(&self.json["textures"][index(&reference["index"])]["source"])];
        let view = &self.json["bufferViews"][index(&image["bufferView"])];
        let bytes = &self.buffer[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        Image::read(&File::from_bytes("a.png", bytes)).unwrap()
    }
}

/// The texel of a repeating image at a point, with `v` counted from the top.
fn texel(image: &Image, [u, v]: [f64; 2]) -> [u8; 4] {
    image.pixel(
        (u.rem_euclid(1.0) * f64::from(image.width())) as u32,
        (v.rem_euclid(1.0) * f64::from(image.height())) as u32,
    )
}

#[test]
fn an_unlit_material_has_the_colour_that_is_drawn() {
    let folder = Folder::new();
    let glb = Glb::of(&folder, "illum 0\nKd 1 0 0\nKe 0 1 0");
    assert_eq!(
        folder.draw(&["a.obj", "--azimuth", "0", "--elevation", "0"], "40x40").pixel(20, 20),
        [255, 255, 0, 255]
    );
    assert_eq!(glb.material()["pbrMetallicRoughness"]["baseColorFactor"], json!([1.0, 1.0, 0.0, 1.0]));
    assert_eq!(glb.material()["emissiveFactor"], json!([0.0, 0.0, 0.0]));
    assert_eq!(glb.json["extensionsUsed"], json!(["KHR_materials_unlit"]));
}

#[test]
fn emission_above_one_keeps_its_hue_and_its_strength() {
    let glb = Glb::of(&Folder::new(), "Ke 2 1 0");
    let strength =
        glb.material()["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].as_f64().unwrap();
    let light = [0, 1, 2].map(|channel| strength * glb.material()["emissiveFactor"][channel].as_f64().unwrap());
    assert!((light[0] - 4.9538).abs() < 1e-3 && (light[1] - 1.0).abs() < 1e-5 && light[2] == 0.0, "{light:?}");
}

#[test]
fn two_maps_in_one_texture_keep_their_own_places_and_all_their_texels() {
    let folder = Folder::new();
    let color = Image::from_fn(64, 32, |x, y| [if x < 32 { 255 } else { 0 }, if y < 16 { 255 } else { 0 }, 0, 255]);
    let mask = Image::from_fn(32, 64, |x, y| if x < 16 && y < 32 { [0, 0, 0, 255] } else { [255; 4] });
    color.save_png(folder.path("color.png")).and(mask.save_png(folder.path("mask.png"))).unwrap();
    let glb = Glb::of(&folder, "map_Kd color.png\nmap_d mask.png");
    let image = glb.image(&glb.material()["pbrMetallicRoughness"]["baseColorTexture"]);
    assert_eq!([image.width(), image.height()], [64, 64]);

    // Each has the scale and the offset along `u` and `v`.
    for placements in [
        [[4.0, 4.0, 0.0, 0.0], [1.0, 1.0, 0.0, 0.0]],
        [[1.0, 1.0, 0.25, 0.0], [2.0, -1.0, 0.0, 0.25]],
        [[1.37, 0.5, 0.0, 0.0], [1.0, 3.0, 0.0, 0.0]],
    ] {
        let [for_color, for_mask] = placements.map(|[s, t, u, v]: [f64; 4]| format!("-s {s} {t} 1 -o {u} {v} 0"));
        let glb = Glb::of(&folder, &format!("map_Kd {for_color} color.png\nmap_d {for_mask} mask.png"));
        let reference = &glb.material()["pbrMetallicRoughness"]["baseColorTexture"];
        let (image, transform) = (glb.image(reference), &reference["extensions"]["KHR_texture_transform"]);
        let spots = [0.07, 0.2, 0.44, 0.57, 0.8, 0.93];
        for [u, v] in spots.into_iter().flat_map(|u| spots.map(|v| [u, v])) {
            let [in_color, in_mask] = placements.map(|it| [u * it[0] + it[2], 1.0 - (v * it[1] + it[3])]);
            let moved = |axis: usize, value: f64| {
                value * transform["scale"][axis].as_f64().unwrap_or(1.0)
                    + transform["offset"][axis].as_f64().unwrap_or(0.0)
            };
            let ([red, green, blue, _], [alpha, ..]) = (texel(&color, in_color), texel(&mask, in_mask));
            assert_eq!(
                texel(&image, [moved(0, u), moved(1, 1.0 - v)]),
                [red, green, blue, alpha],
                "{placements:?} {u} {v}"
            );
        }
    }
}

#[test]
fn precision_is_named_only_where_it_is_lost() {
    let far = "v 5000000.001 0 0\nv 5000001 0 0\nv 5000000 1 0\nf 1 2 3\n";
    let folder = Folder::with(&[("far.obj", far), ("wide.obj", &far.replace("5000001", "5900000.002"))]);
    let says = |line| folder.ends(line, 0).stderr.contains("precision");
    assert_eq!(
        [says("convert far.obj a.glb"), says("convert far.obj a.stl"), says("convert wide.obj a.glb")],
        [false, true, true]
    );
}
