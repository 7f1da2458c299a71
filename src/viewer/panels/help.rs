//! The table of keys.

use egui::{Label, RichText, Ui};

use super::widgets::ALERT;
use crate::viewer::input::bindings::{Action, BINDINGS, is_desktop_only};
use crate::viewer::view::state::{Change, Switch};

pub fn show(ui: &mut Ui, is_embedded: bool) -> Option<Action> {
    let is_left_out = |keys: &[_]| is_embedded && !keys.is_empty() && keys.iter().all(is_desktop_only);
    let is_closed = ui.button("Close").clicked();
    let widths = [0.38, 0.62].map(|share| share * (ui.available_width() - ui.spacing().item_spacing.x));
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 0.0);
    for binding in BINDINGS.iter().filter(|binding| !is_left_out(binding.keys)) {
        let input = if is_embedded { binding.input.trim_end_matches(", F1") } else { binding.input };
        ui.horizontal_top(|ui| {
            for (text, width) in [RichText::new(input).color(ALERT), binding.meaning.into()].into_iter().zip(widths) {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.add(Label::new(text.size(12.0)).wrap());
                });
            }
        });
    }
    is_closed.then_some(Action::Set(Change::Toggle(Switch::Help)))
}
