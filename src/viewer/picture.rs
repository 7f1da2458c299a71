//! Finished pictures, with no window or as screenshots.

use std::sync::{Arc, mpsc};

use super::choices::Layout;
use super::draw::Painter;
use super::overlay::Overlay;
use super::pace::Detail;
use super::panels::captions;
use super::scene::Scene;
use super::state::{Background, State};
use super::subject::Subject;
use super::{Host, Message, View, blank};
use crate::image::Image;
use crate::legacy::{self, Context};
use crate::model::Model;
use crate::obj::Loader;
use crate::source::File;
use crate::window::{self, AppResult, Headless};

/// Draws the first of the files, or as many as the view [shows](View::models_shown), with no window.
pub fn picture(host: Arc<dyn Host>, view: &View, files: Vec<File>, size: [u32; 2]) -> AppResult<Image> {
    // The driver starts while the files are read.
    let ((sender, receiver), state, job_host) = (mpsc::channel(), view.state(), host.clone());
    host.spawn(Box::new(move || _ = sender.send(load_scene(&*job_host, state, &files, size))));
    let headless = Headless::new(&window::Options::new().size(size[0], size[1]).samples(1));
    let scene = receiver.recv().map_err(|_| "the job that loads the model did not finish")?;
    let (scene, mut headless) = (scene?, headless?);
    let mut painter = Painter::default();
    let sampling = Detail::Full.sampling(&scene, headless.gl().is_software());
    headless.set_sampling(sampling)?;
    for recipe in scene.all_recipes() {
        painter.add(headless.gl(), recipe.clone(), &recipe.make())?;
    }
    if scene.state.comparison() == Some(Layout::Difference) && painter.difference_scale(&scene) == Some(None) {
        return Err(captions::NO_DIFFERENCE.into());
    }
    painter.draw(headless.gl(), &scene, size, Detail::Full)?;
    let drawn = headless.picture()?;
    if let Some(warning) = blank::warning(&drawn, &scene) {
        host.report(Message::Warnings(&[warning]))?;
    }
    Ok(if scene.state.comparison().is_some() {
        finish(headless.gl(), &host, &scene, &painter, size)?
    } else {
        for_png(drawn, &scene)
    })
}

fn load_scene(host: &dyn Host, state: State, files: &[File], size: [u32; 2]) -> AppResult<Scene> {
    let count = state.models_shown();
    let files = files.get(..count).ok_or_else(|| format!("the view shows {count} files, and there are fewer"))?;
    let mut scene = Scene::new(state);
    for (place, file) in files.iter().enumerate() {
        let subject = Subject::new(file.clone(), host.load(file, Loader::new())?);
        let unknown = if place == 0 { unknown_names(&scene.state, &subject.model) } else { Vec::new() };
        host.report(Message::Loaded(file, subject.counts))?;
        host.report(Message::Warnings(&[&subject.warnings[..], &unknown].concat()))?;
        scene.set_model(place, Some(Arc::new(subject)));
    }
    scene.frame(size);
    Ok(scene)
}

fn unknown_names(State { hidden, .. }: &State, model: &Model) -> Vec<String> {
    let groups = hidden.groups.iter().filter(|name| model.find_group(name).is_none()).map(|name| ("group", name));
    let materials = hidden.materials.iter().filter(|it| model.find_material(it).is_none()).map(|it| ("material", it));
    groups.chain(materials).map(|(kind, name)| format!("there is no {kind} '{name}' to hide")).collect()
}

/// Adds the captions to what has been drawn, and reads it back.
pub fn finish(
    gl: &mut Context,
    host: &Arc<dyn Host>,
    scene: &Scene,
    painter: &Painter,
    size: [u32; 2],
) -> Result<Image, legacy::Error> {
    if scene.state.comparison().is_some() {
        // Captions grow with the picture, so that they can be read on a slide.
        let scale = (size[0] as f32 / 1024.0).min(size[1] as f32 / 576.0).max(0.6);
        let show = |context: &egui::Context| captions::show(context, scene, size, painter.difference_scale(scene));
        Overlay::new(host.clone()).run(gl, size, scale, show)?;
    }
    Ok(for_png(gl.read_pixels(0, 0, size[0], size[1])?, scene))
}

fn for_png(mut image: Image, scene: &Scene) -> Image {
    for [color @ .., alpha] in image.pixels_mut() {
        if scene.state.background != Background::Transparent {
            *alpha = u8::MAX;
        } else if *alpha != 0 {
            // Blending over nothing leaves colours multiplied by their alpha, and PNG wants them plain.
            *color = color.map(|channel| (u32::from(channel) * 255 / u32::from(*alpha)).min(255) as u8);
        }
    }
    image
}
