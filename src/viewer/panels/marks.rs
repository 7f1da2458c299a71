//! Text at points of the model: a distance on its line, and the names of what is explained.

use egui::{Align2, LayerId, pos2};
use glam::Vec3;

use super::captions::pill;
use super::explanation::{CORNER_NAMES, MAX_ROWS};
use super::probe;
use super::status::Status;
use super::widgets::{Viewport, count};
use crate::viewer::scene::Scene;
use crate::viewer::tools::pick::Explanation;
use crate::viewer::view::panes::panes;

pub fn show(viewport: &Viewport, scene: &Scene, status: &Status) {
    let Some(pick) = scene.picks.last() else { return };
    let marks: Vec<(Vec3, String)> = match (&status.drawn.explained, &scene.picks[..]) {
        (Some((Explanation::Vertex(fan), _)), _) => {
            let faces = fan.sectors.iter().flat_map(|sector| &sector.faces).take(MAX_ROWS);
            faces.map(|face| (face.center(), count(face.index + 1))).collect()
        }
        (Some((Explanation::Point(blend), _)), _) => {
            blend.corners.into_iter().zip(CORNER_NAMES.map(String::from)).collect()
        }
        // Points of two files have no line between them.
        (None, [first, _]) if first.loaded == pick.loaded => {
            vec![(first.position.midpoint(pick.position), probe::distance(first, pick))]
        }
        _ => return,
    };
    let (painter, scale) = (viewport.context.layer_painter(LayerId::background()), viewport.context.pixels_per_point());
    let align = if status.drawn.explained.is_some() { Align2::CENTER_TOP } else { Align2::CENTER_CENTER };
    let size = if status.drawn.explained.is_some() { 11.0 } else { 14.0 };
    for pane in panes(&scene.state, status.viewport_size) {
        for (point, text) in marks.iter().filter(|_| scene.model(pane.side.model()) == Some(&pick.loaded)) {
            let pixel = scene.pixel_of(pane, &pick.loaded, *point);
            let is_shown =
                |it: &glam::Vec2| it.cmpge(pane.shown.min.as_vec2()).all() && it.cmplt(pane.shown.max.as_vec2()).all();
            if let Some(pixel) = pixel.filter(is_shown) {
                let at = pos2(pixel.x / scale, viewport.rect.top() + pixel.y / scale);
                pill(&painter, at, align, text.clone(), [size, viewport.rect.width()]);
            }
        }
    }
}
