//! The table of keys, over the whole window.

use egui::{Align2, Context, Grid, RichText};

use super::widgets::{ALERT, Viewport, scrolling};
use crate::viewer::input::bindings::{Action, BINDINGS, is_desktop_only};
use crate::viewer::view::state::{Change, Switch};

pub fn show(context: &Context, is_embedded: bool) -> Option<Action> {
    let is_left_out = |keys: &[_]| is_embedded && !keys.is_empty() && keys.iter().all(is_desktop_only);
    let bindings: Vec<_> = BINDINGS.iter().filter(|binding| !is_left_out(binding.keys)).collect();
    let (rect, mut is_closed) = (context.content_rect(), false);
    let columns = if rect.width() >= 760.0 { 2 } else { 1 };
    let (rows, height) = (bindings.len().div_ceil(columns), rect.height() - 130.0);
    Viewport { context, rect }.card("help", Align2::CENTER_CENTER, 0.0, |ui| {
        scrolling().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            Grid::new("bindings").spacing([10.0, 1.0]).max_col_width(0.42 * rect.width()).show(ui, |ui| {
                for row in 0..rows {
                    for binding in bindings.iter().skip(row).step_by(rows) {
                        let input = if is_embedded { binding.input.trim_end_matches(", F1") } else { binding.input };
                        ui.label(RichText::new(input).color(ALERT));
                        ui.label(binding.meaning);
                    }
                    ui.end_row();
                }
            });
        });
        is_closed = ui.button("Close").clicked();
    });
    is_closed.then_some(Action::Set(Change::Toggle(Switch::Help)))
}
