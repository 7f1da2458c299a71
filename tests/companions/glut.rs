//! Shapes and text.

use wavelist::glut::*;
use wavelist::legacy::*;
use wavelist::window::{Headless, Options};

use crate::reference::{answers, assert_same_pictures};

const BITMAP_FONTS: [BitmapFont; 7] = {
    use BitmapFont::*;
    [Fixed8By13, Fixed9By15, TimesRoman10, TimesRoman24, Helvetica10, Helvetica12, Helvetica18]
};

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn shapes_match_solid_and_wire_and_send_their_faces_in_the_same_order() {
    let names = "sphere cone cylinder torus cube tetrahedron octahedron dodecahedron icosahedron rhombic sponge teapot";
    let questions: Vec<_> =
        names.split(' ').flat_map(|name| [0.0, 1.0, 2.0].map(|style| (name, vec![style]))).collect();
    assert_same_pictures(&questions, 0.005, |gl, name, numbers| {
        let style = usize::from(numbers[0] > 0.0);
        if numbers[0] == 2.0 {
            gl.disable(Capability::DepthTest);
            gl.disable(Capability::CullFace);
            gl.shade_model(ShadeModel::Flat);
            gl.enable(Capability::Texture2d);
        }
        gl.set_enabled(Capability::Lighting, style == 1);
        gl.front_face(if name == "teapot" { FrontFace::Clockwise } else { FrontFace::CounterClockwise });
        match name {
            "sphere" => [wire_sphere, solid_sphere][style](gl, 1.3, 13, 9),
            "cone" => [wire_cone, solid_cone][style](gl, 1.1, 1.3, 11, 3),
            "cylinder" => [wire_cylinder, solid_cylinder][style](gl, 0.9, 1.1, 11, 3),
            "torus" => [wire_torus, solid_torus][style](gl, 0.4, 1.0, 9, 13),
            "cube" => [wire_cube, solid_cube][style](gl, 1.7),
            "tetrahedron" => [wire_tetrahedron, solid_tetrahedron][style](gl),
            "octahedron" => [wire_octahedron, solid_octahedron][style](gl),
            "dodecahedron" => [wire_dodecahedron, solid_dodecahedron][style](gl),
            "icosahedron" => [wire_icosahedron, solid_icosahedron][style](gl),
            "rhombic" => [wire_rhombic_dodecahedron, solid_rhombic_dodecahedron][style](gl),
            "sponge" => [wire_sierpinski_sponge, solid_sierpinski_sponge][style](gl, 2, [0.1, 0.2, 0.3], 1.4),
            _ => [wire_teapot, solid_teapot][style](gl, 1.0),
        }
        Ok(())
    });
}

#[test]
#[ignore = "needs an X server; scripts/test runs it"]
fn text_has_the_same_advances_and_ascii_the_same_pixels() {
    let bitmaps = BITMAP_FONTS
        .into_iter()
        .flat_map(|font| [bitmap_height(font)].into_iter().chain(('\x01'..='ÿ').map(move |it| bitmap_width(font, it))));
    let strokes = [StrokeFont::Roman, StrokeFont::MonoRoman].into_iter();
    let strokes = strokes
        .flat_map(|font| [stroke_height(font)].into_iter().chain((' '..='~').map(move |it| stroke_width(font, it))));
    let (ours, theirs): (Vec<_>, _) =
        (bitmaps.map(|it| it as f32).chain(strokes).collect(), answers(&[("widths", vec![])]).remove(0));
    assert!(ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() < 1e-2));

    let pages =
        |name, fonts| (0..fonts).flat_map(move |font| [32.0, 79.0].map(|first| (name, vec![font as f32, first])));
    let text = |first: f32| {
        let codes = Vec::from_iter((first as u8..).take(48).map(char::from));
        String::from_iter(codes.chunks(8).flat_map(|line| line.iter().chain(&['\n'])))
    };
    assert_same_pictures(&Vec::from_iter(pages("text", 7)), 0.0, |gl, _, numbers| {
        gl.disable(Capability::Lighting);
        gl.load_identity();
        gl.raster_pos2([-1.7, 1.4]);
        bitmap_string(gl, BITMAP_FONTS[numbers[0] as usize], &text(numbers[1]));
        Ok(())
    });
    assert_same_pictures(&Vec::from_iter(pages("strokes", 2)), 0.005, |gl, _, numbers| {
        gl.disable(Capability::Lighting);
        gl.load_identity();
        gl.translate([-1.7, 1.2, 0.0]);
        gl.scale([0.004, 0.004, 1.0]);
        stroke_string(gl, [StrokeFont::Roman, StrokeFont::MonoRoman][numbers[0] as usize], &text(numbers[1]));
        Ok(())
    });
}

#[test]
fn every_character_leaves_a_mark_near_its_own_cell() {
    let mut headless = Headless::new(&Options::new().size(64, 64).samples(1)).unwrap();
    let gl = headless.gl();
    gl.ortho_2d(-16.0, 48.0, -16.0, 48.0);
    for character in '!'..='~' {
        for font in BITMAP_FONTS {
            gl.clear(Buffers::COLOR);
            gl.raster_pos2([0.0, 0.0]);
            bitmap_character(gl, font, character);
            let (picture, width) = (gl.read_pixels(0, 0, 64, 64).unwrap(), bitmap_width(font, character));
            let columns: Vec<u32> = (0..64).filter(|&x| (0..64).any(|y| picture.pixel(x, y)[0] > 0)).collect();
            assert!(
                !columns.is_empty() && columns.iter().all(|x| (14..=18 + width).contains(x)),
                "{font:?} {character}: {columns:?}"
            );
            assert!((gl.get(get::CURRENT_RASTER_POSITION).x - 16.0 - width as f32).abs() < 1e-3);
        }
        gl.push_matrix();
        gl.scale([0.2; 3]);
        let tokens = gl.feedback(|gl| {
            stroke_character(gl, StrokeFont::Roman, character);
            gl.pop_matrix()
        });
        let width = 0.2 * stroke_width(StrokeFont::Roman, character);
        let is_inside = |token: &Token| {
            token.numbers(FeedbackType::Xy)[1..].iter().step_by(2).all(|x| (13.0..19.0 + width).contains(x))
        };
        assert!(tokens.as_ref().is_ok_and(|it| !it.is_empty() && it.iter().all(is_inside)), "{character}: {tokens:?}");
    }
}
