//! Repairing and reducing a copy of the model, and saving that.

use egui::{Button, RichText, Ui};

use super::status::Status;
use super::widgets::{ALERT, DIM, count, facts, fit_controls, optional_row, rounded, slider, table};
use crate::export::Format;
use crate::viewer::input::bindings::Action;
use crate::viewer::scene::Scene;
use crate::viewer::scene::loaded_model::{LoadedModel, Origin};
use crate::viewer::view::state::Edit;

pub fn show(ui: &mut Ui, scene: &mut Scene, status: &Status) -> Option<Action> {
    fit_controls(ui);
    ui.label(RichText::new("A copy is edited, and shown beside the original.").color(DIM));
    let Edit { mut repairs, share } = scene.state.edit;
    let before = share.map(|share| 100.0 * share);
    let mut percent = before;
    ui.checkbox(&mut repairs, "Repair");
    table(ui, "reduce", |ui| {
        optional_row(ui, "Reduce to", &mut percent, 25.0, |it| slider(it, 1.0..=100.0).integer().suffix("%"));
    });
    let edit = Edit { repairs, share: if percent == before { share } else { percent.map(|percent| percent / 100.0) } };
    if edit != scene.state.edit {
        scene.state.set_edit(edit);
    }

    let (original, edited) = (scene.current()?, scene.model(1).filter(|_| scene.state.is_edited())?);
    let is_ready = scene.missing_edit().is_none() && !status.is_busy;
    ui.separator();
    facts(ui, "edited", &rows(original, edited, edited.origin.as_ref()?));
    let wanted = f64::from(edit.share.unwrap_or(1.0)) * original.model.triangle_count() as f64;
    if is_ready && !edit.repairs && edited.model.triangle_count() as f64 > wanted + 1.0 {
        ui.label(RichText::new("It stopped short, to keep each part whole and sound.").color(ALERT));
    }
    let mut action = None;
    ui.label("Save it as");
    ui.horizontal_wrapped(|ui| {
        for format in [Format::Obj, Format::Stl, Format::Ply, Format::Glb] {
            if ui.add_enabled(is_ready, Button::new(format.name()).min_size([44.0, 28.0].into())).clicked() {
                action = Some(Action::Save(format));
            }
        }
    });
    action
}

fn rows(original: &LoadedModel, edited: &LoadedModel, origin: &Origin) -> Vec<(&'static str, String)> {
    let [before, after] = [original, edited].map(|loaded| count(loaded.model.triangle_count()));
    let mut rows = vec![("Triangles", format!("{after}, from {before}"))];
    if let Some(repairs) = &origin.repairs {
        let changes = [
            ("Holes filled", repairs.holes),
            ("Faces turned", repairs.flipped_faces),
            ("Faces dropped", repairs.degenerate_faces + repairs.duplicate_faces + repairs.loose_faces),
            ("Vertices joined", repairs.welded_vertices),
        ];
        rows.extend(changes.map(|(label, number)| (label, count(number))));
    }
    rows.extend(origin.error.map(|error| ("Largest error", rounded(error, 3))));
    let soundness = &edited.measure().soundness;
    for (label, holds) in [("Watertight", soundness.is_watertight()), ("Sound", soundness.is_sound())] {
        rows.push((label, if holds { "yes" } else { "no" }.into()));
    }
    rows
}
