//! The labels, the divider and the legend of a comparison. They are part of the picture, also in a PNG.

use egui::{Align2, Color32, Context, FontId, LayerId, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::{BACKING, MARGIN};
use crate::model::{Normals, Weighting};
use crate::viewer::choices::{Layout, Lighting, Shading};
use crate::viewer::draw::Legend;
use crate::viewer::draw::heat::{COLOR_SCALE, heat_color};
use crate::viewer::panes::{Area, panes};
use crate::viewer::scene::Scene;
use crate::viewer::side::Side;

pub const NO_DIFFERENCE: &str = "the normals can be compared only where both sides have the same faces";

const LINE: Color32 = Color32::from_gray(200);

pub fn shading_name(shading: Shading) -> &'static str {
    match shading {
        Shading::Second => "Second file",
        Shading::File => "File's normals",
        Shading::Flat => "Flat",
        Shading::Gouraud => "Gouraud",
        Shading::Smooth => "Smooth (Phong)",
    }
}

pub fn description(scene: &Scene, side: Side) -> String {
    let name = match (side.shading, scene.model(side.model())) {
        (Shading::File | Shading::Second, Some(subject)) if scene.state.models_shown() > 1 => {
            let has_namesake = scene.models().filter(|other| other.name() == subject.name()).count() > 1;
            if has_namesake { subject.file.to_string() } else { subject.name() }
        }
        _ => shading_name(side.shading).into(),
    };
    match (scene.state.normals(side), side.lighting) {
        (Normals::Smooth { crease, weighting }, _) => {
            let weighting = match weighting {
                Weighting::Uniform => ", unweighted",
                Weighting::Area => ", by area",
                Weighting::Angle => ", by angle",
                Weighting::Robust => "",
            };
            format!("{name}, crease {crease}°{weighting}")
        }
        (_, Some(Lighting::Vertex)) => format!("{name}, lit at vertices"),
        (_, Some(Lighting::Pixel)) => format!("{name}, lit at pixels"),
        (_, None) => name,
    }
}

pub fn show(context: &Context, scene: &Scene, size: [u32; 2], meaning: Option<Legend>) {
    let state = &scene.state;
    if !state.has_captions() || scene.current().is_none() {
        return;
    }
    let (painter, scale) = (context.layer_painter(LayerId::background()), context.pixels_per_point());
    let top = context.content_rect().bottom() - size[1] as f32 / scale;
    let corner = |pixel: glam::UVec2| pos2(pixel.x as f32 / scale, top + pixel.y as f32 / scale);
    let rect = |area: Area| Rect::from_min_max(corner(area.min), corner(area.max));
    let label = |place: usize| match state.labels[place].trim() {
        "" => description(scene, state.shown_sides()[place]),
        own => own.into(),
    };
    let panes = panes(state, size);
    let (whole, below) = (rect(panes[0].view), vec2(0.0, MARGIN));
    if state.comparison() == Some(Layout::Difference) {
        let sides = format!("{} against {}", label(0), label(1));
        let (title, marks) = match meaning {
            None => return,
            Some(Legend::Unmatched) => (NO_DIFFERENCE.into(), None),
            Some(Legend::Degrees(end)) => (format!("Angle between normals: {sides}"), Some((end, "°", end < 180.0))),
            Some(Legend::Color(largest)) => {
                let title = format!("Difference in shaded colour, up to {:.0}%: {sides}", 100.0 * largest);
                (title, Some((100.0 * COLOR_SCALE, "%", true)))
            }
        };
        let size = 1.9 * whole.width() / title.chars().count() as f32;
        pill(&painter, whole.center_top() + below, Align2::CENTER_TOP, title, [size, whole.width()]);
        if let Some((end, unit, is_passed)) = marks {
            let marks = [
                format!("0{unit}"),
                format!("{}{unit}", end / 2.0),
                format!("{end}{unit}{}", if is_passed { "+" } else { "" }),
            ];
            legend(&painter, whole, marks, heat_color);
        }
        return;
    }
    let stroke = Stroke::new(1.5, LINE.gamma_multiply(if state.has_divider() { 1.0 } else { 0.3 }));
    for (place, pane) in panes.iter().enumerate() {
        let shown = rect(pane.shown);
        if pane.shown.max.x < size[0] {
            painter.vline(shown.right(), shown.y_range(), stroke);
        }
        if pane.shown.max.y < size[1] {
            painter.hline(shown.x_range(), shown.bottom(), stroke);
        }
        let (at, align, room) = match (state.has_divider(), place) {
            (false, _) => (shown.center_top(), Align2::CENTER_TOP, shown.width()),
            (true, 0) => (shown.right_top() - vec2(MARGIN, 0.0), Align2::RIGHT_TOP, whole.width() / 2.0),
            (true, _) => (shown.left_top() + vec2(MARGIN, 0.0), Align2::LEFT_TOP, whole.width() / 2.0),
        };
        pill(
            &painter,
            at + below * (shown.height() / 300.0).min(1.0),
            align,
            label(place),
            [(room / 17.0).min(shown.height() / 20.0), room],
        );
    }
}

/// Shows that the divider can be dragged, and so is no part of the picture.
pub fn handle(context: &Context, stage: Rect, divider: f32) {
    let center = stage.lerp_inside(vec2(divider, 0.8));
    context.layer_painter(LayerId::background()).circle(center, 7.0, BACKING, Stroke::new(1.5, LINE));
}

/// Text on a dark ground, which reads on any background. It has that size as far as that is sensible, and wraps within that room.
fn pill(painter: &Painter, at: Pos2, align: Align2, text: String, [size, room]: [f32; 2]) {
    let size = size.clamp(11.0, 17.0);
    let padding = vec2(0.6, 0.3) * size;
    let text = painter.layout(text, FontId::proportional(size), Color32::WHITE, room - 3.0 * padding.x);
    let ground = align.anchor_size(at, text.size() + 2.0 * padding);
    painter.rect_filled(ground, 6.0, BACKING);
    painter.galley(ground.min + padding, text, Color32::WHITE);
}

/// A scale of colours at the right, with marks at its bottom, its middle and its top.
fn legend(painter: &Painter, picture: Rect, marks: [String; 3], color: fn(f32) -> [u8; 4]) {
    const BANDS: u32 = 32;

    let marks = marks.map(|mark| painter.layout_no_wrap(mark, FontId::proportional(14.0), Color32::WHITE));
    let width = 40.0 + marks.iter().map(|mark| mark.size().x).fold(0.0, f32::max);
    let size = vec2(width, (0.5 * picture.height()).clamp(70.0, 200.0));
    let ground = Align2::RIGHT_CENTER.anchor_size(picture.right_center() - vec2(MARGIN, 0.0), size);
    let bar = Rect::from_min_size(ground.min + vec2(10.0, 14.0), vec2(14.0, size.y - 28.0));
    let height_of = |share: f32| bar.bottom() - share * bar.height();
    painter.rect_filled(ground, 6.0, BACKING);
    let mut mesh = egui::Mesh::default();
    for band in 0..=BANDS {
        let share = band as f32 / BANDS as f32;
        let [red, green, blue, _] = color(share);
        [bar.left(), bar.right()]
            .into_iter()
            .for_each(|x| mesh.colored_vertex(pos2(x, height_of(share)), Color32::from_rgb(red, green, blue)));
        if band > 0 {
            mesh.add_triangle(2 * band - 2, 2 * band - 1, 2 * band);
            mesh.add_triangle(2 * band - 1, 2 * band + 1, 2 * band);
        }
    }
    painter.add(mesh);
    for (share, mark) in [0.0, 0.5, 1.0].into_iter().zip(marks) {
        painter.galley(pos2(bar.right() + 6.0, height_of(share) - mark.size().y / 2.0), mark, Color32::WHITE);
    }
}
