//! The vehicle's shadow, as a stencil volume.
//!
//! Its faces are counted where they pass the depth test. With the eye inside it they must be counted where they fail,
//! which costs the pixels of its far end too.

use wavelist::glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};
use wavelist::legacy::StencilAction::{DecrementWrap, IncrementWrap, Keep, Replace};
use wavelist::legacy::{BlendFactor, Capability, Comparison, Context, Error, Face, MatrixMode, Primitive};
use wavelist::model::{Bounds, Part};

use super::sky::SUN;
use super::state::with_transform;
use crate::drive::caster::ShadowCaster;
use crate::drive::game::Game;
use crate::drive::motion::Motion;
use crate::drive::vehicle::{Joint, Vehicle};

/// What is left of a colour in the shadow.
const SHADE: [f32; 3] = [0.5, 0.55, 0.68];
/// The stencil bit of what the shadow may fall on. The others count the faces of the volume.
const RECEIVER: u8 = 0x80;

/// Lets the shadow fall on what is drawn next. On the vehicle itself it would show every facet.
pub fn receive(gl: &mut Context) {
    gl.enable(Capability::StencilTest);
    gl.stencil_func(Comparison::Always, RECEIVER, u8::MAX);
    gl.stencil_op(Keep, Keep, Replace);
}

/// Keeps what is drawn next off the vehicle.
pub fn keep_to_receivers(gl: &mut Context) {
    gl.stencil_func(Comparison::Equal, RECEIVER, RECEIVER);
}

pub struct Shadow {
    casters: Vec<(Option<Joint>, ShadowCaster)>,
}

impl Shadow {
    pub fn new(vehicle: &Vehicle) -> Self {
        let model = &vehicle.model;
        let is_clear = |part: Part| part.material().is_some_and(|index| model.materials()[index].opacity() < 0.5);
        let caster =
            |joint| (joint, ShadowCaster::new(model, |part| vehicle.joint_of(part) == joint && !is_clear(part)));
        let is_outside = |joint: &Option<Joint>| !matches!(joint, Some(Joint::SteeringWheel { .. }));
        Self { casters: vehicle.pieces().filter(is_outside).map(caster).collect() }
    }

    pub fn draw(&self, gl: &mut Context, game: &Game, motion: &Motion, eye: Vec3) -> Result<(), Error> {
        // The volume ends just under the ground. One that ran to infinity would cost many more pixels.
        let pose = game.pose(motion);
        let buried = sweep(game, motion, pose, -0.2);
        let up = pose.y_axis.truncate();
        let floor = up.extend(-buried.iter().map(|point| point.dot(up)).fold(f32::INFINITY, f32::min));

        // Only the part of the volume near the ground has anything in it to shade, unless a tree or rock is near.
        let reach = buried.iter().map(|point| point.with_y(0.0).length()).fold(0.0, f32::max);
        let highest = if game.obstacles.near(motion.place, reach).next().is_some() { f32::INFINITY } else { 0.2 };
        scissor_round(gl, &[sweep(game, motion, pose, highest), buried].concat());

        gl.enable(Capability::StencilTest);
        gl.color_mask(false, false, false, false);
        gl.depth_mask(false);
        keep_to_receivers(gl);
        gl.stencil_mask(!RECEIVER);
        let is_inside = may_be_shaded(game, pose, eye);
        for (face, action) in [(Face::Front, DecrementWrap), (Face::Back, IncrementWrap)] {
            let (failed, passed) = if is_inside { (action, Keep) } else { (Keep, action) };
            gl.stencil_op_separate(face, Keep, failed, passed);
        }
        for (joint, caster) in &self.casters {
            let transform = pose * joint.map_or(Mat4::IDENTITY, |joint| joint.transform(motion));
            let (sun, floor) = (transform.inverse().transform_vector3(SUN), transform.transpose() * floor);
            with_transform(gl, transform, |gl| {
                let mut volume = gl.begin(Primitive::Triangles);
                caster.volume(sun, floor, is_inside, |[a, b, c]| _ = volume.vertex(a).vertex(b).vertex(c));
                Ok(())
            })?;
        }

        gl.color_mask(true, true, true, false);
        gl.disable(Capability::DepthTest);
        gl.stencil_func(Comparison::Less, RECEIVER, u8::MAX);
        gl.enable(Capability::Blend);
        gl.blend_func(BlendFactor::Zero, BlendFactor::SrcColor);
        gl.color(SHADE);
        cover_screen(gl)
    }
}

/// Whether a ray to the sun from the eye, or from the near plane round it, may meet the vehicle's box.
fn may_be_shaded(game: &Game, pose: Mat4, eye: Vec3) -> bool {
    let (from, along) = (pose.inverse().transform_point3(eye), pose.inverse().transform_vector3(SUN));
    let (middle, half) = (Vec3::Y * game.vehicle.size.y / 2.0, game.vehicle.size / 2.0 + 0.4);
    let [low, high] = [middle - half, middle + half].map(|corner| (corner - from) / along);
    low.min(high).max_element().max(0.0) <= low.max(high).min_element()
}

/// The corners of a box round the vehicle, each moved along the sun's ray until it is no higher above the ground than this.
fn sweep(game: &Game, motion: &Motion, pose: Mat4, height: f32) -> Vec<Vec3> {
    // Steered wheels stick out a little.
    let (middle, half) = (Vec3::Y * game.vehicle.size.y / 2.0, game.vehicle.size / 2.0 + 0.1);
    let corners = Bounds::of([middle - half, middle + half]).into_iter().flat_map(|bounds| bounds.corners());
    let lower = |mut point: Vec3| {
        while game.terrain.clearance(motion.place, point) > height {
            point -= SUN * 0.1;
        }
        point
    };
    corners.map(|corner| lower(pose.transform_point3(corner))).collect()
}

/// Keeps drawing to the pixels round some points and all that lies between them.
fn scissor_round(gl: &mut Context, points: &[Vec3]) {
    let to_clip = gl.matrix(MatrixMode::Projection) * gl.matrix(MatrixMode::Modelview);
    let past_near_plane = |point: &Vec4| point.z + point.w;
    let (seen, behind): (Vec<Vec4>, Vec<Vec4>) =
        points.iter().map(|point| to_clip * point.extend(1.0)).partition(|point| past_near_plane(point) > 0.0);
    let crossing = |from: &Vec4, to: &Vec4| from.lerp(*to, past_near_plane(from) / past_near_plane(&(from - to)));
    let crossings = seen.iter().flat_map(|from| behind.iter().map(move |to| crossing(from, to)));

    let [_, _, width, height] = gl.current_viewport();
    let size = Vec2::new(width as f32, height as f32);
    let on_screen =
        |point: Vec4| (((point.xy() / point.w + 1.0) / 2.0).clamp(Vec2::ZERO, Vec2::ONE) * size).extend(0.0);
    let area = Bounds::of(seen.iter().copied().chain(crossings).map(on_screen));
    let (corner, size) =
        area.map_or_else(Default::default, |area| (area.min().as_ivec3(), (area.size() + 2.0).as_uvec3()));
    gl.enable(Capability::ScissorTest);
    gl.scissor(corner.x, corner.y, size.x, size.y);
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
