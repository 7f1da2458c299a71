//! The overlay. By default it is a toolbar and a line of text; the rest appears when it is asked for.

pub mod captions;
mod check;
mod controls;
mod display;
pub mod figures;
mod help;
mod inspector;
pub mod overlay;
mod parts;
pub mod probe;
mod side;
mod toolbar;

use std::time::Duration;

use egui::{Align2, Area, Color32, Context, Frame, Id, Rect, RichText, ScrollArea, Ui, Vec2, vec2};

use super::draw::Painter;
use super::input::bindings::Action;
use super::jobs::files::Files;
use super::scene::Scene;
use super::tools::defects::Visit;
use super::view::choices::{Channel, Look};
use super::view::side::Side;
use super::view::state::Switch;
use figures::count;
pub use side::room_taken;

const BACKING: Color32 = Color32::from_rgba_premultiplied(16, 18, 23, 228);
const TEXT: Color32 = Color32::from_gray(215);
const DIM: Color32 = Color32::from_gray(165);
const ALERT: Color32 = Color32::from_rgb(255, 190, 110);
const MARGIN: f32 = 10.0;
/// Under this many points across, as on a phone, panels are stacked and say less.
const NARROW: f32 = 480.0;

/// A load that is quicker than this shows no progress bar, which would only flash.
const PATIENCE: Duration = Duration::from_millis(150);

/// What the panels show besides the scene.
pub struct Status<'a> {
    pub stage_size: [u32; 2],
    pub files: &'a Files,
    pub drawn: &'a Painter,
    pub is_busy: bool,
    pub is_embedded: bool,
    pub notice: Option<&'a str>,
}

#[derive(Default)]
pub struct Panels {
    inspector: inspector::Inspector,
}

impl Panels {
    /// Gives what the user has asked for with a button.
    pub fn show(&mut self, context: &Context, scene: &mut Scene, status: &Status) -> Option<Action> {
        let size = Vec2::from(status.stage_size.map(|it| it as f32)) / context.pixels_per_point();
        let stage = Stage { context, rect: Align2::LEFT_BOTTOM.align_size_within_rect(size, context.content_rect()) };
        captions::show(context, scene, status.stage_size, status.drawn);
        if scene.state.has_divider() && scene.current().is_some() {
            captions::handle(context, stage.rect, scene.state.divider);
        }
        let (toolbar, mut action) = toolbar::show(&stage, &mut scene.state, status);
        status_line(&stage, toolbar, scene, status);
        if !scene.picks.is_empty() {
            let inset = if scene.state.has_captions() { 40.0 } else { 0.0 };
            let is_small = size.x < NARROW || size.y < 340.0;
            stage.card("probe", Align2::LEFT_TOP, inset, |ui| probe::show(ui, &scene.picks, is_small));
        }
        side::show(&stage, scene, &mut self.inspector, status.files.playlist.ahead(1).is_some());
        messages(&stage, scene, status.files);
        if scene.state.is_on(Switch::Help) {
            action = action.or(help::show(context, status.is_embedded));
        }
        action
    }
}

/// The part of the window that the model is drawn in, in points.
struct Stage<'a> {
    context: &'a Context,
    rect: Rect,
}

impl Stage<'_> {
    /// A small panel at an edge or in the middle, moved inwards by `inset`.
    fn card(&self, id: &str, align: Align2, inset: f32, contents: impl FnOnce(&mut Ui)) {
        let room = self.rect.shrink2(vec2(MARGIN, MARGIN + inset));
        let area = Area::new(Id::unique(id)).pivot(align).fixed_pos(align.pos_in_rect(&room)).fade_in(false);
        area.default_width(room.width().max(50.0)).show(self.context, |ui| {
            Frame::new().fill(BACKING).corner_radius(6).inner_margin(MARGIN).show(ui, |ui| {
                ui.set_max_width((room.width() - 2.0 * MARGIN).max(50.0));
                contents(ui);
            });
        });
    }
}

/// A finger comes as a mouse, so any drag scrolls.
fn scrolling() -> ScrollArea {
    ScrollArea::vertical().scroll_source(egui::scroll_area::ScrollSource::ALL)
}

/// It stands beside the toolbar or, for want of room, above it.
fn status_line(stage: &Stage, toolbar: Rect, scene: &Scene, status: &Status) {
    let (state, mut pieces) = (&scene.state, Vec::new());
    if let Some(subject) = scene.current() {
        if !state.has_labels() {
            let side = if state.single == Side::FILE && subject.is_flat { Side::FLAT } else { state.single };
            pieces.push(captions::description(scene, side));
        }
        pieces.extend((state.look != Look::default()).then(|| controls::value_name(state.look)));
        pieces.extend((state.channel != Channel::default()).then(|| controls::value_name(state.channel)));
        let visited = scene.visited.zip(subject.measures.get()).filter(|_| state.is_on(Switch::Defects));
        pieces.extend(visited.map(|(Visit { defect, index }, measures)| {
            format!(
                "{} {} of {}",
                defect.name(&measures.soundness),
                count(index + 1),
                count(defect.count(&measures.soundness))
            )
        }));
        let is_short = state.models_shown() > status.files.playlist.files.len();
        pieces.extend(is_short.then(|| "there is no second file; open or drop one".into()));
        pieces.extend(scene.lack().map(String::from));
        match subject.warnings.len() {
            0 => {}
            1 => pieces.push("1 warning".into()),
            warnings => pieces.push(format!("{} warnings", count(warnings))),
        }
    }
    pieces.extend((scene.state.is_on(Switch::Measure) && scene.picks.len() < 2).then(|| "pick two points".into()));
    pieces.extend(state.is_on(Switch::Fly).then(|| "flying: W A S D Q E, or the wheel".into()));
    pieces.extend(status.is_busy.then(|| "working…".into()));
    let text = status.notice.map_or_else(|| pieces.join("  ·  "), str::to_owned);
    if text.is_empty() {
        return;
    }
    let (painter, padding) = (stage.context.layer_painter(egui::LayerId::background()), vec2(7.0, 4.0));
    let text = painter.layout(text, egui::FontId::proportional(12.5), TEXT, stage.rect.width() - 4.0 * padding.x);
    let size = text.size() + 2.0 * padding;
    let bottom = if size.x + MARGIN < toolbar.left() { stage.rect.bottom() } else { toolbar.top() };
    let ground = Align2::LEFT_BOTTOM.anchor_size(egui::pos2(4.0, bottom - 4.0), size);
    painter.rect_filled(ground, 6.0, BACKING);
    painter.galley(ground.min + padding, text, TEXT);
}

fn messages(stage: &Stage, scene: &Scene, files: &Files) {
    let place = if scene.current().is_some() { Align2::CENTER_TOP } else { Align2::CENTER_CENTER };
    if let Some(loading) = files.loading.iter().flatten().find(|loading| loading.started.elapsed() > PATIENCE) {
        stage.card("progress", place, 0.0, |ui| {
            ui.label(format!("Loading {}", loading.file));
            ui.add(
                egui::ProgressBar::new(loading.progress())
                    .desired_width(ui.available_width().min(280.0))
                    .desired_height(8.0),
            );
        });
    } else if let Some(failure) = &files.failure {
        stage
            .card("failure", place, 0.0, |ui| _ = ui.add(egui::Label::new(RichText::new(failure).color(ALERT)).wrap()));
    } else if files.playlist.files.is_empty() {
        stage.card("invitation", place, 0.0, |ui| {
            _ = ui.label(RichText::new("Drop an OBJ, STL or PLY file, a zip or a folder here").size(20.0))
        });
    }
}

/// A table of dim labels and their values.
fn facts(ui: &mut Ui, id: &str, rows: &[(&str, String)]) {
    egui::Grid::new(id).spacing([12.0, 0.0]).num_columns(2).show(ui, |ui| {
        for (label, value) in rows {
            ui.label(RichText::new(*label).color(DIM));
            ui.label(value);
            ui.end_row();
        }
    });
}
