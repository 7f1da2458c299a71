//! Where Mesa 22.3 departs from the specification, or makes a choice that we do not follow.
//!
//! The other scenes avoid these cases. Here we draw each one, and the driver draws the same picture by another route.

use wavelist::legacy::{
    Capability, Face, Fog, FrontFace, Light, LightModel, LightParam, MaterialParam, MatrixMode, Primitive, ShadeModel,
};

use crate::command::Command::{self, *};
use crate::command::{Group, script};
use crate::compare::Agreement;
use crate::features::lighting::{TRACKED, lit};
use crate::features::texturing::textured;
use crate::ours::Ours;
use crate::real::Real;
use crate::scene::Scene;
use crate::shapes::{ball, ribbon, tint};

#[track_caller]
pub fn assert_same_picture(case: Vec<Command>, other_route: Vec<Command>) {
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
