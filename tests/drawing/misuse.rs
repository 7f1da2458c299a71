//! Values out of range in the calls that take sizes, slices and names.

use wavelist::legacy::*;

use crate::studio::studio;

const TARGET: TextureTarget = TextureTarget::Texture2d;

fn rgb(size: [u32; 2]) -> PixelLayout {
    PixelLayout::new(size, PixelFormat::Rgb)
}

#[test]
fn each_is_ignored_and_ends_nothing_unless_the_context_is_strict() {
    type Misuse = fn(&mut Context);
    let misuses: [(&str, Misuse); 15] = [
        ("line width", |gl| gl.line_width(0.0)),
        ("fewer numbers", |gl| gl.draw_pixels(rgb([2, 2]).alignment(4), &[255_u8; 12])),
        ("larger than any", |gl| gl.draw_pixels(rgb([u32::MAX; 2]), &[255_u8; 12])),
        ("alignment", |gl| gl.draw_pixels(rgb([1, 1]).alignment(0), &[255_u8; 12])),
        ("layout of bits", |gl| gl.bitmap(rgb([1, 1]), [0.0; 2], [0.0; 2], &[255; 3])),
        ("larger than any", |gl| gl.copy_pixels(i32::MIN, i32::MAX, u32::MAX, 1, PixelKind::Color)),
        ("power of two", |gl| gl.pixel_map(PixelMap::IndexToRed, &[0.0; 3])),
        ("past the end", |gl| gl.draw_elements(Primitive::Points, &Arrays::new(&[[0, 0]]), &[0_u8, 1])),
        ("past the end", |gl| {
            gl.draw_arrays(Primitive::Points, &Arrays::new(Array::new(&[0; 9], 5, 0)), 0..usize::MAX)
        }),
        ("fewer numbers", |gl| gl.map1(MapTarget::Vertex3, MapAxis::new(0.0, 1.0, usize::MAX, 3), &[0.0; 9])),
        ("2^24", |gl| gl.eval_mesh2(PolygonMode::Fill, i32::MIN..=i32::MAX, 0..=9)),
        ("mipmap level", |gl| gl.tex_image(TARGET, usize::MAX, InternalFormat::Rgb, false, rgb([1, 1]), &[0; 3])),
        ("no image", |gl| gl.tex_sub_image(TARGET, 0, [i32::MAX; 2], rgb([1, 1]), &[0; 3])),
        ("sphere map", |gl| gl.tex_gen(TexCoord::Q, TexGen::SphereMap)),
        ("shininess", |gl| _ = gl.begin(Primitive::Points).material(Face::Front, MaterialParam::Shininess(f32::NAN))),
    ];
    let mut headless = studio();
    let blank = headless.picture().unwrap();
    for (subject, misuse) in misuses {
        let is_named = |error| matches!(error, Some(Error::InvalidValue(rule) | Error::InvalidOperation(rule)) if rule.contains(subject));
        let gl = headless.gl();
        gl.set_strict(false);
        let list = gl.new_list(|gl| {
            misuse(gl);
            Ok(())
        });
        assert_eq!(gl.call_list(&list.unwrap()).and(gl.finish()), Ok(()), "{subject}");
        assert!(is_named(gl.take_error()) && gl.take_error().is_none(), "{subject}");
        gl.set_strict(true);
        misuse(gl);
        assert!(headless.picture().unwrap() == blank && is_named(headless.gl().flush().err()), "{subject}");
    }
}

#[test]
fn names_and_lists_in_blocks_are_checked() {
    let mut headless = studio();
    let gl = headless.gl();
    let hits = gl.select(|gl| {
        gl.load_name(3);
        gl.rect(-1.0, -1.0, 1.0, 1.0);
        Ok(())
    });
    assert!(hits.unwrap()[0].names.is_empty() && gl.take_error().unwrap().to_string().contains("push_name"));
    let moves = gl.new_list(|gl| gl.pop_matrix()).unwrap();
    gl.begin(Primitive::Points).call_list(&moves);
    assert!(gl.take_error().unwrap().to_string().contains("inside a block"));

    let twice = gl.new_list(|gl| gl.call_lists([0_u8, 0]).and(gl.call_lists([0_u8]))).unwrap();
    gl.list_base(std::slice::from_ref(&twice));
    assert_eq!(gl.call_list(&twice), Err(Error::NestedTooDeeply));
}

#[test]
fn wild_numbers_neither_panic_nor_hang() {
    const WILD: [f32; 8] = [0.0, 1.0, -1.0, 0.3, 1e-30, 3e38, f32::INFINITY, f32::NAN];
    let (mut headless, mut random) = (studio(), fastrand::Rng::with_seed(16));
    let gl = headless.gl();
    gl.set_strict(false);
    for turn in 0..400 {
        let [a, b, c, d, e, f] = [(); 6].map(|()| *random.choice(&WILD).unwrap());
        for capability in
            [Capability::LineStipple, Capability::LineSmooth, Capability::PointSmooth, Capability::PolygonSmooth]
        {
            gl.set_enabled(capability, random.bool());
        }
        gl.viewport(a as i32, b as i32, (64.0 * c) as u32, 64);
        gl.scissor(d as i32, e as i32, f as u32, 9);
        gl.set_enabled(Capability::ScissorTest, random.bool());
        gl.pixel_zoom(e, f);
        gl.raster_pos4([a, b, c, d]);
        gl.bitmap(PixelLayout::bits([8, 2]), [c, d], [e, f], &[0x5a, 0xff]);
        gl.draw_pixels(
            PixelLayout::new([2, 1], [PixelFormat::Red, PixelFormat::Depth, PixelFormat::Stencil][turn % 3]),
            &[a, b],
        );
        gl.copy_pixels(a as i32, f as i32, 3, 2, PixelKind::Color);
        gl.accum(AccumOp::Return, e);
        let primitive = [Primitive::Points, Primitive::LineLoop, Primitive::Triangles][turn % 3];
        gl.begin(primitive).vertex4([a, b, c, d]).vertex([e, f, 0.0]).vertex2([b, e]);
        assert_eq!(gl.flush(), Ok(()));
    }
}
