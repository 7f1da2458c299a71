//! The overlay. By default it is a toolbar and a line of text; the rest appears when it is asked for.

pub mod captions;
mod display;
mod editing;
mod explanation;
mod help;
mod inspector;
mod lesson;
mod marks;
pub mod materials;
pub mod overlay;
mod parts;
pub mod probe;
mod side;
pub mod status;
mod toolbar;
pub mod widgets;

use egui::{Align2, Context, Vec2};

use super::input::bindings::Action;
use super::scene::Scene;
use super::view::state::{Change, Switch};
pub use side::room_taken;
pub use status::Status;
use status::{messages, status_line};
use widgets::{NARROW, Viewport};

#[derive(Default)]
pub struct Panels {
    inspector: inspector::Inspector,
    /// As of the last layout.
    pub has_open_menu: bool,
    closes_menus: bool,
}

impl Panels {
    pub fn close_menus(&mut self) {
        (self.has_open_menu, self.closes_menus) = (false, true);
    }

    /// Gives what the user has asked for with a button.
    pub fn show(&mut self, context: &Context, scene: &mut Scene, status: &Status) -> Option<Action> {
        let size = Vec2::from(status.viewport_size.map(|it| it as f32)) / context.pixels_per_point();
        let viewport =
            Viewport { context, rect: Align2::LEFT_BOTTOM.align_size_within_rect(size, context.content_rect()) };
        captions::show(context, scene, status.viewport_size, status.drawn);
        if scene.state.has_divider() && scene.current().is_some() {
            captions::handle(context, viewport.rect, scene.state.divider);
        }
        marks::show(&viewport, scene, status);
        if std::mem::take(&mut self.closes_menus) {
            egui::Popup::close_all(context);
        }
        let (toolbar, mut action) = toolbar::show(&viewport, &mut scene.state, status);
        status_line(&viewport, toolbar, scene, status);
        if !scene.picks.is_empty() && !scene.state.is_on(Switch::Explain) {
            let inset = if scene.state.has_captions() { 40.0 } else { 0.0 };
            let is_small = size.x < NARROW || size.y < 340.0 || scene.state.comparison().is_some();
            viewport.card("probe", Align2::LEFT_TOP, inset, |ui| {
                probe::show(ui, &scene.picks, is_small);
                let can_explain = matches!(&scene.picks[..], [pick] if pick.patch.is_some());
                if can_explain && ui.button("Explain the shading").clicked() {
                    action = Some(Action::Set(Change::Toggle(Switch::Explain)));
                }
            });
        }
        action = action.or(side::show(&viewport, toolbar, scene, &mut self.inspector, status));
        messages(&viewport, scene, status.files);
        self.has_open_menu = egui::Popup::is_any_open(context);
        action
    }
}
