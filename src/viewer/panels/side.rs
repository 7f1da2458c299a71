//! The panel that takes room from the model, for the inspector or the display settings.

use egui::{Area, Frame, Id, Rect};
use glam::Vec2;

use super::display;
use super::inspector::Inspector;
use super::widgets::{MARGIN, PANEL_COLOR, Viewport, scrolling};
use crate::viewer::scene::Scene;
use crate::viewer::view::state::Switch;

/// The points that it takes from the right of a window of this size or, if that is upright, from its top.
pub fn room_taken(scene: &Scene, window: Vec2) -> Vec2 {
    let is_open = scene.state.is_on(Switch::Inspector) || scene.state.is_on(Switch::Display);
    match is_open && scene.current().is_some() {
        false => Vec2::ZERO,
        true if window.x < 600.0 && window.y > window.x => Vec2::Y * 0.42 * window.y,
        true => Vec2::X * (window.x / 2.0).min(270.0),
    }
}

pub fn show(viewport: &Viewport, scene: &mut Scene, inspector: &mut Inspector, has_second_file: bool) {
    let window = viewport.context.content_rect();
    let rect = match room_taken(scene, Vec2::new(window.width(), window.height())) {
        Vec2::ZERO => return,
        Vec2 { x: 0.0, y } => Rect { max: egui::pos2(window.right(), y), ..window },
        Vec2 { x, .. } => Rect { min: egui::pos2(window.right() - x, 0.0), ..window },
    };
    Area::new(Id::unique("side")).fixed_pos(rect.min).fade_in(false).constrain(false).show(viewport.context, |ui| {
        Frame::new().fill(PANEL_COLOR.to_opaque()).inner_margin(MARGIN).show(ui, |ui| {
            ui.set_width(rect.width() - 2.0 * MARGIN);
            ui.set_height(rect.height() - 2.0 * MARGIN);
            let is_inspector = scene.state.is_on(Switch::Inspector);
            scrolling().id_salt(is_inspector).auto_shrink(false).show(ui, |ui| match is_inspector {
                true => inspector.show(ui, scene),
                false => display::show(ui, &mut scene.state, has_second_file),
            });
        });
    });
}
