//! The status line, and the messages about loading.

use std::time::Duration;

use egui::{Align2, Rect, RichText, vec2};

use super::captions;
use super::widgets::{ALERT, MARGIN, PANEL_COLOR, TEXT, Viewport, count, value_name};
use crate::viewer::draw::Painter;
use crate::viewer::jobs::files::Files;
use crate::viewer::scene::Scene;
use crate::viewer::tools::defects::Visit;
use crate::viewer::view::choices::{Channel, Look};
use crate::viewer::view::side::Side;
use crate::viewer::view::state::Switch;

/// A load that is quicker than this shows no progress bar, which would only flash.
const PROGRESS_DELAY: Duration = Duration::from_millis(150);

/// What the panels show besides the scene.
pub struct Status<'a> {
    pub viewport_size: [u32; 2],
    pub files: &'a Files,
    pub drawn: &'a Painter,
    pub is_busy: bool,
    pub is_embedded: bool,
    pub notice: Option<&'a str>,
}

/// Shows the line of text, beside the toolbar or, for want of room, above it.
pub fn status_line(viewport: &Viewport, toolbar: Rect, scene: &Scene, status: &Status) {
    let (state, mut pieces) = (&scene.state, Vec::new());
    if let Some(loaded) = scene.current() {
        if !state.has_labels() {
            let side = if state.single == Side::FILE && loaded.is_flat { Side::FLAT } else { state.single };
            pieces.push(captions::description(scene, side));
        }
        pieces.extend((state.look != Look::default()).then(|| value_name(state.look)));
        pieces.extend((state.channel != Channel::default()).then(|| value_name(state.channel)));
        let visited = scene.visited.zip(loaded.measures.get()).filter(|_| state.is_on(Switch::Defects));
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
        pieces.extend(scene.missing_attribute().map(String::from));
        match loaded.warnings.len() {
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
    let (painter, padding) = (viewport.context.layer_painter(egui::LayerId::background()), vec2(7.0, 4.0));
    let text = painter.layout(text, egui::FontId::proportional(12.5), TEXT, viewport.rect.width() - 4.0 * padding.x);
    let size = text.size() + 2.0 * padding;
    let bottom = if size.x + MARGIN < toolbar.left() { viewport.rect.bottom() } else { toolbar.top() };
    let ground = Align2::LEFT_BOTTOM.anchor_size(egui::pos2(4.0, bottom - 4.0), size);
    painter.rect_filled(ground, 6.0, PANEL_COLOR);
    painter.galley(ground.min + padding, text, TEXT);
}

/// Shows the progress of a load, a failure, or the invitation to drop a file.
pub fn messages(viewport: &Viewport, scene: &Scene, files: &Files) {
    let place = if scene.current().is_some() { Align2::CENTER_TOP } else { Align2::CENTER_CENTER };
    if let Some(loading) = files.loading.iter().flatten().find(|loading| loading.started.elapsed() > PROGRESS_DELAY) {
        viewport.card("progress", place, 0.0, |ui| {
            ui.label(format!("Loading {}", loading.file));
            ui.add(
                egui::ProgressBar::new(loading.progress())
                    .desired_width(ui.available_width().min(280.0))
                    .desired_height(8.0),
            );
        });
    } else if let Some(failure) = &files.failure {
        viewport
            .card("failure", place, 0.0, |ui| _ = ui.add(egui::Label::new(RichText::new(failure).color(ALERT)).wrap()));
    } else if files.playlist.files.is_empty() {
        viewport.card("invitation", place, 0.0, |ui| {
            _ = ui.label(RichText::new("Drop an OBJ, STL or PLY file, a zip or a folder here").size(20.0))
        });
    }
}
