//! Compiled models under selection, feedback and stipple.

use wavelist::glam::Vec3;
use wavelist::legacy::*;
use wavelist::model::{Normals, RayCaster};

use crate::studio::{SIDE, SQUARE, at, model, studio};

#[test]
fn picking_a_compiled_model_agrees_with_a_ray() {
    let mut dragon = wavelist::obj::load("media/dragon.obj").unwrap().into_model();
    dragon.unitize();
    let mut headless = studio();
    let (gl, rays) = (headless.gl(), RayCaster::new(&dragon));
    let (list, lens, viewport) =
        (gl.compile(&dragon).unwrap(), gl.matrix(MatrixMode::Projection), gl.get(get::VIEWPORT));
    let (before, mut met) = (gl.read_pixels(0, 0, SIDE, SIDE).unwrap(), 0);
    gl.matrix_mode(MatrixMode::Projection);
    for point in (0..100).map(|at| Vec3::new(0.163 * (at % 10) as f32 - 0.8, 0.131 * (at / 10) as f32 - 0.6, 2.0)) {
        let in_window = |point| project(point, Default::default(), lens, viewport).unwrap();
        let hits = gl.select(|gl| {
            gl.load_identity();
            gl.pick_matrix(in_window(point).truncate(), [0.01, 0.01], viewport);
            gl.mult_matrix(lens);
            gl.push_name(7);
            gl.call_list(&list)
        });
        match (&hits.unwrap()[..], rays.cast(point, Vec3::NEG_Z)) {
            ([], None) => {}
            ([hit], Some(ray)) if hit.names == [7] && (hit.near - in_window(ray.position).z).abs() < 1e-3 => met += 1,
            other => panic!("at {point}: {other:?}"),
        }
    }
    assert!(met > 15, "{met}");
    assert!(headless.picture().unwrap() == before);
}

#[test]
fn feedback_has_each_face_of_a_model_once_in_its_lit_colour() {
    let obj = format!("{SQUARE}usemtl glass\nf 1 2 3\nusemtl wall\nf 1 3 4\n");
    let mut square = model(&obj, "newmtl glass\nKa 0 0 0\nKd 0 0 1\nd 0.5\nnewmtl wall\nKa 0 0 0\nKd 1 0 0\n");
    for normals in [Normals::Flat, Normals::smooth(60.0)] {
        square.set_normals(normals);
        let mut headless = studio();
        let list = headless.gl().compile(&square).unwrap();
        let tokens = headless.gl().feedback(|gl| gl.call_list(&list)).unwrap();
        let [Token::Polygon(wall), Token::Polygon(glass)] = &tokens[..] else { panic!("{tokens:?}") };
        assert!(wall.iter().all(|it| it.color.abs_diff_eq([1.0, 0.0, 0.0, 1.0].into(), 1e-3)), "{wall:?}");
        assert!(glass.iter().all(|it| it.color.abs_diff_eq([0.0, 0.0, 1.0, 0.5].into(), 1e-3)), "{glass:?}");
        assert!(glass.iter().any(|it| it.position == [SIDE as f32, 0.0, 0.5, 1.0].into()), "{glass:?}");
    }
}

#[test]
fn a_models_outline_is_dashed_and_has_no_diagonal() {
    let mut headless = studio();
    let gl = headless.gl();
    let list = gl.compile(&model(&format!("{SQUARE}f 1 2 3 4\n"), "newmtl unused\n")).unwrap();
    gl.scale([0.78; 3]);
    gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
    gl.enable(Capability::LineStipple);
    gl.line_stipple(2, 0x3333);
    gl.call_list(&list).unwrap();
    let picture = headless.picture().unwrap();
    let lit = picture.pixels().iter().filter(|pixel| pixel[0] > 0).count();
    assert!((90..=110).contains(&lit) && at(&picture, 0.0, 0.0)[0] == 0, "{lit} of the outline's 200");
}

#[test]
fn feedback_marks_where_the_stipple_starts_again() {
    let corners = [[-0.5, 0.0], [0.0, 0.5], [0.0, 0.5], [0.5, 0.0]];
    let tokens = studio().gl().feedback(|gl| {
        let list = gl.new_list(|gl| {
            [Primitive::Lines, Primitive::LineStrip]
                .into_iter()
                .for_each(|it| gl.draw_arrays(it, &Arrays::new(&corners), 0..4));
            Ok(())
        })?;
        gl.call_list(&list)
    });
    let resets: Vec<_> = tokens.unwrap().iter().map(|token| matches!(token, Token::LineReset(_))).collect();
    assert_eq!(resets, [true, true, true, false, false]);
}
