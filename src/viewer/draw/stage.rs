//! The background and the lights.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use crate::image::Image;
use crate::legacy::{
    Attribs, BlendFactor, Buffers, Capability, Context, Error, Face, Fog, FogMode, Light, LightModel, LightParam,
    MaterialParam, MatrixMode, PixelFormat, Primitive, Texture, TextureOptions, Wrap,
};
use crate::model::{Material, Model};
use crate::render::{self, Equation};
use crate::viewer::view::camera::{Camera, orientation};
use crate::viewer::view::choices::{Channel, Look};
use crate::viewer::view::panes::Area;
use crate::viewer::view::side::Side;
use crate::viewer::view::state::{Background, State};

/// A model with no materials is mostly looked at for its shading, which a clear highlight shows.
const BARE_COLOR: Vec3 = Vec3::new(0.705, 0.71, 0.725);
const BARE_SPECULAR: f32 = 0.3;
const BARE_SHININESS: f32 = 60.0;

const SKY: Vec3 = Vec3::new(0.33, 0.37, 0.43);
const GROUND: Vec3 = Vec3::new(0.16, 0.18, 0.22);

/// The classic look: each light's direction from the model, in the camera's axes, then its diffuse colour and its specular strength.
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

pub fn plain_options() -> TextureOptions {
    TextureOptions::new().mipmaps(None).wrap(Wrap::ClampToEdge, Wrap::ClampToEdge)
}

pub fn plain_texture(gl: &mut Context, image: &Image) -> Result<Texture, Error> {
    let mut image = image.clone();
    image.flip();
    gl.tex_image_2d([image.width(), image.height()], PixelFormat::Rgba, image.pixels().as_flattened(), plain_options())
}

/// Blends a texture over an area, between two corners that are in pixels from its bottom left.
pub fn cover(
    gl: &mut Context,
    area: Area,
    corners: [Vec2; 2],
    texture: &Texture,
    blend: [BlendFactor; 4],
) -> Result<(), Error> {
    cover_parts(gl, area, corners, &[[Vec2::ZERO, Vec2::ONE]], texture, blend)
}

/// As [`cover`], with only the rectangles between these pairs of texture coordinates.
pub fn cover_parts(
    gl: &mut Context,
    area: Area,
    [min, max]: [Vec2; 2],
    parts: &[[Vec2; 2]],
    texture: &Texture,
    blend: [BlendFactor; 4],
) -> Result<(), Error> {
    let (x, y, width, height) = area.for_gl();
    gl.push_attrib(Attribs::ALL);
    gl.viewport(x, y, width, height);
    load_matrices(gl, Mat4::IDENTITY, Mat4::IDENTITY);
    for capability in [Capability::Blend, Capability::Texture2d] {
        gl.enable(capability);
    }
    gl.blend_func_separate(blend[0], blend[1], blend[2], blend[3]);
    gl.bind_texture(texture);
    let mut quad = gl.begin(Primitive::Quads);
    for corner in parts.iter().flat_map(|&[low, high]| [low, low.with_x(high.x), high, low.with_y(high.y)]) {
        let pixel = min + corner * (max - min);
        quad.color(Vec3::ONE).tex_coord(corner).vertex2(pixel / area.size().as_vec2() * 2.0 - 1.0);
    }
    quad.end();
    gl.pop_attrib()
}

/// Sets up lights that follow the camera, and the material of a model that has none. The caller resets the look.
pub fn light(gl: &mut Context, state: &State, side: Side, placement: Mat4) {
    let equation = match (state.channel, state.look) {
        (Channel::Normals, _) => Some(Equation::Normals),
        (Channel::Zebra, _) => Some(Equation::Zebra),
        (Channel::UvLayout | Channel::VertexColors, _) | (_, Look::Unlit) => Some(Equation::Unlit),
        (Channel::Shaded | Channel::Untextured | Channel::Clay, Look::Matcap) => Some(Equation::Matcap),
        (_, Look::Studio | Look::Matcap) => Some(Equation::Studio),
        (_, Look::Classic) => None,
    };
    let (key, to_eye) = (orientation(state.light) * Vec3::Z, state.camera.view() * placement);
    // The edges of a layout must show on any texture.
    let exposure = (state.exposure - if state.channel == Channel::UvLayout { 1.5 } else { 0.0 }).exp2();
    let to_model = Mat3::from_quat(to_eye.to_scale_rotation_translation().1.inverse());
    let [x, y, z] = [to_model.x_axis, to_model.y_axis, to_model.z_axis].map(|axis| axis.extend(0.0));
    gl.enable(Capability::Lighting);
    gl.enable(Capability::Normalize);
    gl.set_enabled(Capability::PerPixelLighting, state.is_lit_per_pixel(side));
    // A face that is turned over must show the normal that it has.
    gl.light_model(LightModel::TwoSide(equation != Some(Equation::Normals)));
    let mirrors = matches!(equation, Some(Equation::Studio | Equation::Zebra));
    gl.light_model(LightModel::LocalViewer(mirrors && !state.camera.is_orthographic));
    if equation.is_none() {
        gl.load_identity();
        light_classically(gl, key, exposure.powf(1.0 / 2.2));
        gl.load_matrix(to_eye);
    }

    let plain = Material::default();
    let (color, specular, shininess) = match equation {
        Some(Equation::Studio) => (BARE_COLOR, Vec3::splat(BARE_SPECULAR), BARE_SHININESS),
        _ => (plain.diffuse(), plain.specular(), plain.shininess()),
    };
    gl.color(plain.diffuse());
    gl.material(Face::FrontAndBack, MaterialParam::AmbientAndDiffuse(opaque(color)));
    gl.material(Face::FrontAndBack, MaterialParam::Specular(opaque(specular)));
    gl.material(Face::FrontAndBack, MaterialParam::Emission(opaque(Vec3::ZERO)));
    gl.material(Face::FrontAndBack, MaterialParam::Shininess(shininess));
    gl.model_look(render::Look {
        equation,
        parameters: [key.extend(exposure), x, y, z],
        shininess: state.shininess,
        specular: state.specular,
    });
}

/// A white light at the camera, which shows form and changes no hue.
pub fn light_evenly(gl: &mut Context) {
    for capability in [Capability::Lighting, Capability::Normalize] {
        gl.enable(capability);
    }
    gl.enable(Light::L0);
    gl.light_model(LightModel::TwoSide(true));
    gl.light_model(LightModel::Ambient(opaque(Vec3::splat(0.5))));
    gl.light(Light::L0, LightParam::Diffuse(opaque(Vec3::splat(0.5))));
    gl.material(Face::FrontAndBack, MaterialParam::AmbientAndDiffuse([1.0; 4]));
}

fn light_classically(gl: &mut Context, key: Vec3, brightness: f32) {
    for (light, (direction, diffuse, specular)) in Light::ALL.into_iter().zip(LIGHTS) {
        gl.enable(light);
        gl.light(light, LightParam::Position(if light == Light::L0 { key } else { direction }.extend(0.0).into()));
        gl.light(light, LightParam::Diffuse(opaque(diffuse * brightness)));
        gl.light(light, LightParam::Specular(opaque(Vec3::splat(specular * brightness))));
    }
    gl.light_model(LightModel::Ambient(opaque(Vec3::splat(AMBIENT * brightness))));
}

/// Sizes lines and points in units of `pixel`, and fades a bare point cloud with depth to show its form.
pub fn style_lines_and_points(gl: &mut Context, model: &Model, camera: &Camera, pixel: f32) {
    let points = if model.is_point_cloud() { model.positions().len() } else { model.points().corner_count() };
    gl.line_width(1.5 * pixel);
    gl.point_size((400.0 / (points.max(1) as f32).sqrt()).clamp(2.0, 6.0) * pixel);

    if !model.is_point_cloud() || model.has_colors() || !model.normals().is_empty() {
        return;
    }
    gl.color(Vec3::ONE);
    gl.enable(Capability::Fog);
    gl.fog(Fog::Mode(FogMode::Linear));
    gl.fog(Fog::Color(opaque(GROUND)));
    gl.fog(Fog::Start(camera.origin_depth() - 1.0));
    gl.fog(Fog::End(camera.origin_depth() + 3.0));
}

fn opaque(color: Vec3) -> [f32; 4] {
    color.extend(1.0).into()
}
