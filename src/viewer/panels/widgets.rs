//! What all panels are made of: colours, measures, containers and controls, and numbers as text.

use std::ops::RangeInclusive;

use egui::{
    Align2, Area, Color32, ComboBox, Context, Frame, Id, Rect, RichText, ScrollArea, Slider, SliderClamping, Ui, vec2,
};

use crate::viewer::view::choices::Choice;

pub const PANEL_COLOR: Color32 = Color32::from_rgba_premultiplied(16, 18, 23, 228);
pub const TEXT: Color32 = Color32::from_gray(215);
pub const DIM: Color32 = Color32::from_gray(165);
pub const ALERT: Color32 = Color32::from_rgb(255, 190, 110);
pub const MARGIN: f32 = 10.0;
/// Under this many points across, as on a phone, panels are stacked and say less.
pub const NARROW: f32 = 480.0;

/// The part of the window that the model is drawn in, in points.
pub struct Viewport<'a> {
    pub context: &'a Context,
    pub rect: Rect,
}

impl Viewport<'_> {
    /// A small panel at an edge or in the middle, moved inwards by `inset`.
    pub fn card(&self, id: &str, align: Align2, inset: f32, contents: impl FnOnce(&mut Ui)) {
        let room = self.rect.shrink2(vec2(MARGIN, MARGIN + inset));
        let area = Area::new(Id::unique(id)).pivot(align).fixed_pos(align.pos_in_rect(&room)).fade_in(false);
        area.default_width(room.width().max(50.0)).show(self.context, |ui| {
            Frame::new().fill(PANEL_COLOR).corner_radius(6).inner_margin(MARGIN).show(ui, |ui| {
                ui.set_max_width((room.width() - 2.0 * MARGIN).max(50.0));
                contents(ui);
            });
        });
    }
}

/// A finger comes as a mouse, so any drag scrolls.
pub fn scrolling() -> ScrollArea {
    ScrollArea::vertical().scroll_source(egui::scroll_area::ScrollSource::ALL)
}

/// A panel with less room than this has each label above its control.
const ROOM_FOR_TWO_COLUMNS: f32 = 210.0;

/// Sizes sliders and lists for the rows of a [`table`] in this panel.
pub fn fit_controls(ui: &mut Ui) {
    let room = ui.available_width();
    let for_control = if room < ROOM_FOR_TWO_COLUMNS { room } else { room - 100.0 };
    let spacing = ui.spacing_mut();
    (spacing.interact_size.y, spacing.indent) = (22.0, 8.0);
    (spacing.slider_width, spacing.combo_width) =
        ((for_control - 60.0).clamp(30.0, 160.0), (for_control - 12.0).min(200.0));
}

/// Rows of a label and a control.
pub fn table(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    if ui.available_width() < ROOM_FOR_TWO_COLUMNS {
        ui.push_id(id, rows);
    } else {
        egui::Grid::new(id).min_col_width(84.0).num_columns(2).show(ui, rows);
    }
}

pub fn color32(color: glam::Vec3) -> Color32 {
    let [red, green, blue] = (255.0 * color).to_array().map(|channel| channel as u8);
    Color32::from_rgb(red, green, blue)
}

pub fn color_patch(ui: &mut Ui, [red, green, blue]: [u8; 3]) {
    let (rect, _) = ui.allocate_exact_size(vec2(28.0, 13.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2.0, Color32::from_rgb(red, green, blue));
}

/// A colour, with its numbers.
pub fn swatch(ui: &mut Ui, color: [u8; 3]) {
    ui.horizontal(|ui| {
        color_patch(ui, color);
        ui.label(color.map(|channel| channel.to_string()).join(", "));
    });
}

/// A table of dim labels and their values.
pub fn facts(ui: &mut Ui, id: &str, rows: &[(&str, String)]) {
    egui::Grid::new(id).spacing([12.0, 0.0]).num_columns(2).show(ui, |ui| {
        for (label, value) in rows {
            ui.label(RichText::new(*label).color(DIM));
            ui.label(value);
            ui.end_row();
        }
    });
}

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
    ComboBox::from_id_salt(id).truncate().selected_text(name(*value)).show_ui(ui, |ui| {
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

/// With thousands separators.
pub fn count(count: usize) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", self::count(thousands), count % 1000),
    }
}

/// A measure, to this many significant digits.
pub fn rounded(value: f64, digits: usize) -> String {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value).to_string()
}

/// Width, height and depth.
pub fn size(size: glam::DVec3) -> String {
    size.to_array().map(|length| rounded(length, 6)).join(" × ")
}

/// Never `-0.000`.
pub fn fixed(value: f64, decimals: usize) -> String {
    let rounds_to_zero = value.abs() < 0.5 * 0.1_f64.powi(decimals as i32);
    format!("{:.decimals$}", if rounds_to_zero { 0.0 } else { value })
}
