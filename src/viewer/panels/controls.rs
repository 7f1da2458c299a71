//! The controls for shading and for what is drawn.

use egui::{ComboBox, Slider, Ui};

use super::NARROW;
use super::captions::side_name;
use crate::model::Weighting;
use crate::viewer::choices::{Axis, BackFaces, Choice, Layout, Side, TextureFilter};
use crate::viewer::files::Files;
use crate::viewer::scene::Scene;
use crate::viewer::state::{Section, State, Switch};

/// The bar under a comparison: one row if there is room, and else two.
pub fn comparison(ui: &mut Ui, scene: &mut Scene, files: &Files, room: f32) {
    let state = &mut scene.state;
    let mut sides = Side::values();
    sides.retain(|side| files.playlist.ahead(side.model).is_some());
    let is_wide = room >= 780.0;
    if room < NARROW {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let spacing = ui.spacing_mut();
        (spacing.combo_width, spacing.slider_width, spacing.item_spacing.x) = (60.0, (room - 280.0).max(30.0), 5.0);
    }
    ui.horizontal(|ui| {
        for (place, side) in state.sides.iter_mut().enumerate() {
            choice(ui, &format!("side {place}"), side, &sides, |side| side_name(side).into());
        }
        choice(ui, "layout", &mut state.layout, &Layout::values(), value_name);
        if is_wide {
            smoothing(ui, state);
        }
    });
    if !is_wide {
        ui.horizontal(|ui| smoothing(ui, state));
    }
}

fn smoothing(ui: &mut Ui, state: &mut State) {
    ui.label("Crease");
    ui.add(degrees(&mut state.crease, 0.0..=180.0));
    choice(ui, "weighting", &mut state.weighting, &Weighting::values(), |it| format!("{} weights", value_name(it)));
}

fn degrees(value: &mut f32, range: std::ops::RangeInclusive<f32>) -> Slider<'_> {
    Slider::new(value, range).integer().suffix("°").clamping(egui::SliderClamping::Edits)
}

/// The panel of settings.
pub fn display(ui: &mut Ui, state: &mut State) {
    ui.spacing_mut().interact_size.y = 24.0;
    ui.horizontal_wrapped(|ui| {
        let switches = [
            (Switch::Wireframe, "Wireframe"),
            (Switch::NormalLines, "Normals"),
            (Switch::ControlNet, "Control net"),
            (Switch::Bounds, "Box"),
            (Switch::Grid, "Grid"),
        ];
        switches.into_iter().for_each(|(switch, name)| _ = ui.checkbox(state.switch(switch), name));
        ui.checkbox(&mut state.camera.is_orthographic, "Orthographic");
    });
    egui::Grid::new("display").show(ui, |ui| {
        if state.comparison().is_none() {
            ui.label("Shading");
            let sides = [Side::FILE, Side::FLAT, Side::GOURAUD, Side::SMOOTH];
            choice(ui, "single", &mut state.single, &sides, |side| side_name(side).into());
            ui.end_row();
        }
        if state.comparison().is_none() && matches!(state.single, Side::GOURAUD | Side::SMOOTH) {
            ui.label("Crease");
            ui.add(degrees(&mut state.crease, 0.0..=180.0));
            ui.end_row();
            ui.label("Weights");
            choice(ui, "weighting", &mut state.weighting, &Weighting::values(), value_name);
            ui.end_row();
        }
        section(ui, state);
        ui.label("Back faces");
        choice(ui, "back faces", &mut state.back_faces, &BackFaces::values(), value_name);
        ui.end_row();
        ui.label("Textures");
        choice(ui, "filter", &mut state.texture_filter, &TextureFilter::values(), value_name);
        ui.end_row();
        ui.label("Up");
        choice(ui, "up", &mut state.up, &Axis::values(), |axis| axis.name().to_uppercase());
        ui.end_row();
        let light = &mut state.light;
        for (label, angle, most) in [("Light round", &mut light.x, 180.0), ("Light above", &mut light.y, 90.0)] {
            ui.label(label);
            ui.add(degrees(angle, -most..=most));
            ui.end_row();
        }
    });
}

fn section(ui: &mut Ui, state: &mut State) {
    ui.label("Section");
    let mut axis = state.section.map(|section| section.axis);
    let axes: Vec<_> = [None].into_iter().chain(Axis::values().into_iter().map(Some)).collect();
    choice(ui, "section", &mut axis, &axes, |axis| axis.map_or("Off".into(), |axis| axis.name().to_uppercase()));
    state.section = axis.map(|axis| Section { axis, place: state.section.map_or(0.5, |section| section.place) });
    ui.end_row();
    if let Some(section) = &mut state.section {
        ui.label("Its place");
        ui.add(Slider::new(&mut section.place, 0.0..=1.0).show_value(false));
        ui.end_row();
    }
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, id: &str, value: &mut T, options: &[T], name: impl Fn(T) -> String) {
    ComboBox::from_id_salt(id).selected_text(name(*value)).show_ui(ui, |ui| {
        options.iter().for_each(|&option| _ = ui.selectable_value(value, option, name(option)));
    });
}

/// A flag's value as a label: `side-by-side` becomes "Side by side".
fn value_name(value: impl Choice) -> String {
    let (first, rest) = value.name().split_at(1);
    first.to_uppercase() + &rest.replace('-', " ")
}
