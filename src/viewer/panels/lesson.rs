//! A step of the lesson, with the control that it speaks of.

use egui::{Button, RichText, Ui};

use super::widgets::{degrees, fit_controls, row, slider, table};
use crate::viewer::input::bindings::Action;
use crate::viewer::view::lesson::{Step, step_count};
use crate::viewer::view::state::{State, Switch};

pub fn show(ui: &mut Ui, state: &mut State, number: usize) -> Option<Action> {
    let (step, mut action) = (Step::numbered(number), None);
    fit_controls(ui);
    ui.horizontal_wrapped(|ui| {
        let buttons = [
            ("Back", number > 1, Some(number - 1)),
            ("Next", number < step_count(), Some(number + 1)),
            ("Leave", true, None),
        ];
        for (label, is_enabled, step) in buttons {
            if ui.add_enabled(is_enabled, Button::new(label).min_size([48.0, 28.0].into())).clicked() {
                action = Some(Action::Lesson(step));
            }
        }
        ui.label(format!("{number} of {}", step_count()));
    });
    ui.label(RichText::new(step.title).size(16.0));
    for paragraph in step.paragraphs() {
        ui.label(paragraph);
    }
    if !state.is_on(Switch::Explain) {
        table(ui, "lesson", |ui| {
            if let Some(shininess) = state.shininess.as_mut().filter(|_| step.sets("shininess")) {
                row(ui, "Shininess", slider(shininess, 2.0..=1000.0).logarithmic(true).integer());
            }
            if step.sets("crease") {
                row(ui, "Crease", degrees(&mut state.crease, 0.0..=45.0));
            }
        });
    }
    ui.separator();
    action
}
