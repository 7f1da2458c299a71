//! Draws what the panel explains, and finds the colours that it gives.

use glam::camera::rh::proj::opengl;
use glam::{Mat4, Quat, Vec3, Vec4};

use super::stage;
use crate::bake::{Batch, Topology};
use crate::legacy::{Attribs, Capability, Context, Error, Primitive};
use crate::render::{CompiledModel, Look, Paint};
use crate::viewer::scene::material_override::MaterialOverride;
use crate::viewer::scene::{Pick, Scene};
use crate::viewer::tools::explain::{Blend, Fan};
use crate::viewer::tools::pick::Explanation;
use crate::viewer::view::side::Side;
use crate::viewer::view::state::Background;

pub const FACE_NORMAL_COLOR: Vec3 = Vec3::new(1.0, 0.8, 0.1);
pub const VERTEX_NORMAL_COLOR: Vec3 = Vec3::new(0.2, 0.9, 1.0);
pub const CREASE_COLOR: Vec3 = Vec3::new(1.0, 0.2, 0.15);

/// Tells the sectors of a fan apart.
pub fn sector_color(index: usize) -> Vec3 {
    const COLORS: [[f32; 3]; 5] =
        [[0.2, 0.9, 1.0], [0.5, 1.0, 0.3], [0.85, 0.5, 1.0], [1.0, 0.6, 0.3], [0.4, 0.55, 1.0]];
    COLORS[index % COLORS.len()].into()
}

/// As bytes of red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colors {
    pub corners: [[u8; 3]; 3],
    pub flat: [u8; 3],
    pub gouraud: [u8; 3],
    pub phong: [u8; 3],
}

/// In the coordinates of the model.
pub fn draw(gl: &mut Context, explanation: &Explanation, pixel: f32) {
    match explanation {
        Explanation::Vertex(fan) => draw_fan(gl, fan, pixel),
        Explanation::Point(blend) => draw_blend(gl, blend, pixel),
    }
}

fn draw_fan(gl: &mut Context, fan: &Fan, pixel: f32) {
    let faces = || fan.sectors.iter().enumerate().flat_map(|(at, it)| it.faces.iter().map(move |face| (at, face)));
    let length = faces().map(|(_, face)| 1.6 * face.center().distance(fan.position)).fold(0.0, f32::max);
    gl.depth_mask(false);
    gl.line_width(pixel);
    for (sector, face) in faces() {
        for (primitive, opacity) in [(Primitive::Polygon, 0.25), (Primitive::LineLoop, 0.9)] {
            let mut polygon = gl.begin(primitive);
            polygon.color4(sector_color(sector).extend(opacity));
            for &corner in &face.corners {
                polygon.vertex(corner);
            }
        }
    }
    gl.disable(Capability::DepthTest);
    for edge in fan.edges.iter().filter(|edge| edge.is_crease) {
        line(gl, CREASE_COLOR, fan.position, edge.end - fan.position, 3.0 * pixel);
    }
    for (_, face) in faces() {
        line(gl, FACE_NORMAL_COLOR, face.center(), 0.6 * length * face.normal, 2.0 * pixel);
    }
    for (index, sector) in fan.sectors.iter().enumerate() {
        line(gl, sector_color(index), fan.position, length * sector.normal, 3.0 * pixel);
    }
}

fn draw_blend(gl: &mut Context, blend: &Blend, pixel: f32) {
    let (point, length) = (point_of(blend), 0.7 * longest_edge(blend));
    gl.disable(Capability::DepthTest);
    for (place, (&corner, normal)) in blend.corners.iter().zip(blend.normals).enumerate() {
        line(gl, VERTEX_NORMAL_COLOR, corner, blend.corners[(place + 1) % 3] - corner, pixel);
        line(gl, VERTEX_NORMAL_COLOR, corner, length * normal, 2.0 * pixel);
    }
    line(gl, FACE_NORMAL_COLOR, point, 0.7 * length * blend.face_normal, 2.0 * pixel);
    line(gl, Vec3::ONE, point, length * blend.normal().normalize_or_zero(), 2.0 * pixel);
}

/// It has a dark border, to show on a pale model.
fn line(gl: &mut Context, color: Vec3, start: Vec3, step: Vec3, width: f32) {
    for (color, width) in [(Vec4::new(0.0, 0.0, 0.0, 0.5), width + 2.0), (color.extend(1.0), width)] {
        gl.line_width(width);
        gl.begin(Primitive::Lines).color4(color).vertex(start).vertex(start + step);
    }
}

fn point_of(blend: &Blend) -> Vec3 {
    blend.corners.iter().zip(blend.weights.to_array()).map(|(&corner, weight)| corner * weight).sum()
}

fn longest_edge(Blend { corners: [a, b, c], .. }: &Blend) -> f32 {
    a.distance(*b).max(b.distance(*c)).max(c.distance(*a))
}

/// Draws the triangle by itself in each shading, with its material and the lights, into a pixel each at the picture's corner.
/// So the colours are the renderer's own, in any look.
pub fn colors(gl: &mut Context, scene: &Scene, pick: &Pick, blend: &Blend) -> Result<Option<Colors>, Error> {
    let Some(hit) = pick.hit else { return Ok(None) };
    let (state, placement) = (&scene.state, scene.placement(&pick.loaded));
    let MaterialOverride { model, images } = pick.loaded.material_override(state.channel);
    let indices = hit.triangle.corners();
    let triangle = |corners: [Vec3; 3], sources: [usize; 3], normals: [Vec3; 3]| {
        let mut batch = Batch::unindexed(Topology::Triangles, corners.to_vec())?;
        batch.material = model.part_of_face(hit.face).and_then(|part| part.material());
        batch.normals = normals.into();
        let texcoords = sources.iter().map(|&at| Some(model.texcoords()[indices[at].texcoord()?]));
        batch.texcoords = texcoords.collect::<Option<_>>().unwrap_or_default();
        let colors = sources.iter().map(|&at| model.colors.get(indices[at].position()).filter(|it| !it.is_nan()));
        batch.colors = colors.map(|color| Some(color?.extend(1.0))).collect::<Option<_>>().unwrap_or_default();
        Some(batch)
    };
    // For a corner, the triangle is moved to lie round it, and is like that corner all over.
    let middle = blend.corners.iter().sum::<Vec3>() / 3.0;
    let at_corner = |at: usize| {
        let moved = blend.corners.map(|corner| corner - middle + blend.corners[at]);
        (triangle(moved, [at; 3], [blend.normals[at]; 3]), blend.corners[at], Side::GOURAUD)
    };
    // A point on an edge is taken from just inside.
    let point = point_of(blend).lerp(middle, 0.01);
    let at_point = |normals, side| (triangle(blend.corners, [0, 1, 2], normals), point, side);
    let samples = [
        at_corner(0),
        at_corner(1),
        at_corner(2),
        at_point([blend.face_normal; 3], Side::FLAT),
        at_point(blend.normals, Side::GOURAUD),
        at_point(blend.normals, Side::SMOOTH),
    ];

    let to_eye = state.camera.view() * placement;
    let reach = (0.002 * longest_edge(blend) * to_eye.x_axis.length()).max(1e-5);
    stage::draw_background(gl, Background::Transparent, [samples.len() as u32, 1]);
    for (column, (batch, point, side)) in (0..).zip(samples) {
        let list = CompiledModel::from_batches(gl, model, batch.as_slice(), images, Paint::Materials)?;
        let seen = to_eye.transform_point3(point);
        let heading = if state.camera.is_orthographic { Vec3::NEG_Z } else { seen.normalize_or(Vec3::NEG_Z) };
        let close_up = opengl::orthographic(-reach, reach, -reach, reach, -4.0, 4.0)
            * Mat4::from_quat(Quat::from_rotation_arc(heading, Vec3::NEG_Z))
            * Mat4::from_translation(-seen);
        gl.push_attrib(Attribs::ALL);
        gl.viewport(column, 0, 1, 1);
        gl.scissor(column, 0, 1, 1);
        gl.enable(Capability::ScissorTest);
        stage::load_matrices(gl, close_up, to_eye);
        stage::light(gl, state, side, placement);
        let drawn = gl.call_list(list.whole());
        gl.model_look(Look::default());
        drawn.and(gl.pop_attrib())?;
    }
    let drawn = gl.read_pixels(0, 0, 6, 1)?;
    let [a, b, c, flat, gouraud, phong] = std::array::from_fn(|column| {
        // Blending over nothing leaves a colour multiplied by its alpha.
        let [color @ .., alpha] = drawn.pixel(column as u32, 0).map(u32::from);
        color.map(|channel| (channel * 255 / alpha.max(1)).min(255) as u8)
    });
    Ok(Some(Colors { corners: [a, b, c], flat, gouraud, phong }))
}
