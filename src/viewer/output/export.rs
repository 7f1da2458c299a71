//! What leaves the window: a screenshot, an animation, or the view as flags.

use std::sync::Arc;

use super::gif::Gif;
use super::picture::CaptionPainter;
use crate::legacy::Context;
use crate::viewer::draw::Painter;
use crate::viewer::scene::Scene;
use crate::viewer::view::choices::Channel;
use crate::viewer::view::state::{Background, State};
use crate::viewer::view::values::Value;
use crate::viewer::{Host, Setting, View};
use crate::window::AppResult;

/// A screenshot or an animation that waits for its next picture to be the one that was asked for.
pub struct Export {
    host: Arc<dyn Host>,
    caption_painter: CaptionPainter,
    recording: Option<Recording>,
}

struct Recording {
    gif: Gif,
    size: [u32; 2],
    /// The state of the first frame, and the one to go back to.
    start: State,
    before: State,
}

impl Export {
    pub fn screenshot(host: Arc<dyn Host>) -> Self {
        Self { caption_painter: CaptionPainter::new(host.clone()), host, recording: None }
    }

    pub fn animation(host: Arc<dyn Host>, state: &State, size: [u32; 2]) -> Self {
        let (before, mut start) = (state.clone(), state.clone());
        let gif = Gif::new(start.start_turntable(), start.background == Background::Transparent);
        Self { recording: Some(Recording { gif, size, start, before }), ..Self::screenshot(host) }
    }

    /// Sets the state for the next picture.
    pub fn pose(&self, state: &mut State) {
        if let Some(Recording { gif, start, .. }) = &self.recording {
            *state = start.at_frame(gif.wanted().unwrap_or(0));
        }
    }

    /// The state that the user had, while a recording has it.
    pub fn users_state(&self) -> Option<&State> {
        self.recording.as_ref().map(|recording| &recording.before)
    }

    pub fn progress(&self) -> Option<String> {
        let (done, all) = self.recording.as_ref()?.gif.progress();
        Some(format!("Recording, {}%; a click or a key stops it", 100 * done / all))
    }

    /// Takes the picture that has been drawn. Once that is the last, it gives the name that all is saved under.
    pub fn take(
        &mut self,
        gl: &mut Context,
        scene: &Scene,
        painter: &Painter,
        size: [u32; 2],
    ) -> AppResult<Option<String>> {
        let (picture, file) =
            (self.caption_painter.finish(gl, scene, painter, size)?, scene.current().map(|it| &it.file));
        let Some(Recording { gif, size: first_size, .. }) = &mut self.recording else {
            return self.host.save_screenshot(&picture, file).map(Some);
        };
        if size != *first_size {
            return Err("the picture changed its size, so the recording has stopped".into());
        }
        gif.push(&picture)?;
        if gif.wanted().is_some() {
            return Ok(None);
        }
        self.host.save_animation(&std::mem::replace(gif, Gif::new(1, false)).into_bytes()?, file).map(Some)
    }
}

/// The flags that draw what is on show, quoted for a POSIX shell. A camera that has been moved is given in the file's
/// coordinates, which still hold when the model is edited.
pub fn flags(scene: &Scene) -> String {
    let mut state = scene.state.clone();
    // What is put aside is no part of the picture.
    match state.comparison() {
        Some(_) => (state.single, state.single_label) = Default::default(),
        None => state.forget_panes(),
    }
    state.show_page(None);
    let view = View::of(&state);
    let mut values: Vec<(&str, String)> = view.values().map(|(name, value)| (name, value.into())).collect();
    let is_placed = state.framing.is_none() && state.channel != Channel::UvLayout;
    if let Some(loaded) = scene.current().filter(|_| is_placed) {
        // Straight above or below, two points do not say which way is up.
        let is_upright = state.camera.angles.y.abs() < 89.0;
        values
            .retain(|(name, _)| !(["distance", "pan", "elevation"].contains(name) || is_upright && *name == "azimuth"));
        let to_model = scene.placement(loaded).as_dmat4().inverse();
        let precision = 1e-4 * f64::from(loaded.radius() * state.camera.distance.min(1.0));
        let per_unit = 10_f64.powf((-precision.log10()).ceil().max(0.0));
        for (name, point) in [("camera-position", state.camera.eye()), ("camera-target", state.camera.target)] {
            let in_file = loaded.model.origin() + to_model.transform_point3(point.as_dvec3());
            values.push((name, ((in_file * per_unit).round() / per_unit + 0.0).text()));
        }
    }
    let is_plain = |character: char| character.is_alphanumeric() || "-+=.,@_/:".contains(character);
    let is_switch = |name: &str| Setting::all().any(|setting| setting.name == name && setting.value_name.is_none());
    let flag = |(name, value): &(&str, String)| match value.as_str() {
        "true" if is_switch(name) => format!("--{name}"),
        plain if plain.chars().all(is_plain) => format!("--{name}={plain}"),
        other => format!("--{name}='{}'", other.replace('\'', r"'\''")),
    };
    values.iter().map(flag).collect::<Vec<_>>().join(" ")
}
