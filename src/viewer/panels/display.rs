//! The panel of settings.

use egui::{Button, CollapsingHeader, DragValue, TextEdit, Ui};

use super::captions::shading_name;
use super::widgets::*;
use crate::viewer::scene::Scene;
use crate::viewer::scene::framing_box::FramingBox;
use crate::viewer::view::choices::{Axis, Choice, Layout, Look, Shading};
use crate::viewer::view::section::Section;
use crate::viewer::view::side::{MAX_SIDES, Side};
use crate::viewer::view::state::{Change, State, Switch};

const SWITCHES: [(Switch, &str); 8] = [
    (Switch::Wireframe, "Wireframe"),
    (Switch::NormalLines, "Normals"),
    (Switch::ControlNet, "Control net"),
    (Switch::Bounds, "Box"),
    (Switch::Grid, "Grid"),
    (Switch::Defects, "Defects"),
    (Switch::Creases, "Creases"),
    (Switch::Outline, "Outline"),
];

pub fn show(ui: &mut Ui, scene: &mut Scene, has_second_file: bool) {
    let Some(framing_box) = scene.current().map(|loaded| scene.framing_box_of(loaded)) else { return };
    let state = &mut scene.state;
    fit_controls(ui);
    ui.horizontal_wrapped(|ui| {
        for (switch, name) in SWITCHES {
            ui.checkbox(state.switch(switch), name);
        }
        ui.checkbox(&mut state.camera.is_orthographic, "Orthographic");
    });
    table(ui, "guides", |ui| guides(ui, state, framing_box));
    let mut shadings = Shading::values();
    shadings.retain(|&shading| shading != Shading::Second || has_second_file && state.comparison().is_some());
    part(ui, "Shading", |ui| shading(ui, state, &shadings));
    if state.comparison().is_some() {
        part(ui, "Panes", |ui| panes(ui, state, &shadings));
    }
    part(ui, "Look", |ui| look(ui, state));
    part(ui, "Camera", |ui| camera(ui, state));
}

fn part(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(title).default_open(true).show_unindented(ui, |ui| table(ui, title, rows));
}

fn guides(ui: &mut Ui, state: &mut State, framing_box: FramingBox) {
    let before = state.section.map(|section| Axis::POSITIVE[section.axis.index()]);
    let mut axis = before;
    ui.label("Section");
    let axes = [None, Some(Axis::X), Some(Axis::Y), Some(Axis::Z)];
    choice(ui, "section", &mut axis, &axes, |axis| axis.map_or("Off".into(), value_name));
    ui.end_row();
    if axis != before {
        state.section = axis.map(|axis| Section::halving(state.facing_camera(axis)));
    }
    if let Some(section) = &mut state.section {
        ui.label("Its place");
        if ui.add(slider(&mut section.place, 0.0..=1.0)).changed() {
            section.level = None;
        }
        ui.end_row();
        ui.label(format!("At {} =", ["x", "y", "z"][section.axis.index()]));
        ui.horizontal(|ui| {
            let mut level = framing_box.level_of(*section);
            let decimals = (4.0 - framing_box.radius().log10().floor()).clamp(0.0, 15.0) as usize;
            let field = DragValue::new(&mut level).speed(framing_box.radius() / 200.0).max_decimals(decimals);
            if ui.add(field.update_while_editing(false)).changed() && (level as f32).is_finite() {
                section.level = Some(level);
            }
            if ui.button("Flip").on_hover_text("Cut away the other side").clicked() {
                section.axis = section.axis.opposite();
            }
        });
        ui.end_row();
    }
    if state.is_on(Switch::NormalLines) {
        row(ui, "Normal length", slider(&mut state.normal_length, 0.2..=5.0).logarithmic(true));
    }
}

fn shading(ui: &mut Ui, state: &mut State, shadings: &[Shading]) {
    if state.comparison().is_none() {
        ui.label("Shading");
        choice(ui, "single", &mut state.single.shading, shadings, |shading| shading_name(shading).into());
        ui.end_row();
    } else {
        ui.label("Layout");
        layout(ui, state, shadings.contains(&Shading::Second));
        ui.end_row();
    }
    if state.models_shown() > 1 {
        ui.checkbox(state.switch(Switch::FitEach), "Fit each");
        ui.end_row();
    }
    if state.comparison() == Some(Layout::Difference) {
        choice_row(ui, "Difference in", &mut state.difference);
    }
    if state.shown_sides().iter().any(|side| side.is_smooth()) || state.is_on(Switch::Creases) {
        row(ui, "Crease", degrees(&mut state.crease, 0.0..=180.0));
        choice_row(ui, "Weights", &mut state.weighting);
    }
    if !state.shown_sides().iter().all(|side| side.is_smooth()) {
        choice_row(ui, "Lit at each", &mut state.lighting);
    }
    optional_row(ui, "Shininess", &mut state.shininess, 60.0, |it| {
        slider(it, 2.0..=1000.0).logarithmic(true).integer()
    });
    optional_row(ui, "Specular", &mut state.specular, 0.5, |it| slider(it, 0.0..=1.0));
}

pub fn layout(ui: &mut Ui, state: &mut State, has_second_file: bool) {
    let (mut chosen, mut layouts) = (state.layout, Layout::values());
    layouts.retain(|&layout| layout != Layout::Deviation || has_second_file);
    choice(ui, "layout", &mut chosen, &layouts, value_name);
    if chosen != state.layout {
        state.set_layout(chosen);
    }
}

fn panes(ui: &mut Ui, state: &mut State, shadings: &[Shading]) {
    let (count, mut removed) = (state.sides.len(), None);
    for (place, (side, label)) in state.sides.iter_mut().zip(&mut state.labels).enumerate() {
        ui.horizontal(|ui| {
            ui.strong(format!("Pane {}", place + 1));
            if ui.add_enabled(count > 1, Button::new("×")).on_hover_text("Remove this pane").clicked() {
                removed = Some(place);
            }
        });
        let mut shading = side.shading;
        choice(ui, &format!("pane {place}"), &mut shading, shadings, |shading| shading_name(shading).into());
        *side = side.shaded(shading);
        ui.end_row();
        // The number gives each row's control an identity of its own.
        let numbered = |name: &str| format!("{name} {}", place + 1);
        if side.is_smooth() {
            optional_row(ui, &numbered("Crease"), &mut side.crease, state.crease, |it| degrees(it, 0.0..=180.0));
            optional_choice_row(ui, &numbered("Weights"), &mut side.weighting, "As above");
        } else {
            optional_choice_row(ui, &numbered("Lighting"), &mut side.lighting, "As above");
        }
        let width = ui.spacing().combo_width - 8.0;
        row(ui, &numbered("Label"), TextEdit::singleline(label).char_limit(80).desired_width(width));
    }
    if let Some(place) = removed {
        state.sides.remove(place);
        state.labels[place].clear();
        state.labels[place..].rotate_left(1);
    }
    if count < MAX_SIDES && ui.button("Add a pane").clicked() {
        state.labels[count].clear();
        let is_new = |side: &Side| !state.sides.contains(side);
        state.sides.push([Side::FLAT, Side::GOURAUD].into_iter().find(is_new).unwrap_or(Side::SMOOTH));
    }
}

fn look(ui: &mut Ui, state: &mut State) {
    choice_row(ui, "Look", &mut state.look);
    choice_row(ui, "Channel", &mut state.channel);
    row(ui, "Exposure", slider(&mut state.exposure, -3.0..=3.0).step_by(0.1));
    if matches!(state.look, Look::Studio | Look::Matcap) {
        row(ui, "Occlusion", slider(&mut state.occlusion, 0.0..=2.0).step_by(0.1));
    }
    row(ui, "Shadow", slider(&mut state.shadow, 0.0..=1.0).step_by(0.1));
    row(ui, "Light round", degrees(&mut state.light.x, -180.0..=180.0));
    row(ui, "Light above", degrees(&mut state.light.y, -90.0..=90.0));
    choice_row(ui, "Back faces", &mut state.back_faces);
    choice_row(ui, "Textures", &mut state.texture_filter);
}

fn camera(ui: &mut Ui, state: &mut State) {
    let mut up = state.up;
    choice_row(ui, "Up", &mut up);
    if up != state.up {
        state.choose_up(up);
    }
    row(ui, "Field of view", degrees(&mut state.camera.field_of_view, 5.0..=120.0));
    if ui.checkbox(&mut state.is_on(Switch::Fly), "Fly").changed() {
        state.apply(Change::Toggle(Switch::Fly), false);
    }
    ui.add(slider(&mut state.fly_speed, 0.01..=10.0).logarithmic(true).suffix("×")).on_hover_text("Speed");
    ui.end_row();
    let (before, mut sweep) = (state.sweeping(), state.sweeping());
    optional_choice_row(ui, "Animate", &mut sweep, "Nothing");
    if sweep != before {
        state.stop_turntable();
        if let Some(sweep) = sweep {
            state.start_sweep(sweep);
        }
    }
}
