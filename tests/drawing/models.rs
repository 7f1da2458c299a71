//! Compiled models: lighting, shading and draw calls.

use wavelist::bake::Options;
use wavelist::legacy::{Buffers, Capability, LightModel};
use wavelist::model::Normals;
use wavelist::window::{self, Headless};

use crate::studio::*;

/// Two faces that lean 0.5 across for 1 along, and meet in a ridge down the middle at 53 degrees.
const ROOF: &str = "v -1 -1 0\nv 0 -1 0.5\nv 0 1 0.5\nv -1 1 0\nv 1 -1 0\nv 1 1 0\nf 1 2 3 4\nf 2 5 6 3\n";

#[test]
fn a_lit_quad_has_the_blinn_phong_colour() {
    let obj = format!("{SQUARE}vn 0.6 0 0.8\nusemtl a\nf 1//1 2//1 3//1 4//1");
    let model = model(&obj, "newmtl a\nKa 0.5 0 0\nKd 0.5 0.25 0\nKs 0 0.5 0.5\nNs 4\nKe 0 0 0.25");
    // The light, the eye and so the half vector are all +Z. The scene's ambient light is 0.2.
    let highlight = 0.5 * 0.8_f32.powi(4);
    let expected = [0.2 * 0.5 + 0.8 * 0.5, 0.8 * 0.25 + highlight, highlight + 0.25];
    for per_pixel in [false, true] {
        let picture = draw_with(&model, &Options::new(), |gl| gl.set_enabled(Capability::PerPixelLighting, per_pixel));
        assert_color(at(&picture, 0.3, -0.4), expected);
    }
}

#[test]
fn a_flat_face_is_one_colour_and_a_smooth_one_is_not() {
    let roof = model(ROOF, "");
    let flat = draw(&roof);
    assert_eq!(distinct_colors(&flat), 1);
    assert_color(at(&flat, 0.5, 0.0), [0.04 + 0.8 / 1.25_f32.sqrt(); 3]);

    let smooth = draw_with(&roof, &Options::new().normals(Normals::smooth(60.0)), |_| ());
    assert!(distinct_colors(&smooth) > 10);
    assert_color(at(&smooth, 0.0, 0.0), [0.84; 3]);
    assert_eq!(draw_with(&roof, &Options::new().normals(Normals::smooth(50.0)), |_| ()), flat);
}

#[test]
fn a_twisted_polygon_has_one_normal() {
    let options = Options::new().implicit_flat_normals(true);
    let twisted = model("v -1 -1 0.9\nv 1 -1 0\nv 1 1 0.2\nv -1 1 0\nf 1 2 3 4", "");
    assert_eq!(distinct_colors(&draw_with(&twisted, &options, |_| ())), 1);
}

#[test]
fn implicit_flat_normals_give_the_same_picture() {
    let tent = model("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 0.3 0.1 0.8\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 1 4 5", "");
    for two_sided in [false, true] {
        let [stored, implicit] = [false, true].map(|implicit| {
            let options = Options::new().implicit_flat_normals(implicit);
            draw_with(&tent, &options, |gl| gl.light_model(LightModel::TwoSide(two_sided)))
        });
        for (stored, &implicit) in stored.pixels().iter().zip(implicit.pixels()) {
            assert_color(implicit, [0, 1, 2].map(|channel| f32::from(stored[channel]) / 255.0));
        }
    }
}

#[test]
fn back_faces_are_lit_even_when_wound_against_their_normals() {
    for face in ["f 4 3 2 1", "vn 0 0 1\nf 4//1 3//1 2//1 1//1"] {
        let model = model(&format!("{SQUARE}{face}"), "");
        let picture =
            draw_with(&model, &Options::new().align_normals(true), |gl| gl.light_model(LightModel::TwoSide(true)));
        assert_color(at(&picture, 0.0, 0.0), [0.84; 3]);
    }
}

#[test]
fn a_frame_costs_one_draw_call_for_each_material() {
    let faces = "usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\nusemtl c\nf 1 2 3 4\n".repeat(50);
    let model = model(&format!("{SQUARE}{faces}"), "newmtl a\nnewmtl b\nnewmtl c");
    let mut headless = studio();
    let gl = headless.gl();
    let list = gl.compile(&model).unwrap();
    gl.call_list(&list).unwrap();
    let frame = gl.take_statistics();
    assert_eq!((frame.draw_calls, frame.indices), (3, 50 * 12));
}

#[test]
fn dropping_a_list_frees_its_buffers() {
    let mut headless = studio();
    #[allow(unsafe_code)]
    // SAFETY: this is the signature of `glIsBuffer`, and the context stays current.
    let is_buffer: extern "system" fn(u32) -> u8 = unsafe { std::mem::transmute(headless.proc_address(c"glIsBuffer")) };
    let buffers = || (1..100).filter(|&name| is_buffer(name) != 0).count();
    let before = buffers();
    let list = headless.gl().compile(&model(ROOF, "")).unwrap();
    assert!(buffers() > before);
    drop(list);
    assert_eq!(buffers(), before);
}

#[test]
fn edges_are_anti_aliased() {
    let triangle = model("v -1 -1 0\nv 1 -0.7 0\nv 0.2 1 0\nf 1 2 3", "");
    let [hard, soft] = [1, 4].map(|samples| {
        let mut headless = Headless::new(&window::Options::new().size(SIDE, SIDE).samples(samples)).unwrap();
        let gl = headless.gl();
        let list = gl.compile(&triangle).unwrap();
        gl.clear(Buffers::COLOR);
        gl.call_list(&list).unwrap();
        distinct_colors(&headless.picture().unwrap())
    });
    assert_eq!((hard, soft), (2, 5));
}

#[test]
fn a_texture_is_upright_and_has_mipmaps() {
    let folder = tempfile::tempdir().unwrap();
    // Green on top. Below, single-pixel stripes of white and black, which only mipmaps turn into an even grey.
    let pixel = |x: u32, y: u32| if y < 96 { [0, 255, 0, 255] } else { [[255; 4], [0, 0, 0, 255]][x as usize % 2] };
    wavelist::image::Image::from_fn(192, 192, pixel).save_png(folder.path().join("a.png")).unwrap();
    std::fs::write(folder.path().join("a.mtl"), "newmtl a\nKa 0 0 0\nmap_Kd a.png").unwrap();
    std::fs::write(folder.path().join("a.obj"), format!("mtllib a.mtl\n{SQUARE}usemtl a\nf 1/1 2/2 3/3 4/4")).unwrap();
    let picture = draw(wavelist::obj::load(folder.path().join("a.obj")).unwrap().model());
    assert_color(at(&picture, 0.0, 0.5), [0.0, 1.0, 0.0]);
    assert_color(at(&picture, 0.0, -0.5), [0.5; 3]);
    assert_color(at(&picture, 0.04, -0.5), [0.5; 3]);
}

#[test]
fn materials_given_to_groups_after_the_faces_colour_them() {
    let obj = format!("{SQUARE}g low\nf 1 2 3\ng high\nf 1 3 4\ngroup low\nusemtl red\ngroup high\nusemtl blue");
    let picture = draw(&model(&obj, "newmtl red\nKa 0\nKd 1 0 0\nnewmtl blue\nKa 0\nKd 0 0 1"));
    assert_color(at(&picture, 0.5, -0.5), [1.0, 0.0, 0.0]);
    assert_color(at(&picture, -0.5, 0.5), [0.0, 0.0, 1.0]);
}
