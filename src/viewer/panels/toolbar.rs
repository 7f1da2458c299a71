//! The buttons that lead to everything, for a user with no keyboard.

use egui::{Align2, Area, Button, Frame, Id, Pos2, Rect, Ui, vec2};

use super::display;
use super::status::Status;
use super::widgets::{PANEL_COLOR, Viewport, degrees, scrolling};
use crate::viewer::input::bindings::Action::{self, Set};
use crate::viewer::input::bindings::view;
use crate::viewer::view::state::{Change, State, Switch};

const SWITCHES: [(&str, Switch); 4] = [
    ("Compare", Switch::Compare),
    ("Measure", Switch::Measure),
    ("Display", Switch::Display),
    ("Inspect", Switch::Inspector),
];

const MORE: [(&str, Action); 18] = [
    ("Open…", Action::Open),
    ("Compare with a file…", Action::OpenSecond),
    ("Explain shading", Set(Change::Toggle(Switch::Explain))),
    ("Lesson", Action::Lesson(Some(1))),
    ("Previous file", Action::Step(-1)),
    ("Next file", Action::Step(1)),
    ("Reload", Action::Reload),
    ("Front view", view(0.0, 0.0)),
    ("Right view", view(90.0, 0.0)),
    ("Top view", view(0.0, 90.0)),
    ("Reset view", Set(Change::Reset)),
    ("Fly", Set(Change::Toggle(Switch::Fly))),
    ("Spin", Set(Change::Spin)),
    ("Copy view as flags", Action::CopyView),
    ("Save animation", Action::Record),
    ("Screenshot", Action::Screenshot),
    ("Full screen", Action::Fullscreen),
    ("Help", Set(Change::Toggle(Switch::Help))),
];

/// In points; enough for a finger.
const BUTTON_HEIGHT: f32 = 28.0;

/// From this many points across, the toolbar also has what a comparison needs most.
const ROOM_TO_COMPARE: f32 = 640.0;

/// Gives the place of its buttons, and what was pressed.
///
/// They keep the window's corner, whatever opens, so that a second click lands where the first did.
pub fn show(viewport: &Viewport, state: &mut State, status: &Status) -> (Rect, Option<Action>) {
    let (window, mut pressed) = (viewport.context.content_rect(), None);
    let mut rect = bar(viewport, "toolbar", window.right_bottom() - vec2(4.0, 4.0), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = if window.width() < 330.0 { 3.0 } else { 8.0 };
        if window.width() < 270.0 {
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(11.0));
        }
        for (label, switch) in SWITCHES {
            if ui.add(Button::new(label).selected(state.is_on(switch))).clicked() {
                pressed = Some(Set(Change::Toggle(switch)));
            }
        }
        ui.menu_button("More", |ui| more(ui, status, &mut pressed));
    });
    if state.comparison().is_some() && window.width() >= ROOM_TO_COMPARE {
        let has_second = status.has_second_model(state);
        let corner = rect.left_bottom() - vec2(4.0, 0.0);
        rect = rect.union(bar(viewport, "comparison", corner, |ui| comparison(ui, state, has_second)));
    }
    (rect, pressed)
}

/// A row of controls that ends at this corner.
fn bar(viewport: &Viewport, id: &str, corner: Pos2, controls: impl FnOnce(&mut Ui)) -> Rect {
    let area = Area::new(Id::unique(id)).pivot(Align2::RIGHT_BOTTOM).fade_in(false).fixed_pos(corner);
    let shown = area.show(viewport.context, |ui| {
        Frame::new().fill(PANEL_COLOR).corner_radius(6).inner_margin(2).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = BUTTON_HEIGHT;
            ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
            ui.horizontal(controls);
        });
    });
    shown.response.rect
}

fn comparison(ui: &mut Ui, state: &mut State, has_second_file: bool) {
    ui.spacing_mut().item_spacing.x = 6.0;
    display::layout(ui, state, has_second_file);
    ui.label("Crease");
    ui.add(degrees(&mut state.crease, 0.0..=180.0));
}

fn more(ui: &mut Ui, status: &Status, pressed: &mut Option<Action>) {
    let playlist = &status.files.playlist;
    let applies = |(_, action): &(&str, Action)| match action {
        Action::Step(_) => playlist.files.len() > 1 || playlist.is_alone,
        // A page has a button of its own.
        Action::Open | Action::OpenSecond => !status.is_embedded,
        _ => true,
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.ctx().content_rect().height() - 3.0 * BUTTON_HEIGHT;
    scrolling().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for (label, action) in MORE.into_iter().filter(applies) {
            if ui.add(Button::new(label).min_size(vec2(144.0, BUTTON_HEIGHT))).clicked() {
                *pressed = Some(action);
            }
        }
    });
}
