//! Models that no file on disk holds, and several in one scene.

use wavelist::glam::Vec3;
use wavelist::image::Image;
use wavelist::legacy::Capability;
use wavelist::model::{Corner, MapKind, Material, Model, TextureMap};
use wavelist::render::CompiledModel;
use wavelist::source::File;

use crate::studio::*;

#[test]
fn a_built_model_is_drawn_with_a_texture_made_of_bytes() {
    let mut png = Vec::new();
    Image::from_fn(2, 2, |_, _| [0, 255, 0, 255]).write_png(&mut png).unwrap();
    let color_with = |bytes: Vec<u8>| {
        let map = TextureMap::new(MapKind::Diffuse, File::from_bytes("green", bytes));
        let mut builder = Model::builder();
        builder.material(&Material::builder("m").ambient(Vec3::ZERO).map(map).build().unwrap());
        let corners = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|[x, y]| {
            Corner::new(builder.colored_position([x, y, 0.0], Vec3::X)).with_texcoord(builder.texcoord([x, y]))
        });
        builder.face(corners);
        at(&draw(&builder.build().unwrap()), 0.0, 0.0)
    };
    assert_color(color_with(png), [0.0, 1.0, 0.0]);
    // The vertex colours show only if the texture does not.
    assert_color(color_with(b"no image".into()), [1.0, 0.0, 0.0]);
}

#[test]
fn two_translucent_models_share_a_scene() {
    // Each is a pane of glass before a solid half: red before black on the left, and blue before green on the right.
    let models = [("-1", "1 0 0", "0 0 0", 0.9), ("1", "0 0 1", "0 1 0", 0.5)].map(|(side, glass, solid, depth)| {
        let obj = format!(
            "v -1 -1 {depth}\nv 3 -1 {depth}\nv -1 3 {depth}\nusemtl glass\nf 1 2 3\n\
             v 0 -3 0\nv {side} 0 0\nv 0 3 0\nusemtl solid\nf 4 5 6"
        );
        model(&obj, &format!("newmtl glass\nKd 0\nKa 0\nKe {glass}\nd 0.5\nnewmtl solid\nKd 0\nKa 0\nKe {solid}"))
    });
    let mut headless = studio();
    let gl = headless.gl();
    let [near, far] = models.map(|model| CompiledModel::new(gl, &model).unwrap());
    for list in [near.solid(), far.solid(), far.translucent(), near.translucent()] {
        gl.call_list(list).unwrap();
    }
    assert!(!gl.is_enabled(Capability::Blend));
    let picture = headless.picture().unwrap();
    assert_color(at(&picture, -0.5, 0.0), [0.5, 0.0, 0.25]);
    assert_color(at(&picture, 0.5, 0.0), [0.5, 0.25, 0.25]);
}
