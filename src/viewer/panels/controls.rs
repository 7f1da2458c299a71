//! The kinds of control that the panels are made of.

use std::ops::RangeInclusive;

use egui::{ComboBox, Slider, SliderClamping, Ui};

use crate::viewer::view::choices::Choice;

/// A flag may have set a value outside its range, which stays until the slider is moved.
pub fn slider(value: &mut f32, range: RangeInclusive<f32>) -> Slider<'_> {
    Slider::new(value, range).clamping(SliderClamping::Edits).max_decimals(2)
}

pub fn degrees(value: &mut f32, range: RangeInclusive<f32>) -> Slider<'_> {
    slider(value, range).integer().suffix("°")
}

/// A row of a grid.
pub fn row(ui: &mut Ui, label: &str, control: impl egui::Widget) {
    ui.label(label);
    ui.add(control);
    ui.end_row();
}

/// A row for a value that takes the place of another only while it is ticked. Moving the slider ticks it.
pub fn optional_row(ui: &mut Ui, label: &str, value: &mut Option<f32>, start: f32, slider: fn(&mut f32) -> Slider) {
    let (mut is_set, mut number) = (value.is_some(), value.unwrap_or(start));
    ui.checkbox(&mut is_set, label);
    is_set |= ui.add(slider(&mut number)).changed();
    *value = is_set.then_some(number);
    ui.end_row();
}

pub fn choice_row<T: Choice>(ui: &mut Ui, label: &str, value: &mut T) {
    ui.label(label);
    choice(ui, label, value, &T::values(), value_name);
    ui.end_row();
}

/// A row whose first option is to have no value.
pub fn optional_choice_row<T: Choice>(ui: &mut Ui, label: &str, value: &mut Option<T>, unset: &str) {
    let options: Vec<_> = [None].into_iter().chain(T::values().into_iter().map(Some)).collect();
    ui.label(label);
    choice(ui, label, value, &options, |option| option.map_or(unset.into(), value_name));
    ui.end_row();
}

pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, id: &str, value: &mut T, options: &[T], name: impl Fn(T) -> String) {
    ComboBox::from_id_salt(id).selected_text(name(*value)).show_ui(ui, |ui| {
        for &option in options.iter() {
            ui.selectable_value(value, option, name(option));
        }
    });
}

/// A flag's value as a label: `side-by-side` becomes "Side by side".
pub fn value_name(value: impl Choice) -> String {
    match value.name().split_at(1) {
        ("-", axis) => format!("-{}", axis.to_uppercase()),
        (first, rest) => (first.to_uppercase() + &rest.replace('-', " ")).replace("Uv", "UV").replace("olor", "olour"),
    }
}
