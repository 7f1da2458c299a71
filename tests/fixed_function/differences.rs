//! Where Mesa 22.3 departs from the specification, or makes a choice that we do not follow.
//!
//! The other scenes avoid these cases. Here we draw each one, and the driver draws the same picture by another route.

use wavelist::legacy::{
    Capability, Face, Fog, FrontFace, Light, LightModel, LightParam, MaterialParam, MatrixMode, PolygonMode, Primitive,
    ShadeModel,
};

use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::compare::Agreement;
use crate::data::{Numbers, Pixels};
use crate::features::lighting::{TRACKED, lit};
use crate::features::texturing::textured;
use crate::features::{blocks, patterns};
use crate::ours::Ours;
use crate::real::Real;
use crate::scene::Scene;
use crate::shapes::{ball, example, ribbon, tint};

#[track_caller]
fn assert_same_picture(case: Vec<Command>, other_route: Vec<Command>) {
    let case = Scene::new("case", case);
    let real = |commands: Vec<Command>| Real::picture_of(&commands);
    let reference = real(Scene::new("other route", other_route).directly());
    println!("the driver on the case itself: {:?}", Agreement::between(&reference, &real(case.directly())));
    let mut ours = Ours::new();
    for commands in [case.directly(), case.through_lists()] {
        let agreement = Agreement::between(&reference, &ours.draw(&commands));
        assert!(agreement.is_enough(), "{agreement:?}");
    }
}

/// The same blocks, with each command inside them changed.
fn changed(mut shape: Vec<Command>, change: impl Fn(&mut Command)) -> Vec<Command> {
    for command in &mut shape {
        if let Begin(_, inside) = command {
            inside.iter_mut().for_each(&change);
        }
    }
    shape
}

#[test]
fn a_quad_is_always_split_from_its_second_vertex_to_its_fourth() {
    let corners = [[-1.0, -1.1, 0.0], [1.1, -0.9, 0.0], [1.0, 1.2, 0.0], [-0.9, 1.0, 0.0]];
    let through = |order: &[usize]| order.iter().flat_map(|&at| [Color(tint(at * at)), Vertex(corners[at])]).collect();
    assert_same_picture(
        vec![Begin(Primitive::Quads, through(&[0, 1, 2, 3]))],
        vec![Begin(Primitive::Triangles, through(&[0, 1, 3, 1, 2, 3]))],
    );
}

#[test]
fn colour_material_works_on_the_back_alone() {
    let inside_out = changed(ribbon(), |command| {
        if let Normal(normal) = command {
            *normal = normal.map(|it| -it);
        }
    });
    for properties in TRACKED {
        let state = |face| {
            let alike =
                |command| if let Material(_, param) = command { Material(Face::FrontAndBack, param) } else { command };
            let tracking = [TrackColor(face, properties), Enable(Capability::ColorMaterial)];
            script![..lit().into_iter().map(alike), SetLightModel(LightModel::TwoSide(true)), ..tracking]
        };
        assert_same_picture(
            script![..state(Face::Back), ..ribbon()],
            script![..state(Face::Front), Winding(FrontFace::Clockwise), ..inside_out.clone()],
        );
    }
}

#[test]
fn popping_the_enable_group_restores_the_lights() {
    let switched = [PushAttrib(vec![Group::Enable]), Disable(Light::L0.into()), PopAttrib];
    assert_same_picture(script![..lit(), ..switched, ..ball()], script![..lit(), ..ball()]);
}

#[test]
fn a_popped_texture_matrix_is_used() {
    let state = script![..textured(), UseMatrix(MatrixMode::Texture), Scale([0.6; 3]), ..ribbon()];
    let between = script![PushMatrix, Scale([2.0; 3]), ..ribbon(), PopMatrix, Disable(Capability::DepthTest)];
    assert_same_picture(
        script![..state.clone(), ..between, ..ball()],
        script![..state, Disable(Capability::DepthTest), ..ball()],
    );
}

#[test]
fn a_separate_highlight_is_clamped_before_fog() {
    let bright = Material(Face::Front, MaterialParam::Emission([0.7; 4]));
    let fog = [Enable(Capability::Fog), SetFog(Fog::Density(0.2))];
    let state = script![..lit(), bright, Shade(ShadeModel::Flat), ..fog];
    let separate = SetLightModel(LightModel::SeparateSpecular(true));
    assert_same_picture(script![..state.clone(), separate, ..ball()], script![..state, ..ball()]);
}

#[test]
fn fog_is_right_on_a_floor_that_passes_behind_the_eye() {
    let floor = |near: f32| {
        let corners = [[-9.0, -0.7, near], [9.0, -0.7, near], [9.0, -0.7, -4.3], [-9.0, -0.7, -4.3]];
        vec![Enable(Capability::Fog), SetFog(Fog::Density(0.2)), Begin(Primitive::Polygon, corners.map(Vertex).into())]
    };
    assert_same_picture(floor(12.0), floor(3.5));
}

#[test]
fn a_point_light_sees_a_vertex_where_its_w_puts_it() {
    let homogeneous = changed(ball(), |command| {
        if let Vertex([x, y, z]) = *command {
            *command = Vertex4([x, y, z, 1.0].map(|it| 2.0 * it));
        }
    });
    let state = script![..lit(), SetLight(Light::L0, LightParam::Position([1.0, 1.2, 2.0, 1.0]))];
    assert_same_picture(script![..state.clone(), ..homogeneous], script![..state, ..ball()]);
}

#[test]
fn strips_and_fans_have_no_edge_flags() {
    for primitive in [Primitive::TriangleStrip, Primitive::TriangleFan, Primitive::QuadStrip] {
        let outlined = || Polygons(Face::FrontAndBack, PolygonMode::Line);
        let flagged = blocks::before_vertices(example(primitive), |at| vec![EdgeFlag(at % 3 != 1)]);
        assert_same_picture(script![outlined(), ..flagged], script![outlined(), ..example(primitive)]);
    }
}

#[test]
fn an_outline_has_no_polygon_stipple() {
    let state = [Polygons(Face::Back, PolygonMode::Line), patterns::pattern(1), Enable(Capability::PolygonStipple)];
    let side = |culled| script![Enable(Capability::CullFace), Cull(culled), ..ribbon()];
    assert_same_picture(
        script![..state.clone(), ..ribbon()],
        script![..state, ..side(Face::Back), Disable(Capability::PolygonStipple), ..side(Face::Front)],
    );
}

#[test]
fn a_point_light_lights_a_raster_position_as_it_does_a_vertex() {
    let lamp = SetLight(Light::L0, LightParam::Position([1.0, 0.4, 1.0, 1.0]));
    let state = script![..lit(), lamp, Translate([0.25, 0.0, 0.0]), Normal([0.3, 0.2, 0.9])];
    let solid = Pixels { numbers: Numbers::U8(vec![255; 200]), ..Pixels::bytes([40, 40], None) };
    assert_same_picture(
        script![..state.clone(), RasterPos([0.0, 0.0, 0.0, 1.0]), Bitmap(solid, [20.0; 2], [0.0; 2])],
        script![..state, PointSize(40.0), Begin(Primitive::Points, vec![Vertex([0.0; 3])])],
    );
}

#[test]
fn a_stipple_keeps_its_pace_along_short_segments() {
    let line = |row: u8, parts: u16| {
        let place =
            |at: u16| Vertex([2.5 * f32::from(at) / f32::from(parts) - 1.245, 0.125 * f32::from(row) - 0.99, 0.0]);
        Begin(Primitive::LineStrip, (0..=parts).map(place).collect())
    };
    let lines =
        |parts| script![Enable(Capability::LineStipple), LineStipple(1, 0x00ff), ..(0..16).map(|row| line(row, parts))];
    assert_same_picture(lines(600), lines(1));
}
