//! Merging of draws, misuse, projection, lighting for each pixel, and several contexts.

use wavelist::glam::{Mat4, Vec3};
use wavelist::legacy::{
    Attribs, Capability, Context, DisplayList, Error, Face, Fog, Light, LightParam, MaterialParam, MatrixMode,
    PixelFormat, Primitive, ShadeModel, Texture, TextureOptions, project, unproject,
};

use crate::studio::{SIDE, assert_color, at, studio};

const RED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];

fn square(gl: &mut Context) {
    gl.rect(-1.0, -1.0, 1.0, 1.0);
}

/// The draw calls and indices since the last time.
fn work(gl: &mut Context) -> (u64, u64) {
    let statistics = gl.take_statistics();
    (statistics.draw_calls, statistics.indices)
}

fn list_of(gl: &mut Context, record: impl FnOnce(&mut Context)) -> Result<DisplayList, Error> {
    gl.new_list(|gl| {
        record(gl);
        Ok(())
    })
}

fn white_texel(gl: &mut Context) -> Texture {
    gl.tex_image_2d([1, 1], PixelFormat::Luminance, &[255], TextureOptions::new()).unwrap()
}

/// 100 squares and 100 triangles, with new colours and normals, and the same state set again, between them.
fn repetitive_blocks(gl: &mut Context) {
    for step in 0..100 {
        gl.enable(Capability::Lighting);
        gl.shade_model(ShadeModel::Flat);
        gl.material(Face::Front, MaterialParam::Diffuse(RED));
        gl.color([step as f32 / 100.0; 3]);
        gl.normal([0.0, step as f32, 1.0]);
        square(gl);
        gl.begin(Primitive::TriangleFan).vertex2([0.0, 0.0]).vertex2([1.0, 0.0]).vertex2([0.0, 1.0]);
    }
}

#[test]
fn consecutive_blocks_are_one_draw_until_the_state_changes() {
    let mut headless = studio();
    let gl = headless.gl();
    repetitive_blocks(gl);
    assert_eq!(work(gl), (1, 900));

    square(gl);
    gl.translate([0.1, 0.0, 0.0]);
    square(gl);
    gl.disable(Capability::Lighting);
    square(gl);
    gl.begin(Primitive::Points).vertex2([0.0, 0.0]);
    assert_eq!(work(gl), (4, 19));
}

#[test]
fn a_list_is_one_draw_for_each_real_change_of_state() {
    let mut headless = studio();
    let gl = headless.gl();
    let uniform = list_of(gl, repetitive_blocks).unwrap();
    let twice = list_of(gl, |gl| {
        repetitive_blocks(gl);
        gl.material(Face::Front, MaterialParam::Specular(RED));
        repetitive_blocks(gl);
    });
    assert_eq!(work(gl), (0, 0));
    gl.call_list(&uniform).unwrap();
    assert_eq!(work(gl), (1, 900));
    gl.call_list(&twice.unwrap()).unwrap();
    assert_eq!(work(gl), (2, 1800));
}

#[test]
fn vertices_that_complete_no_primitive_are_ignored() {
    let indices_of_0_to_5_vertices = [
        (Primitive::Points, [0, 1, 2, 3, 4, 5]),
        (Primitive::Lines, [0, 0, 2, 2, 4, 4]),
        (Primitive::LineStrip, [0, 0, 2, 4, 6, 8]),
        (Primitive::LineLoop, [0, 0, 4, 6, 8, 10]),
        (Primitive::Triangles, [0, 0, 0, 3, 3, 3]),
        (Primitive::TriangleStrip, [0, 0, 0, 3, 6, 9]),
        (Primitive::TriangleFan, [0, 0, 0, 3, 6, 9]),
        (Primitive::Quads, [0, 0, 0, 0, 6, 6]),
        (Primitive::QuadStrip, [0, 0, 0, 0, 6, 6]),
        (Primitive::Polygon, [0, 0, 0, 3, 6, 9]),
    ];
    let mut headless = studio();
    let gl = headless.gl();
    for (primitive, indices) in indices_of_0_to_5_vertices {
        for (count, expected) in indices.into_iter().enumerate() {
            let two_blocks = |gl: &mut Context| {
                for _ in 0..2 {
                    let mut block = gl.begin(primitive);
                    (0..count).for_each(|at| _ = block.vertex2([at as f32, (at % 2) as f32]));
                }
            };
            two_blocks(gl);
            assert_eq!(work(gl).1, 2 * expected, "{primitive:?} of {count}");
            let list = list_of(gl, two_blocks).unwrap();
            gl.call_list(&list).unwrap();
            assert_eq!(work(gl).1, 2 * expected, "{primitive:?} of {count}, in a list");
        }
    }
}

#[test]
fn a_pop_without_a_push_is_an_error() {
    let mut headless = studio();
    let gl = headless.gl();
    gl.push_matrix();
    gl.matrix_mode(MatrixMode::Texture);
    let error = gl.pop_matrix().unwrap_err();
    assert_eq!(error.to_string(), "pop_matrix on the Texture stack has no push_matrix to match");
    assert_eq!(gl.pop_attrib(), Err(Error::AttribStackUnderflow));
}

#[test]
fn a_pop_in_a_list_fails_when_it_is_called_and_the_rest_still_runs() {
    let mut headless = studio();
    let gl = headless.gl();
    let pops = gl.new_list(|gl| gl.pop_matrix().map(|()| square(gl))).unwrap();
    let outer = gl.new_list(|gl| gl.call_list(&pops)).unwrap();
    assert_eq!(gl.call_list(&outer), Err(Error::MatrixStackUnderflow(MatrixMode::Modelview)));
    assert_eq!(work(gl), (1, 6));
    gl.push_matrix();
    assert_eq!(gl.call_list(&outer), Ok(()));

    let pops = gl.new_list(Context::pop_attrib).unwrap();
    assert_eq!(gl.call_list(&pops), Err(Error::AttribStackUnderflow));
}

#[test]
fn pushes_that_are_never_popped_overflow() {
    let mut headless = studio();
    let gl = headless.gl();
    (0..2000).for_each(|_| gl.push_matrix());
    assert_eq!(gl.flush(), Err(Error::StackOverflow("matrix")));
    (0..2000).for_each(|_| gl.push_attrib(Attribs::ALL));
    assert_eq!(gl.flush(), Err(Error::StackOverflow("attribute")));
}

#[test]
fn a_list_cannot_be_made_to_call_itself() {
    let mut headless = studio();
    let gl = headless.gl();
    let inner = list_of(gl, square).unwrap();
    let outer = gl.new_list(|gl| gl.call_list(&inner)).unwrap();
    assert_eq!(gl.replace_list(&inner, |gl| gl.call_list(&inner)), Err(Error::RecursiveList));
    assert_eq!(gl.replace_list(&inner, |gl| gl.call_list(&outer)), Err(Error::RecursiveList));
    drop(inner);
    gl.call_list(&outer).unwrap();
    assert_eq!(work(gl), (1, 6), "the inner list keeps its contents, and outlives its handle");
}

#[test]
fn lists_nest_64_deep_and_no_deeper() {
    let mut headless = studio();
    let gl = headless.gl();
    let mut list = list_of(gl, square).unwrap();
    for depth in 2..=65 {
        list = gl.new_list(|gl| gl.call_list(&list)).unwrap();
        assert_eq!(gl.call_list(&list), if depth <= 64 { Ok(()) } else { Err(Error::NestedTooDeeply) });
    }
}

#[test]
fn objects_of_another_context_are_refused() {
    let (mut owner, mut other) = (studio(), studio());
    let (list, texture) = (list_of(owner.gl(), square).unwrap(), white_texel(owner.gl()));
    let gl = other.gl();
    let [foreign_list, foreign_texture] = ["display list", "texture"].map(|kind| Some(Error::ForeignObject(kind)));
    assert_eq!(gl.call_list(&list).err(), foreign_list);
    assert_eq!(gl.new_list(|gl| gl.call_list(&list)).err(), foreign_list);
    assert_eq!(gl.replace_list(&list, |_| Ok(())).err(), foreign_list);
    assert_eq!(list_of(gl, |gl| gl.bind_texture(&texture)).err(), foreign_texture);
    gl.bind_texture(&texture);
    assert_eq!(gl.flush().err(), foreign_texture);
}

#[test]
fn an_invalid_value_changes_nothing_and_is_reported_once() {
    type Misuse = fn(&mut Context);
    let misuses: [(&str, Misuse); 10] = [
        ("point size", |gl| gl.point_size(0.0)),
        ("line width", |gl| gl.line_width(f32::NAN)),
        ("spot cutoff", |gl| gl.light(Light::L0, LightParam::SpotCutoff(120.0))),
        ("attenuation", |gl| gl.light(Light::L0, LightParam::LinearAttenuation(-1.0))),
        ("shininess", |gl| gl.material(Face::Front, MaterialParam::Shininess(-1.0))),
        ("fog density", |gl| gl.fog(Fog::Density(-1.0))),
        ("frustum", |gl| gl.frustum(-1.0, 1.0, -1.0, 1.0, 0.0, 1.0)),
        ("ortho", |gl| gl.ortho_2d(1.0, 1.0, 0.0, 1.0)),
        ("perspective", |gl| gl.perspective(60.0, 0.0, 1.0, 2.0)),
        ("look_at", |gl| gl.look_at(Vec3::Y, Vec3::ZERO, Vec3::Y)),
    ];
    let mut headless = studio();
    let gl = headless.gl();
    for (subject, misuse) in misuses {
        misuse(gl);
        let error = gl.flush().unwrap_err();
        assert!(matches!(error, Error::InvalidValue(rule) if rule.contains(subject)), "{subject}: {error}");
        assert_eq!(list_of(gl, misuse), Err(error));
        assert_eq!(gl.flush(), Ok(()));
    }
    assert_eq!(gl.matrix(MatrixMode::Modelview), Mat4::IDENTITY);
    let short = gl.tex_image_2d([2, 2], PixelFormat::Rgb, &[0; 11], TextureOptions::new());
    assert!(matches!(short, Err(Error::InvalidValue(_))));
}

#[test]
fn project_and_unproject_match_a_worked_point() {
    let mut headless = studio();
    let gl = headless.gl();
    gl.translate([0.0, 0.0, -2.0]);
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_identity();
    gl.frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 3.0);
    let (modelview, projection) = (gl.matrix(MatrixMode::Modelview), gl.matrix(MatrixMode::Projection));
    let viewport = [10, 20, 200, 100];

    // The point is (1, -0.5, -2) from the eye, and (0.5, -0.25, 0.5) after the division by w.
    let (point, window) = (Vec3::new(1.0, -0.5, 0.0), Vec3::new(160.0, 57.5, 0.75));
    assert!(project(point, modelview, projection, viewport).unwrap().abs_diff_eq(window, 1e-4));
    assert!(unproject(window, modelview, projection, viewport).unwrap().abs_diff_eq(point, 1e-5));
    assert_eq!(project([1.0, 1.0, 2.0], modelview, projection, viewport), None);
    assert_eq!(unproject(window, Mat4::ZERO, projection, viewport), None);
}

#[test]
fn lighting_for_each_pixel_finds_the_light_between_the_vertices() {
    let draw = |per_pixel| {
        let mut headless = studio();
        let gl = headless.gl();
        gl.set_enabled(Capability::PerPixelLighting, per_pixel);
        gl.light(Light::L0, LightParam::Position([0.0, 0.0, 1.0, 1.0]));
        gl.material(Face::Front, MaterialParam::Diffuse([0.5, 0.5, 0.0, 1.0]));
        gl.material(Face::Front, MaterialParam::Specular([0.0, 0.4, 0.9, 1.0]));
        gl.material(Face::Front, MaterialParam::Shininess(20.0));
        square(gl);
        headless.picture().unwrap()
    };
    // The viewer lies along the normal, so the half vector makes half the light's angle with it.
    let expected = |x: f32, y: f32| {
        let angle = x.hypot(y).atan();
        let (ambient, diffuse, specular) = (0.2 * 0.2, 0.5 * angle.cos(), (angle / 2.0).cos().powi(20));
        [ambient + diffuse, ambient + diffuse + 0.4 * specular, ambient + 0.9 * specular]
    };
    let (per_pixel, per_vertex) = (draw(true), draw(false));
    for (column, row) in [(32, 32), (45, 20), (3, 58)] {
        let [x, y] = [column, row].map(|place| (2 * place + 1) as f32 / SIDE as f32 - 1.0);
        assert_color(per_pixel.pixel(column, row), expected(x, y));
        assert_color(per_vertex.pixel(column, row), expected(1.0, 1.0));
    }
}

#[test]
fn two_contexts_take_turns_on_one_thread() {
    let (mut first, mut second) = (studio(), studio());
    let colored_half = |gl: &mut Context, color: [f32; 3], side: f32| {
        gl.disable(Capability::Lighting);
        gl.color(color);
        gl.rect(0.0, -1.0, side, 1.0);
    };
    let red = list_of(first.gl(), |gl| colored_half(gl, [1.0, 0.0, 0.0], -1.0)).unwrap();
    let green = list_of(second.gl(), |gl| colored_half(gl, [0.0, 1.0, 0.0], 1.0)).unwrap();
    first.gl().call_list(&red).unwrap();
    // Both contexts give out the same names, so freeing these in the wrong one would spoil the green list.
    second.gl().flush().unwrap();
    drop(red);
    colored_half(first.gl(), [0.0, 0.0, 1.0], 1.0);
    second.gl().call_list(&green).unwrap();

    let picture = first.picture().unwrap();
    assert_eq!([at(&picture, -0.5, 0.0), at(&picture, 0.5, 0.0)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
    drop(first);
    let picture = second.picture().unwrap();
    assert_eq!([at(&picture, -0.5, 0.0), at(&picture, 0.5, 0.0)], [[0, 0, 0, 255], [0, 255, 0, 255]]);
}
