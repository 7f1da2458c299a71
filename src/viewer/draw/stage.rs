//! The background and the lights.

use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::legacy::{
    Buffers, Capability, Context, Face, Fog, FogMode, Light, LightModel, LightParam, MaterialParam, MatrixMode,
    Primitive,
};
use crate::model::{Material, Model};
use crate::viewer::camera::{Camera, orientation};
use crate::viewer::state::Background;

const SKY: Vec3 = Vec3::new(0.33, 0.37, 0.43);
const GROUND: Vec3 = Vec3::new(0.16, 0.18, 0.22);

/// Each light's direction from the model, in the camera's axes, then its diffuse colour and its specular strength.
/// The user aims the first.
///
/// A warm key light shows form, and the others leave no visible face black. They stand in for ambient light, since
/// exporters write anything from black to white for `Ka`.
const LIGHTS: [(Vec3, Vec3, f32); 3] = [
    (Vec3::Z, Vec3::new(0.82, 0.80, 0.75), 0.55),
    (Vec3::new(0.9, 0.1, 0.3), Vec3::new(0.22, 0.24, 0.28), 0.0),
    (Vec3::new(-0.15, -0.45, 0.88), Vec3::splat(0.36), 0.0),
];
const AMBIENT: f32 = 0.08;

/// Clears the picture, by default to a calm gradient.
pub fn draw_background(gl: &mut Context, background: Background, [width, height]: [u32; 2]) {
    gl.viewport(0, 0, width, height);
    gl.clear_color(if let Background::Plain(color) = background { opaque(color) } else { [0.0; 4] });
    gl.clear(Buffers::COLOR | Buffers::DEPTH);
    if background == Background::Gradient {
        load_matrices(gl, Mat4::IDENTITY, Mat4::IDENTITY);
        let mut quad = gl.begin(Primitive::Quads);
        quad.color(GROUND).vertex2([-1.0, -1.0]).vertex2([1.0, -1.0]);
        quad.color(SKY).vertex2([1.0, 1.0]).vertex2([-1.0, 1.0]);
    }
}

/// The colour of the background at a share of the picture's height.
pub fn background_at(background: Background, height: f32) -> Vec4 {
    match background {
        Background::Gradient => GROUND.lerp(SKY, height).extend(1.0),
        Background::Plain(color) => color.extend(1.0),
        Background::Transparent => Vec4::ZERO,
    }
}

pub fn load_matrices(gl: &mut Context, projection: Mat4, modelview: Mat4) {
    gl.matrix_mode(MatrixMode::Projection);
    gl.load_matrix(projection);
    gl.matrix_mode(MatrixMode::Modelview);
    gl.load_matrix(modelview);
}

/// Sets up lights that follow the camera, and sets the look of a model that has no materials.
pub fn light(gl: &mut Context, key_angles: Vec2) {
    gl.load_identity();
    for (light, (direction, diffuse, specular)) in Light::ALL.into_iter().zip(LIGHTS) {
        let direction = if light == Light::L0 { orientation(key_angles) * direction } else { direction };
        gl.enable(light);
        gl.light(light, LightParam::Position(direction.extend(0.0).into()));
        gl.light(light, LightParam::Diffuse(opaque(diffuse)));
        gl.light(light, LightParam::Specular(opaque(Vec3::splat(specular))));
    }
    gl.light_model(LightModel::Ambient(opaque(Vec3::splat(AMBIENT))));
    gl.light_model(LightModel::TwoSide(true));
    gl.enable(Capability::Normalize);

    let plain = Material::default();
    gl.color(plain.diffuse());
    gl.material(Face::FrontAndBack, MaterialParam::AmbientAndDiffuse(opaque(plain.diffuse())));
    gl.material(Face::FrontAndBack, MaterialParam::Specular(opaque(plain.specular())));
    gl.material(Face::FrontAndBack, MaterialParam::Emission(opaque(Vec3::ZERO)));
    gl.material(Face::FrontAndBack, MaterialParam::Shininess(plain.shininess()));
}

/// Sizes lines and points in units of `pixel`, and fades a bare point cloud with depth to show its form.
pub fn style_lines_and_points(gl: &mut Context, model: &Model, camera: &Camera, pixel: f32) {
    let points = if model.is_point_cloud() { model.positions().len() } else { model.points().corner_count() };
    gl.line_width(1.5 * pixel);
    gl.point_size((400.0 / (points.max(1) as f32).sqrt()).clamp(1.5, 6.0) * pixel);

    gl.set_enabled(Capability::Fog, model.is_point_cloud() && !model.has_colors() && model.normals().is_empty());
    gl.fog(Fog::Mode(FogMode::Linear));
    gl.fog(Fog::Color(opaque(GROUND)));
    gl.fog(Fog::Start(camera.stage_depth() - 0.6));
    gl.fog(Fog::End(camera.stage_depth() + 1.1));
}

fn opaque(color: Vec3) -> [f32; 4] {
    color.extend(1.0).into()
}
