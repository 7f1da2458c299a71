//! Whether the model is sound, with buttons that visit each defect.

use egui::{Button, Color32, Grid, RichText, Ui};

use super::figures::{count, rounded};
use super::style::DIM;
use crate::mesh::Soundness;
use crate::viewer::scene::Scene;
use crate::viewer::tools::defects::Defect;
use crate::viewer::view::state::Switch;

pub fn show(ui: &mut Ui, scene: &mut Scene, soundness: &Soundness) {
    let number = |defect: Defect| (count(defect.count(soundness)), Some(defect));
    let rows = [
        ("Watertight", (if soundness.is_watertight() { "yes" } else { "no" }.into(), None)),
        ("Volume", (soundness.volume().map_or("none".into(), |volume| rounded(volume, 6)), None)),
        ("Components", (count(soundness.components()), None)),
        ("Holes", (count(soundness.holes().len()), Some(Defect::Hole))),
        ("Open edges", (count(soundness.open_edges().len()), None)),
        ("Non-manifold", number(Defect::NonManifold)),
        ("Flipped", number(Defect::Flipped)),
        ("Degenerate", number(Defect::Degenerate)),
        ("Duplicate", number(Defect::Duplicate)),
        ("Intersections", (count(soundness.self_intersections()), Some(Defect::Intersecting))),
        ("Opposed normals", (count(soundness.opposed_normals().len()), None)),
        ("Textured, no UV", (count(soundness.textured_without_uv().len()), None)),
    ];
    Grid::new("check").spacing([12.0, 0.0]).num_columns(3).show(ui, |ui| {
        for (label, (value, defect)) in rows {
            ui.label(RichText::new(label).color(DIM));
            ui.label(value);
            if let Some(defect) = defect.filter(|defect| defect.count(soundness) > 0) {
                let [red, green, blue] = defect.color();
                ui.horizontal(|ui| {
                    for (arrow, is_forward) in [("<", false), (">", true)] {
                        let button =
                            Button::new(RichText::new(arrow).color(Color32::BLACK)).min_size([24.0, 0.0].into());
                        if ui.add(button.fill(Color32::from_rgb(red, green, blue))).clicked() {
                            scene.visit(is_forward, Some(defect));
                        }
                    }
                });
            }
            ui.end_row();
        }
    });
    ui.checkbox(scene.state.switch(Switch::Defects), "Paint the defects");
}
