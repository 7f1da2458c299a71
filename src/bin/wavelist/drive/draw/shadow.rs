//! The vehicle's shadow, as a stencil volume.
//!
//! Faces of the volume are counted where they fail the depth test, which is also right with the eye inside it.

use wavelist::glam::{Mat4, Vec3};
use wavelist::legacy::StencilAction::{DecrementWrap, IncrementWrap, Keep};
use wavelist::legacy::{BlendFactor, Capability, Comparison, Context, Error, Face, MatrixMode, Primitive, project};
use wavelist::model::{Bounds, Part};

use super::sky::SUN;
use super::with_transform;
use crate::drive::caster::Caster;
use crate::drive::game::Game;
use crate::drive::motion::Motion;
use crate::drive::vehicle::{Joint, Vehicle};

/// What is left of a colour in the shadow.
const SHADE: [f32; 3] = [0.5, 0.55, 0.68];

pub struct Shadow {
    casters: Vec<(Option<Joint>, Caster)>,
}

impl Shadow {
    pub fn new(vehicle: &Vehicle) -> Self {
        let model = &vehicle.model;
        let is_clear = |part: Part| part.material().is_some_and(|index| model.materials()[index].opacity() < 0.5);
        let caster = |joint| (joint, Caster::new(model, |part| vehicle.joint_of(part) == joint && !is_clear(part)));
        Self { casters: vehicle.pieces().map(caster).collect() }
    }

    pub fn draw(&self, gl: &mut Context, game: &Game, motion: &Motion) -> Result<(), Error> {
        // The volume ends just under the ground. One that ran to infinity would cost many more pixels.
        let pose = game.pose(motion);
        let [corners, buried] = sweep(game, motion, pose);
        let up = pose.y_axis.truncate();
        let floor = up.extend(-buried.iter().map(|point| point.dot(up)).fold(f32::INFINITY, f32::min));

        gl.enable(Capability::StencilTest);
        gl.color_mask(false, false, false, false);
        gl.depth_mask(false);
        gl.stencil_op_separate(Face::Front, Keep, DecrementWrap, Keep);
        gl.stencil_op_separate(Face::Back, Keep, IncrementWrap, Keep);
        for (joint, caster) in &self.casters {
            let transform = pose * joint.map_or(Mat4::IDENTITY, |joint| joint.transform(motion));
            let (sun, floor) = (transform.inverse().transform_vector3(SUN), transform.transpose() * floor);
            with_transform(gl, transform, |gl| {
                let mut volume = gl.begin(Primitive::Triangles);
                caster.volume(sun, floor, |[a, b, c]| _ = volume.vertex(a).vertex(b).vertex(c));
                Ok(())
            })?;
        }

        scissor_round(gl, &[corners, buried].concat());
        gl.color_mask(true, true, true, false);
        gl.disable(Capability::DepthTest);
        gl.stencil_func(Comparison::NotEqual, 0, u8::MAX);
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::Zero, BlendFactor::SrcColor);
        gl.color(SHADE);
        cover_screen(gl)
    }
}

/// The corners of a box round the vehicle, and where the sun's rays through them are well under the ground.
fn sweep(game: &Game, motion: &Motion, pose: Mat4) -> [Vec<Vec3>; 2] {
    // Steered wheels stick out a little.
    let (middle, half) = (Vec3::Y * game.vehicle.size.y / 2.0, game.vehicle.size / 2.0 + 0.1);
    let corners = Bounds::of([middle - half, middle + half]).into_iter().flat_map(|bounds| bounds.corners());
    let corners: Vec<Vec3> = corners.map(|corner| pose.transform_point3(corner)).collect();
    let bury = |mut point: Vec3| {
        while game.terrain.clearance(motion.place, point) > -0.2 {
            point -= SUN * 0.1;
        }
        point
    };
    let buried = corners.iter().copied().map(bury).collect();
    [corners, buried]
}

/// Keeps drawing to the pixels round some points, unless one is too near the eye to tell.
fn scissor_round(gl: &mut Context, points: &[Vec3]) {
    let [modelview, projection] = [MatrixMode::Modelview, MatrixMode::Projection].map(|mode| gl.matrix(mode));
    let on_screen = |&point: &Vec3| {
        project(point, modelview, projection, gl.current_viewport()).filter(|at| (0.0..=1.0).contains(&at.z))
    };
    if let Some(area) = points.iter().map(on_screen).collect::<Option<Vec<_>>>().and_then(Bounds::of) {
        let (corner, size) = (area.min().floor().as_ivec3(), (area.size() + 2.0).as_uvec3());
        gl.enable(Capability::ScissorTest);
        gl.scissor(corner.x, corner.y, size.x, size.y);
    }
}

fn cover_screen(gl: &mut Context) -> Result<(), Error> {
    let modes = [MatrixMode::Modelview, MatrixMode::Projection];
    for mode in modes {
        gl.matrix_mode(mode);
        gl.push_matrix();
        gl.load_identity();
    }
    gl.rect(-1.0, -1.0, 1.0, 1.0);
    modes.into_iter().rev().try_for_each(|mode| {
        gl.matrix_mode(mode);
        gl.pop_matrix()
    })
}
