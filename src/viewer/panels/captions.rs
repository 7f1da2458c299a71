//! The labels, the divider and the legend of a comparison. They are part of the picture, also in a PNG.

use egui::{Align2, Color32, Context, FontId, LayerId, Painter, Pos2, Rect, Stroke, pos2, vec2};

use super::widgets::{MARGIN, PANEL_COLOR, count, rounded, size};
use crate::mesh::{Normals, Weighting};
use crate::viewer::draw;
use crate::viewer::draw::heat::{COLOR_SCALE, heat_color, signed_color};
use crate::viewer::scene::Scene;
use crate::viewer::scene::mesh_key::Measurement;
use crate::viewer::tools::defects::Defect;
use crate::viewer::view::choices::{Layout, Lighting, Shading};
use crate::viewer::view::panes::{Area, panes};
use crate::viewer::view::side::Side;
use crate::viewer::view::state::Switch;

pub const NO_DIFFERENCE: &str = "the normals can be compared only where both sides have the same faces";

/// In points. A label that would not fit is wrapped.
const MIN_LABEL_SIZE: f32 = 14.0;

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
        (Shading::File | Shading::Second, Some(loaded)) if scene.state.models_shown() > 1 => {
            let has_namesake = scene.models().filter(|other| other.name() == loaded.name()).count() > 1;
            if has_namesake { loaded.file.to_string() } else { loaded.name() }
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

/// What else there is to know about a side, a line each.
pub fn notes(scene: &Scene, side: Side, drawn: &draw::Painter) -> Vec<String> {
    let (mut notes, Some(loaded)) = (Vec::new(), scene.model(side.model())) else { return Vec::new() };
    let own_box = loaded.framing_box();
    let size = size(loaded.size.unwrap_or_default());
    if scene.state.is_on(Switch::FitEach) && scene.state.models_shown() > 1 {
        notes.push(format!("Fitted to the view by itself; its size is {size}"));
    } else if scene
        .shown_models()
        .any(|other| !other.framing_box().is_like(own_box) || !own_box.is_like(other.framing_box()))
    {
        notes.push(format!(
            "Size {size}, centre at {}",
            own_box.center().to_array().map(|at| rounded(at + 0.0, 4)).join(", ")
        ));
    }
    if let Some(cut) = scene.cut(loaded) {
        // As many digits as tell places in this model apart.
        let level = loaded.model.origin()[cut.axis.index()] + f64::from(cut.level);
        let step = 10_f64.powf(f64::from(loaded.radius()).log10().floor() - 4.0);
        let area = match drawn.section(scene, side) {
            Some(Measurement::Section { area, is_open: false }) if !area.is_nan() => {
                format!("area {}", rounded(area, 6))
            }
            Some(Measurement::Section { area, .. }) if area > 0.0 => {
                format!("area {} where it is closed", rounded(area, 6))
            }
            Some(_) => "open, so with no area".into(),
            None => "…".into(),
        };
        let level = rounded((level / step).round() * step + 0.0, 12);
        notes.push(format!("Section at {} = {level}, {area}", ["x", "y", "z"][cut.axis.index()]));
    }
    let soundness = loaded.measures.get().filter(|_| scene.state.is_on(Switch::Defects)).map(|it| &it.soundness);
    notes.extend(soundness.filter(|soundness| soundness.is_sound()).map(|_| "No defects".into()));
    notes
}

pub fn show(context: &Context, scene: &Scene, size: [u32; 2], drawn: &draw::Painter) {
    let state = &scene.state;
    if !state.has_captions() || scene.current().is_none() {
        return;
    }
    let (painter, scale) = (context.layer_painter(LayerId::background()), context.pixels_per_point());
    let top = context.content_rect().bottom() - size[1] as f32 / scale;
    let corner = |pixel: glam::UVec2| pos2(pixel.x as f32 / scale, top + pixel.y as f32 / scale);
    let rect = |area: Area| Rect::from_min_max(corner(area.min), corner(area.max));
    let label = |place: usize| match state.shown_label(place) {
        "" => description(scene, state.shown_sides()[place]),
        own => own.into(),
    };
    let panes = panes(state, size);
    let (whole, below) = (rect(panes[0].view), vec2(0.0, MARGIN));
    let noted =
        |text: Option<String>, side| text.into_iter().chain(notes(scene, side, drawn)).collect::<Vec<_>>().join("\n");
    if scene.is_measured() {
        let (one, other) = (label(0), label(1));
        let rising = |end: f32, unit: &str, more: &str| {
            [format!("0{unit}"), format!("{}{unit}", end / 2.0), format!("{end}{unit}{more}")]
        };
        let title = match drawn.legend {
            Some(Measurement::Degrees(end)) => {
                legend(&painter, whole, rising(end, "°", if end < 180.0 { "+" } else { "" }), heat_color);
                format!("Angle between normals: {one} against {other}")
            }
            Some(Measurement::Color(largest)) => {
                legend(&painter, whole, rising(100.0 * COLOR_SCALE, "%", "+"), heat_color);
                format!("Difference in shaded colour, up to {:.0}%: {one} against {other}", 100.0 * largest)
            }
            Some(Measurement::Distance(0.0)) => format!("{other} lies on {one} everywhere"),
            Some(Measurement::Distance(end)) => {
                legend(&painter, whole, [rounded(-end, 3), "0".into(), format!("+{}", rounded(end, 3))], signed_color);
                format!("How far {other} lies outside (+) or inside (-) {one}")
            }
            Some(Measurement::Unmatched) => NO_DIFFERENCE.into(),
            _ => return,
        };
        let size = 1.9 * whole.width() / title.chars().count() as f32;
        return pill(
            &painter,
            whole.center_top() + below,
            Align2::CENTER_TOP,
            noted(Some(title), panes[0].side),
            [size, whole.width()],
        );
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
        key(&painter, scene, pane.side, shown);
        // What is said of a model is said once.
        let is_first_of_model = panes[..place].iter().all(|earlier| earlier.side.model() != pane.side.model());
        let text =
            if is_first_of_model { noted(state.has_labels().then(|| label(place)), pane.side) } else { label(place) };
        // The outer strips reach to the picture's edges, and their labels stay by the model.
        let has_strips = state.comparison() == Some(Layout::Divider);
        let room = if state.has_divider() { whole.width() / 2.0 } else { shown.width() };
        let (at, align) = match place {
            0 if has_strips => (shown.right_top() - vec2(MARGIN, 0.0), Align2::RIGHT_TOP),
            _ if has_strips && place + 1 == panes.len() => (shown.left_top() + vec2(MARGIN, 0.0), Align2::LEFT_TOP),
            _ => (shown.center_top(), Align2::CENTER_TOP),
        };
        pill(
            &painter,
            at + below * (shown.height() / 300.0).min(1.0),
            align,
            text,
            [(room / 17.0).min(shown.height() / 20.0).max(MIN_LABEL_SIZE), room],
        );
    }
}

/// The colour and the number of each kind of defect that is painted, at the left.
fn key(painter: &Painter, scene: &Scene, side: Side, pane: Rect) {
    let measures =
        scene.model(side.model()).and_then(|it| it.measures.get()).filter(|_| scene.state.is_on(Switch::Defects));
    let mut text = egui::text::LayoutJob::default();
    for (defect, soundness) in measures.iter().flat_map(|it| Defect::ALL.map(|defect| (defect, &it.soundness))) {
        let number = defect.count(soundness);
        if number > 0 {
            let ([red, green, blue], font) =
                (defect.color(), FontId::proportional((pane.width() / 32.0).clamp(11.0, 14.0)));
            let plain = egui::TextFormat::simple(font, Color32::WHITE);
            text.append(if text.is_empty() { "" } else { "\n" }, 0.0, plain.clone());
            text.append(
                "    ",
                0.0,
                egui::TextFormat { background: Color32::from_rgb(red, green, blue), ..plain.clone() },
            );
            text.append(
                &format!("{} {}{}", count(number), defect.name(soundness), if number > 1 { "s" } else { "" }),
                6.0,
                plain,
            );
        }
    }
    if !text.is_empty() {
        let (text, padding) = (painter.layout_job(text), vec2(8.0, 6.0));
        let ground = Align2::LEFT_BOTTOM.anchor_size(
            pane.left_bottom() + vec2(4.0, -64.0_f32.min(0.2 * pane.height())),
            text.size() + 2.0 * padding,
        );
        painter.rect_filled(ground, 6.0, PANEL_COLOR);
        painter.galley(ground.min + padding, text, Color32::WHITE);
    }
}

/// Shows that the divider can be dragged, and so is no part of the picture.
pub fn handle(context: &Context, viewport: Rect, divider: f32) {
    let center = viewport.lerp_inside(vec2(divider, 0.8));
    context.layer_painter(LayerId::background()).circle(center, 7.0, PANEL_COLOR, Stroke::new(1.5, LINE));
}

/// Text on a dark ground, which reads on any background. It has that size as far as that is sensible, and wraps within that room.
pub fn pill(painter: &Painter, at: Pos2, align: Align2, text: String, [size, room]: [f32; 2]) {
    if text.is_empty() {
        return;
    }
    let size = size.clamp(11.0, 17.0);
    let padding = vec2(0.6, 0.3) * size;
    let text = painter.layout(text, FontId::proportional(size), Color32::WHITE, room - 3.0 * padding.x);
    let ground = align.anchor_size(at, text.size() + 2.0 * padding);
    painter.rect_filled(ground, 6.0, PANEL_COLOR);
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
    painter.rect_filled(ground, 6.0, PANEL_COLOR);
    let mut mesh = egui::Mesh::default();
    for band in 0..=BANDS {
        let share = band as f32 / BANDS as f32;
        let [red, green, blue, _] = color(share);
        for x in [bar.left(), bar.right()] {
            mesh.colored_vertex(pos2(x, height_of(share)), Color32::from_rgb(red, green, blue));
        }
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
