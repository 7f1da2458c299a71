//! The panel that takes room from the model, for the lesson and for one of the [pages](Switch::PAGES).

use egui::{Area, Frame, Id, LayerId, Rect};
use glam::Vec2;

use super::inspector::Inspector;
use super::status::Status;
use super::widgets::{MARGIN, PANEL_COLOR, Viewport, scrolling};
use super::{display, explanation, help, lesson};
use crate::viewer::input::bindings::Action;
use crate::viewer::scene::Scene;
use crate::viewer::view::state::Switch;

/// The points that it takes from the right of a window of this size or, if that is upright, from its top.
pub fn room_taken(scene: &Scene, window: Vec2) -> Vec2 {
    let is_about_a_model = scene.state.page().is_some() || scene.state.lesson.is_some();
    match scene.state.is_on(Switch::Help) || (is_about_a_model && scene.current().is_some()) {
        false => Vec2::ZERO,
        true if window.x < 600.0 && window.y > window.x => Vec2::Y * 0.42 * window.y,
        true => Vec2::X * (window.x / 2.0).min(270.0),
    }
}

pub fn show(
    viewport: &Viewport,
    toolbar: Rect,
    scene: &mut Scene,
    inspector: &mut Inspector,
    status: &Status,
) -> Option<Action> {
    let (window, color) = (viewport.context.content_rect(), PANEL_COLOR.to_opaque());
    let ground = match room_taken(scene, Vec2::new(window.width(), window.height())) {
        Vec2::ZERO => return None,
        Vec2 { x: 0.0, y } => Rect { max: egui::pos2(window.right(), y), ..window },
        Vec2 { x, .. } => Rect { min: egui::pos2(window.right() - x, 0.0), ..window },
    };
    viewport.context.layer_painter(LayerId::background()).rect_filled(ground, 0.0, color);
    // The toolbar keeps its corner.
    let rect = ground.with_max_y(ground.bottom().min(toolbar.top()));
    let mut action = None;
    Area::new(Id::unique("side")).fixed_pos(rect.min).fade_in(false).constrain(false).show(viewport.context, |ui| {
        ui.set_clip_rect(rect);
        Frame::new().fill(color).inner_margin(MARGIN).show(ui, |ui| {
            ui.set_width((rect.width() - 2.0 * MARGIN).max(1.0));
            ui.set_height((rect.height() - 2.0 * MARGIN).max(1.0));
            let (page, step) = (scene.state.page(), scene.state.lesson);
            scrolling().id_salt((page.map(|page| page as u8), step)).auto_shrink(false).show(ui, |ui| {
                let of_lesson = step.and_then(|step| lesson::show(ui, &mut scene.state, step));
                action = of_lesson.or(contents(ui, scene, inspector, status));
            });
        });
    });
    action
}

fn contents(ui: &mut egui::Ui, scene: &mut Scene, inspector: &mut Inspector, status: &Status) -> Option<Action> {
    match scene.state.page()? {
        Switch::Inspector => return inspector.show(ui, scene, status),
        Switch::Help => return help::show(ui, status.is_embedded),
        Switch::Explain => explanation::show(ui, scene, status.drawn),
        _ => display::show(ui, scene, status.has_second_model(&scene.state)),
    }
    None
}
