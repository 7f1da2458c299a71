//! What the model holds, and what is wrong with it.

use std::collections::HashSet;
use std::sync::{Arc, Weak};

use egui::{Button, CollapsingHeader, Color32, Grid, Label, RichText, Ui};

use super::editing;
use super::materials::{self, MapStatus, map_statuses};
use super::parts::NameList;
use super::status::Status;
use super::widgets::{ALERT, DIM, count, facts, rounded, scrolling, size};
use crate::mesh::Soundness;
use crate::viewer::input::bindings::Action;
use crate::viewer::scene::Scene;
use crate::viewer::scene::loaded_model::LoadedModel;
use crate::viewer::tools::defects::Defect;
use crate::viewer::view::state::Switch;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Contents,
    Check,
    Materials,
    Edit,
}

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    /// The material on show, and the point that it was last taken from.
    material: usize,
    followed: Option<glam::Vec3>,
    /// The model that the lists below were made for.
    loaded: Weak<LoadedModel>,
    objects: NameList,
    groups: NameList,
    materials: NameList,
    /// A line for each texture, and whether it is usable.
    textures: Vec<(String, bool)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, scene: &mut Scene, status: &Status) -> Option<Action> {
        let loaded = scene.current()?.clone();
        if !Weak::ptr_eq(&self.loaded, &Arc::downgrade(&loaded)) {
            self.loaded = Arc::downgrade(&loaded);
            self.objects.set(loaded.model.objects().to_vec());
            self.groups.set(loaded.model.groups().to_vec());
            self.materials.set(loaded.model.materials().iter().map(|material| material.name().clone()).collect());
            self.textures = textures(&loaded);
        }
        ui.add(Label::new(RichText::new(loaded.name()).size(16.0)).truncate());
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 4.0);
            let tabs = [Tab::Contents, Tab::Check, Tab::Materials, Tab::Edit];
            for (tab, name) in tabs.into_iter().zip(["Contents", "Check", "Materials", "Edit"]) {
                ui.selectable_value(&mut self.tab, tab, name);
            }
        });
        // A click on the model chooses its material.
        let pick = scene.picks.last().filter(|pick| pick.loaded == loaded);
        if std::mem::replace(&mut self.followed, pick.map(|pick| pick.position)) != self.followed {
            self.material = pick.and_then(|pick| pick.hit?.material).unwrap_or(self.material);
        }
        match (self.tab, loaded.measures.get()) {
            (Tab::Contents, _) => self.contents(ui, scene, &loaded),
            (Tab::Check, Some(measures)) => check(ui, scene, &measures.soundness),
            (Tab::Check, None) => _ = ui.label("Checking…"),
            (Tab::Materials, _) => materials::show(ui, &loaded, &mut self.material),
            (Tab::Edit, _) => return editing::show(ui, scene, status),
        }
        None
    }

    fn contents(&mut self, ui: &mut Ui, scene: &mut Scene, loaded: &LoadedModel) {
        facts(ui, "counts", &counts(loaded));
        section(ui, "Warnings", loaded.warnings.len(), true, |ui| {
            for warning in loaded.warnings.iter().take(100) {
                ui.add(Label::new(RichText::new(warning).color(ALERT).size(11.5)).wrap());
            }
        });
        let hidden = &mut scene.state.hidden;
        section(ui, "Objects", self.objects.len(), true, |ui| {
            self.objects.show(ui, hidden, |it| &it.objects, |it| &mut it.objects);
        });
        section(ui, "Groups", self.groups.len(), true, |ui| {
            self.groups.show(ui, hidden, |it| &it.groups, |it| &mut it.groups)
        });
        section(ui, "Materials", self.materials.len(), false, |ui| {
            self.materials.show(ui, hidden, |it| &it.materials, |it| &mut it.materials);
        });
        section(ui, "Textures", self.textures.len(), true, |ui| {
            let height = ui.text_style_height(&egui::TextStyle::Body);
            scrolling().max_height(150.0).show_rows(ui, height, self.textures.len(), |ui, rows| {
                for (line, is_usable) in &self.textures[rows] {
                    ui.add(
                        Label::new(if *is_usable { RichText::new(line) } else { RichText::new(line).color(ALERT) })
                            .truncate(),
                    );
                }
            });
        });
    }
}

fn section(ui: &mut Ui, title: &str, entries: usize, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    if entries > 0 {
        CollapsingHeader::new(format!("{title} ({})", count(entries)))
            .id_salt(title)
            .default_open(starts_open)
            .show(ui, contents);
    }
}

fn counts(loaded: &LoadedModel) -> Vec<(&'static str, String)> {
    let (model, counts, measures) = (&loaded.model, loaded.counts, loaded.measures.get());
    let pending = || "…".to_owned();
    let mut rows = vec![
        ("Vertices", count(counts.vertices)),
        ("Normals", count(counts.normals)),
        ("Texture coords", count(counts.texcoords)),
        ("Faces", count(counts.faces)),
        ("Triangles", count(model.triangle_count())),
    ];
    let rare = [
        ("Parameters", counts.parameters),
        ("Line segments", model.segment_count()),
        ("Points", model.points().corner_count()),
    ];
    rows.extend(rare.into_iter().filter(|(_, number)| *number > 0).map(|(label, number)| (label, count(number))));
    rows.extend([
        ("Size", loaded.size.map_or("none".into(), size)),
        ("Area", measures.map_or_else(pending, |it| rounded(it.area, 6))),
        (
            "Sound",
            measures.map_or_else(pending, |it| if it.soundness.is_sound() { "yes" } else { "no; see Check" }.into()),
        ),
    ]);
    rows
}

fn textures(loaded: &LoadedModel) -> Vec<(String, bool)> {
    let (mut seen, status) = (HashSet::new(), map_statuses(loaded));
    let maps = loaded.model.materials().iter().flat_map(|material| material.maps());
    let describe = |map: &crate::model::TextureMap| match status(map) {
        MapStatus::Missing => (format!("not found: {}", map.file_name()), false),
        MapStatus::Unreadable => (format!("unreadable: {}", map.file_name()), false),
        MapStatus::Found => (format!("found: {}", map.file_name()), true),
    };
    maps.filter(|map| seen.insert((map.file_name(), map.file()))).map(describe).collect()
}

/// Whether the model is sound, with buttons that visit each defect.
fn check(ui: &mut Ui, scene: &mut Scene, soundness: &Soundness) {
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
