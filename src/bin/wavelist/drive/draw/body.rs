//! The vehicle: a display list for each wheel, and one for the rest.

use wavelist::bake::{self, bake};
use wavelist::glam::{Mat4, Vec3};
use wavelist::legacy::{Capability, Context, DisplayList, Error, Face, Light, LightModel, LightParam, MaterialParam};
use wavelist::material::MaterialImages;
use wavelist::model::Material;
use wavelist::render::{CompiledModel, Paint};

use super::state::{opaque, with_transform};
use crate::drive::motion::Motion;
use crate::drive::vehicle::{Joint, Vehicle};

pub struct Body {
    /// The fixed part comes last, so that its windows blend over the others.
    lists: Vec<(Option<Joint>, CompiledModel)>,
}

impl Body {
    pub fn new(gl: &mut Context, vehicle: &Vehicle, images: &MaterialImages) -> Result<Self, Error> {
        let model = &vehicle.model;
        let compile = |joint| {
            let others = model.parts().filter(|&part| vehicle.joint_of(part) != joint).map(|part| part.index());
            let batches = bake(
                model,
                &bake::Options::new().align_normals(true).split_back_to_back_faces(true).without_parts(others),
            );
            Ok((joint, CompiledModel::from_batches(gl, model, &batches, images, Paint::Materials)?))
        };
        Ok(Self { lists: vehicle.pieces().map(compile).collect::<Result<_, Error>>()? })
    }

    pub fn draw(
        &self,
        gl: &mut Context,
        motion: &Motion,
        list: fn(&CompiledModel) -> &DisplayList,
    ) -> Result<(), Error> {
        light(gl)?;
        // A model with no materials is drawn with whatever is set.
        let plain = Material::default();
        gl.color(plain.diffuse());
        gl.material(Face::FrontAndBack, MaterialParam::AmbientAndDiffuse(opaque(plain.diffuse())));
        gl.point_size(2.0);
        self.lists.iter().try_for_each(|(joint, piece)| {
            let transform = joint.map_or(Mat4::IDENTITY, |joint| joint.transform(motion));
            with_transform(gl, transform, |gl| gl.call_list(list(piece)))
        })
    }
}

/// Adds a light at the eye. It stands in for most of the ambient light, since exporters write anything for `Ka`.
fn light(gl: &mut Context) -> Result<(), Error> {
    gl.enable(Capability::Lighting);
    gl.light_model(LightModel::Ambient([0.28, 0.29, 0.32, 1.0]));
    gl.light_model(LightModel::TwoSide(true));
    gl.light_model(LightModel::LocalViewer(true));
    gl.enable(Light::L1);
    gl.light(Light::L1, LightParam::Diffuse(opaque(Vec3::splat(0.52))));
    gl.push_matrix();
    gl.load_identity();
    gl.light(Light::L1, LightParam::Position([0.0, 0.0, 0.0, 1.0]));
    gl.pop_matrix()
}
