//! A list of objects, groups or materials to show, hide or see alone. Only the rows in view cost anything.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Align, Layout, TextEdit, Ui};

use super::widgets::scrolling;
use crate::model::Name;
use crate::viewer::view::hidden::{Hidden, Names};

/// A list longer than this gets a search box.
const SHORT: usize = 12;

type Read = fn(&Hidden) -> &Names;
type Write = fn(&mut Hidden) -> &mut Names;

#[derive(Default)]
pub struct NameList {
    names: Vec<Name>,
    search: String,
    /// The places in `names` that match the search.
    matches: Vec<usize>,
}

impl NameList {
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn set(&mut self, names: Vec<Name>) {
        *self = Self { matches: (0..names.len()).collect(), names, search: String::new() };
    }

    /// `read` and `write` pick this list's hidden names and its solo one. Writing copies them, so it waits for a click.
    pub fn show(&mut self, ui: &mut Ui, hidden: &mut Arc<Hidden>, read: Read, write: Write) {
        ui.horizontal(|ui| {
            for (label, hides) in [("Show all", false), ("Hide all", true)] {
                if ui.small_button(label).on_hover_text("Applies to those that match the search").clicked() {
                    let Names { hidden: names, solo } = write(Arc::make_mut(hidden));
                    *solo = None;
                    for &place in self.matches.iter() {
                        set_hidden(names, &self.names[place], hides);
                    }
                }
            }
            if self.names.len() > SHORT && ui.add(TextEdit::singleline(&mut self.search).hint_text("Search")).changed()
            {
                let search = self.search.to_lowercase();
                let matches = |&place: &usize| self.names[place].to_string().to_lowercase().contains(&search);
                self.matches = (0..self.names.len()).filter(matches).collect();
            }
        });
        let row_height = ui.spacing().interact_size.y;
        let height = (ui.ctx().content_rect().height() - 100.0).clamp(60.0, 250.0);
        let list = scrolling().max_height(height).min_scrolled_height(height);
        list.show_rows(ui, row_height, self.matches.len(), |ui, rows| {
            for name in self.matches[rows].iter().map(|&place| &self.names[place]) {
                ui.horizontal(|ui| {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| row(ui, name, hidden, read, write))
                });
            }
        });
    }
}

fn row(ui: &mut Ui, name: &Name, hidden: &mut Arc<Hidden>, read: Read, write: Write) {
    let Names { hidden: names, solo } = read(hidden);
    let (is_solo, has_solo) = (solo.as_ref() == Some(name), solo.is_some());
    let mut is_shown = if has_solo { is_solo } else { !names.contains(name) };
    ui.add_space(8.0);
    if ui.selectable_label(is_solo, "solo").clicked() {
        write(Arc::make_mut(hidden)).solo = (!is_solo).then(|| name.clone());
    }
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        if ui.add_enabled(!has_solo, egui::Checkbox::new(&mut is_shown, name.to_string())).changed() {
            set_hidden(&mut write(Arc::make_mut(hidden)).hidden, name, !is_shown);
        }
    });
}

fn set_hidden(names: &mut BTreeSet<Name>, name: &Name, is_hidden: bool) {
    if is_hidden {
        names.insert(name.clone());
    } else {
        names.remove(name);
    }
}
