//! Finished pictures, for `--output` and for screenshots.

use std::sync::Arc;

use anyhow::{Context as _, ensure};
use wavelist::image::Image;
use wavelist::legacy::Context;
use wavelist::model::Name;
use wavelist::window::{self, Headless};

use super::args::ViewArgs;
use super::draw::Painter;
use super::overlay::Overlay;
use super::pace::Detail;
use super::panels::captions;
use super::playlist::Playlist;
use super::scene::Scene;
use super::state::{Background, Layout, Look, State};
use super::subject::Subject;
use crate::{info, terminal};

/// Draws the playlist's current file with no window.
pub fn draw(args: &ViewArgs, playlist: &Playlist) -> anyhow::Result<Image> {
    let size = args.picture.resolution;
    // The driver starts while the file is read.
    let (scene, headless) = std::thread::scope(|scope| {
        let scene = scope.spawn(|| load_scene(args, playlist));
        let headless = Headless::new(&window::Options::new().size(size[0], size[1]).samples(1));
        (scene.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), headless)
    });
    let (scene, mut headless) = (scene?, headless?);
    let mut painter = Painter::default();
    let sampling = Detail::Full.sampling(&scene, headless.gl().is_software());
    headless.set_sampling(sampling)?;
    for recipe in scene.all_recipes() {
        painter.add(headless.gl(), recipe.clone(), &recipe.make())?;
    }
    let lacks_difference =
        scene.state.comparison() == Some(Layout::Difference) && painter.difference_scale(&scene) == Some(None);
    ensure!(!lacks_difference, "{}", captions::NO_DIFFERENCE);
    painter.draw(headless.gl(), &scene, size, Detail::Full)?;
    finish(headless.gl(), &scene, &painter, size)
}

fn load_scene(args: &ViewArgs, playlist: &Playlist) -> anyhow::Result<Scene> {
    let open = |path| {
        let subject = Subject::new(path, args.load.load(path)?);
        terminal::print(info::summary(path, subject.counts))?;
        args.load.report(&subject.warnings)?;
        anyhow::Ok(Arc::new(subject))
    };
    let mut scene = Scene::new(State::new(args));
    let first = open(playlist.current().context("there is no file to draw")?)?;
    let hidden = &scene.state.hidden;
    let has_material = |name: &Name| first.model.materials().iter().any(|material| material.name() == name);
    let groups = hidden.groups.iter().filter(|name| first.model.find_group(name).is_none()).map(|name| ("group", name));
    let unknown =
        groups.chain(hidden.materials.iter().filter(|name| !has_material(name)).map(|name| ("material", name)));
    args.load
        .report(&unknown.map(|(kind, name)| format!("there is no {kind} '{name}' to hide")).collect::<Vec<_>>())?;

    scene.first = Some(first);
    if scene.state.looks().contains(&Look::Second) {
        scene.second = Some(open(playlist.second().context("a side is set to 'second', and there is only one file")?)?);
    }
    scene.frame(args.picture.resolution);
    Ok(scene)
}

/// Adds the captions to what has been drawn, and reads it back.
pub fn finish(gl: &mut Context, scene: &Scene, painter: &Painter, size: [u32; 2]) -> anyhow::Result<Image> {
    if scene.state.comparison().is_some() {
        // Captions grow with the picture, so that they can be read on a slide.
        let scale = (size[0] as f32 / 1024.0).min(size[1] as f32 / 576.0).max(0.6);
        let show = |context: &egui::Context| captions::show(context, scene, size, painter.difference_scale(scene));
        Overlay::default().run(gl, size, scale, show)?;
    }
    let mut image = gl.read_pixels(0, 0, size[0], size[1])?;
    for [color @ .., alpha] in image.pixels_mut() {
        if scene.state.background != Background::Transparent {
            *alpha = u8::MAX;
        } else if *alpha != 0 {
            // Blending over nothing leaves colours multiplied by their alpha, and PNG wants them plain.
            *color = color.map(|channel| (u32::from(channel) * 255 / u32::from(*alpha)).min(255) as u8);
        }
    }
    Ok(image)
}
