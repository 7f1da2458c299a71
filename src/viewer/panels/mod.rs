//! The overlay. By default it is one line of text; the rest appears when it is asked for.

pub mod captions;
mod controls;
mod figures;
mod inspector;
mod parts;
pub mod probe;

use std::time::Duration;

use egui::{Align2, Area, Color32, Context, Frame, Id, RichText, Ui, Vec2, vec2};

use super::bindings::BINDINGS;
use super::choices::Side;
use super::files::Files;
use super::scene::Scene;
use super::state::Switch;
use figures::count;
pub use inspector::width as inspector_width;

const BACKING: Color32 = Color32::from_rgba_premultiplied(16, 18, 23, 228);
const DIM: Color32 = Color32::from_gray(165);
const ALERT: Color32 = Color32::from_rgb(255, 190, 110);
const MARGIN: f32 = 10.0;

/// A load that is quicker than this shows no progress bar, which would only flash.
const PATIENCE: Duration = Duration::from_millis(150);

/// What the panels show besides the scene.
pub struct Status<'a> {
    pub stage_size: [u32; 2],
    pub files: &'a Files,
    pub difference_scale: Option<Option<f32>>,
    pub is_busy: bool,
    pub notice: Option<&'a str>,
}

#[derive(Default)]
pub struct Panels {
    inspector: inspector::Inspector,
}

impl Panels {
    pub fn show(&mut self, context: &Context, scene: &mut Scene, status: &Status) {
        let stage =
            Stage { context, size: Vec2::from(status.stage_size.map(|it| it as f32)) / context.pixels_per_point() };
        let is_comparing = scene.state.comparison().is_some() && scene.current().is_some();
        captions::show(context, scene, status.stage_size, status.difference_scale);
        if is_comparing {
            stage.card("controls", Align2::CENTER_BOTTOM, 22.0, |ui| {
                controls::comparison(ui, scene, status.files, stage.size.x)
            });
        }
        if !scene.picks.is_empty() {
            stage.card("probe", Align2::LEFT_TOP, if is_comparing { 46.0 } else { 0.0 }, |ui| {
                probe::show(ui, &scene.picks)
            });
        }
        self.inspector.show(context, scene);
        status_line(&stage, scene, status);
        messages(&stage, scene, status.files);
        if scene.state.is_on(Switch::Help) {
            stage.card("help", Align2::CENTER_CENTER, 0.0, |ui| help(ui, stage.size));
        }
    }
}

/// The part of the window that the model is drawn in, in points.
struct Stage<'a> {
    context: &'a Context,
    size: Vec2,
}

impl Stage<'_> {
    /// A small panel at an edge or in the middle, moved inwards by `inset`.
    fn card(&self, id: &str, align: Align2, inset: f32, contents: impl FnOnce(&mut Ui)) {
        let room = egui::Rect::from_min_size(egui::Pos2::ZERO, self.size).shrink2(vec2(MARGIN, MARGIN + inset));
        let area = Area::new(Id::unique(id)).pivot(align).fixed_pos(align.pos_in_rect(&room)).fade_in(false);
        area.default_width(room.width().max(50.0)).show(self.context, |ui| {
            ui.set_max_width((room.width() - 2.0 * MARGIN).max(50.0));
            Frame::new().fill(BACKING).corner_radius(6).inner_margin(MARGIN).show(ui, contents);
        });
    }
}

fn status_line(stage: &Stage, scene: &Scene, status: &Status) {
    let mut pieces = Vec::new();
    if let Some(subject) = scene.current() {
        if scene.state.comparison().is_none() {
            let side = scene.state.single;
            pieces.push(captions::label(scene, if side == Side::FILE && subject.is_flat { Side::FLAT } else { side }));
        }
        match subject.warnings.len() {
            0 => {}
            1 => pieces.push("1 warning".into()),
            warnings => pieces.push(format!("{} warnings", count(warnings))),
        }
    }
    pieces.push("C compare  ·  I inspect  ·  H help".into());
    pieces.extend(status.is_busy.then(|| "working…".into()));
    let text = status.notice.map_or_else(|| pieces.join("  ·  "), str::to_owned);
    let painter = stage.context.layer_painter(egui::LayerId::background());
    painter.text(
        egui::pos2(MARGIN, stage.size.y - 7.0),
        Align2::LEFT_BOTTOM,
        text,
        egui::FontId::proportional(12.5),
        DIM,
    );
}

fn messages(stage: &Stage, scene: &Scene, files: &Files) {
    let place = if scene.current().is_some() { Align2::CENTER_TOP } else { Align2::CENTER_CENTER };
    if let Some(loading) = files.loading.iter().flatten().find(|loading| loading.started.elapsed() > PATIENCE) {
        stage.card("progress", place, 0.0, |ui| {
            ui.label(format!("Loading {}", loading.file));
            ui.add(egui::ProgressBar::new(loading.progress()).desired_width(280.0).desired_height(8.0));
        });
    } else if let Some(failure) = &files.failure {
        stage
            .card("failure", place, 0.0, |ui| _ = ui.add(egui::Label::new(RichText::new(failure).color(ALERT)).wrap()));
    } else if files.playlist.files.is_empty() {
        stage.card("invitation", place, 0.0, |ui| {
            _ = ui.label(RichText::new("Drop an OBJ file, a zip or a folder here").size(20.0))
        });
    }
}

fn help(ui: &mut Ui, room: Vec2) {
    let columns = if room.x >= 760.0 { 2 } else { 1 };
    let rows = BINDINGS.len().div_ceil(columns);
    egui::ScrollArea::vertical().max_height(room.y - 60.0).min_scrolled_height(room.y - 60.0).show(ui, |ui| {
        egui::Grid::new("bindings").spacing([14.0, 1.0]).show(ui, |ui| {
            for row in 0..rows {
                for binding in BINDINGS.iter().skip(row).step_by(rows) {
                    ui.label(RichText::new(binding.input).color(ALERT));
                    ui.label(binding.meaning);
                }
                ui.end_row();
            }
        });
    });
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
