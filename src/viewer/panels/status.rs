//! The status line, and the messages about loading.

use std::time::Duration;

use egui::{Align2, Rect, RichText, vec2};

use super::captions;
use super::widgets::{ALERT, MARGIN, PANEL_COLOR, TEXT, Viewport, count, value_name};
use crate::mesh::Normals;
use crate::viewer::draw::Painter;
use crate::viewer::jobs::files::Files;
use crate::viewer::scene::Scene;
use crate::viewer::tools::defects::Visit;
use crate::viewer::view::choices::{Channel, Look};
use crate::viewer::view::side::Side;
use crate::viewer::view::state::{State, Switch};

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

impl Status<'_> {
    pub fn has_second_model(&self, state: &State) -> bool {
        state.is_edited() || self.files.playlist.ahead(1).is_some()
    }
}

/// What the one picture's normals are, as they are drawn. Where they make no difference to it, there is nothing to say.
pub fn shading_on_show(scene: &Scene, drawn: Option<Normals>) -> Option<String> {
    let (state, loaded) = (&scene.state, scene.current().filter(|_| scene.face_count() > 0)?);
    let is_unlit = matches!(state.channel, Channel::UvLayout | Channel::VertexColors)
        || (state.channel.is_lit() && state.look == Look::Unlit);
    let side = match drawn.filter(|_| !is_unlit)? {
        Normals::File if !loaded.looks_flat => Side::FILE,
        Normals::Smooth { crease, weighting } => {
            let smooth = if state.single.is_smooth() { state.single } else { state.smooth_side() };
            Side { crease: Some(crease), weighting: Some(weighting), ..smooth }
        }
        _ => Side::FLAT,
    };
    Some(captions::description(scene, side))
}

/// Shows the line of text, beside the toolbar or, for want of room, above it.
pub fn status_line(viewport: &Viewport, toolbar: Rect, scene: &Scene, status: &Status) {
    let (state, mut pieces) = (&scene.state, Vec::new());
    if let Some(loaded) = scene.current() {
        if !state.has_labels() {
            pieces.extend(shading_on_show(scene, status.drawn.drawn_normals(scene, state.single)));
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
        let is_short = state.files_shown() > status.files.playlist.files.len();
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
    } else if files.playlist.files.is_empty() && scene.current().is_none() {
        viewport.card("invitation", place, 0.0, |ui| {
            _ = ui.label(RichText::new("Drop an OBJ, STL, PLY or glTF file, a zip or a folder here").size(20.0))
        });
    }
}
