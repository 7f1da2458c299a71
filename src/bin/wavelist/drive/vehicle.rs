//! A model made ready to drive. It stands on zero and faces +z, so its left is +x.

use wavelist::glam::{Mat4, Quat, Vec3, vec3};
use wavelist::model::{Bounds, Model, Normals, Part};
use wavelist::obj::{Loaded, Loader};

use super::motion::Motion;

/// A model is scaled to just fit this width, height and length.
pub const MAX_SIZE: Vec3 = vec3(3.4, 2.6, 4.1);
/// From the middle of a steering wheel to the driver's eye.
const BEHIND_THE_WHEEL: Vec3 = vec3(0.0, 0.33, -0.6);
/// How much farther the steering wheel turns than the road wheels.
const STEERING_RATIO: f32 = 4.0;

pub fn our_car() -> Loaded {
    let loader = Loader::new().library("car.mtl", include_bytes!("../../../../media/car.mtl"));
    loader.parse(include_bytes!("../../../../media/car.obj")).expect("the built-in car is valid")
}

pub struct Vehicle {
    pub model: Model,
    pub size: Vec3,
    pub eye: Vec3,
    /// Each group that moves, with how it does.
    pub joints: Vec<(usize, Joint)>,
}

/// A part that moves against the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Joint {
    Wheel { center: Vec3, radius: f32 },
    SteeringWheel { center: Vec3, axis: Vec3 },
}

impl Vehicle {
    /// `None` for a model with no size.
    pub fn new(mut model: Model, orientation: Quat) -> Option<Self> {
        let bounds = drawn_bounds(&model)?;
        let size = (orientation.as_dquat() * (bounds.max().as_dvec3() - bounds.min().as_dvec3())).abs();
        let scale = Some((MAX_SIZE.as_dvec3() / size).min_element()).filter(|scale| scale.is_finite())?;
        let size = (size * scale).as_vec3();
        model.move_vertices(|_, position| ((position.as_dvec3() - bounds.center().as_dvec3()) * scale).as_vec3());
        model.rotate(orientation);
        model.translate(Vec3::Y * size.y / 2.0);
        if model.normals().is_empty() && model.parts().all(|part| part.smoothing_group() == 0) {
            model.set_normals(Normals::smooth(Normals::DEFAULT_CREASE));
        }

        let joints: Vec<_> =
            (0..model.groups().len()).filter_map(|group| Some((group, Joint::of(&model, group)?))).collect();
        let seat = joints.iter().find_map(|(_, joint)| match joint {
            Joint::SteeringWheel { center, .. } => Some(*center + BEHIND_THE_WHEEL),
            Joint::Wheel { .. } => None,
        });
        // With no steering wheel to sit behind, the driver rides on top.
        let eye = seat.unwrap_or(vec3(0.0, size.y + 0.5, -0.3 * size.z));
        Some(Self { model, size, eye, joints })
    }

    /// What moves as one: each joint, and last `None` for the body.
    pub fn pieces(&self) -> impl Iterator<Item = Option<Joint>> {
        self.joints.iter().map(|&(_, joint)| Some(joint)).chain([None])
    }

    /// The joint that a part moves with; `None` for the body.
    pub fn joint_of(&self, part: Part) -> Option<Joint> {
        self.joints.iter().find(|(group, _)| part.groups().contains(group)).map(|&(_, joint)| joint)
    }
}

impl Joint {
    /// A group moves if its name and its shape both say that it is a wheel.
    fn of(model: &Model, group: usize) -> Option<Self> {
        let name = model.groups()[group].to_str().map(str::to_lowercase).filter(|name| name.contains("wheel"))?;
        let corners = model.group_triangles(group).flat_map(|triangle| triangle.corners());
        let points: Vec<Vec3> = corners.map(|corner| model.positions()[corner.position()]).collect();
        let bounds = Bounds::of(points.iter().copied())?;
        let (center, size) = (bounds.center(), bounds.size());
        if name.contains("steering") {
            // Its rim lies in a plane that leans forward, and the highest point of the rim shows how far.
            let radius = points.iter().map(|point| point.distance(center)).fold(0.0, f32::max);
            let rim = points.iter().filter(|point| point.distance(center) > 0.99 * radius);
            let top = rim.max_by(|a, b| a.y.total_cmp(&b.y))?;
            return Some(Self::SteeringWheel { center, axis: (*top - center).cross(Vec3::X).try_normalize()? });
        }
        let is_upright_disc = (size.y - size.z).abs() < 0.1 * size.y && size.x < size.y;
        (is_upright_disc && bounds.min().y < 0.25 * size.y).then_some(Self::Wheel { center, radius: size.y / 2.0 })
    }

    pub fn transform(self, motion: &Motion) -> Mat4 {
        let (center, turn) = match self {
            Self::Wheel { center, radius } => {
                let spin = (motion.travelled / f64::from(radius)) % std::f64::consts::TAU;
                let steering = if center.z > 0.0 { motion.steering } else { 0.0 };
                (center, Quat::from_rotation_y(steering) * Quat::from_rotation_x(spin as f32))
            }
            Self::SteeringWheel { center, axis } => {
                (center, Quat::from_axis_angle(axis, STEERING_RATIO * motion.steering))
            }
        };
        Mat4::from_rotation_translation(turn, center) * Mat4::from_translation(-center)
    }
}

/// A stray vertex that nothing uses must not shrink the model.
fn drawn_bounds(model: &Model) -> Option<Bounds> {
    let used = [model.faces(), model.lines(), model.points()].into_iter().flat_map(|elements| elements.positions());
    Bounds::of(used.map(|&index| model.positions()[index as usize])).or_else(|| model.bounds())
}
