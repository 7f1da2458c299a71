//! Finished pictures, with no window or as screenshots.

use std::io::Write;
use std::sync::{Arc, mpsc};

use indexmap::IndexSet;

use super::gif::{Gif, frame_time};
use crate::formats::loader::Loader;
use crate::image::Image;
use crate::legacy::{self, Context};
use crate::source::File;
use crate::viewer::draw::{Painter, blank};
use crate::viewer::panels::captions;
use crate::viewer::panels::overlay::Overlay;
use crate::viewer::scene::loaded_model::LoadedModel;
use crate::viewer::scene::mesh_key::Measurement;
use crate::viewer::scene::{Scene, edited};
use crate::viewer::view::panes::panes;
use crate::viewer::view::state::{Background, State};
use crate::viewer::{Host, Message, View};
use crate::window::{self, AppResult, Detail, Headless};

/// Draws the first of the files, or as many as the view [shows](View::models_shown), with no window.
pub fn picture(host: Arc<dyn Host>, view: &View, files: Vec<File>, size: [u32; 2]) -> AppResult<Image> {
    Film::new(host, view, files, size)?.frame(0)
}

/// The frames of a view, drawn with no window: one, or as many as its `turntable` asks for.
pub struct Film {
    scene: Scene,
    /// The state of the first frame.
    start: State,
    painter: Painter,
    caption_painter: CaptionPainter,
    headless: Headless,
    size: [u32; 2],
    /// No frame has yet been checked for showing nothing.
    needs_blank_check: bool,
}

impl Film {
    /// Loads the first of the files, or as many as the view [shows](View::models_shown).
    pub fn new(host: Arc<dyn Host>, view: &View, files: Vec<File>, size: [u32; 2]) -> AppResult<Self> {
        // The driver starts while the files are read.
        let ((sender, receiver), state, job_host) = (mpsc::channel(), view.state(), host.clone());
        host.spawn(Box::new(move || _ = sender.send(load_scene(&*job_host, state, &files, size))));
        let headless = Headless::new(&window::Options::new().size(size[0], size[1]).samples(1));
        let scene = receiver.recv().map_err(|_| "the job that loads the model did not finish")??;
        let (start, painter, caption_painter) = (scene.state.clone(), Painter::default(), CaptionPainter::new(host));
        Ok(Self { scene, start, painter, caption_painter, headless: headless?, size, needs_blank_check: true })
    }

    /// Goes on to other files, which is far quicker than making a new film. After an error it is as it was.
    pub fn open(&mut self, view: &View, files: Vec<File>) -> AppResult {
        self.scene = load_scene(&*self.caption_painter.host, view.state(), &files, self.size)?;
        (self.start, self.painter, self.needs_blank_check) = (self.scene.state.clone(), Painter::default(), true);
        Ok(())
    }

    /// How many frames it has.
    pub fn frames(&self) -> u32 {
        self.start.turntable.unwrap_or(1)
    }

    /// Draws a frame. They count from 0, and go round.
    pub fn frame(&mut self, index: u32) -> AppResult<Image> {
        self.scene.state = self.start.at_frame(index);
        let Self { scene, painter, caption_painter, headless, size, .. } = self;
        let needs_blank_check = std::mem::take(&mut self.needs_blank_check);
        if needs_blank_check {
            let sampling = Detail::Full.sampling(headless.gl(), scene.face_count());
            headless.set_sampling(sampling)?;
        }
        while let Some(key) = painter.missing(scene) {
            painter.lists.add(headless.gl(), key.clone(), &key.build())?;
        }
        painter.draw(headless.gl(), scene, *size, Detail::Full)?;
        if painter.legend == Some(Measurement::Unmatched) {
            return Err(captions::NO_DIFFERENCE.into());
        }
        if needs_blank_check {
            let drawn = headless.picture()?;
            if let Some(warning) = blank::warning(&drawn, scene, painter) {
                caption_painter.host.report(Message::Warnings(&[warning]))?;
            }
            let notes =
                panes(&scene.state, *size).into_iter().flat_map(|pane| captions::notes(scene, pane.side, painter));
            notes
                .collect::<IndexSet<_>>()
                .iter()
                .try_for_each(|note| caption_painter.host.report(Message::Note(note)))?;
            if !scene.state.has_captions() {
                return Ok(for_png(drawn, scene));
            }
        }
        Ok(caption_painter.finish(headless.gl(), scene, painter, *size)?)
    }

    /// Writes all frames as a GIF that goes round for ever.
    pub fn write_gif(&mut self, mut writer: impl Write) -> AppResult {
        let mut gif = Gif::new(self.frames(), self.start.background == Background::Transparent);
        while let Some(index) = gif.wanted() {
            gif.push(&self.frame(index)?)?;
            let (done, all) = gif.progress();
            self.caption_painter.host.report(Message::Drawn(done, all))?;
        }
        Ok(writer.write_all(&gif.into_bytes()?)?)
    }

    /// Writes all frames as an animated PNG that goes round for ever.
    pub fn write_animated_png(&mut self, writer: impl Write) -> AppResult {
        let (mut encoder, frames) = (png::Encoder::new(writer, self.size[0], self.size[1]), self.frames());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        encoder.set_animated(frames, 0)?;
        encoder.set_frame_delay(frame_time(frames), 100)?;
        let mut writer = encoder.write_header()?;
        for index in 0..frames {
            writer.write_image_data(self.frame(index)?.pixels().as_flattened())?;
            self.caption_painter.host.report(Message::Drawn(index + 1, frames))?;
        }
        Ok(writer.finish()?)
    }
}

fn load_scene(host: &dyn Host, state: State, files: &[File], size: [u32; 2]) -> AppResult<Scene> {
    let count = state.files_shown();
    let files = files.get(..count).ok_or_else(|| format!("the view shows {count} files, and there are fewer"))?;
    let mut scene = Scene::new(state);
    for (place, file) in files.iter().enumerate() {
        let loaded = Arc::new(LoadedModel::new(file.clone(), host.load(file, Loader::new().precise(true))?));
        scene.set_model(place, Some(loaded.clone()));
        let unmet = if place == 0 { unmet_settings(&scene, &loaded) } else { Vec::new() };
        host.report(Message::Loaded(file, loaded.counts))?;
        host.report(Message::Warnings(&[&loaded.warnings[..], &unmet].concat()))?;
    }
    if let Some((original, edit)) = scene.missing_edit() {
        scene.set_edited(Arc::new(edited::edit(&original, edit)));
    }
    scene.frame(size);
    Ok(scene)
}

/// What the view asks for and the model does not have.
fn unmet_settings(scene: &Scene, LoadedModel { model, .. }: &LoadedModel) -> Vec<String> {
    let State { hidden, labels, .. } = &scene.state;
    let groups = hidden.groups.named().filter(|name| model.find_group(name).or(model.find_object(name)).is_none());
    let objects = hidden.objects.named().filter(|name| model.find_object(name).is_none());
    let materials = hidden.materials.named().filter(|name| model.find_material(name).is_none());
    let names = groups.map(|it| ("group", it)).chain(objects.map(|it| ("object", it)));
    let names = names.chain(materials.map(|it| ("material", it)));
    let spare_labels = labels.iter().skip(scene.state.shown_sides().len()).filter(|label| !label.is_empty());
    let unmet = names.map(|(kind, name)| format!("there is no {kind} '{name}' to hide or show"));
    let unmet = unmet.chain(spare_labels.map(|label| format!("there is no pane for the label '{label}'")));
    unmet.chain(scene.missing_attribute().map(|lack| format!("the model has {lack} to show"))).collect()
}

/// Adds the captions to what has been drawn, and reads it back.
pub(crate) struct CaptionPainter {
    host: Arc<dyn Host>,
    overlay: Option<Overlay>,
}

impl CaptionPainter {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, overlay: None }
    }

    pub fn finish(
        &mut self,
        gl: &mut Context,
        scene: &Scene,
        painter: &Painter,
        size: [u32; 2],
    ) -> Result<Image, legacy::Error> {
        if scene.state.has_captions() {
            // Captions grow with the picture, so that they can be read on a slide.
            let scale = (size[0] as f32 / 1024.0).min(size[1] as f32 / 576.0).max(0.7);
            let show = |context: &egui::Context| captions::show(context, scene, size, painter);
            self.overlay.get_or_insert_with(|| Overlay::new(self.host.clone())).run(gl, size, scale, show)?;
        }
        Ok(for_png(gl.read_pixels(0, 0, size[0], size[1])?, scene))
    }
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
