//! The colours, measures and containers that all panels share.

use egui::{Align2, Area, Color32, Context, Frame, Id, Rect, RichText, ScrollArea, Ui, vec2};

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
