//! The labels, the divider and the legend of a comparison. They are part of the picture, also in a PNG.

use egui::{Align2, Color32, Context, FontId, LayerId, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::{BACKING, MARGIN};
use crate::model::Weighting;
use crate::viewer::choices::{Layout, Shading, Side};
use crate::viewer::draw::heat_color;
use crate::viewer::panes::panes;
use crate::viewer::scene::Scene;

pub const NO_DIFFERENCE: &str = "the normals can be compared only where both sides have the same faces";

pub fn side_name(side: Side) -> &'static str {
    match side.shading {
        Shading::File if side.model > 0 => "Second file",
        Shading::File => "File's normals",
        Shading::Flat => "Flat",
        Shading::Gouraud => "Gouraud",
        Shading::Smooth => "Smooth",
    }
}

pub fn label(scene: &Scene, side: Side) -> String {
    let state = &scene.state;
    let weighting = match state.weighting {
        Weighting::Uniform => ", unweighted",
        Weighting::Area => ", by area",
        Weighting::Angle => ", by angle",
        Weighting::Robust => "",
    };
    match (side.shading, scene.model(side.model)) {
        (Shading::Gouraud | Shading::Smooth, _) => format!("{}, crease {}°{weighting}", side_name(side), state.crease),
        (Shading::File, Some(subject)) if state.models_shown() > 1 => {
            let has_namesake = scene.models().filter(|other| other.name() == subject.name()).count() > 1;
            if has_namesake { subject.file.to_string() } else { subject.name() }
        }
        _ => side_name(side).into(),
    }
}

pub fn show(context: &Context, scene: &Scene, size: [u32; 2], difference_scale: Option<Option<f32>>) {
    let Some(layout) = scene.state.comparison().filter(|_| scene.current().is_some()) else { return };
    let points = |pixels: u32| pixels as f32 / context.pixels_per_point();
    let (painter, [width, height]) = (context.layer_painter(LayerId::background()), size.map(points));
    let bottom = context.content_rect().bottom();
    let top = bottom - height;
    let [left, right] = [0, 1].map(|place| label(scene, scene.state.sides[place]));
    let panes = panes(&scene.state, size);
    let line = |cut: f32, opacity: f32| {
        painter.vline(cut, top..=bottom, Stroke::new(1.5, Color32::from_gray(200).gamma_multiply(opacity)))
    };
    match layout {
        Layout::SideBySide => {
            panes[1..].iter().for_each(|pane| _ = line(points(pane.shown[0]), 0.3));
            for pane in panes {
                let [from, to] = pane.shown.map(points);
                pill(
                    &painter,
                    pos2(from.midpoint(to), top + MARGIN),
                    Align2::CENTER_TOP,
                    label(scene, pane.side),
                    to - from,
                );
            }
        }
        Layout::Divider => {
            let cut = points(panes[0].shown[1]);
            line(cut, 1.0);
            painter.circle(pos2(cut, top + height * 0.8), 7.0, BACKING, Stroke::new(1.5, Color32::from_gray(200)));
            pill(&painter, pos2(cut - MARGIN, top + MARGIN), Align2::RIGHT_TOP, left, width / 2.0);
            pill(&painter, pos2(cut + MARGIN, top + MARGIN), Align2::LEFT_TOP, right, width / 2.0);
        }
        Layout::Difference => {
            let title = if difference_scale == Some(None) {
                NO_DIFFERENCE.into()
            } else {
                format!("Angle between normals: {left} against {right}")
            };
            pill(&painter, pos2(width / 2.0, top + MARGIN), Align2::CENTER_TOP, title, width);
            difference_scale
                .flatten()
                .inspect(|&degrees| legend(&painter, pos2(width - MARGIN, top.midpoint(bottom)), degrees));
        }
    }
}

/// Text on a dark ground, which reads on any background.
fn pill(painter: &Painter, at: Pos2, align: Align2, text: String, room: f32) {
    let padding = vec2(10.0, 5.0);
    let text = painter.layout(text, FontId::proportional(17.0), Color32::WHITE, room - 2.0 * (MARGIN + padding.x));
    let ground = align.anchor_size(at, text.size() + 2.0 * padding);
    painter.rect_filled(ground, 6.0, BACKING);
    painter.galley(ground.min + padding, text, Color32::WHITE);
}

fn legend(painter: &Painter, right_center: Pos2, degrees: f32) {
    const BANDS: u32 = 32;
    let ground = Align2::RIGHT_CENTER.anchor_size(right_center, vec2(76.0, 200.0));
    let bar = Rect::from_min_size(ground.min + vec2(10.0, 14.0), vec2(14.0, 172.0));
    let height_of = |share: f32| bar.bottom() - share * bar.height();
    painter.rect_filled(ground, 6.0, BACKING);
    let mut mesh = egui::Mesh::default();
    for band in 0..=BANDS {
        let share = band as f32 / BANDS as f32;
        let [red, green, blue, _] = heat_color(share);
        [bar.left(), bar.right()]
            .into_iter()
            .for_each(|x| mesh.colored_vertex(pos2(x, height_of(share)), Color32::from_rgb(red, green, blue)));
        if band > 0 {
            mesh.add_triangle(2 * band - 2, 2 * band - 1, 2 * band);
            mesh.add_triangle(2 * band - 1, 2 * band + 1, 2 * band);
        }
    }
    painter.add(mesh);
    for (share, more) in [(0.0, ""), (0.5, ""), (1.0, if degrees < 180.0 { "+" } else { "" })] {
        let text = format!("{}°{more}", share * degrees);
        painter.text(
            pos2(bar.right() + 6.0, height_of(share)),
            Align2::LEFT_CENTER,
            text,
            FontId::proportional(14.0),
            Color32::WHITE,
        );
    }
}
