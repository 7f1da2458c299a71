//! What is drawn round a model to help read it. All of it is in the model's own coordinates.

use glam::Vec3;

use crate::legacy::{BlendFactor, Capability, Comparison, Context, Error, Primitive};
use crate::model::Bounds;
use crate::render::CompiledModel;
use crate::viewer::scene::Pick;
use crate::viewer::scene::framing_box::Cut;
use crate::viewer::scene::loaded_model::LoadedModel;
use crate::viewer::tools::defects::Defect;
use crate::viewer::view::choices::Axis;

const AXIS_COLORS: [Vec3; 3] = [Vec3::new(0.95, 0.3, 0.3), Vec3::new(0.4, 0.85, 0.3), Vec3::new(0.3, 0.55, 1.0)];
/// A middle grey shows on the gradient, on black and on white.
const GREY: Vec3 = Vec3::splat(0.62);
const HIGHLIGHT: Vec3 = Vec3::new(0.1, 1.0, 0.85);

/// Blends in a way that also leaves the right alpha over a transparent background.
pub const BLEND: [BlendFactor; 4] =
    [BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha, BlendFactor::One, BlendFactor::OneMinusSrcAlpha];

pub fn blend(gl: &mut Context) {
    gl.enable(Capability::Blend);
    gl.blend_func_separate(BLEND[0], BLEND[1], BLEND[2], BLEND[3]);
}

/// The square of a texture, in tenths, with `u` in red and `v` in green.
pub fn unit_square(gl: &mut Context, pixel: f32) {
    blend(gl);
    gl.disable(Capability::DepthTest);
    gl.line_width(pixel);
    let mut lines = gl.begin(Primitive::Lines);
    for (along, across, color) in [(Vec3::X, Vec3::Y, AXIS_COLORS[0]), (Vec3::Y, Vec3::X, AXIS_COLORS[1])] {
        for tenth in 0..=10 {
            lines.color4(if tenth == 0 { color.extend(1.0) } else { GREY.extend(if tenth == 10 { 1.0 } else { 0.2 }) });
            lines.vertex(across * tenth as f32 / 10.0).vertex(across * tenth as f32 / 10.0 + along);
        }
    }
}

/// A grid at round coordinates under the model, and the directions of the axes from its corner.
pub fn grid(gl: &mut Context, loaded: &LoadedModel, up: Axis, pixel: f32) {
    let Some(bounds) = loaded.bounds else { return };
    let radius = loaded.radius();
    let decade = 10_f32.powf((radius / 3.0).log10().floor());
    let step =
        [5.0, 2.0, 1.0].map(|round| round * decade).into_iter().find(|&step| step <= radius / 3.0).unwrap_or(decade);
    let (up, vertical) = (up.direction(), up.direction().abs().max_position());
    let mut low = ((bounds.min() - 0.2 * radius) / step).floor() * step;
    let mut high = ((bounds.max() + 0.2 * radius) / step).ceil() * step;
    // Just below the model, so that a flat underside does not flicker through it.
    low[vertical] =
        if up[vertical] > 0.0 { bounds.min() } else { bounds.max() }[vertical] - up[vertical] * 0.001 * radius;
    high[vertical] = low[vertical];

    gl.depth_mask(false);
    blend(gl);
    gl.line_width(pixel);
    let mut lines = gl.begin(Primitive::Lines);
    lines.color4(GREY.extend(0.5));
    for axis in (0..3).filter(|&axis| axis != vertical) {
        for count in 0..=((high[axis] - low[axis]) / step).round().min(100.0) as u32 {
            let (mut from, mut to) = (low, high);
            from[axis] += count as f32 * step;
            to[axis] = from[axis];
            lines.vertex(from).vertex(to);
        }
    }
    lines.end();
    gl.line_width(3.0 * pixel);
    // A corner that is beside the model in the default view, not behind it.
    let mut corner = low;
    let forward = if vertical == 2 { 0 } else { 2 };
    corner[forward] = high[forward];
    let mut lines = gl.begin(Primitive::Lines);
    for (direction, color) in Vec3::AXES.into_iter().zip(AXIS_COLORS) {
        lines.color(color).vertex(corner).vertex(corner + direction * radius * 0.4);
    }
}

pub fn bounding_box(gl: &mut Context, bounds: Bounds) {
    gl.color(GREY + 0.15);
    box_edges(gl, bounds);
}

pub fn section_plane(gl: &mut Context, bounds: Bounds, cut: Cut) {
    let axis = cut.axis.direction().abs();
    gl.color(AXIS_COLORS[cut.axis.index()]);
    let flattened = bounds.corners().map(|corner| corner + (cut.level - corner) * axis);
    if let Some(outline) = Bounds::of(flattened) {
        box_edges(gl, outline);
    }
}

/// Those that the model hides show faintly through it.
pub fn defects(gl: &mut Context, layers: &[CompiledModel], pixel: f32) -> Result<(), Error> {
    gl.depth_mask(false);
    gl.line_width(3.0 * pixel);
    gl.point_size(6.0 * pixel);
    for (test, opacity) in [(Comparison::Greater, 0.22), (Comparison::LessOrEqual, 0.9)] {
        gl.depth_func(test);
        for (defect, layer) in Defect::ALL.into_iter().zip(layers) {
            gl.color4((Vec3::from(defect.color().map(f32::from)) / 255.0).extend(opacity));
            gl.call_list(layer.whole())?;
        }
    }
    Ok(())
}

fn box_edges(gl: &mut Context, bounds: Bounds) {
    let (corners, mut lines) = (bounds.corners(), gl.begin(Primitive::Lines));
    for (corner, bit) in
        (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))).filter(|(corner, bit)| corner & bit == 0)
    {
        lines.vertex(corners[corner]).vertex(corners[corner | bit]);
    }
}

pub fn picked_triangles<'a>(gl: &mut Context, picks: impl Iterator<Item = &'a Pick>, pixel: f32) {
    gl.line_width(2.0 * pixel);
    for (loaded, hit) in picks.filter_map(|pick| Some((&pick.loaded, pick.hit?))) {
        for (primitive, opacity) in [(Primitive::Triangles, 0.55), (Primitive::LineLoop, 1.0)] {
            let mut triangle = gl.begin(primitive);
            triangle.color4(HIGHLIGHT.extend(opacity));
            for corner in hit.triangle.corners().iter() {
                triangle.vertex(loaded.model.positions()[corner.position()]);
            }
        }
    }
}

/// The picked points, and the line that is measured.
pub fn picks<'a>(gl: &mut Context, picks: impl Iterator<Item = &'a Pick> + Clone, pixel: f32) {
    gl.line_width(2.0 * pixel);
    gl.disable(Capability::DepthTest);
    for (primitive, size, color) in [
        (Primitive::LineStrip, 1.0, Vec3::ONE),
        (Primitive::Points, 8.0, Vec3::ZERO),
        (Primitive::Points, 5.0, Vec3::ONE),
    ] {
        gl.point_size(size * pixel);
        let mut block = gl.begin(primitive);
        for pick in picks.clone() {
            block.color(color).vertex(pick.position);
        }
    }
}
