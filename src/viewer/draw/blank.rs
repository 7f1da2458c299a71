//! Notices a picture that shows nothing of its model, and says why.

use glam::{Vec2, Vec4};

use super::Painter;
use super::stage::background_at;
use crate::image::Image;
use crate::viewer::scene::Scene;
use crate::viewer::view::choices::BackFaces;

/// A model that changes no channel of any pixel by more than this cannot be made out.
const MIN_VISIBLE_CHANGE: f32 = 4.0;

pub fn warning(picture: &Image, scene: &Scene, painter: &Painter) -> Option<String> {
    // An empty file has had its warning.
    let (loaded, state) = (scene.current().filter(|loaded| loaded.bounds.is_some())?, &scene.state);
    let is_background = |(row, pixels): (usize, &[[u8; 4]])| {
        let y = row as f32 + 0.5;
        let plain = background_at(state.background, 1.0 - y / picture.height() as f32);
        pixels.iter().enumerate().all(|(column, &pixel)| {
            let found = Vec4::from(pixel.map(f32::from));
            let is_like = |expected: Vec4| (255.0 * expected).abs_diff_eq(found, MIN_VISIBLE_CHANGE);
            // A shadow alone is no picture of the model.
            is_like(plain)
                || is_like(plain.lerp(Vec4::W, painter.shadows.opacity_at(Vec2::new(column as f32 + 0.5, y))))
        })
    };
    // The labels and the specks that are left of such models would pass for a picture.
    let are_specks =
        scene.shown_models().all(|it| scene.framing_box_of(it).radius() > 50.0 * it.framing_box().radius());
    if !are_specks && !picture.pixels().chunks(picture.width() as usize).enumerate().all(is_background) {
        return None;
    }
    let model = &*loaded.model;
    let reason = if model.parts().len() > 0 && model.parts().all(state.hidden.in_model(model)) {
        "all of it is hidden"
    } else if !model.faces().is_empty() && model.area() == 0.0 {
        "its faces have no area"
    } else if scene.framing_box_of(loaded).radius() > 20.0 * loaded.radius() {
        "the two files are too far apart for one view; --fit-each shows both"
    } else if state.framing.is_none() {
        "the camera may be looking past it"
    } else if state.section.is_some() {
        "the section may have cut it all away"
    } else if state.back_faces == BackFaces::Culled {
        "its faces may all be culled"
    } else {
        "it is transparent, of the background's colour, too thin, or seen edge on"
    };
    Some(format!("{}: the picture shows nothing of the model: {reason}", loaded.file))
}
